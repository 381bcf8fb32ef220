"""What the site needs to show a game: `PRESENTER` in games/tables/<game>/presenter.py."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.catalogue import Parts
from games.matches.live import Happening
from games.matches.scene import AnyScene, Scene
from games.rules.cards import Cards
from games.rules.game import View
from games.rules.setup import Options
from kagitoyna.core.errors import Refused

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words

V = TypeVar("V", bound=View)

Names = tuple[str, ...]


class Arrangement(NamedTuple):
    groups: tuple[Cards, ...]
    loose: Cards


class HouseRule(NamedTuple):
    """An option that a table has chosen, as a badge in the lobby and a sentence in its menu."""

    badge: str
    sentence: str


class Term(NamedTuple):
    """A word of the game. `stems` has the beginnings of its forms, with `|` between them."""

    word: "Words"
    stems: "Words"
    meaning: "Words"


class Difference(NamedTuple):
    """One card of the summary of how a game differs from the one that it comes from."""

    cards: Cards
    title: "Words"
    text: "Words"


class Step(NamedTuple):
    """One thing that a guided hand asks for. With no `target` to tap, it is only to be read."""

    text: str
    target: str = ""  # a CSS selector


class Lesson(ABC, Generic[V]):
    """A first hand on a fixed deal. It goes by the view, so a learner may stray from it."""

    secret: str
    terms: Mapping[str, Any] = {}

    @abstractmethod
    def steps(self, view: V) -> Iterator[Step]:
        """For the learner, who is on turn."""


class Presenter(ABC, Generic[V]):
    """Gets a `Scene` and never queries. Its pages are <game>/table.html and <game>/rules.html."""

    about: "Words"  # the game in a sentence, on the home page
    fan: Cards  # the cards beside it
    refusals: Mapping[str, "Words"]  # by code; see refusals.py
    glossary: tuple[Term, ...] = ()
    # A game teaches itself by a guided hand, or by what sets it apart from `relative_of`.
    lesson: Lesson[V] | None = None
    differences: tuple[Difference, ...] = ()
    relative_of = ""

    def option_fields(self) -> dict[str, forms.Field]:
        """A form's field for each of the game's `option_names` but `hands`."""
        return {}

    def house_rules(self, options: Options) -> Iterator[HouseRule]:
        yield from ()

    def figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        """The labels and values that a profile shows for the sums of a person's `statistics`."""
        yield from ()

    @abstractmethod
    def regions(self, scene: Scene[V]) -> dict[str, SafeString]:
        """The game's own parts of the table, `hand`, `ending` and `sheet` among them."""

    @abstractmethod
    def detail(self, scene: Scene[V], seat: int) -> SafeString:
        """What a seat's plate says under the name."""

    @abstractmethod
    def prompt(self, scene: Scene[V]) -> str:
        """What the viewer, who is on turn, has to do."""

    @abstractmethod
    def tell(self, scene: Scene[V], move: Happening) -> str:
        """A recent move as a sentence with a `%(name)s` and perhaps a `%(card)s` to fill."""

    def arrange(self, scene: Scene[V], by: str) -> Arrangement:
        """The viewer's cards, sorted into groups."""
        raise Refused(_("The cards cannot be arranged that way."))


AnyPresenter = Presenter[Any]
PRESENTERS: Mapping[str, AnyPresenter] = Parts("tables", "presenter", "PRESENTER")


def names_of(scene: AnyScene) -> Names:
    return tuple(face.name for face in scene.faces)


def place_of(scene: AnyScene, seat: int) -> int:
    """0 is Güney, where the viewer sits, and the others follow in order of play."""
    return (seat - (scene.seat or 0)) % len(scene.faces)


def is_on_turn(scene: AnyScene) -> bool:
    if scene.held or scene.claimed_by is not None:
        return False
    return scene.seat is not None and scene.seat == scene.view.turn and not has_ended(scene)


def has_ended(scene: AnyScene) -> bool:
    return scene.status in ("finished", "abandoned")
