"""Correcting which columns of a spreadsheet hold names and answers."""

from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from plagcheck import intake
from plagcheck.errors import Refused
from plagcheck.models import DocumentSet, Job, Sheet, Submission, User
from plagcheck.services import audit, deletion, files, jobs, strays


def require_names_shown(document_set: DocumentSet) -> None:
    if document_set.hides_names:  # a sheet without a header row has a student in its place
        raise Refused(_("Names are hidden in this set, and a spreadsheet could show one. Show names first."))


def corrections(
    document_set: DocumentSet, arriving: list[intake.Sheet], scratch: Path
) -> dict[str, intake.Columns]:
    """For each new sheet, the columns that the teacher chose for an earlier one with the same headers."""
    earlier = {tuple(sheet.headers): sheet for sheet in document_set.sheets.order_by("created_at")}
    chosen = {}
    for sheet in arriving:
        if stored := earlier.get(sheet.headers):
            columns = intake.Columns(tuple(stored.name_columns), tuple(stored.answer_columns))
            # A mere guess is not kept: with more rows, it may find a question that nobody had answered.
            if columns != sheet.columns and columns not in guesses(stored, scratch):
                chosen[sheet.file.name] = columns
    return chosen


def guesses(sheet: Sheet, scratch: Path) -> list[intake.Columns]:
    file = intake.File(sheet.name, files.on_disk(sheet.stored_as, scratch))
    return [found.columns for found in intake.gather([file], scratch, limits=settings.LIMITS).sheets]


def choose_columns(user: User, sheet: Sheet, names: list[int], answers: list[int]) -> None:
    """Have the sheet cut up again, as if it had just been uploaded with these columns."""
    if not answers or set(names) & set(answers) or not {*names, *answers} <= set(range(len(sheet.headers))):
        raise Refused(_("Choose at least one column of answers, and no column for both names and answers."))
    document_set = sheet.document_set
    deletion.require_no_case(deletion.reviewed_pairs_resting_on(document_set, sheet.documents.all()))
    with strays.writing(document_set.id, timedelta(minutes=10)):
        copy = files.store_bytes(
            files.folder(document_set.id, "uploads") + uuid4().hex, files.read_bytes(sheet.stored_as)
        )
        with transaction.atomic():
            jobs.enqueue(
                document_set,
                Job.Kind.UNPACK,
                sheet.documents.count(),
                files=[{"role": Submission.Role.SUBMISSION, "name": sheet.name, "stored_as": copy}],
                group_by="auto",
                columns={sheet.name: {"names": sorted(set(names)), "answers": sorted(set(answers))}},
                replaces_sheet=str(sheet.id),
            )
            audit.record(user, "sheet.columns_changed", sheet)
