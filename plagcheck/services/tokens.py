"""API tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import hashlib
import secrets

from django.db import transaction

from plagcheck.models import ApiToken, User
from plagcheck.services import audit


def digest(secret: str) -> str:
    # The secrets are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def create(user: User, name: str) -> str:
    secret = f"pc_{secrets.token_urlsafe(32)}"
    audit.record(user, "token.created", ApiToken.objects.create(user=user, name=name, digest=digest(secret)))
    return secret


@transaction.atomic
def revoke(token: ApiToken) -> None:
    audit.record(token.user, "token.revoked", token)
    token.delete()


def owner(secret: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest(secret), is_active=True).first()
