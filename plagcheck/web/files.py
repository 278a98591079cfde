"""Adding files, watching the work on them, and downloading them again."""

from uuid import UUID

from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from plagcheck import access, incoming
from plagcheck.services import jobs, originals, status, uploads
from plagcheck.web.requests import Request, is_from_script


@require_POST
def upload(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    uploads.accept(request.user, document_set, incoming.files_by_role(request), incoming.group_by(request))
    return HttpResponse(status=202) if is_from_script(request) else redirect(document_set)


@require_safe
def progress(request: Request, set_id: UUID) -> HttpResponse:
    """Polled while a set is being worked on; reloads the page when the work ends."""
    document_set = access.document_set(request.user, set_id)
    current = status.of(document_set)
    response = render(request, "files/status.html", {"set": document_set, "status": current})
    if current.state != "working":
        response["HX-Refresh"] = "true"
    return response


@require_POST
def retry(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    jobs.retry(request.user, document_set)
    return redirect(document_set)


@require_POST
def cancel(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id)
    jobs.cancel_scan(request.user, document_set)
    return redirect(document_set)


@require_POST
def abandon_upload(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id, manage=True)
    uploads.abandon_failed(request.user, document_set)
    return redirect("set_files", document_set.id)


@require_safe
def original(request: Request, document_id: UUID) -> FileResponse:
    return originals.download(request.user, access.original(request.user, document_id))


urlpatterns = [
    path("sets/<uuid:set_id>/upload/", upload, name="upload"),
    path("sets/<uuid:set_id>/progress/", progress, name="progress"),
    path("sets/<uuid:set_id>/retry/", retry, name="retry"),
    path("sets/<uuid:set_id>/cancel/", cancel, name="cancel"),
    path("sets/<uuid:set_id>/abandon-upload/", abandon_upload, name="abandon_upload"),
    path("documents/<uuid:document_id>/original/", original, name="original"),
]
