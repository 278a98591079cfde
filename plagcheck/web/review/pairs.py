"""The page on which a teacher reads a pair and decides."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from plagcheck import access
from plagcheck.errors import Refused
from plagcheck.models import Case, Pair
from plagcheck.services import case_reports, comparisons, on_demand, pair_facts, queue, reviews
from plagcheck.services.viewing import Viewer
from plagcheck.web.requests import Request
from plagcheck.web.review import deciding

shows_and_decides = require_http_methods(["GET", "HEAD", "POST"])


@shows_and_decides
def show(request: Request, pair_id: UUID) -> HttpResponse:
    return respond(request, access.pair(request.user, pair_id, to_review=request.method == "POST"))


@shows_and_decides
def between(request: Request, set_id: UUID, a_id: UUID, b_id: UUID) -> HttpResponse:
    pair = on_demand.between(access.document_set(request.user, set_id), a_id, b_id)
    if request.method != "POST" and not pair._state.adding:
        return redirect(pair)
    return respond(request, pair)


def respond(request: Request, pair: Pair) -> HttpResponse:
    """A verdict that cannot be saved comes back to the evidence as it now is, with its note."""
    context: dict[str, Any] = {}
    if request.method == "POST":
        form = deciding.VerdictForm(request.POST)
        try:
            if not form.is_valid():
                raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
            return deciding.decide(request, pair, form.cleaned_data)
        except Refused as refusal:
            context = {"refusal": str(refusal), "note": request.POST.get("note", "")}
            pair = on_demand.stored(pair) or pair

    viewer = Viewer.of_pair(request.user, pair)
    context |= {"pair": pair, "set": pair.document_set, "is_member": viewer.is_member(pair.a)}
    if pair.since_review == Pair.Since.ERASED:
        return render(request, "review/erased.html", context | {"review": pair.reviews.last()})
    context |= evidence(viewer, pair)
    if context["is_member"]:
        context |= surroundings(request, pair)
    return render(request, "review/pair.html", context, status=409 if "refusal" in context else 200)


def evidence(viewer: Viewer, pair: Pair) -> dict[str, Any]:
    is_on_demand = on_demand.is_needed(pair)
    on_demand.fill(viewer, pair)
    case = Case.objects.filter(pair=pair.id).first()
    barred = reviews.barred_verdicts(case)
    return {
        "comparison": comparisons.as_read(viewer, pair),
        "seen": pair_facts.fingerprint(pair),
        "origin": pair_facts.origin(viewer, pair),
        "are_namesakes": pair_facts.are_namesakes(viewer, pair),
        "is_on_demand": is_on_demand,
        "is_flagged": pair.is_flagged(pair.document_set.options),
        "history": reviews.history(viewer, pair)[::-1],
        "case": case,
        "outcome_note": viewer.note(case.outcome_note, pair) if case else "",
        "barred": barred,
        "may_set_aside": viewer.is_member(pair.a) and not is_on_demand and not barred,
        "student_copies": {side: viewer.name(s) for side, s in case_reports.students(viewer, pair).items()},
    }


def surroundings(request: Request, pair: Pair) -> dict[str, Any]:
    """The pair's place in its set's queue."""
    group, waiting, following = queue.place_of(pair)
    previous = None
    with suppress(ValueError):
        previous = Pair.objects.filter(document_set=pair.document_set, id=UUID(request.GET.get("after", "")))
    return {
        "waiting": waiting,
        "following": following,
        "previous": previous.only("id").first() if previous is not None else None,
        "group": group if group and len(group.links) > 1 else None,
        "others": len(group.undecided) - 1 if group and pair.is_undecided else 0,
        "may_manage": access.may_manage(request.user, pair.document_set.course_id),
    }


@require_safe
def report(request: Request, pair_id: UUID, side: str | None = None) -> FileResponse:
    return case_reports.download(request.user, access.pair(request.user, pair_id), side)
