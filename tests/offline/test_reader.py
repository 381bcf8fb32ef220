import json
import os
from io import BufferedReader, BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.offline.reader import MOST_CHARACTERS, MOST_NESTING, read_entries

RECORD = {"name": 'Işıl "}{" İnce\u2028', "deals": [{"moves": [{"seat": 0}, {"seat": 1}]}]}
LINE = json.dumps(RECORD, ensure_ascii=False)
INDENTED = json.dumps(RECORD, ensure_ascii=False, indent=2)


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return list(read_entries(BufferedReader(BytesIO(data))))


def outline(content):
    return [(entry.line, entry.data == RECORD) for entry in read(content)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings_and_line_ends(encoding, newline):
    for text in (f"\n{LINE}\n \t\n\n{LINE}", f"{INDENTED}\n\n{INDENTED}\n"):
        entries = read(text.replace("\n", newline).encode(encoding))
        assert [entry.data for entry in entries] == [RECORD, RECORD]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORD, indent=0),
        json.dumps(RECORD, indent="\t"),
        LINE.replace(", ", ",\n"),
        LINE.replace(", ", "\n\n, "),
        LINE.replace("[", "[\n").replace("]", "\n]"),
        LINE + "\n\x1a",
    ],
)
def test_one_record_on_any_number_of_lines(text):
    assert outline(text) == [(1, True)]


def test_joined_files_keep_their_byte_order_marks():
    assert outline(f"{LINE}\n".encode("utf-8-sig") * 2) == [(1, True), (2, True)]


def test_a_name_in_a_windows_code_page_does_not_spoil_the_record():
    (entry,) = read(LINE.replace("\u2028", "").encode("cp1254"))
    assert entry.data["deals"] == RECORD["deals"]


@pytest.mark.parametrize("good_before", [0, 1])
def test_a_line_cut_at_any_place_costs_only_that_line(good_before):
    for size in range(1, len(LINE)):
        text = f"{LINE}\n" * good_before + f"{LINE[:size]}\n{LINE}\n"
        expected = [True] * good_before + [False, True]
        assert outline(text) == list(enumerate(expected, start=1)), LINE[:size]


def test_broken_lines_in_a_row_are_each_named():
    text = f'{{"format": 1,\nhello\n[1,\n{LINE}\n'
    assert outline(text) == [(1, False), (2, False), (3, False), (4, True)]


@pytest.mark.parametrize(("right", "wrong"), [("},", "}"), ("0", "0}}}}}"), ('"seat"', '"seat')])
def test_a_slip_in_an_indented_record_is_one_fault(right, wrong):
    broken, sound = read(f"{INDENTED.replace(right, wrong, 1)}\n{INDENTED}")
    assert "not valid JSON" in broken.fault
    assert sound.data == RECORD


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ('\n{\n "a": 1\n "b": 2\n}', "Expecting ',' delimiter at line 4, column 2"),
        ('{\n "a": [1,\n', "cut short at line 2"),
        (f"[{LINE}]", "must be a JSON object"),
        (f"[\n{LINE},\n{LINE}\n]", "must be a JSON object"),
        ("null", "must be a JSON object"),
        (b"\x89PNG", "not UTF-8 or UTF-16 text at line 1"),
        ('{"a": ' + "9" * 5000 + "}", "thousands of digits"),
        ("[" * 100_000, "limit of 64 levels"),
        ("[\n" * 100_000, "limit of 64 levels"),
        ('"' + '\\"' * 100_000, "Unterminated string"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_the_fault_is_named(content, fault):
    (entry,) = read(content)
    assert fault in entry.fault


def test_nesting_up_to_the_limit_is_read():
    inside = MOST_NESTING - 1
    nested = "[" * inside + "]" * inside
    assert read(f'{{"a":{nested}}}')[0].fault is None
    assert "limit of 64 levels" in read(f'{{"a":[{nested}]}}')[0].fault


def test_a_missing_comma_between_moves_in_the_margin_is_one_fault():
    text = '{"deals": [{"moves": [\n{"seat": 0}\n{"seat": 1},\n{"seat": 2}\n]}]}\n'
    broken, sound = read(text + LINE)
    assert "Expecting ',' delimiter at line 3, column 1" in broken.fault
    assert sound.data == RECORD


def test_a_record_whose_every_line_might_be_its_last_is_read(monkeypatch):
    monkeypatch.setattr("games.offline.reader.MOST_EFFORT", 10_000)
    text = '{"deals": [{}\n' + ",{}\n" * 200_000 + "]}\n"
    long, short = read(text + INDENTED)
    assert (len(long.data["deals"]), short.data) == (200_001, RECORD)


@pytest.mark.parametrize("text", [LINE, INDENTED, LINE.replace(", ", ",\n ")])
def test_a_record_is_read_while_its_pipe_is_still_open(text):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb", buffering=0) as sink:
        sink.write(f"{text}\n".encode())
        assert next(read_entries(source)).data == RECORD


@pytest.mark.parametrize("end", ["", "\n"])
def test_an_oversized_record_is_refused_and_the_next_is_read(end):
    filler = f'"{"x" * 100_000}",{end}' * (MOST_CHARACTERS // 100_000 + 5)
    huge, sound = read(f'{{{end}"a": [{filler}0]}}\n{LINE}')
    assert "limit of 8,000,000 characters" in huge.fault
    assert sound.data == RECORD


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.binary() | st.text('{}[]",:\\ \n1a').map(str.encode))
def test_a_good_line_is_read_after_any_rubbish(rubbish):
    entries = read(f"{LINE}\n".encode() + rubbish + f"\n{LINE}\n".encode())
    assert entries[0].data == entries[-1].data == RECORD
    assert len(entries) >= 2
