"""The settings that an administrator keeps for the whole school."""

from django.db import transaction

from plagcheck.models import School, User
from plagcheck.services import audit, schedules


@transaction.atomic
def change(user: User, *, time_zone: str, shares_archive: bool, retention_days: int | None) -> School:
    """Raises ValidationError on a value that cannot be used."""
    school = School.load()
    old_zone = school.zone
    school.time_zone, school.shares_archive, school.retention_days = time_zone, shares_archive, retention_days
    school.clean_fields()
    school.save()
    if school.zone != old_zone:
        schedules.move_to_zone(old_zone, school.zone)
    audit.record(
        user,
        "school.changed",
        school,
        time_zone=time_zone,
        shares_archive=shares_archive,
        retention_days=retention_days,
    )
    return school
