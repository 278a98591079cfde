"""What each scan changed, and the news of it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.services import jobs, listing, notifications, schedules, status
from plagcheck.services.viewing import Viewer
from plagcheck.web.requests import Request, page_of


@require_safe
def history(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    context = {
        "set": document_set,
        "status": status.of(document_set),
        "schedule": schedules.in_force(document_set),
        "page": page_of(request, listing.scans(document_set)),
    }
    return render(request, "history/scans.html", context)


@require_safe
def scan(request: Request, scan_id: UUID) -> HttpResponse:
    scan = access.scan(request.user, scan_id)
    viewer = Viewer(request.user, scan.document_set)
    page = page_of(request, listing.changes(scan))
    rows = [(change, viewer.name(change.pair.a), viewer.name(change.pair.b)) for change in page]
    return render(
        request, "history/scan.html", {"set": scan.document_set, "scan": scan, "page": page, "rows": rows}
    )


@require_POST
def scan_now(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    jobs.scan_now(request.user, document_set)
    return redirect("set_history", document_set.id)


def news(request: Request) -> HttpResponse:
    if request.method == "POST":
        notifications.mark_read(request.user)
        return redirect("notifications")
    return render(
        request, "history/news.html", {"page": page_of(request, access.notifications(request.user))}
    )


urlpatterns = [
    path("sets/<uuid:set_id>/history/", history, name="set_history"),
    path("sets/<uuid:set_id>/scan/", scan_now, name="scan_now"),
    path("scans/<uuid:scan_id>/", scan, name="scan"),
    path("news/", news, name="notifications"),
]
