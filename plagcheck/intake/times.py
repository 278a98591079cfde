"""The times that platforms write into names and cells."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = r",?[ T-]+(?P<hour>\d{1,2})[:_.-]?(?P<minute>\d\d)(?:[:_.-](?P<second>\d\d))?\s*(?P<half>[ap]m)?"
_FORMS = [
    re.compile(day + _CLOCK, re.IGNORECASE)
    for day in (
        r"(?P<year>\d{4})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)",
        r"(?P<month>[a-z]{3})[a-z.]* (?P<day>\d\d?), (?P<year>\d{4})",
        r"(?P<day>\d\d?) (?P<month>[a-z]{3})[a-z.]*,? (?P<year>\d{4})",
    )
]


def parse_time(text: str) -> datetime | None:
    """None for anything doubtful, such as 03/04/2026: a wrong time could suggest the wrong copier."""
    found = next(filter(None, (form.match(text) for form in _FORMS)), None)
    if not found:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "pm")
    try:
        month = (
            int(found["month"]) if found["month"].isdecimal() else _MONTHS.index(found["month"].lower()) + 1
        )
        day = int(found["year"]), month, int(found["day"])
        return datetime(*day, hour, int(found["minute"]), int(found["second"] or 0))  # noqa: DTZ001
    except ValueError:
        return None
