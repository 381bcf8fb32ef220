"""Reads off the code what docs/compatibility.md promises, alike for a release and for today."""

import inspect
import json
import pkgutil
import re
import subprocess
import sys
from contextlib import ExitStack, redirect_stdout, suppress
from copy import deepcopy
from enum import EnumType
from importlib import import_module
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from django.core import management
from django.core.cache import cache
from django.db import transaction
from django.forms import BaseForm
from django.http import QueryDict
from django.test import Client

from games.matches import store
from games.rules.explanations import EXPLANATIONS
from kagitoyna import cli
from kagitoyna.core.celery import app
from kagitoyna.runtime import environment
from tests import tables, visitors
from tools.stack.servers import ROOT

OUR_PACKAGES = ("kagitoyna", "accounts", "games", "tournaments", "clubs")
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def settings():
    return set(environment.known)


def refusal_codes():
    return set(EXPLANATIONS)


def monitoring():
    monitor = Client()
    metrics = re.findall(
        r"^# TYPE (kagitoyna_\w+(?<!_created) \w+)", monitor.get("/metrics").text, re.M
    )
    return {*metrics, *(f"healthz {part}" for part in monitor.get("/healthz").json())}


def commands():
    helps = {name: _output_of(name, "--help") for name in cli.OFFLINE_COMMANDS}
    for name, package in management.get_commands().items():
        if package.startswith(OUR_PACKAGES):
            command = management.load_command_class(package, name)
            helps[name] = command.create_parser("kagitoyna", name).format_help()
    for tool in ("bench", "chaos", "stack"):
        asking = [sys.executable, "-m", f"tools.{tool}", "--help"]
        helps[f"bin/{tool}"] = subprocess.check_output(asking, cwd=ROOT, text=True)
    usual = FLAG.findall(management.BaseCommand().create_parser("", "").format_help())
    flags = {
        f"{name} {flag}"
        for name, text in helps.items()
        for flag in FLAG.findall(text)
        if flag not in usual
    }
    return {*helps, *flags, *(f"bin/{script.name}" for script in (ROOT / "bin").iterdir())}


def output_keys():
    """Of what the offline commands write, as paths such as `simulate.deals.moves.seat`."""
    outputs = []
    with TemporaryDirectory() as directory:
        file = Path(directory) / "record.json"
        for game in ("batak", "yanik"):
            file.write_text(_output_of("simulate", "--game", game, "--hands", "1"))
            record = json.loads(file.read_text())
            outputs += [("simulate", file.read_text()), ("verify", _output_of("verify", file))]
            outputs += [("replay", _output_of("replay", file))]
            record["deals"][-1]["moves"] = []
            file.write_text(json.dumps(record))
            outputs += [("suggest", _output_of("suggest", "--bot", "orta", file))]
            record["deals"][-1]["moves"] = [{}]
            file.write_text(json.dumps(record))
            outputs += [("replay", _output_of("replay", file))]
    duel = "--game batak --bot orta --matches 4 --hands 1 --seed 1 --jobs 1"
    outputs += [("arena", _output_of("arena", *duel.split()))]
    # Which kinds of move a bot makes is no promise; `answer_to` covers them all.
    paths = {path for name, text in outputs for path in _key_paths(name, json.loads(text))}
    return {path for path in paths if not re.match(r"suggest\.(?!seat|type)|.*moves\.", path)}


NAMED = (settings, refusal_codes, monitoring, commands, output_keys)


def _output_of(command, *arguments):
    with redirect_stdout(output := StringIO()), suppress(SystemExit):
        import_module(cli.OFFLINE_COMMANDS[command]).main(list(map(str, arguments)))
    return output.getvalue()


def _key_paths(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _key_paths(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _key_paths(path, inner)


def tasks():
    app.loader.import_default_modules()
    ours = (name for name in app.tasks if name.startswith(OUR_PACKAGES))
    return {name: parameters_of(app.tasks[name].run) for name in ours}


def python_name(name):
    """The parameters of `module:name`, or None if it takes none. Raises if it is gone."""
    return parameters_of(pkgutil.resolve_name(name))


def parameters_of(thing):
    """As in a signature, with a bare `=` for a default: `a, b=, *, c`."""
    ours = str(getattr(thing, "__module__", "")).startswith(OUR_PACKAGES)
    # An enum's signature is Python's own, and differs between its versions.
    if not ours or isinstance(thing, EnumType):
        return None
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return None
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("Ellipsis", "")


def visit(world, role, method, url):
    """The status, the fields that the view read, and those that its forms demand."""
    client, read, forms = world.clients[role], set(), []
    cookies = deepcopy(client.cookies)
    cache.clear()
    with transaction.atomic(), ExitStack() as spies:
        for reading in ("__getitem__", "getlist"):
            spies.enter_context(_spy(QueryDict, reading, lambda _, key, *rest: read.add(key)))
        spies.enter_context(_spy(BaseForm, "full_clean", forms.append))
        status = getattr(client, method)(url.format(**world.things)).status_code
        transaction.set_rollback(True)
    client.cookies = cookies
    fields = [field for form in forms if form.is_bound for field in form]
    read |= {field.html_name for field in fields}
    demanded = {field.html_name for field in fields if field.field.required and field.errors}
    return {"status": status, "reads": sorted(read), "demands": sorted(demanded)}


def _spy(kind, method, note):
    real = getattr(kind, method)

    def noting(*args, **options):
        note(*args)
        return real(*args, **options)

    return mock.patch.object(kind, method, noting)


def first_turns():
    """For each game, a table and the client of the seat that is on turn."""
    found = {}
    for game in ("batak", "yanik"):
        people = [tables.account(f"{game}{seat}") for seat in range(4)]
        live = store.load(tables.table(*people, game=game).pk)
        found[game] = live, visitors.logged_in(people[live.turn])
    return found


def answer_to(live, client, message):
    with transaction.atomic():
        sent = {"version": live.version, **message}
        answer = client.post(f"/table/{live.code}/act/", sent, "application/json").json()
        transaction.set_rollback(True)
    return {"keys": sorted(answer), "understood": answer.get("code") != "malformed"}
