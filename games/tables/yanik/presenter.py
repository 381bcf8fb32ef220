"""The table of Yanık."""

from collections.abc import Iterator, Mapping

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy, pgettext

from games.bots.yanik.arrange import best_pairs, best_series, series_arrangements
from games.matches.live import Happening
from games.matches.scene import Scene
from games.matches.table import fragments
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import card_faces, joined, partial, per_language
from games.matches.table.presenter import Arrangement, HouseRule, Presenter, is_on_turn, place_of
from games.matches.table.words import card_name, mean, percent
from games.rules.cards import JOKER, Card, Cards, in_order, without
from games.rules.draft import Draft, Group
from games.rules.moves import Meld
from games.rules.seats import SEATS, after, partner_of
from games.rules.setup import Options
from games.rules.yanik.areas import give_up, meld_of
from games.rules.yanik.melds import is_valid
from games.rules.yanik.values import FOUL_COST, LIMIT
from games.rules.yanik.view import YanikView
from games.tables.yanik import melds, sheet
from games.tables.yanik.lesson import FirstHand
from games.tables.yanik.words import GLOSSARY, REFUSALS

_ARRANGERS = {"series": best_series, "pairs": best_pairs}


class YanikPresenter(Presenter[YanikView]):
    about = gettext_lazy("Lay your melds and empty your hand. Go over 100 and you burn.")
    fan = ("7H", "8H", "9H", JOKER)
    refusals = REFUSALS
    glossary = GLOSSARY
    lesson = FirstHand()

    def option_fields(self) -> dict[str, forms.Field]:
        return {
            "partners": forms.BooleanField(
                label=_("Partners"),
                help_text=_("Seats that face each other play together."),
                required=False,
            ),
            "fouls": forms.BooleanField(
                label=_("With fouls"),
                help_text=_("A failed opening or a wrong discard costs 10."),
                required=False,
                initial=True,
            ),
        }

    def house_rules(self, options: Options) -> Iterator[HouseRule]:
        if options.partners:
            yield HouseRule(_("Partners"), _("Opposite seats are partners."))
        if not options.fouls:
            yield HouseRule(_("No fouls"), _("Nothing counts as a foul."))

    def figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        yield pgettext("in a profile", "Burns"), str(statistics["burns"])
        # Older matches have not counted these.
        if hands := statistics["hands_scored"]:
            yield _("Hands gone out"), percent(statistics["finishes"], hands)
            yield _("Hands opened"), percent(statistics["openings"], hands)
            yield _("Penalty a hand"), mean(statistics["penalties"], hands)

    def regions(self, scene: Scene[YanikView]) -> dict[str, SafeString]:
        view = scene.view
        owners = tuple(place_of(scene, seat) for seat in view.meld_owners)
        return {
            "facts": partial("yanik/_facts", pot=sheet.pot_of(view)),
            "stock": partial("yanik/_stock", count=view.stock_count),
            "melds": _melds(view.melds, owners),
            "areas": _areas(scene.draft),
            "tools": _tools(scene),
            "hand": _hand(_on_rack(scene), view.melds),
            **_piles(scene),
            **sheet.regions(scene),
        }

    def detail(self, scene: Scene[YanikView], seat: int) -> SafeString:
        view = scene.view
        fouls = view.fouls[seat] * FOUL_COST
        marks = partial("yanik/_marks", opened=view.opened[seat], fouls=fouls)
        return _detail(view.result.totals[seat], view.counts[seat], marks)

    def prompt(self, scene: Scene[YanikView]) -> str:
        view = scene.view
        if view.phase == "draw":
            return _("Your turn: draw, or take the discard")
        if scene.deadline and _is_at_stake(scene):
            return _("Open in time, or it is a foul of 10")
        if scene.draft.groups:
            return _("Finish your melds, then lay them")
        if scene.seat is not None and view.opened[scene.seat]:
            return _("Your turn: lay off or discard")
        return _("Your turn: open or discard")

    def tell(self, scene: Scene[YanikView], move: Happening) -> str:
        view = scene.view
        match move.type:
            case "draw":
                return _("%(name)s drew a card.")
            case "take":
                return _("%(name)s took the discard.")
            case "open":
                return _tell_opening(view.opened[move.seat or 0])
            case "collect":
                return _("%(name)s collected the cards.")
            case "meld":
                return _("%(name)s laid a meld.")
            case "layoff":
                return _("%(name)s laid off the %(card)s.")
            case "swap":
                return _("%(name)s took a joker with the %(card)s.")
        return _("%(name)s discarded the %(card)s.")

    def arrange(self, scene: Scene[YanikView], by: str) -> Arrangement:
        if by not in _ARRANGERS:
            return super().arrange(scene, by)
        cards = _on_rack(scene)
        groups, loose = _ARRANGERS[by](cards)
        if by == "series" and not loose and scene.view.discardable:
            # A hand that melds whole cannot be laid: one card has to stay for the discard.
            sparing = (each for each in series_arrangements(in_order(cards)) if all(each))
            groups, loose = next(sparing, (groups, loose))
        return Arrangement(tuple(meld.cards for meld in groups), loose)


