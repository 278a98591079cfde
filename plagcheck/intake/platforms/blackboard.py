"""Blackboard: `Essay 1_aruiz_attempt_2026-03-04-21-26-05_essay.docx`, and a receipt for each attempt."""

import os
import re
from collections import defaultdict

from plagcheck.intake import reasons
from plagcheck.intake.archives import Entry
from plagcheck.intake.platforms.matching import Matched, partition
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import Author, File, Item, Student
from plagcheck.intake.sorting import Sorting
from plagcheck.intake.text import clean_name, decode, storable
from plagcheck.intake.times import parse_time

_PATH = re.compile(
    r"(?:^|/)(?P<title_and_user>[^/]+)_(?i:attempt|poging|versuch|tentative|intento|tentativa|tentativo)"
    r"_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt$|_(?P<file>.+))"
)
_NAME_LINE = re.compile(r"[^:\n]{1,30}: *(?P<name>[^\n]{1,200}?)(?: \((?P<user>[^()\n]+)\))? *\n")
_HEADING = re.compile(r"\n\n[^:\n]{1,40}: *\n")
_NOTHING_TYPED = "There is no student submission text data"
_LONGEST_PLACEHOLDER = 120


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    matched, others = partition(entries, "-", _PATH)
    by_student: dict[str, list[Matched]] = defaultdict(list)
    for entry, found in matched:
        by_student[found["title_and_user"]].append((entry, found))
    shared = os.path.commonprefix(list(by_student))  # noqa: RUF071 - these are not paths
    for title_and_user, files in by_student.items():
        # Both titles and usernames can hold underscores: the title is what everyone has in common.
        user = title_and_user[shared.rfind("_") + 1 :] if "_" in shared else title_and_user.rpartition("_")[2]
        _add_student(user, files, sorting)
    return others


def _add_student(user: str, files: list[Matched], sorting: Sorting) -> None:
    name, parts = user, []
    title_and_user = files[0][1]["title_and_user"]
    has_attempts = len({found["time"] for _, found in files}) > 1
    for entry, found in sorted(files, key=lambda file: file[1]["time"]):
        prefix, time = f"{found['time'][:10]}/" if has_attempts else "", parse_time(found["time"])
        if found["file"]:
            parts.append((File(prefix + found["file"], entry.file.path), time))
            continue
        try:
            receipt = storable(decode(entry.file.path.read_bytes()))
        except Unreadable:
            receipt = ""
        if header := _NAME_LINE.match(receipt):
            name, user = clean_name(header["name"]), clean_name(header["user"] or user)
        typed = _typed_text(receipt) if header else None
        if typed is None:  # not a receipt as we know them, so let it be read whole
            parts.append((File(prefix + "Submission.txt", entry.file.path), time))
        elif typed:
            parts.append((sorting.typed_file(prefix + "Text entry", typed), time))
    if not parts:
        sorting.gathered.refusals.append(reasons.empty_folder().of(files[0][0].file.name))
    author = Author(f"blackboard:{title_and_user}", name, (Student(name, f"blackboard:{user}"),), user)
    sorting.gathered.items += [Item(file, author, submitted_at=time) for file, time in parts]


def _typed_text(receipt: str) -> str | None:
    """A receipt has three sections, in any language: what was typed, comments, and files."""
    headings = list(_HEADING.finditer(receipt))
    if len(headings) < 3:
        return None
    comments = receipt.rfind("\nComments:")
    typed = receipt[headings[0].end() : comments if comments > 0 else headings[-2].start()].strip()
    if "Submission Field" in headings[0][0]:
        return "" if typed.startswith(_NOTHING_TYPED) else typed
    return "" if "\n" not in typed and len(typed) <= _LONGEST_PLACEHOLDER else typed
