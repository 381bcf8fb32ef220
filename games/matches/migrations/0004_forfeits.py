import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Standings keep those whom they counted as absent, and tables learn their rulings."""
    Match, Result, Seat = (apps.get_model("matches", name) for name in ("Match", "Result", "Seat"))
    ended = Seat.objects.filter(match__kind="tournament", match__ended_at__isnull=False)
    ended.filter(arrived=False, user__isnull=False).update(no_show=True)
    latest = Result.objects.filter(revision__gt=1, revision=models.F("match__result_revision"))
    for result in latest.select_related("match"):
        live = json.loads(result.match.live) | {"void": result.void, "put_last": result.put_last}
        Match.objects.filter(pk=result.match_id).update(live=_text(live))


def _text(live: dict[str, Any]) -> str:
    return json.dumps(live, ensure_ascii=False, separators=(",", ":"))


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_seat_guest"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="forfeits",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="no_show",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="event",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="matches.match",
            ),
        ),
        migrations.AlterField(
            model_name="loggedmove",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="moves",
                to="matches.match",
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="matches.match",
            ),
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
