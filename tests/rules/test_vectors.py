import json
from pathlib import Path

import msgspec
import pytest

from games.rules.record import RecordError, final_state, parse_record

VECTORS = [
    pytest.param(vector, id=f"{path.stem}: {vector['name']}")
    for path in sorted((Path(__file__).parent / "vectors").glob("*.jsonl"))
    for vector in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize("vector", VECTORS)
def test_vector(vector):
    record = parse_record(vector)
    try:
        result = record.rules.result(final_state(record))
        answer = {"ok": True, **json.loads(msgspec.json.encode(result))}
    except RecordError as error:
        answer = {"ok": False, "deal": error.deal, "move": error.move}
    assert answer == vector["expect"]
