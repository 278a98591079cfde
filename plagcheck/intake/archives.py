"""Opening zips and skipping litter, within the limits."""

import hashlib
import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from plagcheck.intake import kinds, reasons
from plagcheck.intake.disk import first_bytes, new_path
from plagcheck.intake.limits import MB, Limits
from plagcheck.intake.names import is_full_name, person_in
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import File, Refusal
from plagcheck.intake.text import clean_name, numbered, shortened, suffix

_LITTER = re.compile(
    r"/(?:(?:__MACOSX|\.git)/|(?:\.DS_Store|Thumbs\.db|desktop\.ini|(?:\._|~\$|\.~lock\.)[^/]*)$)",
    re.IGNORECASE,
)
_APPLE_BUNDLE = re.compile(rf"\.(?:{'|'.join(kinds.APPLE_SUFFIXES)})(?=/)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_SMALL_FILE = 65_536
_DIRECTORY_BYTES_PER_FILE = 300
_LONGEST_NAME = 600
_MOST_OWN_FILES = 10
_NAME_ENCODINGS = ("cp850", "cp852", "cp866", "cp932", "cp949", "gb18030", "big5")


@dataclass(slots=True)
class Entry:
    """A file that came out of an upload."""

    file: File  # named with the zips and folders that held it
    inner_name: str  # without the name of a class's zip, which changes from one download to the next
    checksum: str
    head: bytes
    package: str | None = None  # the kind of document, when it is one that is stored as a zip


def unpack(
    files: Iterable[File], scratch: Path, *, limits: Limits | None = None
) -> tuple[list[File], list[Refusal]]:
    """The files with every zip replaced by its contents, and without litter."""
    entries, refusals = open_upload(files, scratch, limits or Limits())
    return [entry.file for entry in entries], refusals


def is_litter(name: str) -> bool:
    """A folder's name ends in a slash."""
    return _LITTER.search("/" + name) is not None


def open_upload(files: Iterable[File], scratch: Path, limits: Limits) -> tuple[list[Entry], list[Refusal]]:
    scratch.mkdir(parents=True, exist_ok=True)
    upload = _Upload(scratch, limits)
    for file in files:
        name = _tidy(file.name) or "file"
        if not is_litter(name):
            upload.add(file if name == file.name else File(name, file.path), name)
    refusals = [*upload.refusals, *map(reasons.apple_document().of, upload.bundles)]
    names = numbered(refusal.file for refusal in refusals)  # or thirty damaged `essay.docx` would show as one
    return upload.entries, [
        replace(refusal, file=name) for refusal, name in zip(refusals, names, strict=True)
    ]


class _Upload:
    def __init__(self, scratch: Path, limits: Limits) -> None:
        self.scratch, self.limits = scratch, limits
        self.entries: list[Entry] = []
        self.refusals: list[Refusal] = []
        self.bundles: dict[str, None] = {}  # Apple documents that are folders of many files
        self.spent = {"upload_bytes": 0, "unpacked_bytes": 0, "files": 0}

    def add(self, file: File, inner_name: str, depth: int = 0) -> None:
        """`depth` counts the zips around the file."""
        try:
            if bundle := _APPLE_BUNDLE.search(file.name):
                self.bundles[file.name[: bundle.end()]] = None
            else:
                self._add(file, inner_name, depth)
        except Unreadable as fault:
            self.refusals.append(fault.of(file.name))
        except OSError as error:
            self.refusals.append(reasons.inaccessible(error).of(file.name))

    def _add(self, file: File, inner_name: str, depth: int) -> None:
        start = first_bytes(file.path, _SMALL_FILE)
        size = len(start) if len(start) < _SMALL_FILE else file.path.stat().st_size
        if not depth:
            self._spend("upload_bytes", size)
        package = None
        if start.startswith(b"PK") and kinds.binary_kind(start) == "zip":
            with _open_zip(file.path, self.limits) as archive:
                package = kinds.package_kind(set(archive.namelist()), file.name)
                if package is None and suffix(file.name) in ("docx", "pptx", "odt", "xlsx"):
                    package = _misnamed_or_broken(archive)
                if package is None:
                    self._extract(archive, file.name, inner_name, depth + 1)
                    return
        if size > self.limits.file_bytes:
            raise reasons.over_limit("file_bytes", self.limits)
        if not depth:
            self._spend("files", 1)
        digest = hashlib.sha256(start).hexdigest() if size < _SMALL_FILE else _checksum(file.path)
        self.entries.append(Entry(file, inner_name, digest, start[:256], package))

    def _spend(self, limit: str, amount: int) -> None:
        total = self.spent[limit] + amount
        if total > getattr(self.limits, limit):
            raise reasons.over_limit(limit, self.limits)
        self.spent[limit] = total

    def _extract(self, archive: zipfile.ZipFile, zip_name: str, inner_name: str, depth: int) -> None:
        if depth > self.limits.zip_depth:
            raise reasons.over_limit("zip_depth", self.limits)
        members, folders = [], []
        for name, info in _named_members(archive):
            is_folder = info.filename.endswith(("/", "\\"))
            if is_litter(name + "/" * is_folder):
                continue
            if is_folder:
                folders.append(name)
            else:
                members.append((name or "file", info))
        if not members:
            raise reasons.empty_folder()
        # zipfile never yields more than a member's declared size, so a bomb is refused unopened.
        sizes = [info.file_size for name, info in members if not self._too_large(name, info)]
        empty = _empty_folders(folders, [name for name, _ in members])
        if self.spent["files"] + len(members) + len(empty) > self.limits.files:
            raise reasons.over_limit("files", self.limits)
        self._spend("unpacked_bytes", sum(sizes))
        self._spend("files", len(members) + len(empty))
        within = f"{inner_name}/" if depth > 1 else _owner(zip_name, [name for name, _ in members])
        for name, info in members:
            try:
                path = self._write(archive, name, info)
            except Unreadable as fault:
                self.refusals.append(fault.of(f"{zip_name}/{name}"))
            else:
                self.add(File(f"{zip_name}/{name}", path), within + name, depth)
        for folder in empty:
            self.refusals.append(reasons.empty_folder().of(f"{zip_name}/{folder}"))

    def _too_large(self, name: str, info: zipfile.ZipInfo) -> bool:
        return info.file_size > self.limits.file_bytes and suffix(name) != "zip"

    def _write(self, archive: zipfile.ZipFile, name: str, info: zipfile.ZipInfo) -> Path:
        if self._too_large(name, info):
            raise reasons.over_limit("file_bytes", self.limits)
        if info.flag_bits & _ENCRYPTED:
            raise reasons.password()
        # zipfile inflates the other methods without any bound on memory.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise reasons.unsupported("compressed in an unusual way", "Unpack the zip and add its folder.")
        path = new_path(self.scratch)
        with path.open("wb") as target:
            try:
                with archive.open(info) as source:
                    shutil.copyfileobj(source, target)
            except (*_ZIP_FAULTS, OSError) as error:
                raise reasons.damaged() from error
        return path


class _BoundedReader(io.BufferedReader):
    """zipfile reads a zip's whole directory in one call, so this is where a huge one is stopped."""

    limits: Limits

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MB + self.limits.files * _DIRECTORY_BYTES_PER_FILE:
            raise reasons.over_limit("files", self.limits)
        return super().read(size)


@contextmanager
def _open_zip(path: Path, limits: Limits) -> Iterator[zipfile.ZipFile]:
    with _BoundedReader(io.FileIO(path)) as stream:
        stream.limits = limits
        try:
            archive = zipfile.ZipFile(stream)
        except (*_ZIP_FAULTS, OSError) as error:
            raise reasons.damaged() from error
        with archive:
            yield archive


def _misnamed_or_broken(archive: zipfile.ZipFile) -> str | None:
    """A document that lacks its main parts must not be taken for a zip of XML essays."""
    return "package" if any(suffix(name) in ("xml", "rels") for name in archive.namelist()) else None


def _named_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """Without the UTF-8 flag a name is in UTF-8 all the same (macOS), or in a code page (Windows)."""
    raw_names = {
        info: info.orig_filename.encode("cp437")
        for info in archive.infolist()
        if not (info.flag_bits & _UTF8_NAME or info.orig_filename.isascii())
    }
    encoding = "utf-8"
    if raw_names:
        import chardet

        sample = b"\n".join(raw_names.values())
        allowed = ("utf-8", *_NAME_ENCODINGS)
        guess = chardet.detect(sample, include_encodings=allowed, no_match_encoding="cp850")
        encoding = guess["encoding"] or "cp850"
    for info in archive.infolist():
        yield _tidy(raw_names[info].decode(encoding, "replace") if info in raw_names else info.filename), info


def _checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _tidy(name: str) -> str:
    if "/" in name or "\\" in name:
        name = "/".join(part for part in name.replace("\\", "/").split("/") if part.strip(". "))
    return clean_name(shortened(name, _LONGEST_NAME))  # every file inside a zip repeats the zip's name


def _owner(zip_name: str, members: list[str]) -> str:
    """Whose own zip this seems to be, or "". Two students' zips can hold the very same `essay.docx`."""
    label = re.sub(r"(?i)(?: ?\(\d+\))?(?:\.zip)?$", "", zip_name.rpartition("/")[2])
    if len(members) > _MOST_OWN_FILES or not (label.isdecimal() or person_in(label)):
        return ""
    # Full names inside suggest a class, though in "Ana Ruiz.zip" one of them may be a title.
    people = {person_in(part) for name in members for part in name.rpartition(".")[0].split("/")}
    return f"{label}/" if sum(map(is_full_name, people)) <= is_full_name(label) else ""


def _empty_folders(folders: list[str], files: list[str]) -> list[str]:
    filled = set()
    for name in (*folders, *files):
        while (name := name.rpartition("/")[0]) and name not in filled:
            filled.add(name)
    return [name for name in folders if name and name not in filled and not _APPLE_BUNDLE.search(name)]
