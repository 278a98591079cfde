"""The job that turns an upload into submissions and documents, adding only what is new."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck import intake
from plagcheck.intake.names import unique
from plagcheck.models import Authorship, Document, DocumentSet, Job, Scan, School, Sheet, Submission
from plagcheck.services import deletion, dependents, files, jobs, reading, sheets, students
from plagcheck.services.inserting import insert
from plagcheck.services.querying import narrowed

Identity = tuple[str, str, str]  # author's key, question and checksum: what makes a file "the same"
MOST_HINTS = 50


@dataclass
class Arrivals:
    """Unsaved rows for what an upload holds."""

    documents: list[Document] = field(default_factory=list)
    authors: dict[str, tuple[intake.Author, Submission.Role]] = field(default_factory=dict)
    sheets: list[Sheet] = field(default_factory=list)
    paths: dict[str, Path] = field(default_factory=dict)  # by the name to store each under


def run(job: Job, scratch: Path, report: Callable[[float], None]) -> None:
    gathered, roles = gather(job, scratch)
    report(0.3)
    keys = {key for item in gathered.items for key in (item.author.key, *item.author.aliases)}
    known = identities(job.document_set, keys)
    arrivals = describe(job, gathered, roles, known)
    fresh = [document for document in arrivals.documents if identity(document) not in known]
    wanted = [row.stored_as for row in fresh if row.stored_as] + [row.stored_as for row in arrivals.sheets]
    files.store_all({name: arrivals.paths[name] for name in wanted}, lambda done: report(0.3 + 0.7 * done))
    with jobs.finishing(job) as document_set:
        Sheet.objects.bulk_create(arrivals.sheets)
        for sheet in superseded(job, arrivals):
            retire(sheet, arrivals)
        document_set.layout_notes += gathered.notes
        added = save(document_set, fresh, arrivals)
        document_set.layout_notes = list(dict.fromkeys(document_set.layout_notes))
        document_set.save(update_fields=["layout_notes"])
        files.discard(entry["stored_as"] for entry in job.payload["files"])
        reading.request(document_set, [document for document in added if document.stored_as])
        jobs.request_scan(document_set, Scan.Trigger.UPLOAD)


def gather(job: Job, scratch: Path) -> tuple[intake.Gathered, dict[str, Submission.Role]]:
    """All that the upload holds, and the role of each author's key that is not a student's."""

    def sent_as(role: Submission.Role) -> list[intake.File]:
        entries = [entry for entry in job.payload["files"] if entry["role"] == role]
        return [intake.File(entry["name"], files.on_disk(entry["stored_as"], scratch)) for entry in entries]

    columns = {
        name: intake.Columns(tuple(chosen["names"]), tuple(chosen["answers"]))
        for name, chosen in job.payload.get("columns", {}).items()
    }
    work = sent_as(Submission.Role.SUBMISSION)
    gather_work = partial(
        intake.gather, work, scratch, group_by=job.payload["group_by"], limits=settings.LIMITS
    )
    gathered = gather_work(columns=columns)
    if not columns and (columns := sheets.corrections(job.document_set, gathered.sheets, scratch)):
        gathered = gather_work(columns=columns)
    roles = {}
    for role in (Submission.Role.HANDOUT, Submission.Role.SOURCE):
        (scratch / role).mkdir()
        unpacked, refusals = intake.unpack(sent_as(role), scratch / role, limits=settings.LIMITS)
        gathered.refusals += refusals
        for file in unpacked:
            gathered.checksums[file.path] = files.checksum(file.path)
            key = f"{role}:{gathered.checksums[file.path]}"
            roles[key] = role
            gathered.items.append(intake.Item(file, intake.Author(key, file.name.rpartition("/")[2])))
    return gathered, roles


def describe(
    job: Job, gathered: intake.Gathered, roles: dict[str, Submission.Role], known: set[Identity]
) -> Arrivals:
    arrivals = Arrivals()
    document_set, zone = job.document_set, School.load().zone
    # A retry uses the same names, so an attempt that was killed leaves no stray files.
    folder = files.folder(document_set.id, f"originals/{job.id}")

    def stored(file: intake.File) -> dict[str, object]:
        name = folder + str(len(arrivals.paths))
        arrivals.paths[name] = file.path
        return {
            "document_set_id": document_set.id,
            "name": file.name,
            "stored_as": name,
            "checksum": gathered.checksums[file.path],
            "size": file.path.stat().st_size,
        }

    by_name = {
        sheet.file.name: Sheet(
            **stored(sheet.file),
            headers=sheet.headers,
            name_columns=sheet.columns.names,
            answer_columns=sheet.columns.answers,
        )
        for sheet in gathered.sheets
    }
    # A sheet sent again is passed over whole, since the teacher may have corrected its columns.
    seen = (
        set()
        if "replaces_sheet" in job.payload
        else set(document_set.sheets.values_list("checksum", flat=True))
    )
    repeated = {name for name, sheet in by_name.items() if sheet.checksum in seen}
    arrivals.sheets = [sheet for name, sheet in by_name.items() if name not in repeated]
    known_keys = {key for key, _question, checksum in known if checksum}
    for item in gathered.items:
        author, at = item.author, item.submitted_at
        keys = [key for key in (author.key, *author.aliases) if key in known_keys] or [author.key]
        content = item.question, gathered.checksums[item.file.path]
        key = next((key for key in keys if (key, *content) in known), keys[0])
        document = Document(
            **stored(item.file),
            author_key=key,
            question=item.question,
            submitted_at=timezone.make_aware(at, zone) if at and timezone.is_naive(at) else at,
            sheet=by_name.get(item.sheet),
        )
        if item.sheet not in repeated:
            arrivals.documents.append(document)
            author = author if key == author.key else replace(author, key=key)
            arrivals.authors[key] = author, roles.get(key, Submission.Role.SUBMISSION)
    for refusal in gathered.refusals:
        # A row without answers is named as if the sheet were its folder.
        sheet = by_name.get(refusal.file) or by_name.get(refusal.file.rpartition("/")[0])
        if not (sheet and sheet.name in repeated):
            arrivals.documents.append(
                Document(document_set=document_set, name=refusal.file, reason=refusal.reason, sheet=sheet)
            )
    return arrivals


def identity(document: Any) -> Identity:
    """Of a Document, or of a row with its fields."""
    if document.checksum:
        return document.author_key, document.question, document.checksum
    return document.name, document.reason, ""


def identities(document_set: DocumentSet, author_keys: Iterable[str]) -> set[Identity]:
    """Those of these authors' files, and of the files that have no author."""
    rows = narrowed(document_set.documents.all(), "author_key", {"", *author_keys}).values_list(
        "author_key", "question", "checksum", "name", "reason", named=True
    )
    return set(map(identity, rows))


