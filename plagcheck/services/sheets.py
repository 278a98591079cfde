"""Correcting which columns of a spreadsheet hold names and answers."""

from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import DocumentSet, Job, Sheet, Submission, User
from plagcheck.services import audit, deletion, files, jobs, strays


def require_names_shown(document_set: DocumentSet) -> None:
    if document_set.hides_names:  # a sheet without a header row has a student in its place
        raise Refused(_("Names are hidden in this set, and a spreadsheet could show one. Show names first."))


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
