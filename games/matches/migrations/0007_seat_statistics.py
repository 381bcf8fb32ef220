from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, JSONObject

COLUMNS = {"batak": ("bids_won", "bids_made"), "yanik": ("burns",)}


def gather(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    ended = apps.get_model("matches", "Seat").objects.exclude(total=None)
    for game, names in COLUMNS.items():
        statistics = JSONObject(**{name: name for name in names})
        ended.filter(match__game=game).update(statistics=statistics)


def spread(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("matches", "Seat").objects
    names = COLUMNS["batak"]
    counts = {name: Cast(KT(f"statistics__{name}"), models.IntegerField()) for name in names}
    # One statement: a row updated twice leaves a trigger pending, and PostgreSQL refuses the ALTER.
    seats.filter(statistics__has_keys=list(names)).update(**counts)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_deal_set_opening"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="statistics",
            field=models.JSONField(blank=True, db_default={}, default=dict),
        ),
        migrations.RunPython(gather, spread),
        migrations.RemoveField(model_name="seat", name="bids_won"),
        migrations.RemoveField(model_name="seat", name="bids_made"),
    ]
