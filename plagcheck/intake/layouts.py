"""Who wrote what, when no platform says: a folder for each student, or a file for each."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from plagcheck.intake.archives import Entry
from plagcheck.intake.names import is_full_name, name_key, names_a_class, person_in
from plagcheck.intake.records import Author, File, Item, Student

_FEWEST_SIBLINGS = 3
_FEW_FILES = 3
_DEEPEST = 20  # folders below this are not told apart
_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{0,7}$")
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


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


class Keys:
    """Keys for authors who have no id.

    A name alone would join namesakes from separate uploads, so a key is made of a file's name and
    its content. The same file twice in one upload is two students, and the finding.
    """

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def of(self, name: str, content: str) -> str:
        key = hashlib.sha256(f"{name}\0{content}".encode()).hexdigest()[:32]
        count = self._seen[key] = self._seen.get(key, 0) + 1
        return key if count == 1 else f"{key}-{count}"

    def author(self, name: str, entries: list[Entry], tag: str, person: str) -> Author:
        """One of the files gives the key, and the others its aliases."""
        ordered = sorted(entries, key=lambda entry: entry.inner_name)
        key, *aliases = (self.of(entry.inner_name, entry.checksum) for entry in ordered)
        return Author(key, name, (Student(person),) if person else (), tag, tuple(aliases))


def stem(name: str) -> str:
    return _EXTENSION.sub("", name.rpartition("/")[2])


def student_folders(folder: Folder) -> tuple[list[Folder], list[Entry]]:
    """The folders that are clearly one student's each, and the files that are in none."""
    loose, siblings = folder.split()
    small = [sibling for sibling in siblings if len(sibling.entries) <= _FEW_FILES]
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
    if names_a_class(folder.name) and len(person_in(folder.name).split()) < 2:
        return False
    files, subfolders = folder.split()
    labels = {stem(entry.file.name) for entry in files} | {subfolder.name for subfolder in subfolders}
    if len(folder.entries) > _FEW_FILES:
        return is_full_name(folder.name) and sum(map(is_full_name, labels)) * 2 <= len(labels)
    people = {name_key(person_in(label)) for label in labels} - {""}
    return is_full_name(folder.name) or len(people) < 2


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


def folder_items(folder: Folder, keys: Keys) -> Iterator[Item]:
    parent = Folder(folder.path[:-1].rpartition("/")[0] + "/").name
    author = keys.author(folder.name, folder.entries, parent, person_in(folder.name))
    for entry in folder.entries:
        yield Item(File(entry.file.name[len(folder.path) :], entry.file.path), author)


def file_items(entries: list[Entry], keys: Keys) -> Iterator[Item]:
    """Each file as a submission of its own, named by its stem."""
    crowd = Counter(entry.file.name.rpartition("/")[0] for entry in entries)
    for entry in entries:
        file = entry.file
        parent, _, base = file.name.rpartition("/")
        name = _EXTENSION.sub("", base)
        person, tag = person_in(name), base
        if parent:
            file, folder = File(base, file.path), Folder(parent + "/").name
            if not person and crowd[parent] <= _FEW_FILES and is_full_name(folder):
                name = person = folder  # "Ana Ruiz/essay.docx"
            elif len(crowd) > 1:
                tag = folder
        key = keys.of(entry.inner_name, entry.checksum)
        yield Item(file, Author(key, name, (Student(person),) if person else (), tag))


def classroom_items(entries: list[Entry], keys: Keys) -> tuple[list[Item], list[Entry]]:
    """Files called "Ana Ruiz - Essay 1", as Google Classroom makes them, and the other files."""
    titled = [
        (entry, left.strip(), right.strip())
        for entry in entries
        if " - " in entry.file.name
        for left, dash, right in [_COPY_NUMBER.sub("", stem(entry.file.name)).partition(" - ")]
        if dash
    ]
    if len({right for _, _, right in titled if person_in(right)}) > len({left for _, left, _ in titled}):
        titled = [(entry, right, left) for entry, left, right in titled]  # "Essay 1 - Ana Ruiz"
    by_name: dict[tuple[str, str], list[tuple[Entry, str]]] = defaultdict(list)
    for entry, name, title in titled:
        if is_full_name(name):
            by_name[entry.file.name.rpartition("/")[0], name].append((entry, title))
    bearers = Counter(title for _, _, title in titled)
    items = []
    for (parent, name), files in by_name.items():
        titles = [title for _, title in files]
        if any(person_in(title) and bearers[title] == 1 for title in titles) and (
            len(files) > 1 or len(by_name) < _FEWEST_SIBLINGS
        ):
            continue  # "Cold War - Ana", "Cold War - Ben": the other half may be the name
        # A student gets one copy of an assignment, so the same title twice means namesakes.
        is_one = len(set(titles)) == len(titles) and not any(map(person_in, titles))
        for own in [[entry for entry, _ in files]] if is_one else [[entry] for entry, _ in files]:
            author = keys.author(name, own, Folder(parent + "/").name if is_one else "", name)
            items += [Item(File(e.file.name.rpartition("/")[2], e.file.path), author) for e in own]
    taken = {item.file.path for item in items}
    return items, [entry for entry in entries if entry.file.path not in taken] if taken else entries
