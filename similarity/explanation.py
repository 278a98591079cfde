"""Says in one sentence what a pair shares."""

from gettext import NullTranslations

from .results import Pair

_ENGLISH = NullTranslations()


def explain(pair: Pair, typical_words: int, translation: NullTranslations = _ENGLISH) -> str:
    """Plain text, with the names as they are: escape it before putting it in a page."""
    gettext, ngettext = translation.gettext, translation.ngettext
    counted = sum(not passage.excluded for passage in pair.passages)
    facts = {"a": pair.a, "b": pair.b, "cosine": _percent(pair.cosine)}
    if not counted:
        if pair.passages:
            return (
                gettext(
                    "%(a)s and %(b)s share only quotations, references or text that many others have too; "
                    "their choice of words is %(cosine)s alike."
                )
                % facts
            )
        return gettext("%(a)s and %(b)s share no passage; their choice of words is %(cosine)s alike.") % facts

    def words(count: int) -> str:
        return ngettext("%(count)d word", "%(count)d words", count) % {"count": count}

    facts |= {
        "words": words(pair.words),
        "passages": ngettext("%(count)d passage", "%(count)d passages", counted) % {"count": counted},
        "share_a": _percent(pair.share_a),
        "share_b": _percent(pair.share_b),
        "typical": words(typical_words) if typical_words else gettext("none"),
    }
    return (
        gettext(
            "%(words)s in %(passages)s: %(share_a)s of %(a)s's text and %(share_b)s of %(b)s's; "
            "a typical pair in this class shares %(typical)s."
        )
        % facts
    )


def _percent(share: float) -> str:
    """Never rounded to none or all unless it is."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"
