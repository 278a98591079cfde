"""Accepting an upload: store it as it came, and leave the rest to a worker."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck import intake
from plagcheck.errors import Refused
from plagcheck.models import AuditEvent, DocumentSet, Job, Submission, User
from plagcheck.models.jobs import OpenWrite
from plagcheck.services import audit, files, jobs, strays

ZIP_END = b"PK\x05\x06"
LONGEST_STORING = timedelta(hours=1)  # after that, what an upload has stored counts as abandoned
RATE_PERIOD = timedelta(hours=1)


class TooMany(Exception):
    """The user has passed the limit on uploads. The message is for them."""


def check_rate(user: User) -> None:
    since = timezone.now() - RATE_PERIOD
    recent = AuditEvent.objects.filter(action="files.uploaded", actor=user, created_at__gt=since)
    if recent.count() >= settings.UPLOADS_PER_HOUR:
        message = _("You have made %(limit)d uploads within an hour. Wait, and send many files in each one.")
        raise TooMany(message % {"limit": settings.UPLOADS_PER_HOUR})


def documents_in(file: intake.File) -> int:
    """A guess, to put small uploads first. A zip's last record counts its entries, up to 65,535."""
    if not file.name.lower().endswith(".zip"):
        return 1
    with file.path.open("rb") as stream:
        stream.seek(max(0, file.path.stat().st_size - 2**16))
        _before, found, record = stream.read().rpartition(ZIP_END)
    return int.from_bytes(record[6:8], "little") if found else 1


def accept(
    user: User,
    document_set: DocumentSet,
    incoming: Mapping[Submission.Role, Sequence[intake.File]],
    group_by: intake.GroupBy = "auto",
) -> None:
    every = [(role, file) for role, sent in incoming.items() for file in sent]
    size = sum(file.path.stat().st_size for _role, file in every)
    if not every:
        raise Refused(_("Choose at least one file to upload."))
    if size > settings.LIMITS.upload_bytes:
        limit = filesizeformat(settings.LIMITS.upload_bytes)
        raise Refused(_("An upload may hold %(limit)s at most. Send it in parts.") % {"limit": limit})
    check_rate(user)
    prefix = files.folder(document_set.id, "uploads") + uuid4().hex
    listed = [
        {"role": role, "name": file.name, "stored_as": f"{prefix}-{number}"}
        for number, (role, file) in enumerate(every)
    ]
    documents = sum(documents_in(file) for _role, file in every)
    with strays.writing(document_set.id, LONGEST_STORING) as write:
        files.store_all({f"{prefix}-{number}": file.path for number, (_role, file) in enumerate(every)})
        with transaction.atomic():
            if not OpenWrite.objects.filter(id=write.id, ends_by__gt=timezone.now()).exists():
                raise Refused(_("Storing the upload took too long. Send it in parts."))
            jobs.enqueue(document_set, Job.Kind.UNPACK, documents, files=listed, group_by=group_by)
            audit.record(user, "files.uploaded", document_set, files=len(every), bytes=size)


@transaction.atomic
def abandon_failed(user: User, document_set: DocumentSet) -> None:
    """Give up on uploads that could not be unpacked, and delete them."""
    document_set.lock()
    for job in document_set.jobs.stopped().filter(kind=Job.Kind.UNPACK):
        files.discard(entry["stored_as"] for entry in job.payload["files"])
        files.discard(files.names_in(files.folder(document_set.id, f"originals/{job.id}")))
        job.delete()
        audit.record(user, "upload.abandoned", document_set)
