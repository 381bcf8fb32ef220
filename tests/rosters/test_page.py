import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponseRedirect
from django.urls import path

from kagitoyna import urls
from kagitoyna.core.bad_input import takes_a_file
from kagitoyna.rosters.page import take_list

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
saved = []


@takes_a_file
def view(request):
    def save(entries):
        saved.extend(name for (name,) in entries)
        return HttpResponseRedirect("/")

    return take_list(request, title="Liste", back="/", present=["Gül", "Ece"], room=3, save=save)


urlpatterns = [path("list/", view), *urls.urlpatterns]


@pytest.fixture
def send(client):
    saved.clear()
    client.cookies["django_language"] = "en"
    return lambda **fields: client.post("/list/", fields).text


def carried(page, index=0):
    return html.unescape(re.findall(r'name="lines" value="([^"]*)"', page)[index])


def test_nothing_is_saved_before_the_preview(send):
    page = send(text="1. Ayşe\n2. <b>Can</b>", step="save")
    assert "&lt;b&gt;Can" in page
    assert "<b>Can" not in page
    assert saved == []
    send(lines=carried(page), step="save")
    assert saved == ["Ayşe", "<b>Can</b>"]


def test_equal_names_are_told_apart_or_left_out(send):
    page = send(text="Ali\nALİ\nali\nGÜL\nece")
    assert page.count("is in row 1 too") == page.count("is here already") == 2
    send(lines=carried(page), step="save")
    assert saved == []
    page = send(lines=carried(page), step="only-new", leave="2", **{"name-1": " Ali  (Moda)"})
    send(lines=carried(page), step="save")
    assert saved == ["Ali", "Ali (Moda)"]


def test_an_unclear_column_is_asked_about(send):
    page = send(text="Ayşe;Örnek\nCan;Deneme")
    assert "Which are the names?" in page
    send(lines=carried(send(lines=carried(page, 2))), step="save")
    assert saved == ["Ayşe Örnek", "Can Deneme"]


def test_a_file_may_be_larger_than_other_requests_but_has_a_limit(send):
    wide = "Ad;Not\n" + "".join(f"{name};{'x' * 100_000}\n" for name in ("Ayşe", "Can", "Işık"))
    assert "<li>Işık</li>" in send(file=SimpleUploadedFile("a.csv", wide.encode()))
    assert "1 MB at most" in send(file=SimpleUploadedFile("a.csv", wide.encode() * 4))


def test_a_refusal_keeps_what_was_given(send):
    assert ">12\n34</textarea>" in send(text="12\n34")
    page = send(lines=carried(send(text="Ali\nCan\nEfe\nNur")), step="save")
    assert "there is room for 3" in page
    assert "<li>Nur</li>" in page
    assert "damaged" in send(lines="[[", step="save")
    assert saved == []
