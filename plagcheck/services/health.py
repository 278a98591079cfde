"""Whether work is getting done, and how much room it takes."""

import shutil
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import connection, models
from django.db.models import Count, QuerySet, Sum

from plagcheck.models import Document, Heartbeat, Job, Scan, Sheet
from plagcheck.services import heartbeats, mail


@dataclass(frozen=True)
class Pulse:
    last_alive_at: datetime | None
    is_alive: bool


@dataclass(frozen=True)
class Storage:
    """In bytes. The disk is the one that holds the data folder."""

    originals: int
    caches: int
    database: int
    disk_free: int
    disk_total: int


@dataclass(frozen=True)
class Health:
    worker: Pulse
    scheduler: Pulse
    jobs: dict[str, int]
    storage: Storage
    mail_is_set_up: bool
    mails_links: bool


def check() -> Health:
    beats = dict(Heartbeat.objects.values_list("name", "at"))
    counts = dict(Job.objects.values_list("state").annotate(Count("id")))
    return Health(
        worker=Pulse(beats.get("worker"), heartbeats.is_alive("worker")),
        scheduler=Pulse(beats.get("scheduler"), heartbeats.is_alive("scheduler")),
        jobs={state: counts.get(state, 0) for state in Job.State.values},
        storage=storage(),
        mail_is_set_up=settings.MAIL_IS_SET_UP,
        mails_links=mail.can_send_links(),
    )


def jobs(state: str | None = None) -> QuerySet[Job]:
    """Failed first, then running, queued and cancelled."""
    rows = Job.objects.filter(state=state) if state else Job.objects.all()
    order = [Job.State.FAILED, Job.State.RUNNING, Job.State.QUEUED, Job.State.CANCELLED]
    rank = models.Case(*(models.When(state=state, then=place) for place, state in enumerate(order)))
    return rows.select_related("document_set__course").defer("payload").order_by(rank, "created_at", "id")


def storage() -> Storage:
    disk = shutil.disk_usage(settings.DATA_DIR)
    uploads = (Document.objects.exclude(stored_as=""), Sheet.objects.all())
    scans = Scan.objects.exclude(vectors_stored_as="")
    return Storage(
        originals=sum(rows.aggregate(total=Sum("size", default=0))["total"] for rows in uploads),
        caches=scans.aggregate(total=Sum("cache_bytes", default=0))["total"],
        database=database_bytes(),
        disk_free=disk.free,
        disk_total=disk.total,
    )


def database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
