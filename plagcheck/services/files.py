"""File storage. Each set has a folder, and every name in it is generated."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import UUID, uuid4

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import transaction
from django.utils import timezone

from plagcheck.models import Trash
from plagcheck.models.jobs import BackupHold
from plagcheck.storage import DurableStorage

STORED_AT_ONCE = 8
LARGEST_BATCH = 100


def folder(set_id: UUID, purpose: str = "") -> str:
    return f"{set_id}/{purpose}/" if purpose else f"{set_id}/"


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def store(name: str, path: Path) -> str:
    with path.open("rb") as stream:
        return default_storage.save(name, File(stream))


def store_all(paths: Mapping[str, Path], report: Callable[[float], None] = lambda _done: None) -> None:
    """Store {name: path}, several at once, since most of the time goes in waiting for each to be safe.

    The paths must not be written to afterwards: a stored file may share its bytes with one.
    """
    entries = list(paths.items())
    step = min(1 + len(entries) // STORED_AT_ONCE, LARGEST_BATCH)
    batches = [dict(entries[start : start + step]) for start in range(0, len(entries), step)]
    threads = ThreadPoolExecutor(STORED_AT_ONCE)
    try:
        for number, _none in enumerate(threads.map(store_batch, batches), 1):
            report(number / len(batches))
    finally:
        threads.shutdown(cancel_futures=True)


def store_batch(paths: Mapping[str, Path]) -> None:
    if isinstance(default_storage, DurableStorage):
        default_storage.take(paths)
    else:
        for name, path in paths.items():
            store(name, path)


def store_bytes(name: str, content: bytes) -> str:
    return default_storage.save(name, ContentFile(content))


def read_bytes(name: str) -> bytes:
    with default_storage.open(name) as stream:
        return bytes(stream.read())


def on_disk(name: str, scratch: Path) -> Path:
    """A path at which a stored file can be read, after a download if the storage is remote.

    Like every way of reading one, it raises FileNotFoundError if there is no such file.
    """
    if isinstance(default_storage, FileSystemStorage):
        path = Path(default_storage.path(name))
        path.stat()
        return path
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
        # Asked after the listing: a backup that starts later cannot refer to these files.
        if BackupHold.objects.filter(until__gt=timezone.now()).exists():
            return
        for name in batch.values():
            default_storage.delete(name)
        Trash.objects.filter(id__in=batch).delete()
