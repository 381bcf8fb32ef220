"""Whose turn it is and what just happened: the one region that every move changes."""

from django.utils.html import escape
from django.utils.safestring import SafeString

from games.matches.live import Happening
from games.matches.scene import AnyScene
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import joined, partial, per_language, render
from games.matches.table.presenter import AnyPresenter, has_ended, is_on_turn
from games.matches.table.words import card_name, in_third_person

HAPPENINGS_SENT = 3


def regions(scene: AnyScene, presenter: AnyPresenter) -> dict[str, SafeString]:
    guide = {"guide": _guide(scene, presenter)} if scene.kind == "lesson" else {}
    return guide | {
        "status": _status(scene, presenter),
        "heading": _heading(scene.view.hand_number, scene.view.options.hands),
        "notice": partial("matches/_notice", notice=_notice(scene), hosts=scene.hosts),
    }


def _guide(scene: AnyScene, presenter: AnyPresenter) -> SafeString:
    lesson = presenter.lesson if is_on_turn(scene) else None
    steps = tuple(lesson.steps(scene.view)) if lesson else ()
    return partial("matches/_guide", steps=steps, over=has_ended(scene))


def _status(scene: AnyScene, presenter: AnyPresenter) -> SafeString:
    view = scene.view
    # No template: this is new for every seat at every move, and took 180 µs as one, against 4.
    # The facts are numbers and the rules' own words, so none needs escaping.
    facts = {
        "version": scene.version,
        "deal": scene.deal,
        "turn": "" if view.turn is None or has_ended(scene) else view.turn,
        "seat": "" if scene.seat is None else scene.seat,
        "phase": view.phase,
        "counts": " ".join(map(str, view.counts)),
        "mine": "" if is_on_turn(scene) else None,
        "deadline": None if scene.clock_stopped else _tenths(scene.deadline),
        "next-deal": _tenths(scene.next_deal_at),
    }
    data = "".join(f' data-{name}="{fact}"' for name, fact in facts.items() if fact is not None)
    told = joined(_happening(scene, presenter, each) for each in scene.recent[-HAPPENINGS_SENT:])
    prompt = escape(_prompt(scene, presenter))
    return SafeString(f'<p id="status" class="status"{data}><span>{prompt}</span>{told}</p>')


def _tenths(moment: float | None) -> float | None:
    return None if moment is None else round(moment, 1)


def _prompt(scene: AnyScene, presenter: AnyPresenter) -> str:
    if has_ended(scene):
        return _("The match is over.")
    if scene.view.turn is None:
        return _("The hand is over.")
    if scene.claimed_by is not None:
        name = in_third_person(scene.faces[scene.claimed_by].name)
        return _("%(name)s claims the remaining tricks.") % {"name": name}
    if is_on_turn(scene):
        return presenter.prompt(scene)
    return _("Turn: %(name)s") % {"name": scene.faces[scene.view.turn].name}


def _happening(scene: AnyScene, presenter: AnyPresenter, happening: Happening) -> SafeString:
    if happening.seat is None:
        return _told(happening, _("The cards are dealt."), "")
    claims = happening.type == "claim"
    told = (
        _("%(name)s claims the remaining tricks.") if claims else presenter.tell(scene, happening)
    )
    return _told(happening, told, scene.faces[happening.seat].name)


@per_language(2048)
def _told(happening: Happening, sentence: str, name: str) -> SafeString:
    # Once a move. A template took 58 µs, against 5.
    card = happening.card
    facts = {"by": happening.seat, "face": card, "onto": happening.meld}
    data = "".join(f' data-{key}="{fact}"' for key, fact in facts.items() if fact is not None)
    text = escape(sentence % {"name": in_third_person(name), "card": card and card_name(card)})
    return SafeString(
        f'<i hidden data-at="{happening.version}" data-type="{happening.type}"{data}>{text}</i>'
    )


@per_language(512)
def _heading(number: int, hands: int) -> SafeString:
    text = _("Hand %(number)d/%(hands)d") % {"number": number, "hands": hands}
    return render("matches/_heading", text=text)


def _notice(scene: AnyScene) -> str:
    if has_ended(scene):
        return ""
    if scene.seat is not None and scene.faces[scene.seat].forfeit:
        return scene.faces[scene.seat].forfeit
    if scene.held:
        return "held"
    if scene.seat is not None and scene.faces[scene.seat].covered:
        return "unseated" if scene.faces[scene.seat].unseated else "covered"
    if scene.status == "paused":
        return "paused"
    turn = scene.view.turn if scene.hosts else None
    if turn not in (None, scene.seat) and scene.faces[turn or 0].is_missed:
        return "absent"
    return "clock_stopped" if scene.clock_stopped else ""
