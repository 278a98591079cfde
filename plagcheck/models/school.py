from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext as _

SHORTEST_RETENTION, LONGEST_RETENTION = 30, 36_500  # days; a slip of the finger must not delete this term


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())  # which opens every zone's file


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("Give a time zone such as Europe/Paris."))


class School(models.Model):
    """The one row of settings that an administrator keeps."""

    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])
    shares_archive = models.BooleanField(default=False)  # compare every set with every course
    retention_days = models.PositiveIntegerField(  # none keeps everything
        null=True,
        blank=True,
        validators=[MinValueValidator(SHORTEST_RETENTION), MaxValueValidator(LONGEST_RETENTION)],
    )

    def __str__(self) -> str:
        return "School settings"

    @classmethod
    def load(cls) -> "School":
        return cls.objects.first() or cls(pk=1)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
