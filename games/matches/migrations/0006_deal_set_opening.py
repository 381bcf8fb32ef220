from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef, Subquery


def carry_over(apps: Any, schema_editor: Any) -> None:
    """What was open stays so: a set on which every match has ended opened with the last one."""
    DealSet, Match = (apps.get_model("matches", name) for name in ("DealSet", "Match"))
    played = Match.objects.filter(deal_set=OuterRef("pk"))
    last_end = Subquery(played.order_by("-ended_at").values("ended_at")[:1])
    over = DealSet.objects.filter(~Exists(played.filter(ended_at=None)), sealed=True)
    over.update(opened_at=last_end)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0005_any_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="dealset",
            name="shared",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="dealset",
            name="opened_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
