"""How a game's line is asked for and shown: `LAYOUT` in games/tables/<game>/paper.py."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.catalogue import Parts
from games.rules.game import AnyGame
from games.rules.paper import Impossible
from games.rules.seats import Sides
from games.rules.setup import Options
from games.rules.sheet import Sheet
from kagitoyna.core.errors import Refused

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words

Line = dict[str, Any]

MOST_KEYS = 18
OUT_OF_RANGE = _("%(label)s must be from %(lowest)s to %(highest)s.")
REFUSALS = {
    "not_a_line": _("That is not a line of this game: %(cause)s"),
    "after_the_end": _("The match ended with hand %(last)s."),
    "wrong_length": _("%(due)s numbers are needed, not %(count)s."),
    "negative": _("%(number)s cannot be right: nothing here is below 0."),
}


@dataclass(frozen=True)
class Question:
    """One key of a line. With no `numbers` it asks for a seat."""

    key: str
    label: "Words"
    numbers: range | None = None
    # A list, with a number for each of the layout's columns.
    is_list: bool = False
    # What the list adds up to, so its last number need not be typed; and the refusal otherwise.
    total: int | None = None
    wrong_total: "Words" = ""

    @property
    def has_keys(self) -> bool:
        """Whether each number has a key of its own. Larger ones are typed by the digit."""
        return len(self.numbers or ()) <= MOST_KEYS

    @property
    def out_of_range(self) -> str:
        assert self.numbers
        bounds = {"lowest": self.numbers[0], "highest": self.numbers[-1]}
        return OUT_OF_RANGE % {"label": self.label, **bounds}

    def check_size(self, line: Line) -> None:
        """The rules may set no upper bound, but a page has to."""
        given = line[self.key] if self.is_list else [line[self.key]]
        if self.numbers and max(given) > self.numbers[-1]:
            raise Refused(self.out_of_range)


class Remark(NamedTuple):
    """What stands under a score."""

    words: str = ""
    is_bad: bool = False


class Layout(ABC):
    refusals: Mapping[str, "Words"] = {}  # by the codes of the game's `Paper`
    has_pot: bool = False
    # Options that change nothing in the sums, so the form does not ask.
    idle_options: tuple[str, ...] = ()

    def columns(self, rules: AnyGame, options: Options) -> Sides:
        """The seats that write one score together."""
        return tuple((seat,) for seat in range(rules.seats))

    @abstractmethod
    def questions(self, options: Options) -> Sequence[Question]:
        """In the order in which a table learns the answers."""

    @abstractmethod
    def remark(self, line: Line, sheet: Sheet, column: tuple[int, ...]) -> Remark:
        """`sheet` ends with `line`."""


LAYOUTS: Mapping[str, Layout] = Parts("tables", "paper", "LAYOUT")


def sentence_for(game: str, fault: Impossible) -> str:
    words = REFUSALS.get(fault.code) or LAYOUTS[game].refusals[fault.code]
    return str(words) % fault.params
