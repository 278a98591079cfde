"""All that is held on one student: exporting it, and erasing it."""

import json
import shutil
import tempfile
import zipfile
from pathlib import PurePosixPath
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import (
    Case,
    Comment,
    DocumentSet,
    Job,
    Pair,
    Review,
    Standing,
    Student,
    Submission,
    User,
)
from plagcheck.services import audit, deletion, dependents


def submissions_of(student: Student) -> list[Submission]:
    return list(student.submissions.select_related("document_set__course").order_by("created_at"))


def export(user: User, student: Student) -> FileResponse:
    """A zip of the student's originals and texts, and the findings on them with the other side left out."""
    out = tempfile.TemporaryFile(dir=settings.SCRATCH_DIR)  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        record = {
            "name": student.name,
            "identifier": student.identifier,
            "submissions": [add_submission(archive, submission) for submission in submissions_of(student)],
        }
        archive.writestr(
            "student.json", json.dumps(record, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
        )
    audit.record(user, "student.exported", student)
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename="student-data.zip")


def add_submission(archive: zipfile.ZipFile, submission: Submission) -> dict[str, Any]:
    documents = []
    for document in submission.documents.order_by("created_at"):
        suffix = PurePosixPath(document.name).suffix
        original = f"originals/{document.id}{suffix if suffix[1:].isalnum() else ''}"
        with default_storage.open(document.stored_as) as source, archive.open(original, "w") as target:
            shutil.copyfileobj(source, target)
        for text in document.readings.all():
            archive.writestr(f"texts/{text.id}.txt", text.content)
        documents.append(
            {
                "name": document.name,
                "file": original,
                "submitted_at": document.submitted_at,
                "uploaded_at": document.created_at,
            }
        )
    pairs = dependents.pairs([submission]).select_related("document_set", "case")
    return {
        "course": submission.document_set.course.name,
        "set": submission.document_set.name,
        "name": submission.name,
        "documents": documents,
        "warnings": submission.standing.warnings if hasattr(submission, "standing") else [],
        "matches": [
            describe_match(p, submission) for p in pairs if p.verdict or p.is_flagged(p.document_set.options)
        ],
    }


def describe_match(pair: Pair, submission: Submission) -> dict[str, Any]:
    is_a = pair.a_id == submission.id
    own_sides = [passage.a if is_a else passage.b for passage in pair.finding.passages]
    case = getattr(pair, "case", None)
    return {
        "score": pair.score,
        "cosine": pair.cosine,
        "share": pair.share_a if is_a else pair.share_b,
        "passages": [{"text": f"texts/{s.document}.txt", "start": s.start, "end": s.end} for s in own_sides],
        "reviews": list(pair.reviews.values("verdict", "note", "created_at")),
        "case": case
        and {
            "outcome": case.outcome,
            "note": case.outcome_note,
            "closed_at": case.closed_at,
            "discussion": list(case.comments.values("text", "created_at")),
        },
    }


def erase(user: User, student: Student) -> None:
    """Remove the student's work whatever cases rest on it. Only verdicts and their dates remain."""
    submissions = submissions_of(student)
    sets = list({submission.document_set for submission in submissions})
    with deletion.deleting(sets):
        if Job.objects.filter(document_set__in=sets, kind=Job.Kind.UNPACK).exists():
            raise Refused(
                _(
                    "An upload to one of this student's sets is not unpacked yet, and may hold their "
                    "work. Wait for it, or discard it on that set's Files page."
                )
            )
        audit.record(user, "student.erased", student, submissions=len(submissions))
        for submission in submissions:
            erase_submission(submission)
        DocumentSet.objects.filter(id__in=[row.id for row in sets]).update(layout_notes=[])
        for document_set in sets:
            # One that gave no answers is linked to nobody, and may hold anybody's.
            deletion.discard_sheets(document_set.sheets.exclude(documents__submission__isnull=False))
            dependents.drop_empty(document_set)


def erase_submission(submission: Submission) -> None:
    document_set, documents = submission.document_set, submission.documents.all()
    pairs = {
        *deletion.reviewed_pairs_resting_on(document_set, documents),
        *dependents.pairs([submission]).exclude(verdict=""),
    }
    deletion.remove_work(submission)
    Review.objects.filter(pair__in=pairs).update(note="", evidence={})
    Comment.objects.filter(case__pair__in=pairs).update(text="")
    Case.objects.filter(pair__in=pairs).update(outcome_note="")
    blank: dict[str, Any] = dict.fromkeys(Pair.FINDING_FIELDS, 0) | {"evidence": {}, "set_aside": []}
    Pair.objects.filter(id__in=[pair.id for pair in pairs]).update(
        **blank, is_current=False, since_review=Pair.Since.ERASED
    )
    # A submission that was merged into this one stays only for its verdict, and has the name too.
    sides = {submission.id, *(side for pair in pairs for side in (pair.a_id, pair.b_id))}
    for emptied in document_set.submissions.filter(id__in=sides, documents=None):
        emptied.authorships.all().delete()
        emptied.name = _("Erased submission")
        emptied.save(update_fields=["name"])
        Standing.objects.filter(submission=emptied).delete()
