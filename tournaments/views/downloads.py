"""The exports, as files."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.names import fold
from tournaments.reporting import exports, report
from tournaments.views.common import seen_tournament

CSV_WRITERS = {"standings.csv": exports.standings_csv, "results.csv": exports.results_csv}


@never_cache
@require_safe
def download(request: HttpRequest, code: str, file: str) -> HttpResponse:
    tournament = seen_tournament(request, code)
    current = report.shared(tournament, report.version_of(tournament))
    if writer := CSV_WRITERS.get(file):
        response = HttpResponse(writer(current), content_type="text/csv; charset=utf-8")
    else:
        export = exports.as_json(tournament, current)
        response = JsonResponse(export, json_dumps_params={"ensure_ascii": False})
    name = f"{slugify(fold(tournament.name)) or code}-{file}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
