from dataclasses import asdict

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

import similarity
from plagcheck.models.accounts import User
from plagcheck.models.base import Record

DEFAULTS = similarity.Options()


class Course(Record):
    name = models.CharField(_("name"), max_length=200)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.id])


class Membership(Record):
    class Role(models.TextChoices):
        TEACHER = "teacher", _("Teacher")
        ASSISTANT = "assistant", _("Assistant")

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_role_per_course")]


class DocumentSet(Record):
    """One assignment."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="sets")
    name = models.CharField(_("name"), max_length=200)
    score_threshold = models.FloatField(
        default=DEFAULTS.score_threshold,
        validators=[MinValueValidator(similarity.FLOOR.score_threshold), MaxValueValidator(1)],
    )
    cosine_threshold = models.FloatField(
        default=DEFAULTS.cosine_threshold,
        validators=[MinValueValidator(similarity.FLOOR.cosine_threshold), MaxValueValidator(1)],
    )
    ignore_quotations = models.BooleanField(default=DEFAULTS.ignore_quotations)
    ignore_references = models.BooleanField(default=DEFAULTS.ignore_references)
    hides_names = models.BooleanField(default=False)
    compares_with_course = models.BooleanField(default=True)
    compared_sets = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="+")
    is_sample = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)
    next_run_at = models.DateTimeField(null=True, blank=True, db_index=True)  # by its schedule
    last_run_at = models.DateTimeField(null=True, blank=True)
    layout_notes = models.JSONField(default=list, blank=True)  # doubts about who wrote what
    scan = models.ForeignKey("Scan", models.SET_NULL, null=True, blank=True, related_name="+")  # the latest

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("set", args=[self.id])

    @property
    def options(self) -> similarity.Options:
        return similarity.Options(**{name: getattr(self, name) for name in asdict(DEFAULTS)})

    def lock(self) -> None:
        """Keep other writers to this set waiting until the transaction ends, and read it afresh."""
        self.refresh_from_db(from_queryset=DocumentSet.objects.select_for_update(no_key=True))
