from django.db import models
from django.utils.translation import gettext_lazy as _

from plagcheck.models.accounts import User
from plagcheck.models.base import Record
from plagcheck.models.courses import Course, DocumentSet


class Schedule(Record):
    """When to scan again: one set, or those sets of a course that have no schedule of their own.

    Each set holds the time of its own next run.
    """

    class Every(models.TextChoices):
        HOUR = "hour", _("Every hour")
        DAY = "day", _("Every day")
        WEEK = "week", _("Every week")
        DEADLINE = "deadline", _("Once, at the deadline")

    document_set = models.OneToOneField(DocumentSet, models.CASCADE, null=True, related_name="schedule")
    course = models.OneToOneField(Course, models.CASCADE, null=True, related_name="schedule")
    every = models.CharField(max_length=8, choices=Every, blank=True)  # blank: never
    starts_at = models.DateTimeField()  # also gives the weekday and the time on the school's clocks
    ends_on = models.DateField(null=True, blank=True)  # the last day with a run


class Notification(Record):
    """Tells a member of a course that a re-scan flagged pairs which had never been flagged."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="+")
    new_pairs = models.PositiveIntegerField()
    is_read = models.BooleanField(default=False)
    awaits_mail = models.BooleanField(default=False, db_index=True)
