"""Who wrote what, when no platform says: a folder for each student, or a file for each."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from plagcheck.intake.archives import Entry
from plagcheck.intake.names import (
    display_names,
    is_full_name,
    name_key,
    names_a_class,
    person_in,
    words_in_common,
)
from plagcheck.intake.records import Author, File, Item, Student
from plagcheck.intake.sorting import Sorting

_FEWEST_SIBLINGS = 3
FEW_FILES = 3
_MOST_NOTES = 50
_DEEPEST = 20  # folders below this are not told apart
_TUTOR = re.compile(r"(?i)(?:mrs?|ms|miss|mx|dr|prof(?:essor)?|herr|frau|mme|sra?)\b")
_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{0,7}$")


@dataclass(slots=True)
class Folder:
    """A folder or a zip, with all the files below it."""

    path: str  # ends in a slash, unless it is the root
    entries: list[Entry] = field(default_factory=list)

    @property
    def name(self) -> str:
        return re.sub(r"(?i)\.zip$", "", self.path[:-1].rpartition("/")[2])

    def split(self) -> tuple[list[Entry], list["Folder"]]:
        """The files directly in it, and its subfolders."""
        if self.path.count("/") >= _DEEPEST:
            return self.entries, []
        files, start = [], len(self.path)
        folders: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if end := entry.file.name.find("/", start) + 1:
                folders[entry.file.name[:end]].append(entry)
            else:
                files.append(entry)
        return files, [Folder(path, entries) for path, entries in folders.items()]


def stem(name: str) -> str:
    return _EXTENSION.sub("", name.rpartition("/")[2])


def student_folders(folder: Folder) -> tuple[list[Folder], list[Entry]]:
    """The folders that are clearly one student's each, and the files that are in none."""
    loose, siblings = folder.split()
    small = [sibling for sibling in siblings if len(sibling.entries) <= FEW_FILES]
    mostly_small = len(siblings) >= _FEWEST_SIBLINGS and len(small) * 2 > len(siblings)
    found = []
    for sibling in siblings:
        if mostly_small and _is_one_student(sibling):
            found.append(sibling)
        else:
            folders, files = student_folders(sibling)
            found += folders
            loose += files
    return found, loose


def _is_one_student(folder: Folder) -> bool:
    if names_a_class(folder.name):
        return False
    files, subfolders = folder.split()
    labels = {stem(entry.file.name) for entry in files} | {subfolder.name for subfolder in subfolders}
    if len(folder.entries) > FEW_FILES:
        return is_full_name(folder.name) and sum(map(is_full_name, labels)) * 2 <= len(labels)
    people = {name_key(person_in(label)) for label in labels} - {""}
    return len(people) < 2 or (is_full_name(folder.name) and not _TUTOR.match(folder.name))


def top_folders(folder: Folder) -> tuple[list[Folder], list[Entry]]:
    """Every folder as one student's, below any wrapper folder and any level like "Period 1"."""
    loose, siblings = folder.split()
    found = []
    for sibling in siblings:
        is_wrapper = len(siblings) == 1 and not is_full_name(sibling.name)
        if (is_wrapper or names_a_class(sibling.name)) and sibling.split()[1]:
            folders, files = top_folders(sibling)
            found += folders
            loose += files
        else:
            found.append(sibling)
    return found, loose


def add_folder(folder: Folder, sorting: Sorting) -> None:
    parent = Folder(folder.path[:-1].rpartition("/")[0] + "/").name
    name, tag = folder.name, parent
    if not person_in(name) and len(folder.entries) == 1 and is_full_name(stem(folder.entries[0].file.name)):
        name, tag = stem(folder.entries[0].file.name), name  # "17/Ana Ruiz.docx"
    author = sorting.author(name, folder.entries, person=person_in(name), tag=tag)
    for entry in folder.entries:
        sorting.add(entry, entry.file.name[len(folder.path) :], author)


def add_files(entries: list[Entry], sorting: Sorting) -> None:
    """Each file as a submission of its own, named by its stem."""
    crowd = Counter(entry.file.name.rpartition("/")[0] for entry in entries)
    for entry in entries:
        file = entry.file
        parent, _, base = file.name.rpartition("/")
        name = _EXTENSION.sub("", base)
        person, tag = person_in(name), base[len(name) + 1 :]
        if parent:
            file, folder = File(base, file.path), Folder(parent + "/").name
            is_own_folder = crowd[parent] <= (FEW_FILES if len(crowd) > 1 else 1)
            if not person and is_own_folder and is_full_name(folder):
                name, person, tag = folder, folder, base  # "Ana Ruiz/essay.docx"
            elif len(crowd) > 1:
                tag = folder
        key = sorting.key(entry.inner_name, entry.checksum)
        sorting.gathered.items.append(
            Item(file, Author(key, name, (Student(person),) if person else (), tag))
        )


def possible_versions(loose: list[Author]) -> list[str]:
    """Notes for files like "Ana Ruiz draft" and "Ana Ruiz final". They stay apart: it could be a title."""
    bearers = defaultdict(list)
    for author in loose:
        for student in author.students:
            bearers[student.name].append(author)
    doubtful = [own for name, own in bearers.items() if 1 < len(own) <= FEW_FILES and is_full_name(name)]
    return [
        " and ".join(f"“{name}”" for name in display_names(own).values())
        + " are compared as different students. If they are one student's, merge them or use one folder."
        for own in doubtful[:_MOST_NOTES]
    ]


def doubt(loose: list[Entry]) -> str | None:
    """A note for when files that lie together in several folders were each taken on their own."""
    crowd = Counter(entry.file.name.rpartition("/")[0] for entry in loose)
    shared = sorted(Folder(f"{folder}/").name for folder, count in crowd.items() if folder and count > 1)
    if len(crowd) < 2 or not shared:
        return None
    return (
        f"It is not clear that a folder ({_examples(shared)}) is one student's, so each file is its own "
        "submission. If it is, group by folder."
    )


def doubt_about_students(folders: list[Folder]) -> str | None:
    """A note for folders that were each taken for a student, though their files seem to name several.

    "Cold War/Ana Ruiz.docx" looks just like "Ana Ruiz/Cold War.docx". A name that recurs is a title.
    """
    people = [{person_in(stem(entry.file.name)) for entry in folder.entries} for folder in folders]
    holders = Counter(name for names in people for name in names)
    doubtful = [
        folder.name
        for folder, names in zip(folders, people, strict=True)
        if sum(" " in n and holders[n] == 1 and not words_in_common(n, folder.name) for n in names) > 1
    ]
    if not doubtful:
        return None
    return (
        "Each folder was taken for one student, whose files are not compared with each other. Some "
        f"({_examples(doubtful)}) hold files that may be named after several students. If so, "
        "split them, or group by file."
    )


def _examples(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:3]) + (" and others" if len(names) > 3 else "")
