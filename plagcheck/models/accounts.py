from django.contrib.auth.models import AbstractUser
from django.db import models

from plagcheck.models.base import Record


class User(AbstractUser, Record):
    """A member of staff. Anyone may start a course; a superuser is an administrator."""

    is_reviewer = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    @property
    def handles_cases(self) -> bool:
        return self.is_superuser or self.is_reviewer


class ApiToken(Record):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)


class Invitation(Record):
    """A link that makes one account."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    makes_administrator = models.BooleanField(default=False)
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
