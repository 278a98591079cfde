"""One submission's text, with every match coloured by its source."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from plagcheck import access
from plagcheck.display import markup, papers, wording
from plagcheck.display.comparison import Work
from plagcheck.models import Standing
from plagcheck.services.overlaps import Overlaps, Source
from plagcheck.services.viewing import Viewer
from plagcheck.web.requests import Request


class Found(forms.Form):
    """The sentence that a search led to."""

    text = forms.IntegerField(min_value=1, max_value=2**62)
    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=0)


@require_safe
def show(request: Request, submission_id: UUID) -> HttpResponse:
    submission = access.submission(request.user, submission_id)
    viewer = Viewer(request.user, submission.document_set)
    overlaps = Overlaps(viewer, submission)
    form = Found(request.GET)
    found = form.cleaned_data if form.is_valid() else {}
    work = Work(viewer.name(submission), overlaps.texts(also=found.get("text")))
    highlights = [highlight for source in overlaps.shown for highlight in highlights_of(source)]

    def marked(paper: papers.Paper) -> str:
        span = (found["start"], found["end"]) if paper.key == str(found.get("text")) else None
        return markup.as_html(papers.paragraphs(paper, highlights, found=span))

    standing = Standing.objects.filter(submission=submission).first()
    warnings = standing.warnings if standing else []
    context = {
        "set": submission.document_set,
        "submission": submission,
        "work": work,
        "texts": [(paper, marked(paper)) for paper in work.papers],
        "sources": overlaps.shown,
        "more_sources": len(overlaps.sources) - len(overlaps.shown),
        "counting": sum(bool(source.sides) and not source.left_out for source in overlaps.sources),
        "share": wording.percent(overlaps.share),
        "standing": standing,
        "warnings": [(w["message"], viewer.text(w.get("excerpt", ""), submission)) for w in warnings],
        "not_checked": [(viewer.file_name(d), d.reason) for d in submission.documents.filter(text=None)],
    }
    return render(request, "review/submission.html", context)


def highlights_of(source: Source) -> list[papers.Highlight]:
    """Each leads to its passage on the pair's page."""
    label = _("Source %(number)d: compare with %(name)s") % {"number": source.number, "name": source.name}
    return [
        papers.Highlight(
            side,
            source.number,
            source.hue,
            label,
            f"source-{source.number}-{place}",
            f"{source.pair.get_absolute_url()}#passage-{key}",
        )
        for place, (key, side) in enumerate(source.sides.items())
    ]
