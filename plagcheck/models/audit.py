from django.db import models

from plagcheck.models.accounts import User
from plagcheck.models.base import Record


class AuditEvent(Record):
    """Who did what to which row. It outlives its subject, and holds no student's name or text."""

    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # none: the system
    action = models.CharField(max_length=48)
    subject_kind = models.CharField(max_length=32)
    subject_id = models.CharField(max_length=36, db_index=True)
    details = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["-created_at", "id"]), models.Index(fields=["action", "-created_at"])]
