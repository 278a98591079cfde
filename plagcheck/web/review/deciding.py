"""What a teacher does about a pair."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from plagcheck import access
from plagcheck.display.wording import isolated
from plagcheck.models import Pair, Verdict
from plagcheck.services import pair_facts, queue, reviews, viewing
from plagcheck.services.overview.deciding import decide_group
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
    group = forms.CharField(required=False)  # when ticked, that of the group


def decide(request: Request, pair: Pair, given: dict[str, Any]) -> HttpResponse:
    """Save a verdict, and go on to the next pair that needs one."""
    verdict, note, others = given["verdict"], given["note"], 0
    if given["group"]:
        with transaction.atomic():
            others = decide_group(request.user, pair, verdict, note, fingerprint=given["group"]) - 1
            pair.refresh_from_db()
            if given["seen"] != pair_facts.fingerprint(pair):
                raise reviews.evidence_changed()
    else:
        pair = reviews.add(request.user, pair, verdict, note, seen=given["seen"]).pair

    viewer = Viewer(request.user, pair.document_set)
    sides = (pair.b, pair.a) if viewer.reads_b_first(pair) else (pair.a, pair.b)
    values = {letter: isolated(viewer.name(side)[:100]) for letter, side in zip("ab", sides, strict=True)}
    values |= {"verdict": verdict.label.lower(), "count": str(others)}
    said = _("Saved: %(a)s and %(b)s, %(verdict)s.")
    if others:
        said = ngettext(
            "Saved: %(a)s and %(b)s and %(count)s more pair of their group, %(verdict)s.",
            "Saved: %(a)s and %(b)s and %(count)s more pairs of their group, %(verdict)s.",
            others,
        )
    following = queue.place_of(pair).following
    if following:
        messages.success(request, said % values)
        return redirect(f"{reverse('pair', args=[following])}?after={pair.id}")
    messages.success(request, f"{said % values} {_('No pair is left to review.')}")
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
