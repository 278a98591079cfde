from uuid import UUID

from django.http import StreamingHttpResponse
from django.views.decorators.http import require_GET

from plagcheck import access
from plagcheck.services.overview import exports
from plagcheck.services.viewing import Viewer
from plagcheck.web.requests import Request


@require_GET
def pairs(request: Request, set_id: UUID) -> StreamingHttpResponse:
    return exports.pairs(Viewer(request.user, access.document_set(request.user, set_id)))


@require_GET
def matrix(request: Request, set_id: UUID) -> StreamingHttpResponse:
    return exports.matrix(Viewer(request.user, access.document_set(request.user, set_id)))
