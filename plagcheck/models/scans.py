from django.db import models
from django.utils.translation import gettext_lazy as _

from plagcheck.models.base import Record
from plagcheck.models.courses import DocumentSet
from plagcheck.models.documents import Submission


class Scan(Record):
    class Trigger(models.TextChoices):
        UPLOAD = "upload", _("Files added")
        EDIT = "edit", _("Files or settings changed")
        MANUAL = "manual", _("Asked for")
        SCHEDULE = "schedule", _("Scheduled")

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="scans")
    trigger = models.CharField(max_length=16, choices=Trigger)
    options = models.JSONField()
    engine_version = models.PositiveIntegerField()
    contents_digest = models.CharField(max_length=64)  # of the set's own texts and who wrote them
    inputs_digest = models.CharField(max_length=64)  # of all that the findings depend on
    submission_count = models.PositiveIntegerField()
    archive_count = models.PositiveIntegerField()  # submissions in the sets that it was compared with
    typical_words = models.PositiveIntegerField()
    # Caches in file storage, kept for a set's latest scan only.
    vectors_stored_as = models.TextField(blank=True)
    index_stored_as = models.TextField(blank=True)
    cache_bytes = models.BigIntegerField(default=0)


class Standing(models.Model):
    """How one submission came out of its set's latest scan."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="standing")
    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="standings")
    words = models.PositiveIntegerField()
    highest_score = models.FloatField()
    has_warnings = models.BooleanField()
    warnings = models.JSONField()  # kind, message, document (the id of a Text) and excerpt

    class Meta:
        indexes = [models.Index("document_set", condition=models.Q(has_warnings=True), name="with_warnings")]

    def __str__(self) -> str:
        return f"Standing of {self.pk}"


class CommonPassage(Record):
    """A passage that many submissions share, as of the set's latest scan."""

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="common_passages")
    holder_count = models.PositiveIntegerField()
    holder_ids = models.JSONField()  # of submissions, in hex
    text = models.TextField()
