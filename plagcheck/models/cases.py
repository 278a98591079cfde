from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from plagcheck.models.accounts import User
from plagcheck.models.base import Record
from plagcheck.models.pairs import Pair


class Case(Record):
    """A confirmed or escalated pair, as the school's reviewers handle it."""

    class Outcome(models.TextChoices):
        UPHELD = "upheld", _("Upheld")
        NOT_UPHELD = "not_upheld", _("Not upheld")
        WITHDRAWN = "withdrawn", _("Withdrawn by the teacher")

    pair = models.OneToOneField(Pair, models.CASCADE, related_name="case")
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    closed_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    outcome_note = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["closed_at", "created_at"])]

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.id])

    @property
    def days_open(self) -> int:
        return ((self.closed_at or timezone.now()) - self.created_at).days

    @property
    def evidence_is_erased(self) -> bool:
        return self.pair.since_review == Pair.Since.ERASED


class Comment(Record):
    case = models.ForeignKey(Case, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)  # blank once erased

    class Meta:
        ordering = ["created_at"]
