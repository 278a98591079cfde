from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from plagcheck import access
from plagcheck.services import viewing
from plagcheck.web.requests import Request


def go_back(request: Request, fallback: str) -> HttpResponse:
    for target in (request.POST.get("next", ""), request.headers.get("Referer", "")):
        if url_has_allowed_host_and_scheme(target, request.get_host()):
            return redirect(target)
    return redirect(fallback)


@require_POST
def set_blind(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id, manage=True)
    hides_names = request.POST.get("hides_names", "").lower() in ("1", "on", "true")
    viewing.set_blind(request.user, document_set, hides_names)
    return go_back(request, document_set.get_absolute_url())
