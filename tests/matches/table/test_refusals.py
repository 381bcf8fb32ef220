import re
from pathlib import Path

import pytest
from django.utils import translation

import games
from games.matches.table.refusals import explain, sentences
from games.rules.refusal import Refusal

# The codes that the source builds from a meld's kind or an opening's.
BUILT = {"{meld.kind}": ("run", "set", "pair"), "{opening}": ("series", "pairs")}
BUILT["{edit.area}"] = BUILT["{opening}"]
PARAMS = {"cause": "?", "lowest": 6, "highest": 13, "kept": 9, "allowed": 4}


def codes_in_source():
    root = Path(games.__file__).parent
    source = "".join(
        path.read_text("utf-8")
        for part in ("rules", "matches")
        for path in (root / part).rglob("*.py")
    )
    for arguments in re.findall(r"\bRefusal\((.*)", source):
        for code in re.findall(r'"([a-z_]*(?:\{[\w.]+\})?[a-z_]*)"', arguments.split("=")[0]):
            slot = next((slot for slot in BUILT if slot in code), "")
            yield from (code.replace(slot, word) for word in BUILT[slot]) if slot else [code]


def test_every_code_in_the_source_has_a_sentence():
    codes = set(codes_in_source())
    assert {"must_follow", "bad_set", "no_pairs_on_rack", "time_is_up"} <= codes
    assert codes <= sentences().keys()


@pytest.mark.parametrize("code", sentences())
def test_each_sentence_is_whole_in_both_languages(code):
    refusal, said = Refusal(code, card="TH", suit="H", **PARAMS), set()
    for language in ("tr", "en"):
        with translation.override(language):
            said.add(explain(refusal))
    assert len(said) == 2
    assert "%" not in "".join(said)


def test_a_refusal_names_suits_and_cards_as_players_do():
    with translation.override("tr"):
        assert explain(Refusal("must_follow", suit="H")) == "Kupa oynamak zorundasın."
        assert explain(Refusal("does_not_fit", card="QC")) == "Sinek Kız oraya işlemez."
    with translation.override("en"):
        assert (
            explain(Refusal("does_not_fit", card="TD")) == "The 10 of Diamonds does not fit there."
        )
