"""The page that a teacher lands on: the summary, the queue, and all else that a scan found."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

import similarity
from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.services import courses, queue, status
from plagcheck.services.overview import attention, listing, passages, summary
from plagcheck.services.viewing import Viewer
from plagcheck.web.overview import charts, forms
from plagcheck.web.requests import Request

SIDE_LIST = 10  # rows to a page in the lists below the queue


@require_safe
def show(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    viewer = Viewer(request.user, document_set)
    context = {
        "set": document_set,
        "status": status.of(document_set),
        "may_manage": access.may_manage(request.user, document_set.course_id),
        "layout_notes": viewer.layout_notes(),
        "not_checked": forms.page(request, attention.not_checked(viewer), "files", SIDE_LIST),
    }
    if document_set.scan_id:
        context |= report(request, viewer)
    return render(request, "overview/set.html", context)


def report(request: Request, viewer: Viewer) -> dict[str, Any]:
    groups = queue.groups(viewer.document_set)
    figures = summary.summarise(viewer.document_set, groups)
    chosen = forms.given(forms.QueueFilter(request.GET))
    counts = {t.state: t.count for t in listing.tallies([link for group in groups for link in group.links])}
    return {
        "summary": figures,
        "stood_alone": summary.stood_alone(viewer.document_set, figures),
        "histogram": charts.histogram(figures.histogram),
        "floor": similarity.FLOOR,
        "chosen": chosen,
        "states": [listing.Tally(state, counts.get(state, 0)) for state in listing.State],
        "orders": list(listing.Order),
        "groups": forms.page(request, listing.groups(viewer, groups, **chosen)),
        "own_work": forms.page(request, listing.own_work(viewer), "own", SIDE_LIST),
        "common": forms.page(request, passages.unruled(viewer), "common", SIDE_LIST),
        "rulings": forms.page(request, passages.ruled(viewer), "rulings", SIDE_LIST),
        "warned": forms.page(request, attention.warned(viewer), "warnings", SIDE_LIST),
    }


@require_POST
def set_thresholds(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id, manage=True)
    posted = forms.cleaned(forms.Thresholds, request.POST)
    try:
        courses.change_set(request.user, document_set, **{k: v for k, v in posted.items() if v is not None})
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None
    filters = request.headers.get("HX-Current-URL", "").partition("?")[2].partition("#")[0]
    return redirect(f"{document_set.get_absolute_url()}?{filters}".rstrip("?"))
