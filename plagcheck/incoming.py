"""Uploaded files on their way in, for both the pages and the API."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast, get_args

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler, StopUpload
from django.http import HttpRequest
from django.utils.translation import gettext as _

from plagcheck import disk, intake
from plagcheck.errors import Refused
from plagcheck.models import Submission

FIELDS = {
    "files": Submission.Role.SUBMISSION,
    "handouts": Submission.Role.HANDOUT,
    "sources": Submission.Role.SOURCE,
}


class FileOnDisk(UploadedFile[bytes]):
    """An upload that holds no file open, since one request may bring thousands."""

    def __init__(self, name: str | None, size: int, path: Path, folder: tempfile.TemporaryDirectory[str]):
        super().__init__(name=name, size=size)
        self.path = path
        self.folder = folder

    def close(self) -> None:
        self.folder.cleanup()


class StreamToDisk(FileUploadHandler):
    """Keeps a failure for the view to raise, since the body may be read before any view runs."""

    chunk_size = 2**18
    folder: tempfile.TemporaryDirectory[str] | None = None
    failure: Exception | None = None
    count = 0

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.count += 1
        if self.count > settings.LIMITS.files:
            message = _("An upload may hold %(limit)d files at most. Send it in parts.")
            self.failure = Refused(message % {"limit": settings.LIMITS.files})
        if self.failure or not (self.request and self.request.user.is_authenticated):
            raise StopUpload
        with self.writing():
            self.folder = self.folder or tempfile.TemporaryDirectory()
            self.path = Path(self.folder.name, str(self.count))
            self.path.touch()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        with self.writing(), self.path.open("ab") as stream:
            stream.write(raw_data)

    def file_complete(self, file_size: int) -> FileOnDisk:
        assert self.folder
        return FileOnDisk(self.file_name, file_size, self.path, self.folder)

    def upload_interrupted(self) -> None:
        self.failure = Refused(_("The upload was cut short. Send it again."))

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            disk.require_room()
            yield
        except OSError as error:
            self.failure = error
            if self.folder:
                self.folder.cleanup()
            raise StopUpload from error


def files_by_role(request: HttpRequest) -> dict[Submission.Role, list[intake.File]]:
    sent_as = request.FILES.keys()
    for handler in request.upload_handlers:
        if isinstance(handler, StreamToDisk) and handler.failure:
            raise handler.failure
    if unknown := sent_as - FIELDS.keys():  # or those files would be lost in silence
        values = {"field": min(unknown), "fields": ", ".join(FIELDS)}
        raise Refused(_("Files were sent as “%(field)s”. Send them as one of: %(fields)s.") % values)
    return {role: files_in(request, field) for field, role in FIELDS.items()}


def group_by(request: HttpRequest) -> intake.GroupBy:
    chosen, choices = request.POST.get("group_by") or "auto", get_args(intake.GroupBy)
    if chosen not in choices:
        raise Refused(_("group_by must be one of: %(choices)s.") % {"choices": ", ".join(choices)})
    return cast(intake.GroupBy, chosen)


def files_in(request: HttpRequest, field: str) -> list[intake.File]:
    """The files sent under a field.

    Django drops the folders from a file's name, so `<field>_paths` may give them as a JSON list.
    """
    uploads = [upload for upload in request.FILES.getlist(field) if isinstance(upload, FileOnDisk)]
    names = [str(upload.name) for upload in uploads]
    if paths := request.POST.get(f"{field}_paths"):
        try:
            names = json.loads(paths)
        except (ValueError, RecursionError):
            names = []
        if not isinstance(names, list) or len(names) != len(uploads) or not all(map(is_name, names)):
            raise Refused(_("%(field)s_paths must be a JSON list with one path per file.") % {"field": field})
    return [intake.File(name, upload.path) for name, upload in zip(names, uploads, strict=True)]


def is_name(value: object) -> bool:
    return (
        isinstance(value, str)
        and bool(value)
        and not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value)
    )
