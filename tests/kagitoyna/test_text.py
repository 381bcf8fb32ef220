import pytest

from accounts.names import clean_display_name
from kagitoyna.core.text import one_line
from tournaments.views.forms import LineField

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "text",
    ["👩\u200d🍳 Kupası", "👩🏽\u200d🍳", "❤\ufe0f\u200d🔥", SCOTLAND, "می\u200cروم"],
    ids=ascii,
)
def test_what_is_joined_stays_joined(text):
    assert one_line(text) == LineField().clean(text) == text


def test_a_guest_can_be_a_cook():
    assert clean_display_name("👩\u200d🍳") == "👩\u200d🍳"


@pytest.mark.parametrize(
    "text", ["a\u200d b", "\u202ea\nb\0", "a \u200b b\u200d", "a b\U000e0067"], ids=ascii
)
def test_what_cannot_be_seen_goes(text):
    assert one_line(text) == "a b"
