"""A site with one of everything, and a client for each kind of visitor."""

from typing import NamedTuple

import msgspec
from django.test import Client
from django.utils import timezone

from accounts.sockets import PageSocket
from clubs import events, founding, joining
from clubs.models import Member
from clubs.seasons import planning
from games.daily import tries
from games.disputes import moderators
from games.disputes.conduct import filing as conduct
from games.matches import deals
from games.matches.models import DealSet
from games.puzzles.models import Puzzle
from games.replays.models import Review
from games.replays.story import Moment, Story
from games.rooms import matchmaking, seating
from games.rules.setup import Options
from games.scorepads import pads, writing
from tests.disputes.court import report
from tests.guards.doors import MEMBER
from tests.tables import account, play_out, table, until_a_person_is_on_turn
from tests.visitors import guest_at_a_table, logged_in
from tournaments.rehearsal import autoplay, real_cards
from tournaments.running import creation, organising
from tournaments.store import current_tables, tables_in_play


class World(NamedTuple):
    clients: dict
    things: dict
    secrets: list


def scorepads():
    pad, slip = (pads.build("yanik", Options(hands=1), "ABCD") for _each in range(2))
    slip.managed, slip.lines = True, [{"penalties": [0, 5, 10, 15]}]
    pad.save()
    slip.save()
    keys = {"pad": pad.code, "pad_key": pad.write_key, "slip_key": slip.write_key}
    return keys | {"pad_terms": writing.terms_of(pad)}


def build():
    names = ("owner", "player", "spectator", "organiser", "moderator")
    users, rival = {name: account(name) for name in names}, account("rival")
    owner = users["owner"]
    moderators.appoint(users["moderator"])
    table(users["player"])
    shared = {"deal_set": deals.create(shared=True)}
    matches = {
        "running": table(owner),
        "quick": table(owner, kind="quick", turn_seconds=None),
        "private": table(owner, game="yanik", private=True),
        "duplicate": table(owner, kind="tournament", **shared),
        "ended_duplicate": play_out(table(owner, kind="tournament", **shared)),
        "ended": play_out(table(owner, rival)),
        "ended_private": play_out(table(owner, private=True)),
    }
    until_a_person_is_on_turn(matches["running"])
    for name in ("ended", "running"):
        report(matches[name], owner)
    cup, coming = (
        creation.create(users["organiser"], name=name, game="batak", hands=1, rounds=2)
        for name in ("Kupa", "Gelecek kupa")
    )
    autoplay.enter_all(cup, [owner, rival], "")
    autoplay.start_round(cup)
    organising.announce(cup.pk, users["organiser"], "Hoş geldiniz.")
    night = real_cards.sample(users["organiser"], entrants=5)
    chairs = current_tables(night).get().chairs.order_by("side")
    things = {name: match.code for name, match in matches.items()} | {
        "rival": rival.pk,
        "owner": owner.pk,
        "name_case": conduct.file_report(rival, owner, "ayıp").pk,
        "room": seating.open_room(owner, game="batak", turn_seconds=30).code,
        "cup": cup.code,
        "cup_table": tables_in_play(cup)[0].match.code,
        "coming_cup": coming.code,
        "night": night.code,
        "night_person": night.persons.first().pk,
        "night_table": current_tables(night).get().pk,
        "night_seating": ",".join(str(chair.entrant_id) for chair in chairs),
        "night_short": night.short_code,
        "lobby_socket": PageSocket.url_for(seating.LOBBY_GROUP),
    }
    things |= scorepads() | _learning(owner)
    things["queue"] = matchmaking.open_eager_room(users["player"], "batak-esli").code
    things |= _club(users["organiser"], owner)
    clients = {name: logged_in(user) for name, user in users.items()}
    clients |= {"stranger": Client(), "guest": Client()}
    guest_at_a_table(clients["guest"])
    secrets = [deal_set.secret for deal_set in DealSet.objects.all() if not deal_set.is_open]
    return World(clients, things, secrets)


def _learning(owner):
    day = tries.present_day("batak")
    match = play_out(table(owner))
    first = match.moves.filter(seat=0).first()
    advice = {"reason": "only_card", "params": {}}
    finding = {"deal": 0, "move": first.number, "cost": 1, "better": first.move, **advice}
    done = {"state": "done", "decisions": 1, "judged": 1, "due_at": timezone.now()}
    Review.objects.create(seat=match.seats.get(index=0), findings=[finding], **done)
    state = msgspec.json.encode(Story(match).state_before(Moment(0, first.number))).decode()
    best = {"move": first.move, **advice}
    return {
        "today": day.date.isoformat(),
        "daily": play_out(tries.begin(day.pk, owner)).code,
        "reviewed": match.code,
        "mistake": first.number,
        "puzzle": Puzzle.objects.create(game="batak", position=state, best=best, costs={}).pk,
    }


def _club(founder, member):
    club = founding.found(founder, "batak", name="Kahve", seen_by="members")
    joining.join(club.pk, member)
    Member(pk=MEMBER, club=club).call("Veli").save()
    season = planning.save(club.pk, founder, None, name="Kış")
    night = events.create(
        club.pk, founder, season=season, name="Gece", game="batak", rounds=1, real_cards=True
    )
    return {"club": club.code, "season": season.code, "event": night.tournament.code}
