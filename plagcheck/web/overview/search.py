from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from plagcheck import access
from plagcheck.services.overview import searching
from plagcheck.services.viewing import Viewer
from plagcheck.web.overview import forms
from plagcheck.web.requests import Request


@require_safe
def show(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    form = forms.Search(request.GET)
    chosen = forms.given(form)
    query, scope = chosen.get("q"), chosen.get("scope", searching.Scope.SET)
    context = {
        "set": document_set,
        "form": form,
        "query": query,
        "scope": scope,
        "scopes": list(searching.Scope),
        "hits": searching.search(Viewer(request.user, document_set), query, scope) if query else [],
    }
    return render(request, "overview/search.html", context)
