"""A set's pairs and cosines as CSV, a line at a time."""

from collections.abc import Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from plagcheck.services import audit, downloads, queue
from plagcheck.services.overview import listing, names
from plagcheck.services.overview.matrix import Matrix
from plagcheck.services.viewing import Viewer

BATCH = 500
DIGITS = 4


def pairs(viewer: Viewer) -> StreamingHttpResponse:
    """The listed pairs, group by group."""
    groups = queue.groups(viewer.document_set)
    links = [link for group in groups for link in group.links]
    numbers = {link.id: number for number, group in enumerate(groups, 1) for link in group.links}
    audit.record(viewer.user, "set.pairs_exported", viewer.document_set, pairs=len(links))
    header = [
        _("Group"), _("Submission A"), _("Submission B"), _("Score"), _("Cosine"), _("Shared words"),
        _("Share of A"), _("Share of B"), _("Flagged"), _("Verdict"), _("Since the review"), _("Outcome"),
        _("Pair id"),
    ]  # fmt: skip

    def rows() -> Iterator[Sequence[object]]:
        summaries = listing.pairs(viewer, links)
        for start in range(0, len(links), BATCH):
            for pair in summaries[start : start + BATCH]:
                choices = pair.verdict, pair.since_review, pair.outcome
                yield [
                    numbers[pair.id.hex],
                    pair.a.name,
                    pair.b.name,
                    pair.score,
                    pair.cosine,
                    pair.words,
                    pair.share_a,
                    pair.share_b,
                    _("yes") if pair.flagged else _("no"),
                    *(choice.label if choice else "" for choice in choices),
                    pair.id,
                ]

    return downloads.as_csv(file_name(viewer, "pairs"), header, rows())


def matrix(viewer: Viewer) -> StreamingHttpResponse:
    """The cosines, in the order of the class map."""
    cosines = Matrix(viewer)
    shown = names.in_set(viewer)
    labels = [shown.get(key, "") for key in cosines.keys]
    audit.record(viewer.user, "set.matrix_exported", viewer.document_set, submissions=len(labels))
    header = [_("Submission"), *labels]

    def rows() -> Iterator[Sequence[object]]:
        lines = (line for block in cosines.blocks(slice(None), slice(None)) for line in block)
        for label, line in zip(labels, lines, strict=True):
            yield [label, *line.astype(float).round(DIGITS).tolist()]

    return downloads.as_csv(file_name(viewer, "matrix"), header, rows())


def file_name(viewer: Viewer, subject: str) -> str:
    return slugify(f"{viewer.document_set.name} {subject}", allow_unicode=True)
