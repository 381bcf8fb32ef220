"""The house rule that every Batak game has (B10)."""

from typing import Annotated

from msgspec import Meta

from games.rules.setup import Options, Setup

HIGHEST_TARGET = 999


class BatakOptions(Options, frozen=True):
    target: Annotated[int | None, Meta(description="a total that ends the match")] = None

    def __post_init__(self) -> None:
        if self.target is not None and not 1 <= self.target <= HIGHEST_TARGET:
            raise ValueError(f"`target`, the total that ends the match, is 1 to {HIGHEST_TARGET}")


class BatakSetup(Setup, frozen=True):
    options: BatakOptions = BatakOptions()


def target_of(options: Options) -> int | None:
    """Released callers build states and views with plain `Options`."""
    return options.target if isinstance(options, BatakOptions) else None
