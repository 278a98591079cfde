"""The job that reads a batch of documents into text."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from uuid import UUID

import numpy as np
from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from plagcheck import intake
from plagcheck.models import Document, DocumentSet, Job, Scan, Text
from plagcheck.services import files, jobs
from plagcheck.services.inserting import insert
from similarity.arrays import batches

# A batch is large enough to pay for starting its readers, and small enough to share among workers.
BATCH_BYTES, BATCH_FILES = 64 * 2**20, 1000


def request(document_set: DocumentSet, documents: Sequence[Document]) -> None:
    costs = np.array([max(document.size, BATCH_BYTES // BATCH_FILES) for document in documents], np.int64)
    for part in batches(costs, BATCH_BYTES):
        batch = [str(document.id) for document in documents[part]]
        jobs.enqueue(document_set, Job.Kind.READ, len(documents), documents=batch)


def run(job: Job, scratch: Path, report: Callable[[float], None]) -> None:
    batch = Document.objects.filter(id__in=job.payload["documents"])
    originals = list(batch.values_list("id", "name", "stored_as"))
    to_read = [intake.File(name, files.on_disk(stored_as, scratch)) for _id, name, stored_as in originals]
    results = {}
    for (document_id, *_), result in zip(
        originals, intake.read(to_read, limits=settings.LIMITS), strict=True
    ):
        results[document_id] = result
        report(len(results) / len(originals))
    with jobs.finishing(job) as document_set:
        save(batch, results)
        jobs.request_scan(document_set, Scan.Trigger.UPLOAD)


def save(batch: QuerySet[Document], results: dict[UUID, intake.Reading | intake.Refusal]) -> None:
    """A document gains a text only if that differs from its last."""
    texts, by_outcome = [], defaultdict(list)
    # Read afresh, as some may have been removed.
    for document_id, content, last_cautions in batch.values_list("id", "text__content", "text__cautions"):
        result = results[document_id]
        if isinstance(result, intake.Refusal):
            reason = "" if content else result.reason  # an earlier reading still serves
            by_outcome[reason, result.cause == "needs_ocr"].append(document_id)
            continue
        by_outcome["", result.wants_ocr].append(document_id)
        cautions = [asdict(caution) for caution in result.cautions]
        if (content, last_cautions) != (result.text, cautions):
            texts.append(
                Text(
                    document_id=document_id,
                    content=result.text,
                    page_starts=result.page_starts,
                    cautions=cautions,
                )
            )
    insert(texts)
    latest = Subquery(Text.objects.filter(document=OuterRef("pk")).order_by("-id").values("id")[:1])
    for (reason, wants_ocr), ids in by_outcome.items():
        Document.objects.filter(id__in=ids).update(
            text=latest, reason=reason, wants_ocr=wants_ocr, reader_version=intake.READER_VERSION
        )


def request_better_readings() -> None:
    """Read again what an older reader read, and scans that have waited for Tesseract."""
    outdated = Q(reader_version__range=(1, intake.READER_VERSION - 1))
    if intake.ocr_available():
        outdated |= Q(wants_ocr=True)
    waiting = Document.objects.filter(outdated)
    for document_set in DocumentSet.objects.filter(id__in=waiting.values("document_set")):
        with transaction.atomic():
            document_set.lock()
            if not document_set.jobs.filter(kind=Job.Kind.READ).exists():
                request(document_set, list(waiting.filter(document_set=document_set).only("size")))
