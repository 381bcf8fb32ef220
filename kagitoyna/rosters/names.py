"""The name of a person who may have no account."""

from django.utils.translation import gettext as _

from accounts.names import fold, tidy
from kagitoyna.core.errors import Refused
from kagitoyna.core.text import one_line

MOST_NAME_LENGTH = 60


def tidied(text: str) -> str:
    return tidy(one_line(text))


def same_key(name: str) -> str:
    return fold(name)


def clean_name(text: str) -> str:
    name = tidied(text)
    if not any(char.isalpha() for char in name):
        raise Refused(_("A name needs a letter."))
    if len(name) > MOST_NAME_LENGTH:
        words = _("A name may have %(most)d characters at most.")
        raise Refused(words % {"most": MOST_NAME_LENGTH})
    if "\ufffd" in name:
        raise Refused(_("Some letters of this name were lost when the list was saved."))
    return name
