import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Finished standings keep their order, and matches in play learn of their forfeited chairs."""
    Chair, Entrant = (apps.get_model("tournaments", name) for name in ("Chair", "Entrant"))
    Entrant.objects.filter(tournament__phase__in=("finished", "cancelled")).update(keeps_rank=True)
    in_play = Chair.objects.filter(table__match__isnull=False, table__match__ended_at=None)
    for chair in in_play.filter(forfeited=True):
        match = chair.table.match
        live = json.loads(match.live)
        why = "withdrawn" if chair.entrant.state == "withdrawn" else "removed"
        for sitter in live["sitters"][chair.side :: 2 if match.partners else 4]:
            sitter["forfeit"] = why if sitter.get("user_id") else "empty_chair"
        match.live = json.dumps(live, ensure_ascii=False, separators=(",", ":"))
        match.save(update_fields=["live"])


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="keeps_rank",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("create", "Created the tournament"),
                    ("edit", "Changed the settings"),
                    ("start", "Ended the wait"),
                    ("pause", "Paused the tournament"),
                    ("resume", "Resumed the tournament"),
                    ("extend", "Added time"),
                    ("remove", "Removed an entrant"),
                    ("readmit", "Re-admitted an entrant"),
                    ("announce", "Made an announcement"),
                    ("stop_clock", "Stopped a table's clock"),
                    ("start_clock", "Restarted a table's clock"),
                    ("answer", "Closed a call"),
                    ("cancel", "Cancelled the tournament"),
                    ("rule", "Gave a ruling"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="acts",
                to="tournaments.tournament",
            ),
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
