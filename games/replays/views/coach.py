from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.players import player_of
from games.matches.models import Match, Seat
from games.replays import hints, positions, retrying, reviews
from games.replays.boards import BOARDS
from games.replays.graph import graph_of
from games.replays.lessons import lessons_of
from games.replays.models import Review
from games.replays.story import Moment
from games.replays.views import open_match, own_seat, story_of
from kagitoyna.core.errors import Forbidden


@require_POST
def hint(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    given = hints.hint_for(match, player_of(request))
    return render(request, "replays/_hint_text.html", {"hint": given})


@never_cache
@require_safe
def review(request: HttpRequest, code: str) -> HttpResponse:
    match = open_match(request, code)
    story, seat = story_of(request, match), own_seat(request, match)
    context: dict[str, object] = {
        "match": match,
        "own_seat": seat,
        "graph": graph_of(story.names, story.last_view),
        "sheet": story.sheet(-1, -1),
    }
    # With the lessons in the page, Back finds the place that the reader left.
    if done := seat and Review.objects.filter(seat=seat, state=Review.State.DONE).first():
        context |= {"review": done, "lessons": lessons_of(done, story)}
    return render(request, "replays/review.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def lessons(request: HttpRequest, code: str) -> HttpResponse:
    """A POST starts the review; both answer with its progress, or with what it found."""
    match = open_match(request, code)
    seat = _reviewed_seat(request, match)
    job = reviews.start(seat) if request.method == "POST" else get_object_or_404(Review, seat=seat)
    context: dict[str, object] = {"match": match, "review": job}
    if job.state == Review.State.DONE:
        context["lessons"] = lessons_of(job, story_of(request, match))
    return render(request, "replays/_lessons.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def retry(request: HttpRequest, code: str, deal: int, move: int) -> HttpResponse:
    match, moment = open_match(request, code), Moment(deal, move)
    seat = _reviewed_seat(request, match)
    findings = get_object_or_404(Review, seat=seat).findings
    finding = next((each for each in findings if (each["deal"], each["move"]) == moment), None)
    if finding is None:
        raise Http404
    story = story_of(request, match)
    _moment, view, made = story.decision_at(moment)
    context: dict[str, object] = {"match": match, "moment": moment}
    if request.method == "POST":
        hints.HINTS.spend(seat.user_id)
        chosen = positions.chosen_move(request.POST, match.game, story.state_before(moment))
        context["verdict"] = retrying.verdict_on(match, story, moment, chosen)
        if "HX-Request" in request.headers:
            return render(request, "replays/_verdict.html", context)
    later = [Moment(each["deal"], each["move"]) for each in findings[findings.index(finding) + 1 :]]
    better, board = story.rules.parse_move(finding["better"]), BOARDS[match.game]
    context |= {
        "title": story.chapters[deal].title,
        "position": positions.position_of(view, story.names, better),
        "made": board.named(made, view)._replace(move=board.done(story.shots(deal)[moment.frame])),
        "next": later[0] if later else None,
    }
    return render(request, "replays/retry.html", context)


def _reviewed_seat(request: HttpRequest, match: Match) -> Seat:
    if seat := own_seat(request, match):
        return seat
    raise Forbidden(_("Only a match's players can have their decisions reviewed."))
