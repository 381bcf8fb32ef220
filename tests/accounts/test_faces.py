import pytest
from django.urls import reverse

from games.matches import store
from tests.tables import account, table
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db
FACE = reverse("accounts:look")


def test_a_chosen_face_shows_on_the_profile_and_at_a_table_in_play(
    django_capture_on_commit_callbacks,
):
    match = table(user := account("Sakallı"))
    with django_capture_on_commit_callbacks(execute=True):
        profile = logged_in(user).post(FACE, {"face": 2, "colour": 5}, follow=True)
    assert "#f2" in profile.text
    assert store.load(match.pk).sitters[0].look == "f2-5"


@pytest.mark.parametrize("face", ["12", "-1", "x", ""])
def test_a_face_outside_the_set_changes_nothing(face):
    before = (user := account("Yüzsüz")).look
    assert logged_in(user).post(FACE, {"face": face, "colour": 1}).context["form"].errors
    user.refresh_from_db()
    assert user.look == before
