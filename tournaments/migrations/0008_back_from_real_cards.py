"""Only for the way back: the earlier tables have no place for an entrant without an account.

It is apart from 0007 because PostgreSQL cannot alter a table whose rows have just been deleted.
"""

from typing import Any

from django.db import migrations


def drop_real_cards(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, path: str) -> Any:
        found = apps.get_model("tournaments", model).objects
        return found.using(schema_editor.connection.alias).filter(**{f"{path}__real_cards": True})

    rows("Act", "tournament").delete()
    rows("TypedResult", "table__round__tournament").delete()
    rows("Round", "tournament").delete()
    rows("Schedule", "tournament").delete()
    rows("Entrant", "tournament").delete()
    # The row stays, since a moderators' case may refer to it.
    own = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    own.filter(real_cards=True).update(phase="cancelled", round_number=0, due_at=None)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_real_cards")]

    operations = [migrations.RunPython(migrations.RunPython.noop, drop_real_cards)]
