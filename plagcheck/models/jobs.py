from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from plagcheck.models.base import Record
from plagcheck.models.courses import DocumentSet


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> "JobQuerySet":
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])

    def stopped(self) -> "JobQuerySet":
        return self.filter(state__in=[Job.State.FAILED, Job.State.CANCELLED])


class Job(Record):
    """Work still to be done. The row goes in the transaction that stores its result."""

    class Kind(models.TextChoices):
        UNPACK = "unpack", _("Unpacking")
        READ = "read", _("Reading files")
        SCAN = "scan", _("Comparing")

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=16, choices=Kind)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    size = models.PositiveIntegerField(default=0)  # roughly, documents in the set: small sets go first
    batch_size = models.PositiveIntegerField(default=0)  # documents to read
    worker = models.CharField(max_length=32, blank=True)  # the one that last claimed it
    attempt = models.PositiveIntegerField(default=0)  # only grows, so that it names one run
    failures = models.PositiveIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)
    lease_until = models.DateTimeField(null=True, blank=True)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    payload = models.JSONField(default=dict, blank=True)

    objects = JobQuerySet.as_manager()


class Heartbeat(models.Model):
    """When a worker or the scheduler last showed that it was alive."""

    name = models.CharField(max_length=32, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Trash(models.Model):
    """A stored file to delete. Listed in the transaction that drops its row, so a crash cannot keep it."""

    stored_as = models.TextField()

    def __str__(self) -> str:
        return self.stored_as


class OpenWrite(Record):
    """Files are being stored for a set, and their rows are not yet committed."""

    set_id = models.UUIDField()  # no foreign key: the files must go even if the set does
    ends_by = models.DateTimeField()


class BackupHold(Record):
    """A backup is copying files, so none may be deleted."""

    until = models.DateTimeField()
