from uuid import UUID

from ninja import Router, Schema, Status

from plagcheck import access
from plagcheck.api.common import Created, Note, Request
from plagcheck.models import Review, Verdict
from plagcheck.services import reviews

router = Router(tags=["review"])


class NewReview(Schema):
    verdict: Verdict
    note: Note = ""


@router.post("/pairs/{uuid:pair_id}/reviews", response={201: Created})
def add_review(request: Request, pair_id: UUID, body: NewReview) -> Status[Review]:
    pair = access.pair(request.user, pair_id, to_review=True)
    return Status(201, reviews.add(request.user, pair, body.verdict, body.note))
