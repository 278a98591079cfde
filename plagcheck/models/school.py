from zoneinfo import ZoneInfo

from django.db import models


class School(models.Model):
    """The one row of settings that an administrator keeps."""

    time_zone = models.CharField(max_length=64, default="UTC")
    shares_archive = models.BooleanField(default=False)  # compare every set with every course
    retention_days = models.PositiveIntegerField(null=True, blank=True)  # none keeps everything

    def __str__(self) -> str:
        return "School settings"

    @classmethod
    def load(cls) -> "School":
        return cls.objects.first() or cls(pk=1)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
