"""Outside a game's three folders, nothing names a game or takes four seats for granted."""

import re

import pytest
from django.core.management import call_command

from games import catalogue
from games.rules import GAMES
from tools.stack.servers import ROOT

SITE = ("accounts", "clubs", "games", "kagitoyna", "templates", "tournaments")
SUFFIXES = (".py", ".html", ".js", ".css", ".txt")
FOLDERS = {catalogue.folder_of(name) for name in GAMES}
NAME = "|".join(map(re.escape, [*GAMES, *FOLDERS, *(rules.title for rules in GAMES.values())]))
# What the site says of itself to a search engine, which is not a list of its games.
TAGLINE = re.compile("Yanık and İhaleli Batak|Play İhaleli Batak and Yanık free")
FOUR = r"rules\.seats import .*\b(SEATS|ZEROS|partner_of)\b|% 4\b|range\(4\)|[\])] \* 4(?![.\d])"


def shared_lines(*packages):
    for path in sorted(path for package in packages for path in (ROOT / package).rglob("*")):
        parts = path.relative_to(ROOT).parts
        apart = {"migrations", "vendor", "node_modules", *FOLDERS} & set(parts)
        if path.suffix in SUFFIXES and not apart and parts != ("games", "catalogue.py"):
            for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
                if not line.endswith("# a released name"):
                    yield f"{'/'.join(parts)}:{number}", TAGLINE.sub("", line)


def places_of(pattern, *packages):
    search = re.compile(pattern, re.IGNORECASE).search
    return [place for place, line in shared_lines(*packages) if search(line)]


def test_shared_code_names_no_game():
    assert places_of(NAME, *SITE) == []


def test_the_released_games_are_still_names_of_the_rules():
    from games.rules import Batak, Yanik

    assert (type(GAMES["batak"]), type(GAMES["yanik"])) == (Batak, Yanik)


def test_tools_choose_games_to_measure_but_do_not_branch_on_them():
    assert places_of(rf"""[=!]= ["']({NAME})["']""", "tools") == []


def test_shared_code_does_not_count_to_four():
    # The rules' own package keeps the released defaults, which are for four.
    assert [at for at in places_of(FOUR, *SITE) if not at.startswith("games/rules/")] == []


def test_every_games_folder_is_in_the_catalogue():
    tables = {path.parent.name for path in ROOT.glob("games/tables/*/__init__.py")}
    assert tables == FOLDERS


@pytest.mark.django_db
def test_the_games_need_no_migration():
    call_command("makemigrations", "--check", "--dry-run")