def superseded(job: Job, arrivals: Arrivals) -> list[Sheet]:
    """The sheet whose columns were corrected, and earlier exports whose every answer has come again."""
    arriving = {identity(document) for document in arrivals.documents if document.sheet_id}
    found = []
    for sheet in job.document_set.sheets.exclude(id__in=[sheet.id for sheet in arrivals.sheets]):
        answers = set(map(identity, sheet.documents.exclude(checksum="")))
        if str(sheet.id) == job.payload.get("replaces_sheet") or (answers and answers <= arriving):
            found.append(sheet)
    return found


def retire(sheet: Sheet, arrivals: Arrivals) -> None:
    """Drop a superseded sheet. Answers that came out the same stay, with their verdicts."""
    document_set = sheet.document_set
    new_sheets = {identity(document): document.sheet for document in arrivals.documents}
    documents = list(sheet.documents.all())
    for document in documents:
        document.sheet = new_sheets.get(identity(document))
    Document.objects.bulk_update(documents, ["sheet"])
    with deletion.deleting([document_set]):
        stale = [document.id for document in documents if identity(document) not in new_sheets]
        deletion.remove_documents(document_set, Document.objects.filter(id__in=stale))
        dependents.drop_empty(document_set)
    files.discard([sheet.stored_as])
    sheet.delete()


def save(document_set: DocumentSet, documents: list[Document], arrivals: Arrivals) -> list[Document]:
    """Save the documents that are still new, now that the set is locked, each under its author."""
    known = identities(document_set, arrivals.authors)
    added: list[Document] = []
    repeats: list[Document] = []
    for document in documents:
        (repeats if identity(document) in known else added).append(document)
        # If the guess is wrong, a second such file is a classmate's copy, which a split must bring to light.
        if not (document.author_key and arrivals.authors[document.author_key][0].is_guess):
            known.add(identity(document))
    files.discard(document.stored_as for document in repeats)

    # Ordered so that an author's later files follow the latest of theirs through merges and splits.
    # They never follow one that was marked as a handout, where they would go unchecked.
    students_work = document_set.documents.filter(submission__role=Submission.Role.SUBMISSION)
    students_work = narrowed(students_work, "author_key", arrivals.authors.keys())
    owners = dict(students_work.order_by("created_at").values_list("author_key", "submission_id"))
    new_keys = dict.fromkeys(d.author_key for d in added if d.author_key and d.author_key not in owners)
    names = intake.display_names(arrivals.authors[key][0] for key in new_keys)
    taken = set(document_set.submissions.values_list("name", flat=True))
    created = []
    for key in new_keys:
        author, role = arrivals.authors[key]
        submission = Submission(document_set_id=document_set.id, role=role, name=unique(names[key], taken))
        taken.add(submission.name)
        owners[key] = submission.id
        created.append((submission, author.students))
    insert([submission for submission, _students in created])
    document_set.layout_notes += hints_to_merge(document_set, created)
    students.link(document_set, created)
    for document in added:
        document.submission_id = owners[document.author_key] if document.author_key else None
    insert(added)
    return added


def hints_to_merge(
    document_set: DocumentSet, created: list[tuple[Submission, tuple[intake.Student, ...]]]
) -> list[str]:
    """A revised file looks just like a namesake's, or a copy under one title. Only the teacher can tell."""
    links = Authorship.objects.filter(submission__document_set=document_set)
    name_keys = {intake.name_key(person.name) for _submission, people in created for person in people}
    links = narrowed(links, "student__name_key", name_keys)
    earlier = dict(links.order_by("-created_at").values_list("student__name_key", "submission__name"))
    hint = _(
        "“%(new)s” came after “%(old)s”, and the two are compared as different students. "
        "If it is a new version by the same student, merge them on the Files page."
    )
    return [
        hint % {"new": submission.name, "old": old}
        for submission, people in (created if earlier else [])
        for person in people
        if not person.identifier and (old := earlier.get(intake.name_key(person.name)))
    ][:MOST_HINTS]
