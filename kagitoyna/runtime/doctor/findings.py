from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "warn", "FAIL"]
    text: str
    mend: str = ""


def sound(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, mend: str) -> Finding:
    return Finding("warn", text, mend)


def failure(text: str, mend: str) -> Finding:
    return Finding("FAIL", text, mend)
