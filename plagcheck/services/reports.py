"""A set's report as the API gives it, in the form of `plagcheck scan --json`."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

import similarity
from plagcheck.models import Document, Pair, Text
from plagcheck.services import pair_facts
from plagcheck.services.viewing import Viewer

Json = dict[str, Any]


def report(viewer: Viewer) -> Json:
    document_set = viewer.document_set
    pairs = document_set.pairs.with_sides()
    listed = list(pairs.listed(document_set.options))
    flagged = [pair for pair in listed if pair.is_flagged(document_set.options)]
    submissions = describe_submissions(viewer)
    names = {submission["id"].replace("-", ""): submission["name"] for submission in submissions}
    return {
        "submissions": submissions,
        "pairs": describe_pairs(viewer, listed),
        "own_work": describe_pairs(viewer, list(pairs.listed_apart(document_set.options))),
        "groups": similarity.groups((viewer.name(pair.a), viewer.name(pair.b)) for pair in flagged),
        "common_passages": [
            {
                "id": passage.id,
                "text": viewer.text(passage.text),
                "submissions": sorted(names[holder] for holder in passage.holder_ids if holder in names),
            }
            for passage in document_set.common_passages.order_by("-holder_count", "text")
        ],
        "not_checked": [
            {
                "file": viewer.file_name(document),
                "reason": viewer.text(document.reason) or _("It has not been read yet."),
            }
            for document in document_set.documents.filter(text=None)
            .select_related("submission")
            .order_by(file_order(viewer))
        ],
        "notes": viewer.layout_notes(),
    }


def file_order(viewer: Viewer) -> str:
    """Under blind review, an alphabetical order would give names away."""
    return "id" if viewer.document_set.hides_names else "name"


def describe_submissions(viewer: Viewer) -> list[Json]:
    standings = viewer.document_set.standings.select_related("submission")
    submissions = {standing.pk: standing for standing in standings}
    file_names, names_of_texts = defaultdict(list), {}
    for document in viewer.document_set.documents.filter(text__isnull=False).order_by(file_order(viewer)):
        if document.submission_id and (standing := submissions.get(document.submission_id)):
            document.submission = standing.submission
            names_of_texts[str(document.text_id)] = name = viewer.file_name(document)
            file_names[standing.pk].append(name)
    described = [
        {
            "id": str(standing.pk),
            "name": viewer.name(standing.submission),
            "files": file_names[standing.pk],
            "words": standing.words,
            "highest_score": standing.highest_score,
            "warnings": [
                warning
                | {
                    "document": names_of_texts.get(warning["document"], ""),
                    "excerpt": viewer.text(warning.get("excerpt", ""), standing.submission),
                }
                for warning in standing.warnings
            ],
        }
        for standing in submissions.values()
    ]
    return sorted(described, key=lambda submission: str(submission["name"]))


def describe_pairs(viewer: Viewer, pairs: list[Pair]) -> list[Json]:
    text_ids = {
        int(passage[side]["document"])
        for p in pairs
        for passage in p.evidence.get("passages", [])
        for side in "ab"
    }
    documents = documents_by_text(text_ids)
    return [describe_pair(viewer, pair, documents) for pair in pairs]


def documents_by_text(text_ids: set[int]) -> dict[str, Document]:
    texts = (
        Text.objects.defer("content").select_related("document__submission__document_set").in_bulk(text_ids)
    )
    return {str(text_id): text.document for text_id, text in texts.items()}


def describe_pair(viewer: Viewer, pair: Pair, documents: dict[str, Document]) -> Json:
    """Its words and shares leave out the passages that are set aside."""
    sees_b, counted = viewer.may_see(pair.b), pair_facts.counted(pair)

    def side(found: similarity.Side) -> Json:
        document = documents[found.document]
        return {
            "document": viewer.file_name(document),
            "document_id": document.id,
            "text_id": int(found.document),
            "start": found.start,
            "end": found.end,
            "words": found.words,
            "changed": found.changed,
        }

    return {
        "id": None if pair._state.adding else pair.id,
        "a": viewer.name(pair.a),
        "b": viewer.name(pair.b),
        "a_id": pair.a_id,
        "b_id": pair.b_id if sees_b else None,
        "flagged": pair.is_flagged(viewer.document_set.options),
        "verdict": pair.verdict or None,
        "since_review": pair.since_review or None,
        "own_work": pair.own_work or None,
        "explanation": pair_facts.sentence(viewer, pair),
        "score": pair.score,
        "scored": pair_facts.is_scored(pair),
        "cosine": pair.cosine,
        "share_a": counted.share_a,
        "share_b": counted.share_b if sees_b else None,
        "words": counted.words,
        "terms": viewer.terms(counted.terms, pair.a, pair.b),
        "passages": [
            {
                "key": pair_facts.key(passage),
                "a": side(passage.a),
                "b": side(passage.b) if sees_b else None,
                "kind": passage.kind,
                "excluded": passage.excluded,
                "set_aside": pair_facts.is_set_aside(pair, passage),
            }
            for passage in pair.finding.passages
            if passage.a.document in documents and passage.b.document in documents
        ],
    }
