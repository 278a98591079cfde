"""From an upload to pieces of work, each with its author."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from plagcheck.intake import layouts
from plagcheck.intake.archives import open_upload
from plagcheck.intake.layouts import Folder, Keys
from plagcheck.intake.limits import Limits
from plagcheck.intake.records import Columns, File, Gathered, GroupBy


def gather(
    files: Iterable[File],
    scratch: Path,
    *,
    group_by: GroupBy = "auto",
    columns: Mapping[str, Columns] | None = None,
    limits: Limits | None = None,
) -> Gathered:
    limits = limits or Limits()
    entries, refusals = open_upload(files, scratch, limits)
    gathered, keys = Gathered(refusals=refusals), Keys()
    folders, loose = layouts.student_folders(Folder("", entries))
    for folder in folders:
        gathered.items += layouts.folder_items(folder, keys)
    gathered.items += layouts.file_items(loose, keys)
    return gathered
