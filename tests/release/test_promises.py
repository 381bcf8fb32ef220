"""Nothing that docs/compatibility.md promises has gone. Mend the code, never promises.json."""

import json
from pathlib import Path

import pytest

from tests.guards import world as worlds
from tests.release import inventory

RELEASES = sorted(Path(__file__).parent.glob("*/promises.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def promised(request):
    return json.loads(request.param.read_text())


def calls_still_work(before, now):
    """Whether every call that fitted the parameters `before` fits them `now`."""
    if before is None or now is None:
        return before is None
    (old, old_named), (new, new_named) = map(split, (before, now))
    old_all, new_all = old + old_named, new + new_named
    return (
        [name.rstrip("=") for name in new[: len(old)]] == [name.rstrip("=") for name in old]
        and all(name in new_all or f"{name}=" in new_all for name in old_all)
        and all(name in old_all or name.endswith("=") or name[0] == "*" for name in new_all)
    )


def split(parameters):
    names = [name for name in parameters.split(", ") if name not in ("", "/")]
    star = next((index for index, name in enumerate(names) if name[0] == "*"), len(names))
    return names[:star], [name for name in names[star:] if name != "*"]


@pytest.mark.parametrize(
    ("now", "works"),
    [
        ("a, b=, *, c", True),
        ("a=, b=, d=, *, c=, e=", True),
        ("a, b=, c=", True),
        ("a, b, *, c", False),
        ("a, *, b=, c", False),
        ("a, d=, b=, *, c", False),
        ("x, b=, *, c", False),
        ("a, b=", False),
        ("a, b=, *, c, d", False),
        (None, False),
    ],
)
def test_which_changes_to_a_signature_break_a_call(now, works):
    assert calls_still_work("a, b=, *, c", now) == works


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", inventory.NAMED)
def test_no_name_is_gone(promised, kind):
    assert set(promised[kind.__name__]) - kind() == set()


def test_a_task_in_the_queue_can_still_be_run(promised):
    now = inventory.tasks()
    assert {
        name: now.get(name)
        for name, before in promised["tasks"].items()
        if not calls_still_work(before, now.get(name))
    } == {}


def test_python_names_take_the_same_calls(promised):
    broken = {}
    for name, before in promised["python"].items():
        try:
            if not calls_still_work(before, now := inventory.python_name(name)):
                broken[name] = f"took ({before}), and takes ({now})"
        except (ImportError, AttributeError) as error:
            broken[name] = str(error)
    assert broken == {}


def test_routes_answer_and_read_the_same_fields(promised, db):
    world, broken = worlds.build(), []
    for request, before in promised["routes"].items():
        now = inventory.visit(world, *request.split())
        if now["status"] in (404, 405):
            broken.append(f"{request} answers {now['status']}")
        broken += [f"{request} ignores {x}" for x in before["reads"] if x not in now["reads"]]
        broken += [f"{request} demands {x}" for x in now["demands"] if x not in before["demands"]]
    assert not broken, "\n".join(broken)


def test_the_table_understands_every_message(promised, db):
    turns = inventory.first_turns()
    for name, message in promised["messages"].items():
        answer = inventory.answer_to(*turns[name.split()[0]], message)
        assert answer["understood"], name
        keys = set(answer["keys"]) - {"html"}
        assert message["type"] == "sync" or "done" in keys or {"refused", "code"} <= keys, name
