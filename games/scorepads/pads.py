"""Making a pad, and what the app that manages one may do with it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches.models import new_code
from games.rules import GAMES
from games.rules.paper import Impossible, sheet_of_totals
from games.rules.setup import Options
from games.rules.sheet import Sheet
from games.scorepads.layout import sentence_for
from games.scorepads.models import MOST_TITLE_LENGTH, Pad
from kagitoyna.core import push
from kagitoyna.core.errors import Refused


class Gone(Refused):
    code, status = "gone", 404

    def __init__(self) -> None:
        super().__init__(
            _("There is no score sheet at this link. It may have been deleted or replaced.")
        )


def build(
    game: str,
    options: Options,
    names: Sequence[str],
    *,
    title: str = "",
    managed: bool = False,
    back: str = "",
) -> Pad:
    """Not yet saved."""
    pad = Pad(game=game, chosen=msgspec.to_builtins(options), managed=managed, back=back)
    # The end of a long title is what tells one table from another.
    pad.title = title if len(title) <= MOST_TITLE_LENGTH else "…" + title[1 - MOST_TITLE_LENGTH :]
    _seat(pad, names)
    return pad


def create(game: str, options: Options, names: Sequence[str], **more: Any) -> Pad:
    pad = build(game, options, names, **more)
    pad.save()
    return pad


def lock(pad_id: int, version: int | None = None) -> Pad:
    """`version` is the one that the caller has seen, and means to take the result of."""
    with held(pk=pad_id) as pad:
        if not pad.locked:
            if version not in (None, pad.version):
                raise Refused(_("The table has changed its score sheet. Look at it again first."))
            pad.locked = True
            save(pad)
    return pad


def unlock(pad_id: int) -> Pad:
    with held(pk=pad_id) as pad:
        if pad.locked or pad.sent_at:
            pad.locked, pad.sent_at = False, None
            save(pad)
    return pad


def reseat(pad_id: int, names: Sequence[str], new_link: bool = False) -> Pad:
    """The lines stay with the seats."""
    with held(pk=pad_id) as pad:
        if new_link or pad.names != list(names):
            _seat(pad, names)
            pad.write_key = new_code() if new_link else pad.write_key
            save(pad)
    return pad


def totals_sheet(game: str, options: Options, totals: Sequence[int]) -> Sheet:
    try:
        return sheet_of_totals(GAMES[game], options, totals)
    except Impossible as fault:
        raise Refused(sentence_for(game, fault)) from None


@contextmanager
def held(**which: Any) -> Iterator[Pad]:
    """One transaction, in which nobody else changes the pad."""
    with transaction.atomic():
        pad = Pad.objects.select_for_update().filter(**which).first()
        if pad is None:
            raise Gone
        yield pad


def save(pad: Pad) -> None:
    pad.version, pad.changed_at = pad.version + 1, timezone.now()
    pad.save()
    push.poke(pad.group, "pad")


def _seat(pad: Pad, names: Sequence[str]) -> None:
    if len(names) != pad.rules.seats:
        raise ValueError(f"{pad.game} has {pad.rules.seats} seats, not {len(names)}")
    pad.names = list(names)
