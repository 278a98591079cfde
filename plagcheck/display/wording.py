"""Findings in the reader's words."""

from dataclasses import replace
from gettext import NullTranslations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

import similarity

EXCLUSIONS = {
    "handout": gettext_lazy("From a handout"),
    "quotation": gettext_lazy("Quoted"),
    "references": gettext_lazy("In the references"),
    "common": gettext_lazy("Many students have it"),
}


class _InUsersLanguage(NullTranslations):
    def gettext(self, message: str) -> str:
        return _(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return ngettext(singular, plural, count)


def percent(share: float) -> str:
    """Never rounded to none or all unless it is."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def isolated(name: str) -> str:
    """What <bdi> does, for plain text: a right-to-left name does not reorder the words around it."""
    return name if name.isascii() else f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def sentence(
    finding: similarity.Pair, typical_words: int, *, one_sided: bool = False, set_aside: int = 0
) -> str:
    """`finding` lacks the `set_aside` passages. With `one_sided`, b's share is withheld."""
    counted = sum(not passage.excluded for passage in finding.passages)
    finding = replace(finding, a=isolated(finding.a), b=isolated(finding.b))
    if set_aside and not counted:
        return _("Every passage that counted has been set aside.")
    if one_sided and counted:
        said = ngettext(
            "%(words)d words in %(count)d passage: %(share)s of %(a)s's text is also in %(b)s.",
            "%(words)d words in %(count)d passages: %(share)s of %(a)s's text is also in %(b)s.",
            counted,
        ) % {
            "words": finding.words,
            "count": counted,
            "share": percent(finding.share_a),
            "a": finding.a,
            "b": finding.b,
        }
    else:
        said = similarity.explain(finding, typical_words, _InUsersLanguage())
    if not set_aside:
        return said
    more = ngettext(
        "%(count)d more passage is set aside.", "%(count)d more passages are set aside.", set_aside
    )
    return f"{said} {more % {'count': set_aside}}"
