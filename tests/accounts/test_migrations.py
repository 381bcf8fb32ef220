import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.names import fold
from tests.tables import PASSWORD
from tests.visitors import log_in, sign_up


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_names_and_addresses_go_on_working(mailoutbox):
    first, executor = ("accounts", "0001_initial"), MigrationExecutor(connection)
    try:
        executor.migrate([first])
        stored = executor.loader.project_state(first).apps.get_model("accounts", "User").objects
        for name, email in [("Ece", "ece@example.com"), ("Есе", ""), ("Çaycı", ""), ("Selim", "")]:
            password = make_password(PASSWORD)
            stored.create(username=name, name_key=fold(name), email=email, password=password)
    finally:
        call_command("migrate", verbosity=0)

    for name in ("Ece", "Есе", "Çaycı"):
        assert log_in(Client(), name).wsgi_request.user.name == name
        assert Client().get(reverse("profiles:profile", args=[name])).status_code == 200
    assert "çok benziyor" in sign_up(Client(), "SeIim").text
    Client().post(reverse("account_reset_password"), {"email": "ece@example.com"})
    assert len(mailoutbox) == 1
    asked = User.objects.get(notices__isnull=False)
    assert (asked.name, "doğrula" in str(asked.notices.get())) == ("Ece", True)
