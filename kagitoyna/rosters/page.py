"""The page that takes a list, asks about it and shows it. The form carries the list until saved."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit
from kagitoyna.rosters import questions, sheets
from kagitoyna.rosters.names import MOST_NAME_LENGTH, tidied
from kagitoyna.rosters.reading import Line, readings

READINGS = Limit("lists", 60, 600)
MOST_QUESTIONS_AT_ONCE = 50

Save = Callable[[list[tuple[str, ...]]], HttpResponse]


def take_list(
    request: HttpRequest,
    *,
    title: str,
    back: str,
    save: Save,
    room: int,
    pairs: bool = False,
    present: Iterable[str] = (),
) -> HttpResponse:
    """`save` gets at most `room` entries, whose names are clean, different and not `present`."""
    context: dict[str, Any] = {"title": title, "back": back, "pairs": pairs}
    context |= {"text": request.POST.get("text", ""), "most_length": MOST_NAME_LENGTH}
    present = list(present)
    try:
        if request.method == "POST":
            READINGS.spend(request.user.pk)
            lines = _answered(request.POST, pairs, present) if "lines" in request.POST else None
            if lines := _read(request, pairs, context) if lines is None else lines:
                asked = list(questions.about(lines, pairs=pairs, present=present))
                context |= _preview(lines, asked, pairs)
                if not asked and len(lines) > room:
                    words = _("This list has %(count)d entries, and there is room for %(room)d.")
                    raise Refused(words % {"count": len(lines), "room": max(room, 0)})
                if not asked and request.POST.get("step") == "save" and "lines" in request.POST:
                    return save([line.names for line in lines])
    except Refused as refusal:
        context["error"] = str(refusal)
    return render(request, "rosters/list.html", context)


def _read(request: HttpRequest, pairs: bool, context: dict[str, Any]) -> list[Line]:
    """Nothing, if the page must first ask where the names are."""
    if file := request.FILES.get("file"):
        source = sheets.of_file(file.read(sheets.MOST_BYTES + 1))
    else:
        source = sheets.of_text(request.POST.get("text", ""))
    found = readings(source, pairs=pairs)
    if len(found) > 1:
        context["choices"] = [(reading, _carried(reading.lines)) for reading in found]
        return []
    context["skipped"] = found[0].skipped
    return found[0].lines


def _carried(lines: list[Line]) -> str:
    return msgspec.json.encode(lines).decode()


def _answered(form: QueryDict, pairs: bool, present: list[str]) -> list[Line]:
    try:
        carried = msgspec.json.decode(form.get("lines", ""), type=list[Line])[: sheets.MOST_ROWS]
    except (msgspec.MsgspecError, RecursionError):
        raise Refused(_("The list was damaged on its way. Give it again.")) from None
    left_out = set(form.getlist("leave"))
    if form.get("step") == "only-new":
        asked = questions.about(carried, pairs=pairs, present=present)
        left_out |= {str(question.place) for question in asked if question.is_present}
    lines = []
    for place, line in enumerate(carried):
        typed = form.getlist(f"name-{place}")
        names = tuple(tidied(name[: sheets.KEPT_OF_A_CELL]) for name in typed or line.names)
        if str(place) not in left_out:
            lines.append(Line(line.row, names, line.is_doubtful and not typed))
    if not lines:
        raise Refused(_("Every row was left out, so there is nobody to add."))
    return lines


def _preview(lines: list[Line], asked: list[questions.Question], pairs: bool) -> dict[str, Any]:
    def fields(line: Line) -> list[str]:
        first, *others = line.names or ("",)
        return [first, " ".join(others)] if pairs else [" ".join(line.names)]

    return {
        "lines": lines,
        "carried": _carried(lines),
        "questions": [(each, fields(each.line)) for each in asked[:MOST_QUESTIONS_AT_ONCE]],
        "present_count": sum(question.is_present for question in asked),
    }
