from django.core.files.storage import default_storage
from django.http import FileResponse
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Document, User
from plagcheck.services import audit
from plagcheck.services.viewing import Viewer


def download(user: User, document: Document) -> FileResponse:
    """Always an opaque attachment, so that a student's HTML or SVG never runs as one of our pages."""
    if document.submission and Viewer(user, document.document_set).hides_name(document.submission):
        raise Refused(_("Names are hidden in this set, and an original would show one. Show names first."))
    audit.record(user, "original.viewed", document)
    return FileResponse(
        default_storage.open(document.stored_as),
        as_attachment=True,
        filename="".join(filter(str.isprintable, document.name.rpartition("/")[2])) or "original",
        content_type="application/octet-stream",
    )
