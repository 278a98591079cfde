from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from plagcheck.models.base import Record
from plagcheck.models.courses import Course, DocumentSet


class Student(Record):
    """A person: known across the school by an identifier, or within one course by name."""

    name = models.TextField()
    name_key = models.TextField(db_index=True)  # the name without regard to case, accents or word order
    identifier = models.TextField(blank=True)
    course = models.ForeignKey(Course, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["identifier"], condition=~models.Q(identifier=""), name="one_student_per_identifier"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Submission(Record):
    """One author's work, or a handout or source. Show its name through `services.viewing.Viewer`."""

    class Role(models.TextChoices):
        SUBMISSION = "submission", _("Student work")
        HANDOUT = "handout", _("Handout")
        SOURCE = "source", _("Source")

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="submissions")
    role = models.CharField(max_length=16, choices=Role, default=Role.SUBMISSION)
    name = models.TextField()
    students = models.ManyToManyField(Student, through="Authorship", related_name="submissions")

    class Meta:
        indexes = [
            models.Index("document_set", "role", Lower("name"), "id", name="submissions_by_name"),
            models.Index(fields=["role", "created_at", "document_set"], name="submissions_by_date"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.id])


class Authorship(Record):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="authorships")
    student = models.ForeignKey(Student, models.CASCADE, related_name="authorships")
    is_provisional = models.BooleanField(default=False)  # linked on the name alone

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "student"], name="one_authorship")]


class Sheet(Record):
    """A spreadsheet of answers, kept so that its columns can be chosen again."""

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="sheets")
    name = models.TextField()
    stored_as = models.TextField()
    checksum = models.CharField(max_length=64)
    size = models.BigIntegerField()
    headers = models.JSONField()
    name_columns = models.JSONField()
    answer_columns = models.JSONField()


class Document(Record):
    """A file as it was handed in. One with a `reason` was not checked."""

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="documents")
    # None for what was refused before its author was known, such as a damaged zip.
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="documents")
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, blank=True, related_name="documents")
    name = models.TextField()
    author_key = models.TextField(blank=True)  # sends later files of one author to one submission
    question = models.TextField(blank=True)
    submitted_at = models.DateTimeField(null=True, blank=True)
    stored_as = models.TextField(blank=True)
    checksum = models.CharField(max_length=64, blank=True)  # SHA-256
    size = models.BigIntegerField(default=0)
    text = models.ForeignKey("Text", models.SET_NULL, null=True, blank=True, related_name="+")  # the latest
    reason = models.TextField(blank=True)
    reader_version = models.PositiveIntegerField(default=0)
    wants_ocr = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["document_set", "text"]),
            models.Index(fields=["document_set", "submission"]),
        ]


class Text(models.Model):
    """One reading of a document. It never changes, so the passages that point into it stay true."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="readings")
    page_starts = models.JSONField(default=list)
    cautions = models.JSONField(default=list)
    content = models.TextField()  # last, so that SQLite reaches the other columns without reading it

    def __str__(self) -> str:
        return f"Text {self.pk}"


class Ruling(Record):
    """What the teacher said of a passage that many share."""

    class Kind(models.TextChoices):
        ASSIGNMENT = "assignment", _("From the assignment")
        COPYING = "copying", _("Treated as copying")

    document_set = models.ForeignKey(DocumentSet, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.TextField()
