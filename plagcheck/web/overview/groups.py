"""A group's own page, and a verdict on all of it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.services import queue
from plagcheck.services.overview import deciding, listing
from plagcheck.services.viewing import Viewer
from plagcheck.web.overview import charts, forms
from plagcheck.web.requests import Request


@require_safe
def show(request: Request, pair_id: UUID) -> HttpResponse:
    pair = access.pair(request.user, pair_id, to_review=True)  # a case opens one pair, not its group
    group = queue.place_of(pair).group
    if not group:
        return redirect(pair)
    viewer = Viewer(request.user, pair.document_set)
    context = {
        "set": pair.document_set,
        "group": listing.summarise_group(viewer, group),
        "excerpt": listing.excerpt(viewer, group),
        "graph": charts.graphs(viewer, [group])[0],
        "pairs": forms.page(request, listing.pairs(viewer, group.links)),
    }
    return render(request, "overview/group.html", context)


@require_POST
def decide(request: Request, pair_id: UUID) -> HttpResponse:
    pair = access.pair(request.user, pair_id, to_review=True)
    posted = forms.cleaned(forms.GroupVerdict, request.POST)
    count = deciding.decide_group(request.user, pair, **posted)
    done = ngettext("%(verdict)s: %(count)d pair.", "%(verdict)s: %(count)d pairs.", count)
    messages.success(request, done % {"verdict": posted["verdict"].label, "count": count})
    following = queue.place_of(pair).following if "onward" in request.POST else None
    return redirect("pair", following) if following else redirect(pair.document_set)
