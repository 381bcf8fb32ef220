"""Who and what is on the stored site. It calls the functions of the release that is captured."""

from datetime import UTC, datetime
from itertools import count

from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from accounts.models import Block, User
from games.disputes import moderators
from games.matches import actions, control, deals, presence
from games.matches.models import Match
from games.rooms import chat, seating
from tests import tables, visitors
from tests.disputes import court
from tournaments.rehearsal import autoplay
from tournaments.running import creation
from tournaments.store import tables_in_play

NAMES = ("Işık", "İrem", "Çağrı", "Ömer", "Ayşe Nur", "Barış", "Doğan", "Şule")
IN_PLAY = {"rated": True, "turn_seconds": 120}


def fill():
    """Returns the facts that the tests need, and who asks for which download."""
    clients = {name: Client(HTTP_HOST="localhost") for name in (*NAMES, "Hakem", "Yolcu")}
    for name in (*NAMES, "Hakem"):
        email = {"email": "isik@example.com"} if name == "Işık" else {}
        assert visitors.sign_up(clients[name], name, **email).status_code == 302
    *people, hakem = (User.objects.get(username=name) for name in (*NAMES, "Hakem"))
    moderators.appoint(hakem)
    _guest, quick = visitors.guest_at_a_table(clients["Yolcu"])
    tables.play_out(quick)

    yanik = tables.play_out(tables.table(*people[4:], game="yanik", rated=True, hands=2))
    ruled = disputed_match(people[:4], hakem)
    control.abandon(court.play(tables.table(people[0]), 2).pk)
    Block.objects.create(user=people[4], blocked=people[7])
    seating.open_room(hakem, game="yanik", turn_seconds=30)
    cup = tournament_in_its_last_round(hakem, people)
    court.play(tables.table(*people[:2], **IN_PLAY), 7)
    draft = match_with_a_draft(people[4:])

    export = reverse("accounts:export")
    files = ("export.json", "standings.csv", "results.csv")
    downloads = [
        *((name, export) for name in ("Işık", "Şule", "Yolcu")),
        *(("Işık", reverse("replays:record", args=[match.code])) for match in (yanik, ruled)),
        *(("Işık", reverse("tournaments:download", args=[cup.code, file])) for file in files),
    ]
    in_play = Match.objects.filter(ended_at=None).order_by("pk")
    facts = {
        "password": tables.PASSWORD,
        "sessions": {name: client.cookies["sessionid"].value for name, client in clients.items()},
        "tournament": cup.code,
        "ruled": ruled.code,
        "draft": draft,
        "in_play": [
            {"code": match.code, "game": match.game, "players": [s.name for s in seats_of(match)]}
            for match in in_play
        ],
    }
    return facts, downloads


def seats_of(match):
    return match.seats.exclude(user=None)


def disputed_match(people, hakem):
    match = court.known_table(people)
    chat.say(match, people[1], "Kupaları bana bırak.")
    case = court.report(court.paid(court.play(match)), people[3])
    court.rule(hakem, case, "put_last", 0)
    court.rule(hakem, case, "mute", 1, hours=24)
    return match


def tournament_in_its_last_round(organiser, people):
    terms = {"game": "batak", "hands": 1, "rounds": 2, "turn_seconds": 120}
    cup = creation.create(organiser, name="Kış Kupası", **terms)
    autoplay.enter_all(cup, people)
    for moves in (None, 12):
        autoplay.start_round(cup)
        for table in tables_in_play(cup):
            for seat in seats_of(table.match):
                presence.connect(table.match_id, seat.user_id, "gone:1", "192.0.2.1")
            court.play(table.match, moves)
    return cup


def match_with_a_draft(people):
    """Plays until someone can open, and places those cards without laying them."""
    for number in count(1):
        shared = {"deal_set": deals.create(f"{number:064x}")}
        match = tables.table(*people, game="yanik", **IN_PLAY, **shared)
        while not (live := tables.until_a_person_is_on_turn(match)).ended:
            sitter, message = live.sitters[live.turn], tables.next_message(live)
            if message["type"] == "open":
                place(live, message["melds"])
                return {"code": match.code, "player": sitter.name, "melds": message["melds"]}
            actions.act(match.pk, sitter.user_id, message)


def place(live, melds):
    user_id = live.sitters[live.turn].user_id
    for group, meld in enumerate(melds):
        area = "pairs" if meld["kind"] == "pair" else "series"
        for placed, card in enumerate(meld["cards"]):
            where = {"card": card, "area": area, "group": group if placed else None}
            message = {"type": "place", "version": live.version, **where}
            live = actions.act(live.id, user_id, message).live


def keep_logins_from_expiring():
    """The one change made by hand, so that the tests pass in any year."""
    Session.objects.update(expire_date=datetime(2200, 1, 1, tzinfo=UTC))
