import ast
import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.offline.replay import replay
from games.rules.explanations import EXPLANATIONS, explain_record_error
from games.rules.record import RecordError
from tests.offline.commands import cut, lines, manage
from tests.records import bot_record
from tools.stack.servers import ROOT

RECORDS = {game: bot_record(game, hands=1) for game in ("batak", "yanik")}
BATAK = RECORDS["batak"]


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/rules/vectors").glob("*.jsonl")), ids=lambda path: path.stem
)
def test_every_vector(path):
    expected = [json.loads(line)["expect"] for line in path.read_bytes().splitlines()]
    status, answers, _ = manage("replay", path)
    for number, answer in enumerate(answers, start=1):
        if not answer["ok"]:
            place = f"record on line {number}: deals[{answer['deal']}].moves[{answer['move']}]: "
            assert answer.pop("error").startswith(place)
    assert answers == expected
    assert status == (not all(answer["ok"] for answer in expected))


def test_a_file_saved_on_windows(tmp_path):
    path = tmp_path / "Işıl'ın maçı.json"
    path.write_text(json.dumps(BATAK, indent=4), encoding="utf-16", newline="\r\n")
    assert manage("replay", path) == (0, [{"ok": True, **BATAK["result"]}], "")


def test_a_record_of_other_rules_is_not_replayed_by_these():
    unmarked = {key: value for key, value in BATAK.items() if key != "rules_version"}
    assert replay(unmarked) == replay(BATAK)
    with pytest.raises(RecordError, match="`rules_version` is 99"):
        replay(BATAK | {"rules_version": 99})


def test_each_malformed_record_is_named_and_the_rest_are_answered():
    deal = BATAK["deals"][0]
    faults = [
        ({**BATAK, "game": "okey"}, "'okey', not batak or yanik"),
        ({**BATAK, "format": 2}, "$.format"),
        ({**BATAK, "first_dealer": "0"}, "$.first_dealer"),
        ({"format": 1, "game": "batak", "first_dealer": 0}, "`deals`"),
        ({**BATAK, "deals": [{**deal, "deck": deal["deck"][1:]}]}, f"lacks '{deal['deck'][0]}'"),
        ({**BATAK, "deals": [deal, deal]}, "deals[1] is one too many"),
        ({**BATAK, "deals": [{**deal, "moves": []}, deal]}, "follows an unfinished deal"),
        ({**BATAK, "deals": [{**deal, "moves": [{"seat": 0}]}]}, "moves[0]: malformed move"),
        ({**RECORDS["yanik"], "carried": [0, 101, 0, 0]}, "carried[1] is 101"),
    ]
    text = lines(*(record for record, _ in faults)) + b"{oops\n" + lines(BATAK)
    status, (*refused, broken, sound), _ = manage("replay", "-", stdin=text)
    for answer, (_, cause) in zip(refused, faults, strict=True):
        assert answer["ok"] is False
        assert cause in answer["error"]
    assert "line 10, column 2" in broken["error"]
    assert (status, sound["ok"]) == (1, True)


def test_the_stated_result_is_not_trusted():
    assert replay(cut(BATAK, 3))["finished"] is False


def test_an_empty_file():
    status, (answer,), _ = manage("replay", "-", stdin=b"\xef\xbb\xbf\r\n\r\n")
    assert (status, answer["ok"]) == (1, False)
    assert "no record" in answer["error"]


@pytest.mark.parametrize(("name", "cause"), [("gone.json", "No such file"), ("", "Is a directory")])
def test_a_file_that_cannot_be_read(tmp_path, name, cause):
    status, answers, stderr = manage("replay", tmp_path / name)
    assert (status, answers) == (1, [])
    assert f"Cannot read {tmp_path / name}: {cause}" in stderr


def test_every_refusal_in_the_rules_has_an_explanation():
    built = {
        "f'bad_{meld.kind}'": {"bad_run", "bad_set", "bad_pair"},
        "f'too_few_{opening}'": {"too_few_series", "too_few_pairs"},
        "f'no_{edit.area}_on_rack'": {"no_series_on_rack", "no_pairs_on_rack"},
        "due.get(hand.phase, 'must_play')": {
            "must_bid",
            "must_name_trump",
            "must_bury",
            "must_play",
        },
    }

    def codes(node):
        if isinstance(node, ast.IfExp):
            return codes(node.body) | codes(node.orelse)
        return {node.value} if isinstance(node, ast.Constant) else built[ast.unparse(node)]

    raised = set()
    for path in (ROOT / "games/rules").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refusal":
                for code in codes(node.args[0]):
                    raised.add(code)
                    params = {keyword.arg: 0 for keyword in node.keywords}
                    assert EXPLANATIONS[code].format(**params)
    assert raised == set(EXPLANATIONS)


WORDS = st.sampled_from(
    "seat type card cards tricks suit meld melds kind end bid pass trump play draw take open "  # noqa: SIM905
    "collect layoff swap discard run set pair low JK AS 7H S batak yanik hands".split()
)
TEXT = WORDS | st.text(st.characters(codec=None, categories=["L", "Cs", "Cc"]), max_size=3)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.sampled_from(list(RECORDS)), st.data())
def test_a_record_spoilt_anywhere_is_replayed_or_explained(game, data):
    record = deepcopy(RECORDS[game])
    deal = record["deals"][0]
    move = data.draw(st.sampled_from(deal["moves"]))
    part = data.draw(st.sampled_from([move, move, move, deal, record, record["options"]]))
    part[data.draw(st.sampled_from(list(part)) | TEXT)] = data.draw(JSON)
    try:
        assert sum(map(len, replay(record)["sheet"])) in (0, 4)
    except RecordError as error:
        assert explain_record_error(error).startswith(("malformed record: ", "deals["))
