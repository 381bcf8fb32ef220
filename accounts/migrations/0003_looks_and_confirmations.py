"""Every name stays, look-alikes too, and whoever has an e-mail address is asked to confirm it."""

from typing import Any

from django.db import migrations

from accounts.names import look

ASK = "Please confirm your e-mail address, so that nobody else can claim it."


def fill(apps: Any, schema_editor: Any) -> None:
    User, Notice = apps.get_model("accounts", "User"), apps.get_model("accounts", "Notice")
    users = [
        User(pk=pk, look_key=look(name)) for pk, name in User.objects.values_list("pk", "username")
    ]
    User.objects.bulk_update(users, ["look_key"], batch_size=200)
    owners = User.objects.exclude(email="").filter(is_active=True).values_list("pk", flat=True)
    Notice.objects.bulk_create(
        (Notice(user_id=pk, text=ASK, url="/accounts/") for pk in owners), batch_size=200
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_names_and_addresses")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
