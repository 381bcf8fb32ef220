"""Setting and reading the notice.

The row decides whether a match starts. Pages read a copy: this process's, over the cache's.
"""

import time
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import Error, transaction
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from kagitoyna.core import push
from kagitoyna.core.errors import Refused
from kagitoyna.maintenance.models import ONLY_ROW, Maintenance

MEMORY_SECONDS = 2
CACHE_SECONDS = 300
SHOWN_KEY, PUSHED_KEY = "maintenance:shown", "maintenance:pushed"


class Notice(NamedTuple):
    stands: bool = False
    text: str = ""
    english: str = ""


class _Copy:
    notice = Notice()
    until = 0.0


def begin(text: str = "", english: str = "") -> None:
    """Put the notice up, or change its words."""
    Maintenance.objects.update_or_create(pk=ONLY_ROW, defaults={"text": text, "english": english})
    transaction.on_commit(_refresh)


def end() -> None:
    Maintenance.objects.all().delete()
    transaction.on_commit(_refresh)


def holds_matches() -> bool:
    return Maintenance.objects.exists()


def check_matches_may_start() -> None:
    if holds_matches():
        raise Refused(_("No new match starts during maintenance. Try again when it is over."))


def shown() -> Notice:
    """What pages show. It never fails, since the page may be the one that tells of a failure."""
    if time.monotonic() >= _Copy.until:
        _Copy.until = time.monotonic() + MEMORY_SECONDS
        if cached := cache.get(SHOWN_KEY):
            _Copy.notice = Notice(*cached)
        else:
            with suppress(Error):
                _refresh()
    return _Copy.notice


def spread() -> None:
    """Bring the copies and the open pages in step with the row.

    Only for a process that lives on: a command would end before its push had left.
    """
    notice = _refresh()
    if notice != Notice(*cache.get(PUSHED_KEY, ())):
        cache.set(PUSHED_KEY, tuple(notice), None)
        push.announce(push.EVERYONE, banner(notice).strip())


@lru_cache(maxsize=4)
def banner(notice: Notice) -> str:
    """It holds every language, so that one rendering and one push serve all. CSS picks one."""
    words = {code: notice.text or notice.english for code, _name in settings.LANGUAGES}
    words["en"] = notice.english or notice.text
    return render_to_string("maintenance/_banner.html", {"stands": notice.stands, "words": words})


def _refresh() -> Notice:
    row = Maintenance.objects.first()
    notice = _Copy.notice = Notice(True, row.text, row.english) if row else Notice()
    cache.set(SHOWN_KEY, tuple(notice), CACHE_SECONDS)
    return notice
