"""The job that scans a set. Every scan is a full scan, and is skipped when nothing has changed."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

import similarity
from plagcheck.models import Authorship, DocumentSet, Job, Ruling, Scan
from plagcheck.services import archive, files, findings, jobs, works
from plagcheck.services.querying import in_hex


def run(job: Job, _scratch: Path, report_progress: Callable[[float], None]) -> None:
    document_set = job.document_set
    archived_sets = list(archive.sets_for(document_set))
    scan = describe(document_set, archived_sets, job.payload["trigger"])
    if document_set.scan and document_set.scan.inputs_digest == scan.inputs_digest:
        with jobs.finishing(job):
            return

    submissions, handouts = works.submissions(document_set), works.handouts(document_set)
    texts = works.texts_of(submissions.values())
    archived = archive.candidates(archived_sets, texts, handouts)
    report = similarity.scan(
        submissions | works.sources(document_set) | archived,
        handouts=handouts,
        options=document_set.options,
        treat_as_copying=works.rulings(document_set, Ruling.Kind.COPYING),
        floor=similarity.FLOOR,
        progress=lambda done: report_progress(0.9 * done),
    )
    scan.submission_count, scan.typical_words = len(submissions), report.typical_words

    cache = files.folder(document_set.id, "cache")
    vectors = report.vectors.to_bytes()
    index = similarity.Index.build(texts, archive.stored_index(document_set)).to_bytes()
    scan.vectors_stored_as = files.store_bytes(f"{cache}{scan.id}.vectors", vectors)
    scan.index_stored_as = files.store_bytes(f"{cache}{scan.id}.index", index)
    scan.cache_bytes = len(vectors) + len(index)
    caches = {scan.vectors_stored_as, scan.index_stored_as}
    try:
        with jobs.finishing(job) as document_set:
            findings.publish(document_set, scan, report)
            files.discard(set(files.names_in(cache)) - caches)
    except jobs.Superseded:
        files.discard(caches)
        raise


def describe(document_set: DocumentSet, archived_sets: list[DocumentSet], trigger: str) -> Scan:
    """An unsaved scan, with digests of what it would read.

    They are taken before the texts are loaded, so a change in between only causes one scan more.
    """
    documents = document_set.documents.filter(text__isnull=False).order_by("text_id")
    authorships = Authorship.objects.filter(submission__document_set=document_set).order_by("id")
    contents = digest(
        list(documents.values_list("text_id", in_hex("submission"), "submission__role")),
        list(authorships.values_list(in_hex("submission"), in_hex("student"), "is_provisional")),
    )
    archived = [other.scan for other in archived_sets if other.scan]
    inputs = digest(
        contents,
        similarity.VERSION,
        replace(document_set.options, score_threshold=0, cosine_threshold=0),  # these only filter
        list(document_set.rulings.order_by("id").values_list("id", "kind")),
        [scan.contents_digest for scan in archived],
    )
    return Scan(
        document_set=document_set,
        trigger=trigger,
        options=asdict(document_set.options),
        engine_version=similarity.VERSION,
        contents_digest=contents,
        inputs_digest=inputs,
        archive_count=sum(scan.submission_count for scan in archived),
    )


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()


def forget_caches(document_set: DocumentSet) -> None:
    """Delete the vectors and index, and see to it that the next scan is not skipped."""
    document_set.scans.update(vectors_stored_as="", index_stored_as="", inputs_digest="")
    files.discard(files.names_in(files.folder(document_set.id, "cache")))


def vectors(document_set: DocumentSet) -> similarity.Vectors | None:
    """The latest scan's TF-IDF vectors, by submission id; none while they are being rebuilt."""
    scan = document_set.scan
    if not scan or not scan.vectors_stored_as or scan.engine_version != similarity.VERSION:
        return None
    try:
        return similarity.Vectors.from_bytes(files.read_bytes(scan.vectors_stored_as))
    except FileNotFoundError:  # a newer scan has just replaced them
        return None
