"""Brightspace: `271001-442900 - Ana Ruiz - Mar 4, 2026 926 PM - essay.docx`, or the same as a folder."""

import re
from collections import Counter

from plagcheck.intake.archives import Entry
from plagcheck.intake.platforms.matching import folder_of, partition
from plagcheck.intake.records import Author, Student
from plagcheck.intake.sorting import Sorting
from plagcheck.intake.times import parse_time

_PATH = re.compile(
    r"(?:^|/)(?P<user>\d+)-\d+ ?- (?P<name>[^/]+?) ?- (?P<time>(?:(?! - )[^/]){0,30}\d{4}[^/]{0,30}?)"
    r"(?: - |/)(?P<file>.+)"
)


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    matched, others = partition(entries, "- ", _PATH)
    attempts = Counter(user for user, _ in {(found["user"], found["time"]) for _, found in matched})
    for entry, found in matched:
        user, name = found["user"], found["name"]
        author = Author(f"brightspace:{user}:{name}", name, (Student(name, f"brightspace:{user}"),), user)
        file = f"{found['time']}/{found['file']}" if attempts[user] > 1 else found["file"]
        sorting.add(entry, file, author, parse_time(found["time"]))
    rosters = {f"{folder_of(found)}/index.html".lstrip("/") for _, found in matched}
    return [entry for entry in others if entry.file.name not in rosters] if rosters else others
