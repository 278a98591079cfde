"""A pair's texts and passages, as one user may see them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from django.db.models import Q
from django.urls import reverse

import similarity
from plagcheck.display.comparison import Comparison, Work
from plagcheck.display.papers import Paper
from plagcheck.models import Pair, Standing, Submission, Text
from plagcheck.services import evidence, pair_facts, works
from plagcheck.services.viewing import Viewer


class Library:
    """Turns stored texts into papers, with whatever the viewer must not see taken out."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def handouts(self) -> list[str]:
        return works.handouts(self.viewer.document_set)

    def paper(self, text: Text, author: Submission, named: Sequence[Submission]) -> Paper:
        """`named` are the submissions whose authors' names the text may hold."""
        viewer, document = self.viewer, text.document
        owner = document.submission or author
        reaches_original = viewer.is_member(owner) or owner == author
        has_original = document.stored_as and reaches_original and not viewer.hides_name(owner)
        is_handout = owner.role == Submission.Role.HANDOUT
        options = viewer.document_set.options
        return Paper(
            key=str(text.id),
            file_name=viewer.file_name(document),
            content=viewer.text(text.content, *named),
            page_starts=text.page_starts,
            regions=[]
            if is_handout
            else similarity.regions(text.content, handouts=self.handouts, options=options),
            question=document.question,
            submitted_at=document.submitted_at,
            checksum=document.checksum,
            original_url=reverse("original", args=[document.id]) if has_original else "",
            filed_under=viewer.name(owner) if owner != author else "",
        )

    def work(
        self, author: Submission, texts: Iterable[Text], share: float | None, named: Sequence[Submission]
    ) -> Work:
        standing = Standing.objects.filter(submission=author, has_warnings=True).first()
        return Work(
            name=self.viewer.name(author),
            papers=[self.paper(text, author, named) for text in texts],
            share=share,
            url=author.get_absolute_url() if self.viewer.is_member(author) else "",
            warnings=[warning["message"] for warning in standing.warnings] if standing else [],
        )


def texts_of(
    submission: Submission, matched: Collection[int] = (), *, only_matched: bool = False
) -> list[Text]:
    """The `matched` texts, wherever their files are now, and then the submission's other files."""
    wanted = Q(id__in=matched)
    if not only_matched:
        wanted |= Q(id__in=submission.documents.filter(text__isnull=False).values("text"))
    found = Text.objects.filter(wanted).select_related("document__submission__document_set__course")
    texts = sorted(found, key=lambda text: (text.id not in matched, text.id))
    read_before = {text.document_id for text in texts if text.id in matched}
    return [text for text in texts if text.id in matched or text.document_id not in read_before]


def of(viewer: Viewer, pair: Pair) -> Comparison:
    finding, counted, sees_b = pair.finding, pair_facts.counted(pair), viewer.may_see(pair.b)
    a_ids, b_ids = evidence.text_ids(finding)
    as_reviewed = pair.since_review == Pair.Since.GONE and bool(finding.passages)
    a_texts = texts_of(pair.a, a_ids, only_matched=as_reviewed)
    b_texts = texts_of(pair.b, b_ids, only_matched=as_reviewed) if sees_b else []
    named = authors(pair, [*a_texts, *b_texts])

    # A file that was deleted takes its passages with it.
    stored = {str(text.id) for text in (*a_texts, *b_texts)}
    passages = [
        p for p in finding.passages if p.a.document in stored and (p.b.document in stored or not sees_b)
    ]
    weights = dict(zip(finding.terms, finding.term_weights, strict=True))
    terms = viewer.terms(finding.terms, *named)
    library = Library(viewer)
    return Comparison(
        a=library.work(pair.a, a_texts, counted.share_a, named),
        b=library.work(pair.b, b_texts, counted.share_b, named) if sees_b else Work(viewer.name(pair.b)),
        finding=replace(counted, passages=passages, terms=terms, term_weights=[weights[t] for t in terms]),
        sentence=pair_facts.sentence(viewer, pair),
        score=pair.score if pair_facts.is_scored(pair) else None,
        keys=[pair_facts.key(passage) for passage in passages],
        set_aside={pair_facts.key(p) for p in passages if pair_facts.is_set_aside(pair, p)},
        new=new_since_review(pair, passages),
    )


def as_read(viewer: Viewer, pair: Pair) -> Comparison:
    """With its sides in the order in which pages and reports name them."""
    shown = of(viewer, pair)
    if not viewer.reads_b_first(pair):
        return shown
    return replace(shown, a=shown.b, b=shown.a, finding=evidence.swapped(shown.finding))


def authors(pair: Pair, texts: Iterable[Text]) -> list[Submission]:
    """The pair's two sides, and whoever has been given their files since."""
    owners = (text.document.submission for text in texts if text.document.submission)
    return list(dict.fromkeys([pair.a, pair.b, *owners]))


def new_since_review(pair: Pair, passages: list[similarity.Passage]) -> set[str]:
    review = pair.reviews.last() if pair.since_review == Pair.Since.GREW else None
    if not review:
        return set()
    seen = [pair_facts.places(passage) for passage in review.finding.passages]
    return {pair_facts.key(p) for p in passages if not any(pair_facts.lies_in(p, old) for old in seen)}
