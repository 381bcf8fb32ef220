"""Writes promises.json from the code of a release. Run by `capture`."""

import ast
import inspect
import json
import os
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

import inventory  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.urls import reverse  # noqa: E402

from tests.guards import world as worlds  # noqa: E402
from tests.guards.doors import DOORS, Door  # noqa: E402
from tournaments import urls  # noqa: E402
from tournaments.views import desk  # noqa: E402

# The compiled searches and their training are no interface.
INNER = re.compile(r"games\.bots\.(compiler|\w+\.(search|usta|training))")
IN_THE_DOCS = """
    accounts.models:LedgerEntry accounts.names:fold accounts.signals:exporting
    accounts.signals:erasing accounts.signals:upgraded accounts.signals:replaced
    accounts.signals:expiring accounts.signals:suspended accounts.models:GameName
    games.matches.actions:act games.matches.live:Live games.matches.models:DealSet
    games.matches.models:LoggedMove games.matches.models:Match.due_at games.matches.models:Outage
    games.matches.models:Result games.matches.play:make_move games.matches.scene:Scene
    games.matches.store:changing games.matches.turns:advance
    kagitoyna.celery:app kagitoyna.cli:main kagitoyna.push:poke kagitoyna.settings:INSTALLED_APPS
    tournaments.progress:advance
"""
RUN = {"kind": "run", "cards": ["5H", "6H", "7H"]}
MESSAGES = {
    "batak": [
        {"type": "bid", "tricks": 5},
        {"type": "trump", "suit": "H"},
        {"type": "play", "card": "QH"},
        *({"type": kind} for kind in ("pass", "ready", "leave", "resume", "sync")),
    ],
    "yanik": [
        {"type": "open", "melds": [RUN]},
        {"type": "meld", **RUN},
        {"type": "layoff", "meld": 0, "card": "JK", "end": "low"},
        {"type": "swap", "meld": 0, "card": "5H"},
        {"type": "discard", "card": "5H"},
        {"type": "place", "card": "5H", "area": "series", "group": 0, "end": "low"},
        {"type": "auto", "area": "pairs", "groups": [["5H", "5H"]]},
        *({"type": kind} for kind in ("draw", "take", "collect", "undo", "lay")),
    ],
}


def python_names():
    yield from IN_THE_DOCS.split()
    for package in map(import_module, ("games.rules", "games.bots")):
        below = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for name in (package.__name__, *(found.name for found in below)):
            if not INNER.match(name):
                tree = ast.parse(inspect.getsource(import_module(name)))
                yield from (f"{name}:{defined}" for defined in defined_in(tree.body))


def defined_in(body):
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
        else:
            names = [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else []
        # One capital letter is a type variable.
        for name in (name for name in names if not re.fullmatch(r"_.*|[A-Z]", name)):
            yield name
            if isinstance(node, ast.ClassDef):
                yield from (f"{name}.{member}" for member in defined_in(node.body))


def python():
    found = {}
    for name in python_names():
        try:
            found[name] = inventory.python_name(name)
        except AttributeError:
            # Only annotated in its class.
            assert "." in name.partition(":")[2]
    return found


def every_door():
    yield from DOORS
    yield Door("admin:index", {"moderator"})
    for action in ("leave", "seed"):
        yield Door("rooms:act", {"owner"}, ("{room}", action))
    for action in urls.ENTRY_ACTIONS.split("|"):
        yield Door("tournaments:entry", {"owner"}, ("{coming_cup}", action))
    for action in desk.ACTIONS:
        yield Door("tournaments:organise", {"organiser"}, ("{cup}", action))
    for file in ("standings.csv", "results.csv"):
        yield Door("tournaments:download", {"owner"}, ("{cup}", file))


def routes():
    world, found = worlds.build(), {}
    # Stand-ins that every converter takes.
    marks = {f"{{{name}}}": str(7_000_001 + index) for index, name in enumerate(world.things)}
    for door in filter(lambda door: door.allowed, every_door()):
        url = unquote(reverse(door.route, args=[marks.get(arg, arg) for arg in door.args]))
        for name, mark in marks.items():
            url = url.replace(mark, name)
        for role in {"owner", "stranger"} & door.allowed or door.allowed:
            for method in ("get", "post"):
                seen = inventory.visit(world, role, method, url)
                if seen.pop("status") not in (404, 405):
                    found[f"{role} {method} {url}"] = seen
    return found


def messages():
    turns, found = inventory.first_turns(), {}
    for game, sent in MESSAGES.items():
        for message in sent:
            answer = inventory.answer_to(*turns[game], message)
            assert answer["understood"], message
            found[f"{game} {message['type']}"] = message
    return found


def main(into):
    call_command("migrate", verbosity=0)
    promises = {kind.__name__: sorted(kind()) for kind in inventory.NAMED}
    promises |= {kind.__name__: kind() for kind in (inventory.tasks, python, routes, messages)}
    # A promise a line, so that a change to one reads well in a diff.
    sections = []
    for kind, held in promises.items():
        if isinstance(held, dict):
            lines = [f"{json.dumps(key)}: {json.dumps(held[key])}" for key in sorted(held)]
        else:
            lines = map(json.dumps, held)
        opening, closing = "{}" if isinstance(held, dict) else "[]"
        sections.append(f'"{kind}": {opening}\n  ' + ",\n  ".join(lines) + f"\n{closing}")
    (into / "promises.json").write_text("{" + ",\n".join(sections) + "}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
