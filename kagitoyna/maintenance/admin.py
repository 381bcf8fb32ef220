from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from kagitoyna.core.admin import SiteAdmin
from kagitoyna.maintenance import notice
from kagitoyna.maintenance.models import Maintenance

NoticeForm = modelform_factory(Maintenance, fields=["text", "english"])


@admin.register(Maintenance)
class MaintenanceAdmin(SiteAdmin):
    """There is one notice at most, so its form stands in place of the list."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        standing = Maintenance.objects.first()
        form = NoticeForm(request.POST if request.method == "POST" else None, instance=standing)
        if "end" in request.POST:
            notice.end()
            return self._done(request, _("The notice is down, and matches start again."))
        if form.is_valid():
            notice.begin(**form.cleaned_data)
            return self._done(request, _("The notice is up, and new matches wait."))
        context = {"title": _("Maintenance"), "form": form, "standing": standing}
        page = self.admin_site.each_context(request) | context
        return render(request, "admin/maintenance.html", page, status=400 if form.errors else 200)

    def changeform_view(self, request: HttpRequest, *args: Any, **more: Any) -> Any:
        return redirect("admin:maintenance_maintenance_changelist")

    delete_view = history_view = changeform_view

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def _done(self, request: HttpRequest, words: str) -> HttpResponse:
        notice.spread()
        self.log_change(request, Maintenance(), words)
        messages.success(request, words)
        return redirect(request.path)
