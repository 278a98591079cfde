"""The zip of XML parts that Word, PowerPoint and OpenDocument files are."""

import posixpath
import struct
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from lxml import etree

from plagcheck.intake import reasons
from plagcheck.intake.formats.source import Source

Element = etree._Element

_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
_NO_MEMORY = 2  # libxml2 reports it as a syntax error with this code
_HEADER = 30  # bytes before a zip member's name and extra field, ending in the lengths of those two
_TREE_BYTES_PER_BYTE = 4  # the least memory that a parsed part takes


def parse(data: bytes) -> Element:
    try:
        return etree.fromstring(data, _PARSER)
    except etree.XMLSyntaxError as error:
        if getattr(error, "code", None) == _NO_MEMORY:
            raise MemoryError from error
        raise


def local(element: Element) -> str:
    """The tag without its namespace, which differs between Word's usual and strict formats."""
    return _local(element.tag)


@lru_cache(maxsize=1024)
def _local(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attribute(element: Element, name: str) -> str | None:
    """The attribute of this name in whichever namespace."""
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), None)


class Package:
    def __init__(self, source: Source) -> None:
        self._zip = source.archive
        self._data = source.data
        self._limits = source.limits
        self._members = {info.filename.lower(): info for info in self._zip.infolist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def data(self, part: str) -> bytes:
        info = self._members[part.lower()]
        if info.flag_bits & 1:
            raise reasons.password()
        if info.file_size * _TREE_BYTES_PER_BYTE > self._limits.read_bytes:
            raise reasons.over_limit("read_bytes", self._limits)
        return self._zip.read(info)

    def packed(self, part: str) -> bytes:
        """The part as it lies in the zip: enough to know it again, without the cost of unpacking it."""
        info = self._members[part.lower()]
        start = (
            info.header_offset
            + _HEADER
            + sum(struct.unpack_from("<HH", self._data, info.header_offset + _HEADER - 4))
        )
        return self._data[start : start + info.compress_size]

    def xml(self, part: str) -> Element:
        return parse(self.data(part))

    def files_in(self, folder: str) -> Iterator[bytes]:
        return (self.data(name) for name in sorted(self._members) if name.startswith(folder))

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and name of each part that this one refers to, by the id of the reference."""
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self:
            return {}
        found = {}
        for link in self.xml(listing):
            target = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip(
                "/"
            )
            if target in self and link.get("TargetMode") != "External":
                found[link.get("Id", "")] = link.get("Type", "").rpartition("/")[2], target
        return found

    def main_part(self, usual: str) -> str:
        if usual in self:
            return usual
        return next(name for kind, name in self.related("").values() if kind == "officeDocument")
