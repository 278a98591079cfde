"""A pair on paper: the case report for a hearing, and the copy that one of its students gets."""

import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from textwrap import wrap

from django.http import FileResponse, Http404
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

import similarity
from plagcheck.display import papers, pdf
from plagcheck.display.comparison import Comparison, Match, Work
from plagcheck.display.pdf import Json
from plagcheck.display.wording import isolated
from plagcheck.errors import Refused
from plagcheck.models import Case, DocumentSet, Pair, Submission, User
from plagcheck.services import audit, comparisons, on_demand, pair_facts, reviews
from plagcheck.services.viewing import Viewer


def students(viewer: Viewer, pair: Pair) -> dict[str, Submission]:
    """The sides that a copy can be made for."""
    has_b = viewer.may_see(pair.b) and pair.b.role == Submission.Role.SUBMISSION
    return {"a": pair.a, "b": pair.b} if has_b else {"a": pair.a}


def download(user: User, pair: Pair, side: str | None = None) -> FileResponse:
    """The case report or, for side "a" or "b", that student's copy."""
    viewer = Viewer.of_pair(user, pair)
    if side is not None and side not in students(viewer, pair):
        raise Http404
    if pair.since_review == Pair.Since.ERASED:
        raise Refused(_("The evidence for this pair was erased, so there is nothing to report."))
    comparison = comparisons.as_read(viewer, on_demand.fill(viewer, pair))
    content = student_copy(viewer, pair, comparison, side) if side else case_report(viewer, pair, comparison)
    made = {"reference": viewer.code(pair.id), "time": when(timezone.now())}
    content |= {
        "footer": _("plagcheck · reference %(reference)s · made %(time)s") % made,
        "language": (get_language() or "en").partition("-")[0],
        "page": _("page"),
    }
    file = io.BytesIO(pdf.typeset(content))
    audit.record(user, "pair.student_copy_exported" if side else "pair.report_exported", pair, side=side)
    name = f"student-copy-{made['reference']}-{side}" if side else f"case-report-{made['reference']}"
    return FileResponse(file, as_attachment=True, filename=f"{name}.pdf")


def case_report(viewer: Viewer, pair: Pair, comparison: Comparison) -> Json:
    shown = {letter: work for letter, work in (("a", comparison.a), ("b", comparison.b)) if work.papers}
    names = {"a": isolated(comparison.a.name), "b": isolated(comparison.b.name)}
    warnings = [f"{names[letter]}: {warning}" for letter, work in shown.items() for warning in work.warnings]
    return {
        "title": _("Case report"),
        "heading": _("%(a)s and %(b)s") % names,
        "sentence": comparison.sentence,
        "remarks": [*remarks(pair, comparison), *filter(None, [pair_facts.origin(viewer, pair)]), *warnings],
        "sections": [
            summary(pair, comparison, shown),
            history(viewer, pair),
            settings(pair),
            files(shown),
            *passages(comparison, shown),
            *(full_text(comparison, letter, work) for letter, work in shown.items()),
        ],
    }


def student_copy(viewer: Viewer, pair: Pair, comparison: Comparison, stored_side: str) -> Json:
    """Their own text in full and, of the other, only what matches. Staff's notes are left out too."""
    own, other = (pair.a, pair.b) if stored_side == "a" else (pair.b, pair.a)
    side, other_side = ("b", "a") if (stored_side == "b") != viewer.reads_b_first(pair) else ("a", "b")
    if any(paper.filed_under for paper in getattr(comparison, side).papers):
        raise Refused(
            _("A file in this pair is now filed under another name, so it may not be this student's.")
        )

    def nameless(work: Work, name: str, *, is_own: bool) -> Work:
        cleaned = [
            replace(
                paper,
                content=viewer.for_student(paper.content, own, other),
                file_name=viewer.for_student(paper.file_name, own, other) if is_own else "",
            )
            for paper in work.papers
        ]
        return replace(work, name=name, papers=cleaned)

    is_source = other.role == Submission.Role.SOURCE and viewer.may_see(other)
    works = {
        side: nameless(getattr(comparison, side), viewer.name(own), is_own=True),
        other_side: nameless(
            getattr(comparison, other_side),
            viewer.name(other) if is_source else _("the other work"),
            is_own=False,
        ),
    }
    comparison = replace(comparison, a=works["a"], b=works["b"])
    mine, names = {side: works[side]}, {own: works[side].name, other: works[other_side].name}
    return {
        "title": _("Student's copy"),
        "heading": isolated(works[side].name),
        "sentence": pair_facts.sentence(viewer, pair, (names[pair.a], names[pair.b])),
        "remarks": [*remarks(pair, comparison), *works[side].warnings],
        "sections": [
            summary(pair, comparison, mine, place=own.document_set),
            settings(pair),
            files(mine),
            *passages(comparison, {letter: work for letter, work in works.items() if work.papers}),
            full_text(comparison, side, works[side]),
        ],
    }


