from tournaments.models.acts import Act
from tournaments.models.entrants import ERASED_NAME, Claim, Entrant, Person, playing_in
from tournaments.models.rounds import Bye, Call, Chair, Round, Schedule, Table, TypedResult
from tournaments.models.series import Series
from tournaments.models.tournament import (
    CHECK_IN,
    MOST_TEXT_LENGTH,
    SHORT_ADDRESS_OUTLIVES,
    Tournament,
    new_seed,
    new_short_code,
)

__all__ = [
    "CHECK_IN",
    "ERASED_NAME",
    "MOST_TEXT_LENGTH",
    "SHORT_ADDRESS_OUTLIVES",
    "Act",
    "Bye",
    "Call",
    "Chair",
    "Claim",
    "Entrant",
    "Person",
    "Round",
    "Schedule",
    "Series",
    "Table",
    "Tournament",
    "TypedResult",
    "new_seed",
    "new_short_code",
    "playing_in",
]
