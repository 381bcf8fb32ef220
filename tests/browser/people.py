"""Putting people and matches on a running site without going through its forms."""


def session_of(site, name, **fields):
    """Creates the account if it is new. `fields` are those of `User`, such as is_staff."""
    return site.run(f"""
        from django.test import Client
        from accounts.models import User
        from tests.tables import account
        client = Client()
        client.force_login(
            User.objects.filter(username={name!r}).first() or account({name!r}, **{fields!r})
        )
        answer = client.session.session_key
    """)


def log_in(site, page, name, **fields):
    key = session_of(site, name, **fields)
    page.context.add_cookies([{"name": "sessionid", "value": key, "url": site.url}])


def seat(site, names, finished=False, **terms):
    """Starts a match of these accounts and bots, and returns its code."""
    return site.run(f"""
        from accounts.models import User
        from games.matches import control
        from games.matches.models import Match
        from tests.tables import table
        from tools.stack.process import wait_for
        match = table(*(User.objects.get(username=name) for name in {names!r}), **{terms!r})
        if {finished!r}:
            control.hand_to_bots(match.pk)
            wait_for(lambda: Match.objects.get(pk=match.pk).paid_revision, "the payout", 240)
        answer = match.code
    """)