def when(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j F Y, H:i T")


def remarks(pair: Pair, comparison: Comparison) -> Iterator[str]:
    yield _("Shared text does not show who wrote it first, or why it is shared. That is for people to judge.")
    if pair.since_review:
        yield f"{pair.get_since_review_display()}."
    if pair.own_work:
        yield f"{pair.get_own_work_display()}."
    if not comparison.b.papers:
        yield _("The other text is not shown, since it belongs to another course.")


def summary(
    pair: Pair, comparison: Comparison, shown: dict[str, Work], place: DocumentSet | None = None
) -> Json:
    place = place or pair.document_set
    facts = [(_("Course"), place.course.name), (_("Assignment"), place.name)]
    for work in shown.values():
        lines = [_("%(share)s of the text is in shared passages") % {"share": work.percent}]
        times = sorted({paper.submitted_at for paper in work.papers if paper.submitted_at})
        lines += [_("Handed in %(time)s") % {"time": when(time)} for time in times]
        facts.append((work.name, "\n".join(lines)))
    if comparison.score is None:
        score = _("None: these two were compared on request, outside the scan of the class.")
    else:
        score = _("%(score).2f, from 0 to 1: how far the shared wording goes beyond chance in this class.")
        score %= {"score": comparison.score}
    likeness = _("%(cosine).2f, from 0 to 1: how alike the choice of words is, in any order.")
    facts += [(_("Score"), score), (_("Word likeness (cosine)"), likeness % {"cosine": pair.cosine})]
    if comparison.set_aside:
        numbers = ", ".join(str(match.number) for match in comparison.matches if match.is_set_aside)
        said = _("Passage numbers %(numbers)s. The score and word likeness are from before that.")
        facts.append((_("Set aside"), said % {"numbers": numbers}))
    return {"title": _("Summary"), "facts": facts}


def history(viewer: Viewer, pair: Pair) -> Json:
    facts = [
        (
            when(review.created_at),
            f"{review.get_verdict_display()} · {isolated(str(review.author))}\n{note}".strip(),
        )
        for review, note in reviews.history(viewer, pair)
    ]
    if case := Case.objects.filter(pair=pair).first():
        if case.closed_at:
            closed = _("Case closed: %(outcome)s") % {"outcome": case.get_outcome_display()}
            facts.append((when(case.closed_at), f"{closed}\n{viewer.note(case.outcome_note, pair)}".strip()))
        else:
            facts.append((_("Now"), _("The case is open.")))
    section: Json = {"title": _("Review history")}
    return section | ({"facts": facts} if facts else {"intro": _("No verdict has been given yet.")})


def settings(pair: Pair) -> Json:
    document_set, scan = pair.document_set, pair.document_set.scan
    options = document_set.options
    scanned = similarity.Options(**scan.options) if scan else options  # a change may still await its scan
    counting = {True: _("Left out"), False: _("Counted")}
    handouts = document_set.submissions.filter(role=Submission.Role.HANDOUT).count()
    limits = {"score": options.score_threshold, "cosine": options.cosine_threshold}
    facts = [
        (_("Flagged from"), _("A score of %(score).2f, or a word likeness of %(cosine).2f") % limits),
        (_("Quotations"), counting[scanned.ignore_quotations]),
        (_("Reference lists"), counting[scanned.ignore_references]),
        (_("Handouts left out"), str(handouts)),
    ]
    if scan:
        values = {
            "time": when(scan.created_at),
            "own": scan.submission_count,
            "archive": scan.archive_count,
            "version": scan.engine_version,
        }
        said = _("%(time)s; %(own)d submissions, and %(archive)d from other sets; engine version %(version)d")
        facts.append((_("Latest scan"), said % values))
    return {"title": _("Settings"), "facts": facts}


def files(shown: dict[str, Work]) -> Json:
    return {
        "title": _("Files and checksums"),
        "intro": _(
            "The SHA-256 of each file as it was handed in. Any change to a file changes its checksum."
        ),
        "files": [
            # In parts, since typesetting puts invisible breaks into longer words.
            {
                "title": f"{isolated(work.name)}: {isolated(paper.file_name)}",
                "checksum": wrap(paper.checksum, 16),
            }
            for work in shown.values()
            for paper in work.papers
        ],
    }


def passages(comparison: Comparison, shown: dict[str, Work]) -> list[Json]:
    """The passages that count, side by side; no section if there are none."""

    def row(match: Match) -> Json:
        words = ngettext("%(count)d word", "%(count)d words", match.words) % {"count": match.words}
        places = " ↔ ".join(
            filter(None, (work.place(getattr(match.passage, x)) for x, work in shown.items()))
        )
        return {
            "number": match.number,
            "label": " · ".join(filter(None, [match.kind, words, places])),
            "sides": [pdf.excerpt(work, getattr(match.passage, x), match.hue) for x, work in shown.items()],
        }

    rows = [row(match) for match in comparison.matches if match.counts]
    section = {
        "title": _("Shared passages"),
        "intro": _(
            "Shaded and underlined words are in both texts. […] stands for sentences that only one has."
        ),
        "names": [work.name for work in shown.values()],
        "rows": rows,
        "new_page": True,
    }
    return [section] if rows else []


def full_text(comparison: Comparison, letter: str, work: Work) -> Json:
    left_out = {match.number for match in comparison.matches if match.is_set_aside}
    highlights = [
        highlight for highlight in comparison.highlights(letter) if highlight.number not in left_out
    ]
    terms = comparison.finding.terms if comparison.rests_on_terms else []
    if terms:
        legend = _("The words that add most to the word likeness are in bold and underlined.")
    else:
        legend = _(
            "A shared passage runs from its number in black to the same number in white. "
            "Its words are shaded and underlined, except those that differ between the two texts."
        )
    return {
        "title": _("Full text: %(name)s") % {"name": isolated(work.name)},
        "intro": legend
        + " "
        + _("Grey italics do not count: handouts, quotations, references, common text."),
        "papers": [
            {
                "title": " · ".join(map(isolated, filter(None, [paper.file_name, paper.question]))),
                "paragraphs": pdf.prose(papers.paragraphs(paper, highlights, terms=terms)),
            }
            for paper in work.papers
        ],
    }
