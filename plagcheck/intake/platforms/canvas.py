"""Canvas: `ruizana_5012_880341_essay.docx`, where 5012 is the user and 880341 the file."""

import html
import re
from collections import defaultdict

from plagcheck.intake import reasons
from plagcheck.intake.archives import Entry
from plagcheck.intake.names import person_in
from plagcheck.intake.platforms.matching import Matched, folder_of, partition
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import Author, File, Item, Student
from plagcheck.intake.sorting import Sorting
from plagcheck.intake.text import clean_name, decode

_LATE = "(?:(?:LATE|late)_)?"
_PATH = re.compile(
    rf"(?:^|/)(?:{_LATE}anon_{_LATE}(?P<anonymous>[A-Za-z0-9]{{5}})"
    rf"|(?P<name>[^/_A-Z .]+)_{_LATE}(?P<user>\d+))"
    rf"_{_LATE}(?:(?P<form>text|link)\.html$|(?P<attachment>\d{{3,}})_(?P<file>.+))"
)
_TITLE = re.compile(r"<(title|h1)\b[^>]*>(.*?)</\1\s*>", re.DOTALL | re.IGNORECASE)
_TOP_OF_PAGE = 4096


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    matched, others = partition(entries, "_", _PATH)
    by_folder: dict[str, list[Matched]] = defaultdict(list)
    for entry, found in matched:
        by_folder[folder_of(found)].append((entry, found))
    for export in by_folder.values():
        if not _is_canvas([found for _, found in export]):
            others += [entry for entry, _ in export]
            continue
        by_user: dict[str, list[Matched]] = defaultdict(list)
        for entry, found in export:
            by_user[found["user"] or found["anonymous"]].append((entry, found))
        for user, files in by_user.items():
            _add_student(user, files, sorting)
    return others


def _is_canvas(matches: list[re.Match[str]]) -> bool:
    """`history_2026_1001_ana.docx` fits the pattern too, and would make a whole class one student."""
    named = [found for found in matches if found["name"]]
    users = {(found["user"], found["name"]) for found in named}
    if len({user for user, _ in users}) < len(users):
        return False
    if any(found["form"] or found["anonymous"] or "_LATE_" in found[0] for found in matches):
        return True
    names = {name for _, name in users}
    mostly_people = sum(bool(person_in(name)) for name in names) * 2 > len(names)
    return mostly_people and (len(names) > 1 or len({found["attachment"] for found in named}) == len(users))


def _add_student(user: str, files: list[Matched], sorting: Sorting) -> None:
    run_together = name = files[0][1]["name"]
    parts = []
    for entry, found in files:
        try:
            if found["form"] == "link":
                raise reasons.link()
            if found["form"]:
                title, page = _without_heading(decode(entry.file.path.read_bytes()))
                parts.append(sorting.typed_file("Text entry", page, is_html=True))
                name = _name_in(title, run_together) or name
            else:
                parts.append(File(found["file"], entry.file.path))
        except Unreadable as fault:
            sorting.gathered.refusals.append(fault.of(entry.file.name))
    if run_together:
        author = Author(f"canvas:{user}:{run_together}", name, (Student(name, f"canvas:{user}"),), user)
    else:
        author = Author(f"canvas:anonymous:{user}", f"Anonymous {user}")
    sorting.gathered.items += [Item(part, author) for part in parts]


def _without_heading(page: str) -> tuple[str, str]:
    """A typed entry's title, "Assignment: Student", and the page without the heading that repeats it."""
    titles = {found[1].lower(): found for found in reversed(list(_TITLE.finditer(page, 0, _TOP_OF_PAGE)))}
    texts = {tag: " ".join(html.unescape(found[2]).split()) for tag, found in titles.items()}
    if "h1" in titles and texts["h1"] == texts.get("title"):
        page = page[: titles["h1"].start()] + page[titles["h1"].end() :]
    return texts.get("title", ""), page


def _name_in(title: str, run_together: str | None) -> str:
    """The name as it is properly written, if it has the same letters as the one in the file's name."""
    name = clean_name(title.rpartition(": ")[2])
    letters = [sorted(filter(str.isalpha, text.lower())) for text in (name, run_together or "")]
    return name if letters[0] == letters[1] else ""
