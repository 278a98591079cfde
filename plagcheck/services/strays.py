"""Stored files that no row refers to, which a process leaves if it dies between storing and committing.

They are student work, so they must go. Only sets whose writer is known to have stopped short are
swept: a sweep of everything would empty the storage of a server started on the wrong database.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from uuid import UUID

from django.db import Error as DatabaseError
from django.utils import timezone

from plagcheck.models import Document, Job, Scan, Sheet
from plagcheck.models.jobs import OpenWrite
from plagcheck.services import files


@contextmanager
def writing(set_id: UUID, longest: timedelta = timedelta()) -> Iterator[OpenWrite]:
    """Store files in a set's folder and commit their rows. A job needs no `longest`: it has a lease."""
    write = OpenWrite.objects.create(set_id=set_id, ends_by=timezone.now() + longest)
    try:
        yield write
    except BaseException:
        with suppress(DatabaseError):
            write.ends_by = timezone.now()
            write.save()
        raise
    OpenWrite.objects.filter(id=write.id).delete()


def expire_writes() -> None:
    OpenWrite.objects.update(ends_by=timezone.now())


def is_being_written(set_id: UUID) -> bool:
    return (
        OpenWrite.objects.filter(set_id=set_id, ends_by__gt=timezone.now()).exists()
        or Job.objects.filter(document_set=set_id, state=Job.State.RUNNING).exists()
    )


def referred_to(set_id: UUID) -> set[str]:
    """Every stored file that the set's rows name."""
    # Jobs first: an upload that is unpacked meanwhile is then seen before or after, or both.
    uploads = Job.objects.filter(document_set=set_id, kind=Job.Kind.UNPACK).values_list("payload", flat=True)
    names = {entry["stored_as"] for payload in uploads for entry in payload["files"]}
    for model in (Document, Sheet):
        names.update(model.objects.filter(document_set=set_id).values_list("stored_as", flat=True))
    for caches in Scan.objects.filter(document_set=set_id).values_list(
        "vectors_stored_as", "index_stored_as"
    ):
        names.update(caches)
    return names - {""}


def find(set_id: UUID) -> set[str] | None:
    """The set's strays, or None while a writer makes it impossible to tell."""
    # Listed first, so that each file's writer has either been seen at work below, or has ended.
    stored = files.names_in(files.folder(set_id))
    if is_being_written(set_id):
        return None
    # A job that runs again stores under the same names, which a deletion could then take from it.
    unpacking = Job.objects.filter(document_set=set_id, kind=Job.Kind.UNPACK).values_list("id", flat=True)
    reserved = tuple(files.folder(set_id, f"originals/{job_id}") for job_id in unpacking)
    return {name for name in stored if not name.startswith(reserved)} - referred_to(set_id)


def sweep() -> None:
    ended = OpenWrite.objects.filter(ends_by__lte=timezone.now())
    unpacking = Job.objects.active().filter(kind=Job.Kind.UNPACK).values("document_set")
    for set_id in set(ended.exclude(set_id__in=unpacking).values_list("set_id", flat=True)):
        if is_being_written(set_id):
            continue
        cutoff = timezone.now()
        if (names := find(set_id)) is not None:
            files.discard(names)
            OpenWrite.objects.filter(set_id=set_id, ends_by__lte=cutoff).delete()
