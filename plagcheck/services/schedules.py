"""Scheduled re-scans."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Course, DocumentSet, Scan, Schedule, School, User
from plagcheck.services import audit, jobs

HOUR = timedelta(hours=1)
DAYS_APART = {Schedule.Every.DAY: 1, Schedule.Every.WEEK: 7}


def next_run(
    schedule: Schedule, deadline: datetime | None, after: datetime, zone: ZoneInfo
) -> datetime | None:
    """The first run later than `after`, in UTC.

    Daily and weekly runs keep their time on the school's clocks. On the night when that time does not
    exist the run comes an hour later, and on the night when it comes twice, only the first counts.
    """
    start, after = schedule.starts_at.astimezone(UTC), after.astimezone(UTC)
    if schedule.every == Schedule.Every.DEADLINE:
        run = deadline if deadline and deadline > after else None
    elif schedule.every == Schedule.Every.HOUR:
        run = start + max(0, (after - start) // HOUR + 1) * HOUR
    elif schedule.every:
        step = timedelta(days=DAYS_APART[Schedule.Every(schedule.every)])
        local = start.astimezone(zone) + max(0, (after - start) // step - 1) * step
        while (run := local.astimezone(UTC)) <= after:
            local += step  # arithmetic within a zone follows its clocks
    else:
        run = None
    return None if run and schedule.ends_on and run.astimezone(zone).date() > schedule.ends_on else run


def in_force(document_set: DocumentSet) -> Schedule | None:
    """The set's own schedule, or else its course's."""
    return getattr(document_set, "schedule", None) or getattr(document_set.course, "schedule", None)


def plan(sets: QuerySet[DocumentSet], now: datetime | None = None) -> None:
    zone = School.load().zone
    for document_set in sets.select_related("schedule", "course__schedule").order_by("id"):
        schedule = in_force(document_set)
        run = schedule and next_run(schedule, document_set.deadline, now or timezone.now(), zone)
        DocumentSet.objects.filter(id=document_set.id).update(next_run_at=run)


@transaction.atomic
def choose(
    user: User,
    owner: Course | DocumentSet,
    every: str,
    starts_at: datetime | None = None,
    ends_on: date | None = None,
) -> None:
    """Give a set its own schedule, or a course its default. A blank `every` means never."""
    starts_at, zone = starts_at or timezone.now(), School.load().zone
    if every and ends_on and ends_on < max(starts_at, timezone.now()).astimezone(zone).date():
        raise Refused(_("The schedule would end before its first run. Choose a later end date."))
    values = {"every": every, "starts_at": starts_at, "ends_on": ends_on}
    if isinstance(owner, Course):
        Schedule.objects.update_or_create(course=owner, defaults=values)
        plan(owner.sets.filter(schedule=None))
    else:
        owner.lock()
        if every == Schedule.Every.DEADLINE and not (owner.deadline and owner.deadline > timezone.now()):
            raise Refused(_("To scan at the deadline, give the set a deadline that is still to come."))
        Schedule.objects.update_or_create(document_set=owner, defaults=values)
        plan(DocumentSet.objects.filter(id=owner.id))
    audit.record(user, "schedule.changed", owner, every=every)


@transaction.atomic
def follow_course(user: User, document_set: DocumentSet) -> None:
    document_set.lock()
    Schedule.objects.filter(document_set=document_set).delete()
    plan(DocumentSet.objects.filter(id=document_set.id))
    audit.record(user, "schedule.changed", document_set, every="course")


def move_to_zone(old: ZoneInfo, new: ZoneInfo) -> None:
    """Keep the times that teachers typed: 17:00 stays 17:00 on the school's clocks."""
    for schedule in Schedule.objects.all():
        schedule.starts_at = schedule.starts_at.astimezone(old).replace(tzinfo=new)
        schedule.save(update_fields=["starts_at"])
    for set_id, deadline in DocumentSet.objects.exclude(deadline=None).values_list("id", "deadline"):
        assert deadline
        DocumentSet.objects.filter(id=set_id).update(deadline=deadline.astimezone(old).replace(tzinfo=new))
    plan(DocumentSet.objects.all())


def start_due(now: datetime | None = None) -> None:
    """Start each run that is due. The next is planned from now, so a long downtime causes only one."""
    now = now or timezone.now()
    due = DocumentSet.objects.filter(next_run_at__lte=now)
    for document_set in due:
        with transaction.atomic():
            # The update locks the set, and only one of several schedulers finds it still due.
            if due.filter(id=document_set.id).update(next_run_at=None, last_run_at=now):
                plan(DocumentSet.objects.filter(id=document_set.id), now)
                if document_set.documents.exists():
                    jobs.request_scan(document_set, Scan.Trigger.SCHEDULE)
