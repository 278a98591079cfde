"""One verdict for a whole group."""

from django.db import transaction
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Pair, User, Verdict
from plagcheck.services import queue, reviews


@transaction.atomic
def decide_group(
    user: User, pair: Pair, verdict: Verdict, note: str, *, fingerprint: str, replace: bool = False
) -> int:
    """Review the undecided pairs of this pair's group, or with `replace` all its pairs, and count them.

    The fingerprint is that of the group as the user saw it, so that a student whom a later scan or
    threshold brought in is never judged unseen.
    """
    document_set = pair.document_set
    document_set.lock()
    group = queue.place_of(pair).group
    if not group or group.fingerprint != fingerprint:
        raise Refused(
            _("This group has changed since you opened it, so nothing was saved. Look at it again.")
        )
    ids = [link.id for link in (group.links if replace else group.undecided)]
    pairs = list(document_set.pairs.filter(id__in=ids).exclude(since_review=Pair.Since.ERASED))
    if not pairs:
        raise Refused(_("Every pair in this group has a verdict already."))
    reviews.add_to_all(user, pairs, verdict, note)
    return len(pairs)
