"""One scan without a database: from what was read to a record of everything that a report shows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import similarity
from plagcheck.cli.loading import Handed, Loader
from plagcheck.intake import Reading, Refusal, Student, display_names, name_key
from plagcheck.intake.layouts import stem
from plagcheck.intake.names import ids_differ, may_be_one_person, unique
from similarity import Document, Options, Pair, Report, Role, Submission, Work

INDEXED_AT_ONCE = 2000  # works

_BY_NAME = "name:"


@dataclass(frozen=True, slots=True)
class Alert:
    """A warning about a submission, from the engine or from reading its files."""

    kind: str
    message: str
    document: str
    excerpt: str


@dataclass(frozen=True, slots=True)
class Scan:
    report: Report
    options: Options
    works: dict[str, Work]  # submissions, earlier work and sources, by the name that the report uses
    readings: dict[str, dict[str, Reading]]  # by work, then by document
    handouts: dict[str, Reading]
    not_checked: list[Refusal]
    notes: list[str]

    def explain(self, pair: Pair) -> str:
        return similarity.explain(pair, self.report.typical_words)

    def warnings(self, submission: Submission) -> list[Alert]:
        alerts = [Alert(n.kind, n.message, n.document, n.excerpt) for n in submission.warnings]
        for document, reading in self.readings[submission.name].items():
            alerts += [Alert(c.kind, c.message, document, c.excerpt) for c in reading.cautions]
        return alerts

    def is_provisional(self, pair: Pair) -> bool:
        """Whether only a name says that a pair of `report.own_work` is by one student."""
        shared = self.works[pair.a].students & self.works[pair.b].students
        return all(link.startswith(_BY_NAME) for link in shared)


def run_scan(
    loader: Loader,
    submissions: dict[str, Handed],
    archives: list[dict[str, Handed]],
    sources: dict[str, Reading],
    handouts: dict[str, Reading],
    options: Options,
    offload: similarity.Offload,
) -> Scan:
    works: dict[str, Work] = {}
    readings: dict[str, dict[str, Reading]] = {}
    namesakes = _Namesakes(submissions.values()) if archives else None

    def add(handed_in: dict[str, Handed], role: Role) -> None:
        names = display_names(handed.author for handed in handed_in.values())
        for key, handed in handed_in.items():
            name = names[key] if names[key] not in works else unique(f"{names[key]} ({role})", works)
            documents = [Document(n, r.text, item.question) for n, (item, r) in handed.documents.items()]
            links = namesakes.links(handed.author.students) if namesakes else frozenset()
            works[name] = Work(tuple(documents), role, links)
            readings[name] = {n: reading for n, (_, reading) in handed.documents.items()}

    add(submissions, "submission")
    for archive in archives:
        add(archive, "archive")
    for file, reading in sources.items():
        name = stem(file) if stem(file) not in works else unique(f"{stem(file)} (source)", works)
        works[name] = Work((Document(file, reading.text),), "source")
        readings[name] = {file: reading}

    handout_texts = [reading.text for reading in handouts.values()]
    works = _without_unrelated_archive(works, handout_texts)
    report = similarity.scan(
        works,
        handouts=handout_texts,
        options=options,
        progress=lambda done: loader.progress("Comparing", done),
        offload=offload,
    )
    return Scan(report, options, works, readings, handouts, loader.not_checked, loader.notes)


def _without_unrelated_archive(works: dict[str, Work], handouts: list[str]) -> dict[str, Work]:
    """The archive is narrowed down through indexes, just as on the server."""
    if not any(work.role == "archive" for work in works.values()):
        return works

    def texts(role: Role) -> dict[str, str]:
        chosen = ((name, work) for name, work in works.items() if work.role == role)
        return {name: "\n\n".join(document.text for document in work.documents) for name, work in chosen}

    archive = list(texts("archive").items())
    starts = range(0, len(archive), INDEXED_AT_ONCE)
    parts = (dict(archive[start : start + INDEXED_AT_ONCE]) for start in starts)
    indexes = map(similarity.Index.build, parts)
    related = set(similarity.archive_candidates(texts("submission").values(), indexes, handouts=handouts))
    return {name: work for name, work in works.items() if work.role != "archive" or name in related}


class _Namesakes:
    """Links students to their earlier work: by id, or else by a name that only one in the class has."""

    def __init__(self, submissions: Iterable[Handed]) -> None:
        students = [student for handed in submissions for student in handed.author.students]
        bearers = Counter(name_key(student.name) for student in students)
        self._by_name = {name_key(s.name): s for s in students if bearers[name_key(s.name)] == 1}
        self._names_by_id = {student.identifier: student.name for student in reversed(students)}

    def links(self, students: Iterable[Student]) -> frozenset[str]:
        links = set()
        for student in students:
            holder = self._names_by_id.get(student.identifier, "")
            if student.identifier and may_be_one_person(holder, student.name):
                links.add(f"id:{student.identifier}")
            current = self._by_name.get(key := name_key(student.name))
            if key and current and not ids_differ(current.identifier, student.identifier):
                links.add(_BY_NAME + key)
        return frozenset(links)
