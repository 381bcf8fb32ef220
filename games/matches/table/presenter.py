"""What the table needs from each game."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.live import Happening
from games.matches.scene import Scene
from games.rules.cards import Cards
from kagitoyna.core.errors import Refused

Names = tuple[str, ...]


class Arrangement(NamedTuple):
    groups: tuple[Cards, ...]
    loose: Cards


class Presenter(ABC):
    """Gets a `Scene` and never queries. Its page is matches/<game>/table.html."""

    title: str

    @abstractmethod
    def regions(self, scene: Scene) -> dict[str, SafeString]:
        """The game's own parts of the table, `hand`, `ending` and `sheet` among them."""

    @abstractmethod
    def detail(self, scene: Scene, seat: int) -> SafeString:
        """What a seat's plate says under the name."""

    @abstractmethod
    def prompt(self, scene: Scene) -> str:
        """What the viewer, who is on turn, has to do."""

    @abstractmethod
    def tell(self, scene: Scene, move: Happening) -> str:
        """A recent move as a sentence with a `%(name)s` and perhaps a `%(card)s` to fill."""

    def arrange(self, scene: Scene, by: str) -> Arrangement:
        """The viewer's cards, sorted into groups."""
        raise Refused(_("The cards cannot be arranged that way."))


def names_of(scene: Scene) -> Names:
    return tuple(face.name for face in scene.faces)


def place_of(scene: Scene, seat: int) -> int:
    """0 is Güney, where the viewer sits, then Doğu, Kuzey and Batı."""
    return (seat - (scene.seat or 0)) % 4


def is_on_turn(scene: Scene) -> bool:
    return scene.seat is not None and scene.seat == scene.view.turn and not has_ended(scene)


def has_ended(scene: Scene) -> bool:
    return scene.status in ("finished", "abandoned")
