"""Teams: `Student Work/Submitted files/Ana Ruiz/Essay 1/Version 2/essay.docx`."""

import re
from collections import defaultdict

from plagcheck.intake.archives import Entry
from plagcheck.intake.names import names_a_class, person_in
from plagcheck.intake.platforms.matching import Matched, folder_of, partition
from plagcheck.intake.sorting import Sorting

_PATH = re.compile(
    r"(?:^|/)(?P<stage>Submitted|Working) [Ff]iles/(?P<name>[^/]+)/(?P<file>(?P<assignment>[^/]+)/.+)"
)


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    matched, others = partition(entries, "iles/", _PATH)
    by_student: dict[tuple[str, str], list[Matched]] = defaultdict(list)
    assignments = set()
    for entry, found in matched:
        if names_a_class(found["name"]):
            others.append(entry)
        else:
            by_student[folder_of(found), found["name"]].append((entry, found))
            assignments.add(found["assignment"])
    for (_, name), files in by_student.items():
        author = sorting.author(name, [entry for entry, _ in files], person=name if person_in(name) else "")
        for entry, found in files:
            sorting.add(entry, "Working files/" * (found["stage"] == "Working") + found["file"], author)
    if len(assignments) > 1:
        sorting.gathered.notes.append(
            f"This Teams download holds {len(assignments)} assignments ({', '.join(sorted(assignments))}). "
            "Each student's files from all of them are one submission."
        )
    return others
