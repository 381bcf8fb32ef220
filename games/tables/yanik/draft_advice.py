"""The hint while cards lie in Yanık's opening areas, which the bots know nothing of."""

from django.utils.translation import gettext as _

from games.replays.boards import Tip
from games.rules.cards import without
from games.rules.draft import Draft
from games.rules.yanik import areas
from games.rules.yanik.completion import Melds
from games.rules.yanik.values import value_of
from games.rules.yanik.view import YanikView


def tip_for_draft(view: YanikView, draft: Draft) -> Tip:
    assert view.seat is not None
    if view.opened[view.seat]:
        if len(areas.further_melds(view, draft)) == len(draft.groups):
            return _lay(tuple(group.cards for group in draft.groups))
        return _collect(_("These cards cannot be laid as they are, and collecting them is free."))
    if melds := max(areas.openings_from(view, draft), key=_worth, default=()):
        if missing := without(sum(melds, ()), draft.cards):
            return Tip(_("Place the lit cards."), _("These melds open your hand."), missing, melds)
        return _lay(melds)
    no_opening = _("No opening can be made from the cards in the area.")
    settled = areas.settled(draft)
    if not settled.groups or any(areas.openings_from(view, settled)):
        return Tip(_("Take the last card back."), no_opening, (), ())
    return _collect(no_opening)


def _worth(melds: Melds) -> int:
    return value_of(sum(melds, ()))


def _lay(melds: Melds) -> Tip:
    return Tip(_("Open."), _("The cards in the area are ready to lay."), (), melds)


def _collect(reason: str) -> Tip:
    return Tip(_("Give up the opening."), reason, (), ())
