from dataclasses import replace
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

import similarity
from plagcheck.models.accounts import User
from plagcheck.models.base import Record
from plagcheck.models.courses import DocumentSet
from plagcheck.models.documents import Submission
from plagcheck.models.scans import Scan

FINDING = TypeAdapter(similarity.Pair)
NOTHING_SHARED = similarity.Pair("", "", 0, 0, 0, 0, 0, [], [], [])


class Verdict(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed")
    DISMISSED = "dismissed", _("Dismissed")
    ESCALATED = "escalated", _("Escalated")


class PairQuerySet(models.QuerySet["Pair"]):
    def flagged(self, options: similarity.Options) -> "PairQuerySet":
        return self.filter(passes(options), own_work="")

    def flagged_in_their_sets(self) -> "PairQuerySet":
        reaches = Q(score__gte=F("document_set__score_threshold")) | Q(
            cosine__gte=F("document_set__cosine_threshold")
        )
        return self.filter(reaches, is_current=True, own_work="")

    def listed(self, options: similarity.Options) -> "PairQuerySet":
        """The flagged pairs and the reviewed ones, strongest first."""
        listed = passes(options) & Q(own_work="") | ~Q(verdict="")
        return self.filter(listed).order_by("-score", "-words", "-cosine", "id")

    def listed_apart(self, options: similarity.Options) -> "PairQuerySet":
        """Matches with a student's own earlier work."""
        return self.filter(passes(options), verdict="").exclude(own_work="").order_by("-score", "id")

    def undecided(self) -> "PairQuerySet":
        return self.filter(Q(verdict="") | Q(verdict=Verdict.DISMISSED, since_review=Pair.Since.GREW))

    def with_sides(self) -> "PairQuerySet":
        """With all that a Viewer needs to name both sides."""
        return self.select_related("a", "b__document_set__course")


def passes(options: similarity.Options) -> Q:
    reaches = Q(score__gte=options.score_threshold) | Q(cosine__gte=options.cosine_threshold)
    return Q(is_current=True) & reaches


class Pair(Record):
    """Two submissions and what they share. It outlives scans, and keeps its sides as first found.

    `a` belongs to the set; `b` may belong to another set, which has a Pair of its own for the two.
    """

    class OwnWork(models.TextChoices):
        CERTAIN = "certain", _("Own earlier work")
        PROBABLE = "probable", _("Probably own earlier work")

    class Since(models.TextChoices):
        GREW = "grew", _("More shared text since the review")
        SHRANK = "shrank", _("Less shared text since the review")
        GONE = "gone", _("No longer found; shown as it was reviewed")
        ERASED = "erased", _("Evidence erased")

    FINDING_FIELDS = ("score", "cosine", "share_a", "share_b", "words", "evidence")

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="pairs")
    a = models.ForeignKey(Submission, models.CASCADE, related_name="pairs_as_a")
    b = models.ForeignKey(Submission, models.CASCADE, related_name="pairs_as_b")
    is_current = models.BooleanField(default=False)  # the latest scan found it, at or above the floor
    was_ever_flagged = models.BooleanField(default=False)  # so that it notifies only once
    own_work = models.CharField(max_length=16, choices=OwnWork, blank=True)
    verdict = models.CharField(max_length=16, choices=Verdict, blank=True)  # of the latest review
    since_review = models.CharField(max_length=16, choices=Since, blank=True)
    score = models.FloatField(default=0)
    cosine = models.FloatField(default=0)
    share_a = models.FloatField(default=0)
    share_b = models.FloatField(default=0)
    words = models.PositiveIntegerField(default=0)
    set_aside = models.JSONField(default=list, blank=True)  # passages that the teacher left out
    evidence = models.JSONField(default=dict)

    objects = PairQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("document_set", Least("a", "b"), Greatest("a", "b"), name="one_pair")
        ]
        indexes = [
            models.Index(fields=["document_set", "-score"]),
            models.Index(fields=["created_at"], condition=Q(was_ever_flagged=True), name="flagged_by_date"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("pair", args=[self.id])

    @property
    def finding(self) -> similarity.Pair:
        """The engine's record, without names. A passage's `document` is the id of a Text."""
        return load_finding(self.evidence)

    @finding.setter
    def finding(self, found: similarity.Pair) -> None:
        self.score, self.cosine, self.words = found.score, found.cosine, found.words
        self.share_a, self.share_b = found.share_a, found.share_b
        self.evidence = FINDING.dump_python(replace(found, a="", b=""), mode="json")

    @property
    def is_undecided(self) -> bool:
        return not self.verdict or (
            self.verdict == Verdict.DISMISSED and self.since_review == Pair.Since.GREW
        )

    def passes(self, options: similarity.Options) -> bool:
        reaches = self.score >= options.score_threshold or self.cosine >= options.cosine_threshold
        return self.is_current and reaches

    def is_flagged(self, options: similarity.Options) -> bool:
        return self.passes(options) and not self.own_work


def load_finding(evidence: dict[str, Any]) -> similarity.Pair:
    return FINDING.validate_python(evidence) if evidence else replace(NOTHING_SHARED)


class Review(Record):
    """A verdict, with the evidence that it was given on. Reviews are only ever added."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="reviews")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=16, choices=Verdict)
    note = models.TextField(blank=True)
    evidence = models.JSONField(default=dict)

    class Meta:
        ordering = ["created_at"]

    @property
    def finding(self) -> similarity.Pair:
        return load_finding(self.evidence)


class Change(Record):
    """What one scan did to the list of flagged pairs."""

    class Kind(models.TextChoices):
        ADDED = "added", _("Added")
        CHANGED = "changed", _("Changed")
        DROPPED = "dropped", _("Dropped")

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="changes")
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=16, choices=Kind)
