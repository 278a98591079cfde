"""From an upload to pieces of work, each with its author."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from plagcheck.intake import layouts, sheets
from plagcheck.intake.archives import open_upload
from plagcheck.intake.children import Children
from plagcheck.intake.limits import Limits
from plagcheck.intake.platforms import blackboard, brightspace, canvas, classroom, gradescope, moodle, teams
from plagcheck.intake.records import Author, Columns, File, Gathered, GroupBy, Item
from plagcheck.intake.sorting import Sorting
from plagcheck.intake.text import numbered

# The surest patterns come first, since a student's own file could be named like any of them.
_PLATFORMS = (moodle.claim, blackboard.claim, brightspace.claim, gradescope.claim, teams.claim)


def gather(
    files: Iterable[File],
    scratch: Path,
    *,
    group_by: GroupBy = "auto",
    columns: Mapping[str, Columns] | None = None,
    limits: Limits | None = None,
) -> Gathered:
    """Unpack an upload into `scratch` and work out who wrote what.

    `columns` overrides the guess for a spreadsheet, by the name of its `Sheet.file`.
    """
    limits = limits or Limits()
    entries, refusals = open_upload(files, scratch, limits)
    gathered = Gathered(refusals=refusals, checksums={entry.file.path: entry.checksum for entry in entries})
    with Children(limits) as children:
        sorting = Sorting(gathered, scratch, limits, children, Counter(entry.checksum for entry in entries))
        for claim in _PLATFORMS:
            entries = claim(entries, sorting)
        if group_by != "folder":
            entries = canvas.claim(entries, sorting)
        if group_by == "file":
            gathered.items = [_on_its_own(item, sorting) for item in gathered.items]
        else:
            find = layouts.top_folders if group_by == "folder" else layouts.student_folders
            folders, entries = find(layouts.Folder("", entries))
            for folder in folders:
                layouts.add_folder(folder, sorting)
            if group_by == "auto" and (note := layouts.doubt_about_students(folders)):
                gathered.notes.append(note)
        entries = sheets.claim(entries, sorting, columns or {})
    if group_by == "auto":
        entries = classroom.claim(entries, sorting)
        if note := layouts.doubt(entries):
            gathered.notes.append(note)
    _number_repeated_names(gathered.items)
    layouts.add_files(entries, sorting)
    if group_by == "auto" and entries:
        gathered.notes += layouts.possible_versions([item.author for item in gathered.items[-len(entries) :]])
    return gathered


def _on_its_own(item: Item, sorting: Sorting) -> Item:
    key = sorting.key(f"{item.author.key}/{item.file.name}", sorting.gathered.checksums[item.file.path])
    return replace(item, author=Author(key, item.author.name, tag=item.file.name))


def _number_repeated_names(items: list[Item]) -> None:
    """Among each author's files."""
    names = numbered(f"{item.author.key}\0/{item.file.name}" for item in items)
    for index, (item, keyed) in enumerate(zip(items, names, strict=True)):
        if (name := keyed.partition("\0/")[2]) != item.file.name:
            items[index] = replace(item, file=File(name, item.file.path))
