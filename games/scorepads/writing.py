"""What a table does with its write link.

A change says what its phone saw, so it never replaces a line unseen. It has an id, so a phone that
did not hear the answer can send it again.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.rules.paper import Impossible, papers
from games.rules.setup import MOST_HANDS, Options
from games.scorepads import pads, signals
from games.scorepads.layout import LAYOUTS, Line, sentence_for
from games.scorepads.models import Pad
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden, Refused

MOST_CHANGES = 200

_Count = Annotated[int, Meta(ge=0, le=MOST_HANDS)]


class Change(Struct, frozen=True):
    """A new line has no `was`, and a deletion no `line`. `number` counts from 0."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-z-]{8,48}\Z")]
    number: _Count
    line: Line | None = None
    was: Line | None = None
    # The lines that a deletion saw: two equal ones in a row are told apart only by this.
    count: _Count = 0


class Conflict(Refused):
    code = "conflict"


class Locked(Refused):
    code = "locked"


def parse(body: bytes) -> Change:
    try:
        return msgspec.json.decode(body, type=Change)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        words = _("That is not a change to a score sheet: %(cause)s")
        raise Refused(words % {"cause": str(error)[:100]}) from None


def write(key: str, change: Change) -> Pad:
    with pads.held(write_key=key) as pad:
        if any(made["id"] == change.id for made in pad.changes):
            return pad
        now = pad.lines[change.number] if change.number < len(pad.lines) else None
        line = None if change.line is None else _kept_of(pad, change.line)
        # Two phones typed the same hand, and agree.
        if line is not None and line == now:
            return pad
        _check_open(pad)
        _check_seen(pad, change, now)
        if len(pad.changes) >= MOST_CHANGES:
            words = _("A score sheet takes %(most)d changes at most.")
            raise Refused(words % {"most": MOST_CHANGES})
        pad.lines[change.number : change.number + 1] = [] if line is None else [line]
        _check_lines(pad, change.number)
        at = int(timezone.now().timestamp())
        made = {"id": change.id, "number": change.number, "was": now, "line": line, "at": at}
        pad.changes.append(made)
        pad.sent_at = None
        _save(pad)
    return pad


def send_result(key: str, version: int) -> Pad:
    with pads.held(write_key=key) as pad:
        if not pad.managed:
            raise Forbidden(_("This score sheet is in no tournament."))
        if pad.sent_at:
            return pad
        _check_open(pad)
        if version != pad.version:
            raise Conflict(_("The score sheet has just changed. Look at it again, then send it."))
        if not pad.sheet.finished:
            raise Refused(_("This sheet is not finished."))
        pad.sent_at = timezone.now()
        _save(pad)
    return pad


def change_terms(key: str, seen: str, options: Options, names: Sequence[str], title: str) -> Pad:
    """`seen` is `terms_of` the pad when its form was opened."""
    with pads.held(write_key=key) as pad:
        check_own(pad)
        before = terms_of(pad)
        pad.chosen, pad.names, pad.title = msgspec.to_builtins(options), list(names), title
        if terms_of(pad) != before:
            if seen != before:
                raise Conflict(_("Another phone has changed these meanwhile. Look again first."))
            _check_lines(pad, None)
            _save(pad)
    return pad


def delete(key: str) -> None:
    with pads.held(write_key=key) as pad:
        check_own(pad)
        pad.delete()
        push.poke(pad.group, "pad")


def terms_of(pad: Pad) -> str:
    return msgspec.json.encode([pad.chosen, pad.names, pad.title], order="sorted").decode()


def check_own(pad: Pad) -> None:
    if pad.managed:
        raise Forbidden(_("Only the organiser changes the names and the rules of this table."))


def _check_open(pad: Pad) -> None:
    if pad.locked:
        raise Locked(_("The organiser has closed this score sheet. Tell them of any mistake."))


def _check_seen(pad: Pad, change: Change, now: Line | None) -> None:
    hand = {"hand": change.number + 1}
    if change.line is None and change.was is None:
        raise Refused(_("The line is empty."))
    if change.number > len(pad.lines) and change.was is None:
        raise Conflict(_("The hand before hand %(hand)d is not on the sheet.") % hand)
    if change.was is None and now is not None:
        raise Conflict(_("Another phone has written hand %(hand)d differently.") % hand)
    if change.was != now or (change.line is None and change.count != len(pad.lines)):
        raise Conflict(_("Another phone has changed the sheet meanwhile."))


def _kept_of(pad: Pad, data: Line) -> Line:
    """Without keys that the game does not know."""
    try:
        typed = papers()[pad.game].parse(data)
    except Impossible as fault:
        raise Refused(sentence_for(pad.game, fault)) from None
    line: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(typed))
    return line


def _check_lines(pad: Pad, written: int | None) -> None:
    """All of them: with a target, a correction can end the match before its later lines."""
    try:
        pad.sheets()
    except Impossible as fault:
        if fault.code == "after_the_end" and fault.line != written:
            words = _("The match would then end with hand %(last)s. Delete the later hands first.")
            raise Refused(words % fault.params) from None
        raise Refused(sentence_for(pad.game, fault)) from None
    for line in pad.lines:
        for question in LAYOUTS[pad.game].questions(pad.options):
            question.check_size(line)


def _save(pad: Pad) -> None:
    pads.save(pad)
    if pad.managed:
        transaction.on_commit(lambda: signals.changed.send_robust(Pad, pad=pad))
