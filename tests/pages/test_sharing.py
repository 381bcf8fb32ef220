import io
import re

import pytest
from django.template import RequestContext, Template
from PIL import Image

from games.rooms import seating
from kagitoyna.core import pictures, qr
from kagitoyna.core.addresses import absolute
from kagitoyna.core.pictures import Picture, picture_response
from tests.tables import account, play_out, table
from tests.visitors import logged_in


def preview_of(page):
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page.text))


@pytest.mark.parametrize(
    ("lan", "host", "expected"),
    [
        ("", "localhost:8000", "localhost:8000"),
        ("192.0.2.7", "localhost:8000", "192.0.2.7:8000"),
        ("192.0.2.7", "[::1]", "192.0.2.7"),
        ("192.0.2.7", "198.51.100.1:8000", "198.51.100.1:8000"),
    ],
)
def test_the_address_for_other_phones(rf, settings, lan, host, expected):
    settings.LAN_ADDRESS, settings.ALLOWED_HOSTS = lan, ["*"]
    assert absolute(rf.get("/", headers={"Host": host}), "/a/") == f"http://{expected}/a/"


@pytest.mark.django_db
def test_the_tags_keep_text_as_text_and_need_no_inline_style(rf):
    source = "{% qr '/a/' %}{% share '/a/' title %}{% preview title title %}"
    request = rf.get("/")
    request.session, request.user = {}, account("Ali")
    page = Template(source).render(RequestContext(request, {"title": '"><script>'}))
    assert "<script" not in page and "style" not in page
    assert qr.svg("http://testserver/a/").partition(">")[2] in page


def test_the_site_draws_codes_only_for_its_own_pages(client):
    assert client.get("/qr.svg", {"path": "/a/"}).text == qr.svg("http://testserver/a/")
    for path in ("//example.org/", "https://example.org/", "/\\example.org", "/" + "a" * 200):
        assert client.get("/qr.svg", {"path": path}).status_code == 404


def test_the_font_has_turkish_and_what_it_lacks_is_left_out():
    assert pictures.legible("ÇĞİÖŞÜ çğıöşü Ââ −5 … ·") == "ÇĞİÖŞÜ çğıöşü Ââ -5 … ·"
    assert [pictures.legible(name) for name in ("S\u0327ule 🃏\n", "🃏")] == ["Şule", "?"]


def test_a_picture_is_bounded_and_is_not_sent_twice(rf):
    rows = [(str(number), "Ş" * 500, "9" * 500) for number in range(300)]
    picture = Picture("ğ" * 500, ("", "Ad", "Puan"), rows, marked={0})
    first = picture_response(rf.get("/"), picture)
    width, height = Image.open(io.BytesIO(first.content)).size
    assert width == 1080 and height < 3000
    again = rf.get("/", headers={"If-None-Match": first["ETag"]})
    assert picture_response(again, picture).status_code == 304
    assert picture_response(again, Picture("x", ("", "Ad"), [])).status_code == 200


@pytest.mark.django_db
def test_a_result_has_a_preview_unless_its_match_is_private(client):
    isik = account("Işık")
    public, private = (play_out(table(isik, private=each)) for each in (False, True))
    shown = preview_of(client.get(f"/replay/{public.code}/result/"))
    assert "Işık" in shown["description"]
    assert client.get(shown["image"])["Content-Type"] == "image/png"
    general = preview_of(client.get("/privacy/"))
    for visitor in (client, logged_in(isik)):
        assert preview_of(page := visitor.get(f"/replay/{private.code}/result/")) == general
    assert 'data-link=""' in page.text


@pytest.mark.django_db
def test_a_private_room_tells_a_chat_nothing(client):
    for private in (False, True):
        host = account(f"Kurucu{private:d}")
        room = seating.open_room(host, game="yanik", turn_seconds=30, private=private)
        words = " ".join(preview_of(client.get(room.get_absolute_url())).values())
        assert ("Yanık" in words, "Kurucu" in words) == (not private, False)
