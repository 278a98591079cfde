"""The checks behind `plagcheck doctor`. They name ids and stored files, never students."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit
from uuid import UUID, uuid4

from django.conf import settings
from django.core import checks
from django.core.files.storage import default_storage
from django.db import connection
from django.template.defaultfilters import filesizeformat
from filelock import FileLock, Timeout
from kombu.exceptions import OperationalError as BrokerUnreachable

from plagcheck import disk, intake, logs
from plagcheck.celery import app
from plagcheck.errors import Refused
from plagcheck.models import Document, DocumentSet, Job, Sheet, Trash, User
from plagcheck.services import files, heartbeats, strays

LITTLE_SPACE = 2**30
MOST_NAMED = 20


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    text: str


Check = Callable[[], Iterator[Finding]]


def listing(names: list[str]) -> str:
    shown = [*sorted(names)[:MOST_NAMED], *(["..."] if len(names) > MOST_NAMED else [])]
    return f"{len(names)}" + "".join(f"\n          {name}" for name in shown)


def configuration() -> Iterator[Finding]:
    found = [
        Finding("problem" if message.is_serious() else "warning", f"{message.msg} ({message.id})")
        for message in checks.run_checks(include_deployment_checks=settings.USES_HTTPS)
    ]
    is_shared = urlsplit(settings.PUBLIC_URL).hostname not in (None, "localhost", "127.0.0.1", "::1")
    doubts = {
        "PLAGCHECK_DEBUG is on, so error pages show student work and settings.": settings.DEBUG,
        "PLAGCHECK_URL is not https, so passwords cross the network in the clear.": (
            is_shared and not settings.USES_HTTPS
        ),
        "PLAGCHECK_TRUSTED_PROXY is not set, so the sign-in limit sees one address for everyone.": (
            settings.USES_HTTPS and not settings.TRUSTED_PROXY
        ),
        "REDIS_URL is set without DATABASE_URL, so all workers must be on this machine.": (
            settings.REDIS_URL and settings.USES_SQLITE
        ),
        "Mail is set up without PLAGCHECK_URL, so its links lead nowhere.": (
            settings.MAIL_IS_SET_UP and not settings.PUBLIC_URL
        ),
        "Tesseract is not on PATH, so scans and photos cannot be read.": not intake.ocr_available(),
    }
    found += [Finding("warning", text) for text, holds in doubts.items() if holds]
    yield from found or [Finding("ok", "nothing to change")]


def space() -> Iterator[Finding]:
    free = shutil.disk_usage(settings.DATA_DIR).free
    text = f"{filesizeformat(free)} free in {settings.DATA_DIR}"
    yield Finding("problem" if not disk.has_room() else "warning" if free < LITTLE_SPACE else "ok", text)


def storage() -> Iterator[Finding]:
    name = files.store_bytes(f"doctor-{uuid4().hex}", b"probe")
    try:
        works = files.read_bytes(name) == b"probe"
    finally:
        default_storage.delete(name)
    yield Finding("ok", "can be written and read") if works else Finding("problem", "changes what it stores")
    if waiting := Trash.objects.count():
        yield Finding("warning", f"files that wait for the scheduler to delete them: {waiting}")


def is_served() -> bool:
    with suppress(Timeout), FileLock(settings.DATA_DIR / "serve.lock", blocking=False):
        return False
    return True


def processes() -> Iterator[Finding]:
    if settings.REDIS_URL:
        try:
            with app.connection_for_write() as broker:
                broker.ensure_connection(max_retries=0)
            yield Finding("ok", "Redis answers")
        except BrokerUnreachable:
            yield Finding("problem", "Redis does not answer at REDIS_URL")
    elif not is_served():
        yield Finding("warning", "`plagcheck serve` is not running, so no job or schedule runs")
        return
    names: tuple[heartbeats.Name, ...] = ("worker", "scheduler")
    for name in names:
        if heartbeats.is_alive(name):
            yield Finding("ok", f"a {name} is alive")
        else:
            yield Finding("problem", f"no {name} has shown life in the last minute")


def job_queue() -> Iterator[Finding]:
    yield Finding("ok", f"queued or running: {Job.objects.active().count()}")
    failed = Job.objects.filter(state=Job.State.FAILED).values_list("document_set", "error").distinct()
    if lines := [f"set {set_id}: {reason}" for set_id, reason in failed]:
        yield Finding("warning", f"failed, and waiting for a teacher to try again: {listing(lines)}")


def database() -> Iterator[Finding]:
    if connection.vendor == "sqlite":  # PostgreSQL has pg_amcheck
        with connection.cursor() as cursor:
            for pragma, sound in (("quick_check", [("ok",)]), ("foreign_key_check", [])):
                if cursor.execute(f"PRAGMA {pragma}").fetchall() != sound:
                    yield Finding("problem", f"SQLite's {pragma} fails. Restore a backup.")
                    return
    yield Finding("ok", f"{connection.display_name}, up to date")


def stored_checksum(name: str) -> str | None:
    try:
        with default_storage.open(name) as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except FileNotFoundError:
        return None


def stored_files() -> Iterator[Finding]:
    missing: list[str] = []
    changed: list[str] = []
    count = 0
    for set_id in list(DocumentSet.objects.values_list("id", flat=True)):
        expected = {
            name: checksum
            for model in (Document, Sheet)
            for name, checksum in model.objects.filter(document_set=set_id).values_list(
                "stored_as", "checksum"
            )
        }
        found = {name: stored_checksum(name) for name in strays.referred_to(set_id)}
        for name in found.keys() & strays.referred_to(set_id):  # some may have been deleted meanwhile
            count += 1
            if found[name] is None:
                missing.append(name)
            elif found[name] != expected.get(name, found[name]):
                changed.append(name)
    if missing:
        yield Finding("problem", f"missing: {listing(missing)}")
    if changed:
        yield Finding("problem", f"not as they were uploaded: {listing(changed)}")
    if not missing and not changed:
        yield Finding("ok", f"all {count} are there, and every original matches its checksum")


def find_orphans() -> list[str]:
    try:
        folders, _loose = default_storage.listdir("")
    except FileNotFoundError:
        return []
    names: set[str] = set()
    for folder in folders:
        with suppress(ValueError):  # not a set's folder, so not ours
            names |= strays.find(UUID(folder)) or set()
    return list(names - set(Trash.objects.values_list("stored_as", flat=True)))


def orphans() -> Iterator[Finding]:
    if names := find_orphans():
        yield Finding("warning", f"files that no row refers to (see --remove-orphans): {listing(names)}")
    else:
        yield Finding("ok", "none")


def remove_orphans() -> int:
    if not User.objects.exists():
        raise Refused("The database is empty, so every file would go. Check DATABASE_URL.")
    names = find_orphans()
    files.discard(names)
    return len(names)


QUICK: dict[str, Check] = {
    "Configuration": configuration,
    "Disk": space,
    "Storage": storage,
    "Processes": processes,
    "Jobs": job_queue,
}
THOROUGH: dict[str, Check] = {"Database": database, "Files": stored_files, "Orphans": orphans}


def examine(quick: bool = False) -> Iterator[tuple[str, Finding]]:
    for subject, check in (QUICK if quick else QUICK | THOROUGH).items():
        try:
            for finding in check():
                yield subject, finding
        except Exception as error:  # the other checks may well explain it
            yield subject, Finding("problem", f"could not be checked: {logs.describe(error)}")
