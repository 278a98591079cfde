"""The cosine of every pair in a set, computed a part at a time from the latest scan's vectors."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

import similarity
from plagcheck.errors import Refused
from plagcheck.models import DocumentSet
from plagcheck.services import queue, scans
from plagcheck.services.overview import names
from plagcheck.services.querying import in_hex
from plagcheck.services.viewing import Viewer

MOST_CELLS = 200  # along one side of a window; a wider window pools its cells
WIDEST = 3200  # submissions along one side of a window
BLOCK_CELLS = 1 << 21


@dataclass(frozen=True)
class Window:
    """A square part of the matrix. Places count from 0, in the order of the whole matrix."""

    total: int
    row: int
    column: int
    size: int
    step: int  # submissions to a cell, along each side; the cell holds their highest cosine
    cells: list[list[float]]  # a submission with itself counts as 0
    rows: list[names.Author]  # these two are empty where cells are pooled
    columns: list[names.Author]
    groups: list[tuple[int, int]]  # the first place and the size of each group in view
    listed: list[tuple[int, int]]  # the places of each listed pair in view


class Scanned(NamedTuple):
    vectors: similarity.Vectors
    keys: dict[str, None]  # of the submissions that are still there, highest score first


def scanned(document_set: DocumentSet) -> Scanned | None:
    """None while the vectors are being rebuilt."""
    stored_as = document_set.scan.vectors_stored_as if document_set.scan else ""
    return _scanned(document_set, stored_as, document_set.standings.count()) if stored_as else None


@lru_cache(maxsize=4)
def _scanned(document_set: DocumentSet, _stored_as: str, _standings: int) -> Scanned | None:
    """Each scan stores its vectors under a new name, and until the next one, standings can only go."""
    vectors = scans.vectors(document_set)
    if vectors is None:
        return None
    known = set(vectors.names)
    ranked = document_set.standings.order_by("-highest_score", "pk").values_list(in_hex("pk"), flat=True)
    return Scanned(vectors, dict.fromkeys(key for key in ranked if key in known))


class Matrix:
    """Each group's members stand together, strongest group first; the rest follow by highest score."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        latest = scanned(viewer.document_set)
        if latest is None:
            raise Refused(_("The class map is not ready. It comes with the next scan of this set."))
        self.vectors, known = latest
        links = queue.links_of(viewer.document_set)
        self.links = [link for link in links if link.a in known and link.b in known and not link.stands_alone]
        self.groups = queue.connect(self.links)
        members = [key for group in self.groups for key in group.members]
        self.places = {key: place for place, key in enumerate(members)}
        self.keys = [*members, *filterfalse(self.places.__contains__, known)]

    def blocks(self, rows: slice, columns: slice, multiple: int = 1) -> Iterator[NDArray[np.float32]]:
        """The cosines in bands of rows, each a multiple of this many, so that memory stays flat."""
        down, across = self.keys[rows], self.keys[columns]
        height = multiple * max(1, BLOCK_CELLS // (multiple * max(len(across), 1)))
        for start in range(0, len(down), height):
            yield np.asarray(self.vectors.matrix(down[start : start + height], across), np.float32)

    def window(self, row: int = 0, column: int = 0, size: int = MOST_CELLS) -> Window:
        """A window that would reach past an edge is moved back, or made smaller."""
        total = len(self.keys)
        size = min(size, total, WIDEST)
        row, column = min(row, total - size), min(column, total - size)
        rows, columns = slice(row, row + size), slice(column, column + size)
        step = max(1, math.ceil(size / MOST_CELLS))
        down, across = (self.keys[rows], self.keys[columns]) if step == 1 else ([], [])
        authors = names.authors(self.viewer, down + across)
        gone = names.Author(None, "")

        def in_view(r: int, c: int, extent: int = 1) -> bool:
            return row - extent < r < row + size and column - extent < c < column + size

        groups = [(self.places[group.members[0]], len(group.members)) for group in self.groups]
        linked = [(self.places[link.a], self.places[link.b]) for link in self.links]
        return Window(
            total=total,
            row=row,
            column=column,
            size=size,
            step=step,
            cells=self._pooled(rows, columns, step),
            rows=[authors.get(key, gone) for key in down],
            columns=[authors.get(key, gone) for key in across],
            groups=[(first, count) for first, count in groups if in_view(first, first, count)],
            listed=[cell for a, b in linked for cell in ((a, b), (b, a)) if in_view(*cell)],
        )

    def _pooled(self, rows: slice, columns: slice, step: int) -> list[list[float]]:
        cells: list[list[float]] = []
        first = rows.start
        for block in self.blocks(rows, columns, step):
            down, across = np.arange(first, first + len(block)), np.arange(columns.start, columns.stop)
            block[down[:, None] == across] = 0
            first += len(block)
            for axis in (0, 1):
                block = np.maximum.reduceat(block, np.arange(0, block.shape[axis], step), axis=axis)
            cells += block.astype(np.float64).round(3).tolist()
        return cells

    def closest(self, typed: str) -> tuple[int, int]:
        """The place of the first submission of this name, and that of the one most like it."""
        named = names.matching(typed, names.in_set(self.viewer))
        place = next((place for place, key in enumerate(self.keys) if key in named), None)
        if place is None:
            raise Refused(_("No submission in this set has that name."))
        # A column, since the engine prepares each of a matrix's columns but not its rows.
        cosines = np.concatenate(list(self.blocks(slice(None), slice(place, place + 1))))[:, 0]
        cosines[place] = -1
        return place, int(cosines.argmax())
