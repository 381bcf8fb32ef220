from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from kagitoyna.maintenance import notice


@never_cache
@require_safe
def banner(request: HttpRequest) -> HttpResponse:
    """For pages that have no socket, or whose socket was down when the notice went."""
    shown = notice.shown()
    headers = {} if shown.stands else {"HX-Trigger": "no-maintenance"}
    return HttpResponse(notice.banner(shown), headers=headers)
