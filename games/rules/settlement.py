"""Places and points at the end of a match (P1 to P5)."""

from collections.abc import Sequence

from msgspec import Struct

from games.rules.seats import BySeat


class Award(Struct, frozen=True):
    """One seat's outcome, with what is needed to explain it."""

    place: int
    points: int
    from_pot: int = 0
    shared: bool = False
    forfeited: bool = False


Awards = tuple[Award, ...]


def settle_solo(
    ranking: BySeat, hands: int, pot: int = 0, burned_last: Sequence[bool] = ()
) -> Awards:
    """The lowest `ranking` is first."""
    seats = range(len(ranking))
    between = {2: (), 3: (0,), 4: (hands // 2, -(hands // 2))}[len(seats)]
    for_place = (hands, *between, -hands)
    second_share = (pot + 1) // 3
    pot_share = (pot - second_share, second_share, *(0 for _place in seats[2:]))
    burned_last = burned_last or [False for _seat in seats]

    def award(seat: int) -> Award:
        ahead = sum(other < ranking[seat] for other in ranking)
        tied = ranking.count(ranking[seat])
        paid = [p for p in range(ahead, ahead + tied) if p >= 2 or not burned_last[seat]]
        return Award(
            place=ahead + 1,
            points=sum(for_place[p] + pot_share[p] for p in paid) // tied,
            from_pot=sum(pot_share[p] for p in paid) // tied,
            shared=tied > 1,
            forfeited=len(paid) < tied,
        )

    return tuple(award(seat) for seat in seats)


def settle_partners(ranking: BySeat, hands: int, pot: int) -> Awards:
    """The side with the lower sum of `ranking` wins."""
    even, odd = ranking[0] + ranking[2], ranking[1] + ranking[3]
    if even == odd:
        return (Award(1, pot // 4, pot // 4, shared=True),) * 4
    won, lost = Award(1, hands + pot // 2, pot // 2), Award(3, -hands)
    return (won, lost, won, lost) if even < odd else (lost, won, lost, won)


def ranked_last(ranking: BySeat, last: frozenset[int]) -> BySeat:
    """`ranking` with the seats in `last` level with each other, below any seat and any side."""
    bottom = 2 * sum(map(abs, ranking)) + 1
    return tuple(bottom if seat in last else rank for seat, rank in enumerate(ranking))
