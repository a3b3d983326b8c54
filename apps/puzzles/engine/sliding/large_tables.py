"""Korf and Felner's 7-8 tables: built only when asked for, and then mapped from one file.

One group is the lower half of the board and the other is the rest. The lower half's table serves
every goal, and the file has one of the other for each home of the hole. It ends with a checksum.
"""

import math
import mmap
import shutil
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from apps.toolkit.arrays import Bytes, Ints
from apps.toolkit.effort import MB
from apps.toolkit.errors import InputError
from apps.toolkit.folders import replacing
from apps.toolkit.messages import Message
from apps.toolkit.progress import Report

from .patterns import Group, Layout, Pattern, make_tables_folder, tables_folder
from .puzzle import Puzzle
from .ranking import fill

_CHECKSUM_BYTES = 4
_CHUNK = 2**20  # bytes that are checked at a time
_ABANDONED = 3_600  # seconds after which a half-written file is nobody's


@dataclass(frozen=True)
class _Halves(Layout):
    @property
    def groups(self) -> list[Group]:
        tiles = tuple(tile for tile in range(self.cells) if tile != self.hole)
        return [tiles[: -(self.cells // 2)], tiles[-(self.cells // 2) :]]


@dataclass(frozen=True)
class LargeTables:
    """For a board of at most 16 cells that is no wider than it is high."""

    height: int
    width: int

    @property
    def path(self) -> Path:
        return tables_folder() / f"{self.height}x{self.width}-halves.bin"

    @cached_property
    def patterns(self) -> list[Pattern]:
        """In the file's order."""
        quarter = np.ndindex(math.ceil(self.height / 2), math.ceil(self.width / 2))
        holes = (row * self.width + column for row, column in quarter)
        layouts = (self.layout(hole) for hole in holes)
        return list(dict.fromkeys(pattern for layout in layouts for pattern in layout.patterns))

    def layout(self, hole: int) -> Layout:
        return _Halves(self.height, self.width, hole)

    def contents(self, layout: Layout) -> Ints:
        """Where each of a layout's two tables starts, and how many tiles it is for."""
        starts = np.cumsum([0, *(pattern.placings for pattern in self.patterns)])
        found = [(starts[self.patterns.index(each)], len(each.group)) for each in layout.patterns]
        return np.array(found, np.int32).T

    @property
    def size(self) -> int:
        """Of the file, in bytes."""
        return sum(pattern.placings for pattern in self.patterns) + _CHECKSUM_BYTES

    @property
    def state(self) -> str:
        """By its size alone: "missing", "damaged" or "built". `open` finds other damage."""
        try:
            return "built" if self.path.stat().st_size == self.size else "damaged"
        except OSError:
            return "missing"

    def open(self) -> Bytes | None:
        """The tables end to end, if they are built and sound. Each process checks a file once."""
        if self.state == "built":
            with suppress(OSError):  # such as no room to map it
                facts = self.path.stat()
                return _mapped(self, self.path, facts.st_ino, facts.st_mtime_ns)
        return None

    def build(self, report: Report) -> None:
        """Raises InputError if the file cannot be written."""
        try:
            self._make_room()
            self._write(report)
        except OSError as error:
            raise InputError(
                "Cannot write the large tables in the data folder: {cause}.", cause=error.strerror
            ) from None

    def _make_room(self) -> None:
        folder = make_tables_folder()
        for partial in folder.glob(".*.part"):  # left by a build that was killed
            if partial.stat().st_mtime < time.time() - _ABANDONED:
                partial.unlink()
        if (free := shutil.disk_usage(folder).free) < self.size:
            raise InputError(
                "The large tables need {need:,} MB of disk, and only {free:,} MB is free.",
                need=math.ceil(self.size / MB),
                free=free // MB,
            )

    def _write(self, report: Report) -> None:
        filled, checksum = 0, self.seal
        with replacing(self.path) as file:
            for pattern in self.patterns:
                table = np.empty(pattern.placings, np.uint8)
                for entries in fill(table, pattern):
                    filled += entries
                    report(filled / self.size, Message("Building the large tables"))
                checksum = zlib.crc32(table.data, checksum)
                file.write(table.data)
            file.write(checksum.to_bytes(_CHECKSUM_BYTES))

    @property
    def seal(self) -> int:
        """Starts the checksum, so that a sound file of other patterns fails too."""
        return zlib.crc32(repr(self.patterns).encode())


@lru_cache(maxsize=1)
def _mapped(tables: LargeTables, path: Path, *version: int) -> Bytes | None:
    with path.open("rb") as file:
        checksum, length = tables.seal, tables.size - _CHECKSUM_BYTES
        for start in range(0, length, _CHUNK):
            checksum = zlib.crc32(file.read(min(_CHUNK, length - start)), checksum)
        if file.read() == checksum.to_bytes(_CHECKSUM_BYTES):
            return np.frombuffer(
                mmap.mmap(file.fileno(), length, access=mmap.ACCESS_READ), np.uint8
            )
    with suppress(OSError), replacing(path):
        pass  # an empty file tells every process of the damage
    return None


FIFTEEN = LargeTables(4, 4)


def offered_for(puzzle: Puzzle) -> LargeTables | None:
    sides = sorted((puzzle.height, puzzle.width))
    return FIFTEEN if sides == [FIFTEEN.width, FIFTEEN.height] else None
