import pytest
from msgspec.structs import replace

from games.matches import actions, store, turns
from games.matches.clock import timing
from games.matches.scene import scene_for
from games.rules.refusal import Refusal
from games.rules.seats import put
from tests.tables import table, until_a_person_is_on_turn

pytestmark = pytest.mark.any_database

HAND = "5H 6H 7H 9S 9D 9C 2C 2C KD QS JK"


class Opener:
    """The first seat of a Yanık hand, holding `hand`."""

    def __init__(self, users, hand=HAND, carried=0, **terms):
        self.match = table(*users, game="yanik", rated=True, **terms)
        with store.changing(self.match.pk) as live:
            self.seat, dealt = live.turn, live.state.hand
            held = put(dealt.held, self.seat, tuple(hand.split()))
            live.state = replace(live.state, hand=replace(dealt, held=held, carried=(carried,) * 4))
        self.user = users[self.seat]

    def send(self, kind, **fields):
        message = {"type": kind, "version": store.load(self.match.pk).version, **fields}
        return actions.act(self.match.pk, self.user.pk, message)

    def place(self, *groups, area="series"):
        for cards in groups:
            index = len(self.scene.draft.groups)
            for count, card in enumerate(cards.split()):
                self.send("place", card=card, area=area, group=index if count else None)

    def auto(self, area, rack):
        return self.send("auto", area=area, groups=[group.split() for group in rack.split("|")])

    @property
    def scene(self):
        return scene_for(store.load(self.match.pk), self.seat)

    @property
    def fouls(self):
        return self.scene.view.fouls[self.seat]

    @property
    def melds(self):
        return [" ".join(meld.cards) for meld in self.scene.view.melds]


def test_cards_placed_one_by_one_open_the_hand(four):
    opener = Opener(four)
    opener.place("7H 5H 6H", "9S 9D 9C")
    assert opener.match.moves.count() == 0
    opener.send("lay")
    assert (opener.melds, opener.fouls) == (["5H 6H 7H", "9S 9D 9C"], 0)


@pytest.mark.parametrize(
    ("placed", "meld"),
    [
        ("JK 5H 6H", "JK 5H 6H"),
        ("5H 6H JK", "5H 6H JK"),
        ("7H 6H JK", "JK 6H 7H"),
        ("5H 7H JK", "5H JK 7H"),
    ],
)
def test_a_joker_stands_where_it_was_placed_if_it_can(four, placed, meld):
    opener = Opener(four)
    opener.place(placed, "9S 9D 9C")
    opener.send("lay")
    assert opener.melds[0] == meld


def test_a_draft_is_its_owners_alone(four):
    opener = Opener(four)
    opener.place("5H 6H")
    live = store.load(opener.match.pk)
    assert opener.scene.draft.cards == ("5H", "6H")
    for viewer in ((opener.seat + 1) % 4, None):
        assert scene_for(live, viewer).draft.cards == ()


def test_geri_al_takes_back_the_last_card_only(four):
    opener = Opener(four)
    opener.place("5H 6H KD")
    opener.send("undo")
    with pytest.raises(Refusal, match="nothing_to_undo"):
        opener.send("undo")
    assert (opener.scene.draft.cards, opener.fouls) == (("5H", "6H"), 0)


@pytest.mark.parametrize(("with_fouls", "fouls"), [(True, 1), (False, 0)])
def test_geri_topla_is_a_foul_where_there_are_fouls(four, with_fouls, fouls):
    opener = Opener(four, fouls=with_fouls)
    opener.place("5H KD")
    opener.send("collect")
    assert (opener.scene.draft.cards, opener.fouls) == ((), fouls)


def test_a_draft_cannot_be_walked_away_from(four):
    opener = Opener(four)
    opener.place("5H KD")
    with pytest.raises(Refusal, match="draft_pending"):
        opener.send("discard", card="QS")


def test_a_draft_that_times_out_counts_as_geri_topla(four, later):
    opener = Opener(four)
    opener.place("5H KD")
    later(100)
    turns.advance(opener.match.pk)
    assert opener.match.moves.values_list("move__type", "by")[0] == ("collect", "timeout")
    assert opener.fouls == 1


def test_a_failed_opening_says_why_and_shows_nobody_its_cards(four):
    opener = Opener(four, carried=95)
    opener.place("5H 6H 7H", "9S 9D 9C")
    live, fault = opener.send("lay")
    assert (fault.code, opener.fouls, opener.melds) == ("over_limit", 1, [])
    assert "5H" not in repr(scene_for(live, None))


def test_a_card_is_placed_only_as_often_as_it_is_held(four):
    opener = Opener(four)
    opener.place("2C 2C", area="pairs")
    with pytest.raises(Refusal, match="card_not_held"):
        opener.place("2C", area="pairs")


def test_automatic_series_opens_the_groups_of_the_rack(four):
    opener = Opener(four)
    opener.auto("series", "5H 6H 7H | 2C 2C | 9S 9D 9C | KD QS JK")
    assert opener.melds == ["5H 6H 7H", "9S 9D 9C"]


def test_automatic_series_leaves_a_group_with_a_joker_to_the_hand(four):
    opener = Opener(four)
    opener.auto("series", "5H 6H JK | 9S 9D 9C | 7H 2C 2C KD QS")
    assert (opener.scene.draft.cards, opener.melds) == (("9S", "9D", "9C"), [])
    opener.place("5H 6H JK")
    opener.send("lay")
    assert (opener.melds, opener.fouls) == (["9S 9D 9C", "5H 6H JK"], 0)


def test_automatic_pairs_opens_neighbours(four):
    opener = Opener(four, "2C 2C 5H 5H 9S 9S KD KD JK 3D 4D")
    opener.auto("pairs", "2C 2C 5H 5H | 3D 4D | 9S 9S | JK KD KD")
    assert opener.melds == ["2C 2C", "5H 5H", "9S 9S", "KD KD"]


def test_automatic_opening_with_too_little_costs_nothing(four):
    opener = Opener(four)
    with pytest.raises(Refusal, match="too_few_series"):
        opener.auto("series", "5H 6H 7H | 9S 9D")
    assert (opener.scene.draft.cards, opener.fouls) == ((), 0)


def test_after_opening_a_meld_can_be_gathered_and_given_up_freely(four):
    opener = Opener(four)
    opener.auto("series", "5H 6H 7H | 9S 9D 9C")
    opener.place("KD QS")
    with pytest.raises(Refusal, match="bad_run"):
        opener.send("lay")
    opener.send("collect")
    assert (opener.scene.draft.cards, opener.fouls) == ((), 0)


def test_a_turn_cannot_grow_the_log_without_end(four):
    opener = Opener(four, turn_seconds=None, fouls=False)
    for _foul in range(timing.MOST_MOVES_A_TURN):
        opener.send("collect")
    with pytest.raises(Refusal, match="time_is_up"):
        opener.send("collect")
    assert until_a_person_is_on_turn(opener.match).turn != opener.seat


def test_placing_cards_at_the_last_moment_does_not_put_off_the_timeout(four, later, monkeypatch):
    opener, load = Opener(four), store.load

    def load_then_place(match_id):
        monkeypatch.setattr(store, "load", load)
        live = load(match_id)
        opener.place("5H")
        return live

    later(timing.PAGE_LOAD_SECONDS + 31)
    monkeypatch.setattr(store, "load", load_then_place)
    assert turns.advance(opener.match.pk).sitters[opener.seat].timeouts == 1
