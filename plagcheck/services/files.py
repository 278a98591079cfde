"""File storage. Each set has a folder, and every name in it is generated."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path
from uuid import UUID, uuid4

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import transaction

from plagcheck.models import Trash


def folder(set_id: UUID, purpose: str = "") -> str:
    return f"{set_id}/{purpose}/" if purpose else f"{set_id}/"


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def store(name: str, path: Path) -> str:
    with path.open("rb") as stream:
        return default_storage.save(name, File(stream))


def store_bytes(name: str, content: bytes) -> str:
    return default_storage.save(name, ContentFile(content))


def read_bytes(name: str) -> bytes:
    with default_storage.open(name) as stream:
        return bytes(stream.read())


def on_disk(name: str, scratch: Path) -> Path:
    """A path at which a stored file can be read, after a download if the storage is remote."""
    if isinstance(default_storage, FileSystemStorage):
        return Path(default_storage.path(name))
    path = scratch / uuid4().hex
    with default_storage.open(name) as source, path.open("wb") as target:
        shutil.copyfileobj(source, target)
    return path


def names_in(prefix: str) -> list[str]:
    try:
        folders, names = default_storage.listdir(prefix)
    except FileNotFoundError:
        return []
    return [prefix + name for name in names] + [name for f in folders for name in names_in(f"{prefix}{f}/")]


def discard(names: Iterable[str]) -> None:
    """Delete stored files once, and only if, the current transaction commits."""
    if Trash.objects.bulk_create(Trash(stored_as=name) for name in names if name):
        transaction.on_commit(empty_trash, robust=True)


def empty_trash() -> None:
    while batch := dict(Trash.objects.values_list("id", "stored_as")[:500]):
        for name in batch.values():
            default_storage.delete(name)
        Trash.objects.filter(id__in=batch).delete()
