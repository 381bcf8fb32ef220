import html
import io
import re

import pytest
from PIL import Image

from tests.tournaments.events import created, finish_round, standings, started
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def preview_of(page):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page.text)
    return {name: html.unescape(words) for name, words in tags}


def test_before_the_start_there_is_a_link_and_no_picture(client):
    path = created().get_absolute_url()
    page = client.get(path)
    shown = preview_of(page)
    assert shown["title"] == "Kış Kupası" and "İhaleli Batak" in shown["description"]
    assert f'data-link="http://testserver{path}"' in page.text and "standings.png" not in page.text
    assert client.get(f"{path}standings.png").status_code == 404


def test_the_standings_are_in_the_preview_unless_the_tournament_is_private(client):
    tournament = started(5, rounds=1)
    path = tournament.get_absolute_url()
    finish_round(tournament)
    shown = preview_of(client.get(path))
    assert f"1. {standings(tournament)[0].name}" in shown["description"]
    pictures = (client.get(each).content for each in (shown["image"], f"{path}standings.png"))
    assert [Image.open(io.BytesIO(each)).height for each in pictures] == [566, 626]

    Tournament.objects.update(private=True)
    page = client.get(path)
    assert not re.search(r"Kış|Batak|\bp\d|standings", " ".join(preview_of(page).values()))
    assert f'data-picture="{path}standings.png"' in page.text