def _tell_opening(opened: str | None) -> str:
    if opened == "series":
        return _("%(name)s opened with melds.")
    return _("%(name)s opened with pairs.") if opened else _("%(name)s failed to open.")


def _is_at_stake(scene: Scene[YanikView]) -> bool:
    """Whether losing the turn now, to the clock or by leaving, would be a foul."""
    return bool(
        scene.draft.groups and scene.view.options.fouls and give_up(scene.view, scene.draft)
    )


def _on_rack(scene: Scene[YanikView]) -> Cards:
    return without(scene.view.hand, scene.draft.cards)


@per_language(4096)
def _hand(cards: Cards, laid: tuple[Meld, ...]) -> SafeString:
    targets = melds.targets(laid)
    return fragments.hand(_button(card, targets.get(card, ())) for card in cards)


@per_language(4096)
def _button(card: Card, ways: tuple[str, ...]) -> SafeString:
    label = card_name(card)
    attributes = f' data-fits="{" ".join(ways)}"' if ways else ""
    if card == JOKER:
        attributes += " data-foul"
    elif any(not way.endswith("swap") for way in ways):
        label = _("%(card)s, can be laid off") % {"card": label}
        attributes += " data-foul"
    return fragments.card_button(card, label, attributes)


@per_language(4096)
def _detail(total: int, count: int, marks: SafeString) -> SafeString:
    # Most moves make a new one. A template took 65 µs, against 10.
    return format_html(
        '<span class="detail"><span class="total"><b>{}</b> {}</span>'
        '<span class="held">{}<span class="sr-only"> {}</span></span></span>{}',
        total,
        _("pen."),
        count,
        _("cards"),
        marks,
    )


def _piles(scene: Scene[YanikView]) -> dict[str, SafeString]:
    lying: list[list[Card]] = [[] for _seat in SEATS]
    for thrown in scene.view.discards:
        if not thrown.taken:
            lying[thrown.seat].append(thrown.card)
    places = {place_of(scene, seat): _thrown(tuple(lying[seat])) for seat in SEATS}
    # For each pile of each viewer at every move. A template took 29 µs, against 0.5.
    return {
        f"pile_{place}": SafeString(f'<span id="pile_{place}" class="thrown">{cards}</span>')
        for place, cards in places.items()
    }


_thrown = per_language(2048)(card_faces)


@per_language(1024)
def _melds(laid: tuple[Meld, ...], owners: tuple[int, ...]) -> SafeString:
    # For each viewer, whenever a card is laid. A template took 220 µs for six melds, against 5.
    numbers = sorted(range(len(laid)), key=lambda at: (laid[at].kind == "pair", -owners[at]))
    buttons = joined(
        SafeString(
            f'<button id="meld_{at}" class="meld cards" data-meld="{at}"'
            f' data-place="{owners[at]}">{melds.faces(laid[at])}</button>'
        )
        for at in numbers
    )
    return SafeString(f'<div id="melds" class="melds">{buttons}</div>')


def _areas(draft: Draft) -> SafeString:
    groups = tuple((group.area, *_placed(group)) for group in draft.groups)
    return partial("yanik/_areas", groups=groups)


def _placed(group: Group) -> tuple[bool, SafeString]:
    meld = meld_of(group)
    return is_valid(meld), melds.faces(meld)


def _rivals(view: YanikView, seat: int) -> tuple[int, ...]:
    sides = (after(seat), after(seat, 3))
    return sides if view.options.partners else (*sides, partner_of(seat))


def _tools(scene: Scene[YanikView]) -> SafeString:
    view = scene.view
    if scene.seat is None:
        return partial("yanik/_no_tools")
    return partial(
        "yanik/_tools",
        laying=is_on_turn(scene) and view.phase == "lay",
        drafting=bool(scene.draft.groups),
        undoable=scene.draft.last is not None,
        opened=view.opened[scene.seat],
        allowed=LIMIT - view.carried[scene.seat],
        room=LIMIT - view.carried[scene.seat] - view.fouls[scene.seat] * FOUL_COST,
        pairs_rival=any(view.opened[seat] == "pairs" for seat in _rivals(view, scene.seat)),
        fouls=view.options.fouls,
        at_stake=_is_at_stake(scene),
    )


PRESENTER = YanikPresenter()
