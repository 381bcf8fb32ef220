from typing import Any

from django.db import migrations


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Duplicate rounds own their deals, also those that are drawn and have not started."""
    tables = apps.get_model("tournaments", "Table").objects.filter(round__duplicate=True)
    deal_sets = apps.get_model("matches", "DealSet").objects
    deal_sets.filter(pk__in=tables.values("deal_set")).update(shared=True)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_deal_set_opening"),
        ("tournaments", "0004_any_game"),
    ]

    operations = [
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
