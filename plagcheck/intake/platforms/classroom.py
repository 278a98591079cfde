"""Google Classroom, which calls each student's copy of a document `Ana Ruiz - Essay 1.docx`."""

import re
from collections import Counter, defaultdict

from plagcheck.intake.archives import Entry
from plagcheck.intake.layouts import FEW_FILES, stem
from plagcheck.intake.names import is_full_name, person_in, words
from plagcheck.intake.sorting import Sorting

_COPY_NUMBER = re.compile(r" ?\(\d+\)$")

_Halves = tuple[Entry, str, str]  # a file, and its name and title


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    by_folder: dict[str, list[_Halves]] = defaultdict(list)
    for entry in entries:
        if " - " in entry.file.name:
            left, dash, right = _COPY_NUMBER.sub("", stem(entry.file.name)).partition(" - ")
            if dash:
                by_folder[entry.file.name.rpartition("/")[0]].append((entry, left.strip(), right.strip()))
    taken = {id(entry) for files in by_folder.values() for entry in _claim_folder(files, sorting)}
    return [entry for entry in entries if id(entry) not in taken] if taken else entries


def _claim_folder(files: list[_Halves], sorting: Sorting) -> list[Entry]:
    lefts = {left for _, left, _ in files if person_in(left)}
    rights = {right for _, _, right in files if person_in(right)}
    if len(lefts) == len(rights):  # "Cold War - Ana Ruiz" alone: either half could be the name
        return []
    if len(rights) > len(lefts):
        files = [(entry, right, left) for entry, left, right in files]
    by_name: dict[str, list[tuple[Entry, str]]] = defaultdict(list)
    for entry, name, title in files:
        if is_full_name(name):
            by_name[name].append((entry, title))
    bearers = Counter(title for _, _, title in files)
    handed_out = {title for title, count in bearers.items() if count > 1 and words(title)}
    by_name = {name: own for name, own in by_name.items() if _is_student([t for _, t in own], handed_out)}
    for name, own in by_name.items():
        # A student gets one copy of each document, so the same title twice means namesakes.
        titles = {title for _, title in own if not person_in(title) or bearers[title] > len(by_name) / 2}
        entries = [entry for entry, _ in own]
        for together in [entries] if len(titles) == len(own) else [[entry] for entry in entries]:
            author = sorting.author(name, together, person=name)
            for entry in together:
                sorting.add(entry, entry.file.name.rpartition("/")[2], author)
    return [entry for own in by_name.values() for entry, _ in own]


def _is_student(titles: list[str], handed_out: set[str]) -> bool:
    """Whether the name before these titles is a student's. "Cold War - 100230" is one of a whole class."""
    if handed_out.intersection(titles):
        return True
    is_series = len({tuple(words(title)) for title in titles}) < len(titles)
    return len(titles) <= FEW_FILES and (bool(handed_out) or not is_series)
