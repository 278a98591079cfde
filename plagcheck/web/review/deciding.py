"""What a teacher does about a pair."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from plagcheck import access
from plagcheck.display.wording import isolated
from plagcheck.errors import Refused
from plagcheck.models import Pair, Verdict
from plagcheck.services import queue, reviews, viewing
from plagcheck.services.scans import digest
from plagcheck.services.viewing import Viewer
from plagcheck.web.requests import Request


class VerdictForm(forms.Form):
    verdict = forms.TypedChoiceField(
        choices=Verdict.choices,
        coerce=Verdict,
        error_messages=dict.fromkeys(["required", "invalid_choice"], gettext_lazy("Choose a verdict.")),
    )
    note = forms.CharField(required=False, max_length=20_000)
    seen = forms.CharField(required=False)  # the fingerprint of the evidence on the page
    group = forms.CharField(required=False)  # when ticked, that of the group's other pairs


def others_waiting(pair: Pair, group: queue.Group | None) -> list[queue.Link]:
    return [link for link in group.undecided if link.id != pair.id.hex] if group else []


def fingerprint(links: list[queue.Link]) -> str:
    return digest(sorted((link.id, link.words) for link in links))


def decide(request: Request, pair: Pair, given: dict[str, Any]) -> HttpResponse:
    """Save a verdict, and go on to the next pair that needs one."""
    verdict, note, others = given["verdict"], given["note"], []
    if given["group"]:
        with transaction.atomic():
            pair.document_set.lock()
            others = others_waiting(pair, queue.group_of(pair))
            if given["group"] != fingerprint(others):
                raise Refused(
                    _("The group changed while you were reading, so nothing was saved. Look again.")
                )
            reviews.add(request.user, pair, verdict, note, seen=given["seen"])
            reviews.add_to_all(request.user, queue.load(others).values(), verdict, note)
    else:
        pair = reviews.add(request.user, pair, verdict, note, seen=given["seen"]).pair

    viewer = Viewer(request.user, pair.document_set)
    names = {letter: isolated(viewer.name(side)[:100]) for letter, side in (("a", pair.a), ("b", pair.b))}
    said = _("%(verdict)s: %(a)s and %(b)s.") % {"verdict": verdict.label, **names}
    if others:
        also = ngettext(
            "So is %(count)d more pair of their group.",
            "So are %(count)d more pairs of their group.",
            len(others),
        )
        said += " " + also % {"count": len(others)}
    following = queue.next_undecided(pair)
    messages.success(request, said if following else f"{said} {_('No pair is left to review.')}")
    if following:
        return redirect(f"{following.get_absolute_url()}?after={pair.id}")
    return redirect(pair.document_set)


@require_POST
def set_aside(request: Request, pair_id: UUID) -> HttpResponse:
    pair = access.pair(request.user, pair_id, to_review=True)
    wanted = "set_aside" in request.POST
    key = request.POST.get("set_aside" if wanted else "restore", "")
    reviews.set_aside(request.user, pair, key, wanted)
    return redirect(f"{pair.get_absolute_url()}#passage-{key}")


@require_POST
def set_blind(request: Request, set_id: UUID) -> HttpResponse:
    document_set = access.document_set(request.user, set_id, manage=True)
    hides_names = request.POST.get("hides_names", "").lower() in ("1", "on", "true")
    viewing.set_blind(request.user, document_set, hides_names)
    for target in (request.POST.get("next", ""), request.headers.get("Referer", "")):
        if url_has_allowed_host_and_scheme(target, request.get_host()):
            return HttpResponseRedirect(target)
    return redirect(document_set)
