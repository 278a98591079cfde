"""Reading what a scan was pointed at: submissions, earlier work, sources and handouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from plagcheck import intake
from plagcheck.cli.paths import find_files
from plagcheck.intake import Author, Columns, File, Gathered, GroupBy, Item, Limits, Reading, Refusal, Sheet
from plagcheck.intake.names import unique

Progress = Callable[[str, float], None]  # a stage, and how much of it is done


@dataclass(slots=True)
class Handed:
    """What one author handed in that could be read, by document name."""

    author: Author
    documents: dict[str, tuple[Item, Reading]] = field(default_factory=dict)


@dataclass(slots=True)
class Loader:
    scratch: Path
    limits: Limits
    progress: Progress
    skip: Sequence[Path] = ()  # a handout inside the class's folder is not a submission as well
    not_checked: list[Refusal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def works(
        self,
        stage: str,
        paths: Sequence[Path],
        group_by: GroupBy = "auto",
        choose_columns: Callable[[Sheet], Columns] | None = None,
    ) -> dict[str, Handed]:
        """The work under these paths, by its author's key."""
        files = self._files(paths)

        def gather(columns: dict[str, Columns] | None = None) -> Gathered:
            return intake.gather(files, self.scratch, group_by=group_by, columns=columns, limits=self.limits)

        gathered = gather()
        if choose_columns and gathered.sheets:
            gathered = gather({sheet.file.name: choose_columns(sheet) for sheet in gathered.sheets})
        self.not_checked += gathered.refusals
        self.notes += [*gathered.notes, *(_describe(sheet) for sheet in gathered.sheets)]
        works: dict[str, Handed] = {}
        results = self._read(stage, [item.file for item in gathered.items])
        any_refused = any(isinstance(result, Refusal) for result in results)
        names = intake.display_names(item.author for item in gathered.items if any_refused)
        for item, result in zip(gathered.items, results, strict=True):
            author = item.author
            if isinstance(result, Refusal):
                whose = names[author.key]
                name = result.file if result.file.startswith(whose) else f"{whose}/{result.file}"
                self.not_checked.append(Refusal(name, result.cause, result.reason))
            elif author.key in works:
                works[author.key].documents[item.file.name] = item, result
            else:
                works[author.key] = Handed(author, {item.file.name: (item, result)})
        return works

    def texts(self, stage: str, paths: Sequence[Path]) -> dict[str, Reading]:
        """The documents under these paths by name, whoever wrote them."""
        files, refusals = intake.unpack(self._files(paths), self.scratch, limits=self.limits)
        self.not_checked += refusals
        texts: dict[str, Reading] = {}
        for file, result in zip(files, self._read(stage, files), strict=True):
            if isinstance(result, Refusal):
                self.not_checked.append(result)
            else:
                texts[unique(file.name, texts)] = result
        return texts

    def _files(self, paths: Sequence[Path]) -> list[File]:
        files, refusals = find_files(paths, self.skip)
        self.not_checked += refusals
        return files

    def _read(self, stage: str, files: list[File]) -> list[Reading | Refusal]:
        results = []
        for result in intake.read(files, limits=self.limits):
            results.append(result)
            self.progress(stage, len(results) / len(files))
        return results


def _describe(sheet: Sheet) -> str:
    def listed(columns: Sequence[int]) -> str:
        return ", ".join(f"“{sheet.headers[column]}”" for column in columns) or "no column"

    if not sheet.columns.answers:
        return (
            f"{sheet.file.name} has the columns {listed(range(len(sheet.headers)))}. "
            "Choose with --name-column and --answer-column."
        )
    names, answers = listed(sheet.columns.names), listed(sheet.columns.answers)
    return f"{sheet.file.name}: names from {names}; answers from {answers}."
