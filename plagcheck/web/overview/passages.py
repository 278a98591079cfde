"""Who has a common passage, and ruling on it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access
from plagcheck.services.overview import passages
from plagcheck.services.viewing import Viewer
from plagcheck.web.overview import forms
from plagcheck.web.requests import Request

HOLDERS_TO_A_PAGE = 120


@require_safe
def show(request: Request, passage_id: UUID) -> HttpResponse:
    passage = access.common_passage(request.user, passage_id)
    viewer = Viewer(request.user, passage.document_set)
    context = {
        "set": passage.document_set,
        "passage": passages.describe(viewer, [passage])[0],
        "holders": forms.page(request, passages.holders(viewer, passage), size=HOLDERS_TO_A_PAGE),
    }
    return render(request, "overview/passage.html", context)


@require_POST
def rule(request: Request, passage_id: UUID) -> HttpResponse:
    passage = access.common_passage(request.user, passage_id)
    passages.rule(request.user, passage, **forms.cleaned(forms.NewRuling, request.POST))
    return redirect(f"{passage.document_set.get_absolute_url()}#common")


@require_POST
def undo(request: Request, ruling_id: UUID) -> HttpResponse:
    ruling = access.ruling(request.user, ruling_id)
    passages.undo(request.user, ruling)
    return redirect(f"{ruling.document_set.get_absolute_url()}#common")
