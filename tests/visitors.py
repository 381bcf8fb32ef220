"""Test clients that have come in through the site's own forms."""

from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.players import GUEST_KEY
from tests.tables import PASSWORD


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post(
        reverse("account_signup"), {"username": name, "password1": password, **fields}
    )


def log_in(client, login, password=PASSWORD, **request):
    return client.post(reverse("account_login"), {"login": login, "password": password}, **request)


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def is_in(client):
    return client.get(reverse("pages:home")).wsgi_request.user.is_authenticated


def guest_at_a_table(client, name="Yolcu"):
    client.post(reverse("rooms:quick", args=["batak"]), {"name": name, "hands": 1})
    guest = User.objects.get(pk=client.session[GUEST_KEY])
    return guest, guest.seats.get().match
