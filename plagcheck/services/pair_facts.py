"""What a pair comes to once the passages that its teacher set aside are left out. No text is read."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

import similarity
from plagcheck.display import wording
from plagcheck.display.stretches import words_in
from plagcheck.intake import name_key
from plagcheck.models import Pair, Submission
from plagcheck.services import evidence
from plagcheck.services.viewing import Viewer

SAME_PASSAGE = 0.8  # of a passage lies in an earlier one: a re-scan may shift its ends by a few words

Place = Sequence[Any]  # the id of a Text, a start and an end


def places(passage: similarity.Passage) -> list[Place]:
    """As `Pair.set_aside` holds them."""
    return [[side.document, side.start, side.end] for side in (passage.a, passage.b)]


def key(passage: similarity.Passage) -> str:
    return hashlib.sha256(repr(places(passage)).encode()).hexdigest()[:16]


def lies_in(passage: similarity.Passage, earlier: Sequence[Place]) -> bool:
    """A passage that has grown much is a new one, and counts again."""
    return all(
        side.document == document
        and min(side.end, end) - max(side.start, start) >= SAME_PASSAGE * (side.end - side.start)
        for side, (document, start, end) in zip((passage.a, passage.b), earlier, strict=True)
    )


def is_set_aside(pair: Pair, passage: similarity.Passage) -> bool:
    return not passage.excluded and any(lies_in(passage, earlier) for earlier in pair.set_aside)


def is_scored(pair: Pair) -> bool:
    """A pair that was compared on demand has no score: that takes the whole class."""
    return pair.is_current or pair.score > 0


def are_namesakes(viewer: Viewer, pair: Pair) -> bool:
    """One student may have two ids, as when a school changes platforms, and so be flagged against a draft."""
    is_open_question = not pair.own_work and not viewer.is_in_set(pair.b) and viewer.may_see(pair.b)
    return is_open_question and name_key(pair.a.name) == name_key(pair.b.name) != ""


def origin(viewer: Viewer, pair: Pair) -> str:
    """What the other side is, where its name does not say."""
    if not viewer.may_see(pair.b):
        return ""
    values = {"name": wording.isolated(viewer.name(pair.b))}
    if pair.b.role == Submission.Role.SOURCE:
        return _("%(name)s was uploaded as a source. It is not a student’s work.") % values
    if not viewer.is_in_set(pair.b) and pair.b.document_set.course_id != viewer.document_set.course_id:
        values["course"] = wording.isolated(pair.b.document_set.course.name)
        return _("%(name)s is from another course: %(course)s.") % values
    return ""


def fingerprint(pair: Pair) -> str:
    """Changes with the evidence that a teacher would see, but not with the drift of scores."""
    passages = sorted((key(p), p.excluded or "", is_set_aside(pair, p)) for p in pair.finding.passages)
    return hashlib.sha256(repr((passages, pair.since_review == Pair.Since.GONE)).encode()).hexdigest()[:32]


def counted(pair: Pair) -> similarity.Pair:
    """The finding without the passages that are set aside. The score and cosine stay as scanned."""
    finding = pair.finding
    kept = [passage for passage in finding.passages if not is_set_aside(pair, passage)]
    if len(kept) == len(finding.passages):
        return finding
    (all_a, all_b), (kept_a, kept_b) = (
        [words_in(getattr(p, letter) for p in passages if not p.excluded) for letter in "ab"]
        for passages in (finding.passages, kept)
    )
    return replace(
        finding,
        passages=kept,
        words=round(finding.words * min(kept_a, kept_b) / min(all_a, all_b)),
        share_a=round(finding.share_a * kept_a / all_a, 4),
        share_b=round(finding.share_b * kept_b / all_b, 4),
    )


def sentence(viewer: Viewer, pair: Pair, names: tuple[str, str] | None = None) -> str:
    """The plain sentence that explains a pair, with the viewer's names for its sides or else `names`."""
    if pair.since_review == Pair.Since.ERASED:
        return str(Pair.Since.ERASED.label)
    if not (viewer.may_see(pair.b) or is_scored(pair)):
        return _("The latest scan no longer finds this pair, and the other text cannot be compared here.")
    a, b = names or (viewer.name(pair.a), viewer.name(pair.b))
    finding, scan = counted(pair), viewer.document_set.scan
    finding = replace(finding, a=a, b=b)
    return wording.sentence(
        evidence.swapped(finding) if not names and viewer.reads_b_first(pair) else finding,
        scan.typical_words if scan else 0,
        one_sided=not viewer.may_see(pair.b),
        set_aside=len(pair.evidence.get("passages", [])) - len(finding.passages),
    )
