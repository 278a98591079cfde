"""The job that reads a batch of documents into text."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from plagcheck import intake
from plagcheck.models import Document, DocumentSet, Job, Scan, Text
from plagcheck.services import files, jobs

BATCH = 250  # enough to pay for starting a reader, few enough to share among workers
READ_FIELDS = ["text", "reason", "reader_version", "wants_ocr"]


def request(document_set: DocumentSet, document_ids: list[UUID]) -> None:
    for start in range(0, len(document_ids), BATCH):
        batch = [str(document_id) for document_id in document_ids[start : start + BATCH]]
        jobs.enqueue(document_set, Job.Kind.READ, len(document_ids), documents=batch)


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
        documents = list(batch.select_related("text"))  # afresh, as some may have been removed
        texts = [text for document in documents if (text := apply(document, results[document.id]))]
        for text in Text.objects.bulk_create(texts):
            text.document.text = text
        # An upsert is far quicker than bulk_update, and every row exists while the set is locked.
        Document.objects.bulk_create(
            documents, update_conflicts=True, update_fields=READ_FIELDS, unique_fields=["id"]
        )
        jobs.request_scan(document_set, Scan.Trigger.UPLOAD)


def apply(document: Document, result: intake.Reading | intake.Refusal) -> Text | None:
    """Note the result on the document, and give its new text if that differs from the last."""
    document.reader_version = intake.READER_VERSION
    if isinstance(result, intake.Refusal):
        document.reason = "" if document.text else result.reason  # an earlier reading still serves
        document.wants_ocr = result.cause == "needs_ocr"
        return None
    document.reason, document.wants_ocr = "", result.wants_ocr
    cautions = [asdict(caution) for caution in result.cautions]
    if document.text and (document.text.content, document.text.cautions) == (result.text, cautions):
        return None
    return Text(document=document, content=result.text, page_starts=result.page_starts, cautions=cautions)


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
                request(
                    document_set, list(waiting.filter(document_set=document_set).values_list("id", flat=True))
                )
