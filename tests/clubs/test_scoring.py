from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from clubs import copies
from clubs.seasons.scoring import Line, Score, points_for, rank


def ranked(best=None, **nights):
    lines = [
        Line(0, name, [Score(*score) if score else None for score in scores])
        for name, scores in nights.items()
    ]
    return [(line.name, line.rank, line.total) for line in rank(lines, best)]


def test_a_larger_field_gives_more_points():
    assert [points_for(place, 24 - place) for place in (1, 2, 3, 4, 24)] == [27, 25, 23, 21, 1]
    assert [points_for(place, 8 - place) for place in (1, 2, 3, 4, 8)] == [11, 9, 7, 5, 1]


def test_only_the_best_nights_count():
    line = Line(0, "a", [Score(9, 2), None, Score(1, 20), Score(5, 7)])
    rank([line], 2)
    assert (line.total, [score.counts for score in line.played]) == (27, [False, True, True])


def test_ties_go_to_the_better_places_and_then_to_the_latest_night():
    assert ranked(a=[(2, 5), (2, 5)], b=[(1, 7), (3, 3)]) == [("b", 1, 10), ("a", 2, 10)]
    assert ranked(a=[(1, 7), (3, 3)], b=[(3, 3), (1, 7)]) == [("b", 1, 10), ("a", 2, 10)]
    assert ranked(1, a=[(1, 7), None], b=[(1, 7), (4, 1)]) == [("b", 1, 7), ("a", 2, 7)]


def test_partners_who_are_equal_in_everything_share_the_rank():
    assert ranked(a=[(1, 6)], b=[(1, 6)], c=[(2, 3)]) == [("a", 1, 6), ("b", 1, 6), ("c", 3, 3)]


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Salı gecesi 9", "Salı gecesi 10"),
        ("Kış Ligi 3. Hafta", "Kış Ligi 4. Hafta"),
        ("Kupa #1", "Kupa #2"),
        *(
            (name, name)
            for name in ("Kupa 2027", "Salı 12.01", "3-5-8", "19. Yıl", "a" * 58 + " 9")
        ),
    ],
)
def test_a_copy_counts_its_number_up(name, following):
    assert copies.next_name(name) == following


def test_a_copy_keeps_its_hour_when_the_clocks_change():
    last, now = datetime(2027, 3, 16, 19, tzinfo=UTC), datetime(2027, 3, 25, tzinfo=UTC)
    start = copies.next_start(last, ZoneInfo("Europe/Berlin"), now)
    assert start.astimezone(UTC) == datetime(2027, 3, 30, 18, tzinfo=UTC)
