import json
import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import player_of
from accounts.sanctions import check_may_play
from accounts.sockets import PageSocket
from games.rules.paper_record import write_paper_record
from games.scorepads import pads, tidying, writing
from games.scorepads.forms import PadForm, initial_of
from games.scorepads.models import Pad
from games.scorepads.showing import Shown, state_of
from kagitoyna.core.errors import Refused
from kagitoyna.core.failures import speaks_json
from kagitoyna.core.limits import Limit, address_of
from kagitoyna.core.pictures import picture_response

MOST_CHANGE_BYTES = 2048
NEW_PADS = Limit("new-pads", 120, 3600)
WRITES = Limit("pad-writes", 60, 60)
WRITES_OF_AN_ADDRESS = Limit("pad-writes-address", 1200, 60)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = PadForm(request.POST)
        if form.is_valid():
            try:
                return redirect(_create(request, form).write_url)
            except Refused as refusal:
                form.add_error(None, str(refusal))
    else:
        like = _find(code=request.GET.get("like", ""))
        form = PadForm(initial=initial_of(like) if like else {"game": request.GET.get("game")})
    context = {"form": form, "kept_days": tidying.KEPT.days}
    return render(request, "scorepads/start.html", context)


def _create(request: HttpRequest, form: PadForm) -> Pad:
    if player := player_of(request):
        check_may_play(player)
    NEW_PADS.spend(address_of(request))
    return pads.create(form.rules.name, form.options, form.names, title=form.cleaned_data["title"])


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    """For a phone that cannot read the QR code on a slip."""
    typed = request.GET.get("code", "").strip().rstrip("/").rpartition("/")[2]
    code = re.sub(r"[\s-]", "", typed).lower()
    if pad := _find(write_key=code):
        return redirect(pad.write_url)
    if pad := _find(code=code):
        return redirect(pad)
    messages.error(request, _("No score sheet has this code. Check it letter by letter."))
    return redirect("scorepads:start")


@never_cache
@require_safe
def read(request: HttpRequest, code: str) -> HttpResponse:
    return _show(request, _find(code=code), may_write=False)


@never_cache
@require_safe
def write(request: HttpRequest, key: str) -> HttpResponse:
    return _show(request, _find(write_key=key), may_write=True)


def _show(request: HttpRequest, pad: Pad | None, may_write: bool) -> HttpResponse:
    is_part = "HX-Request" in request.headers
    if pad is None and is_part:
        return HttpResponseClientRefresh()
    if pad is None:
        raise pads.Gone
    context = {
        "pad": pad,
        "shown": Shown(pad),
        "may_write": may_write,
        "state": json.dumps(state_of(pad)) if may_write else "",
        "socket": PageSocket.url_for(pad.group),
        "kept_days": tidying.KEPT.days,
    }
    return render(request, f"scorepads/{'_pad_live' if is_part else 'pad'}.html", context)


# The key in the address is the only authority here, and no cookie is read. A CSRF token could
# have gone stale by the time that a kept line is sent.
@speaks_json
@csrf_exempt
@require_POST
def change(request: HttpRequest, key: str) -> HttpResponse:
    _count_write(request, key)
    if len(request.body) > MOST_CHANGE_BYTES:
        raise Refused(_("A message may be %(most)d bytes at most.") % {"most": MOST_CHANGE_BYTES})
    asked = writing.parse(request.body)
    try:
        return JsonResponse({"state": state_of(writing.write(key, asked))})
    except writing.Conflict as conflict:
        state = state_of(_get(write_key=key))
        answer = {"refused": str(conflict), "code": conflict.code, "state": state}
        return JsonResponse(answer, status=conflict.status)


@require_POST
def send(request: HttpRequest, key: str) -> HttpResponse:
    _count_write(request, key)
    version = request.POST.get("version", "")
    is_number = re.fullmatch(r"[0-9]{1,9}", version)
    return redirect(writing.send_result(key, int(version) if is_number else -1).write_url)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def terms(request: HttpRequest, key: str) -> HttpResponse:
    pad = _get(write_key=key)
    writing.check_own(pad)
    seen, is_post = writing.terms_of(pad), request.method == "POST"
    form = PadForm(request.POST if is_post else None, initial=initial_of(pad), game=pad.game)
    del form.fields["game"]
    if form.is_valid():
        _count_write(request, key)
        title, seen = form.cleaned_data["title"], request.POST.get("seen", "")
        try:
            return redirect(
                writing.change_terms(key, seen, form.options, form.names, title).write_url
            )
        except writing.Conflict:
            raise
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"pad": pad, "form": form, "seen": request.POST.get("seen", seen)}
    return render(request, "scorepads/terms.html", context)


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    _count_write(request, key)
    writing.delete(key)
    messages.success(request, _("The score sheet is deleted."))
    return redirect(f"{reverse('scorepads:start')}#forget={key}")


@never_cache
@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    pad = _get(code=code)
    players = [{"name": name, "bot": None} for name in pad.names]
    more = {"title": pad.title, "started_at": pad.created_at, "players": players}
    response = JsonResponse(
        write_paper_record(pad.rules, pad.setup, pad.lines, **more),
        json_dumps_params={"ensure_ascii": False},
    )
    response["Content-Disposition"] = content_disposition_header(True, f"yazboz-{code}.json") or ""
    return response


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    return picture_response(request, Shown(_get(code=code)).picture())


def _count_write(request: HttpRequest, key: str) -> None:
    WRITES_OF_AN_ADDRESS.spend(address_of(request))
    WRITES.spend(key)


def _find(**code: str) -> Pad | None:
    if not all(re.fullmatch(r"[a-z0-9]{1,16}", each) for each in code.values()):
        return None
    return Pad.objects.filter(**code).first()


def _get(**code: str) -> Pad:
    if pad := _find(**code):
        return pad
    raise pads.Gone
