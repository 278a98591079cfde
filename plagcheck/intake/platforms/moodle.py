"""Moodle: `Ana Ruiz_40817_assignsubmission_file/essay.docx`."""

import re
from collections import Counter, defaultdict

from plagcheck.intake.archives import Entry
from plagcheck.intake.names import is_full_name, names_a_group
from plagcheck.intake.platforms.matching import partition
from plagcheck.intake.records import Author, Student
from plagcheck.intake.sorting import Sorting

_PATH = re.compile(
    r"(?:^|/)(?P<name>[^/]+?)(?:_(?P<number>\d+)|_)?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)"
)

_Who = tuple[str, str]  # a name, and a number that lasts only for this assignment
_Files = list[tuple[Entry, str]]


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    matched, others = partition(entries, "_assignsubmission_", _PATH)
    handed_in: dict[_Who, _Files] = defaultdict(list)
    for entry, found in matched:
        handed_in[found["name"], found["number"] or ""].append((entry, found["file"]))
    for group, members in _repeated_groups(handed_in):
        students = tuple(Student(name.removeprefix(f"{group}-")) for name, _ in members)
        keys = [f"moodle:{number}:{name}" for name, number in members]
        author = Author(keys[0], group, students, members[0][1], tuple(keys[1:]))
        files, *_ = [handed_in.pop(member) for member in members]
        for entry, file in files:
            sorting.add(entry, file, author)
        if len(members) > 1:
            sorting.gathered.notes.append(
                f"Moodle repeats the files of {group} for each member. They count once."
            )
    bearers = Counter(name for name, _ in handed_in)
    for (name, number), files in handed_in.items():
        # Blind marking calls everyone "Participant", in whichever language.
        is_blind = name == "Participant" or (bearers[name] > 1 and not is_full_name(name))
        if number:
            students = () if is_blind or names_a_group(name) else (Student(name),)
            author = Author(
                f"moodle:{number}:{name}", f"{name} {number}" if is_blind else name, students, number
            )
        else:
            author = sorting.author(name, [entry for entry, _ in files], person="")
        for entry, file in files:
            sorting.add(entry, file, author)
    return others


def _repeated_groups(handed_in: dict[_Who, _Files]) -> list[tuple[str, list[_Who]]]:
    """Older exports repeat a group's files under `Team Red-Ana Ruiz` and each other member.

    Anne-Marie and Anne-Sophie handing in the same file look much the same, and must stay two.
    So every name needs the prefix, and all who share a prefix must have the same files.
    """
    by_prefix: dict[str, list[_Who]] = defaultdict(list)
    for who in sorted(handed_in):
        group, dash, _ = who[0].partition("-")
        if not dash:
            return []
        by_prefix[group].append(who)
    if not (
        sum(len(members) > 1 for members in by_prefix.values()) > 1 or any(map(names_a_group, by_prefix))
    ):
        return []
    return [
        (group, members)
        for group, members in by_prefix.items()
        if len({frozenset(entry.checksum for entry, _ in handed_in[who]) for who in members}) == 1
    ]
