"""Puzzle files as courses and papers write them: one size or none, a board a line, or many."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import dropwhile, islice

from apps.toolkit.effort import MICROSECOND, expect
from apps.toolkit.errors import InputError
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message, joined
from apps.toolkit.text import Line, read_lines, whole_number
from apps.toolkit.words import counted

from .files import GOAL, START, check_widths, natural_order, read_jeu, read_tiles
from .goals import goal_name
from .holes import is_hole_sign, is_worded, with_holes
from .puzzle import HOLE, Puzzle

MOST_BOARDS = 10_000

_MOST_LINES = 50_000
_SAMPLED_ROWS = 50
_MOST_TILES = 400_000
_MOST_CHARACTERS = 8 * _MOST_TILES
_UNSPACED = re.compile(r"[0-9A-Fa-f*_.xX-]{3,16}")
_RULES = str.maketrans(dict.fromkeys("[](){}|'`", " "))


@dataclass(frozen=True)
class Boards:
    puzzles: list[Puzzle]
    has_goal: bool  # otherwise each has the natural order
    notices: tuple[Message, ...] = ()


def read_boards(text: str, *, paired: bool = True) -> Boards:
    """Unless `paired`, two boards are two puzzles wherever they could be."""
    expect(seconds=min(len(text), _MOST_CHARACTERS) * 5 * MICROSECOND)
    text, notices = with_holes(text)
    lines = list(islice(read_lines(text), _MOST_LINES + 1))
    try:
        puzzle, has_goal = read_jeu(iter(lines))
        return Boards([puzzle], has_goal, notices)
    except InputError as refusal:
        rows = _rows(lines)
        if not rows:
            raise
        starts_with_two_numbers = len(rows[0].tokens(2)) == 2 and _is_numbers(rows[0])
        try:
            found = _read_loosely(rows, paired, starts_with_two_numbers)
        except InputError:
            if starts_with_two_numbers:  # it was probably meant as a `jeu.init`
                raise refusal from None
            raise
        return replace(found, notices=notices + found.notices)


def _rows(lines: list[Line]) -> list[Line]:
    """Less captions and rules, with a space between tiles. Empty, unless it looks like tiles."""
    if len(lines) > _MOST_LINES or sum(len(line.text) for line in lines) > _MOST_CHARACTERS:
        raise lines[-1].error("the file is past the limit of {most:,} boards.", most=MOST_BOARDS)
    rows = []
    for line in lines:
        for part in re.split(r"(?<=[\]}])\s*(?=[\[{])|/", line.text):
            row = Line(line.number, _spaced(part.translate(_RULES).strip()))
            if row.text.strip("-+= ") and not _is_caption(row):
                rows.append(row)
    labels = {_plain(label) for row in rows[:_SAMPLED_ROWS] for label in row.tokens()}
    return rows if HOLE in labels or sum(map(str.isdecimal, labels)) > 4 else []


def _spaced(text: str) -> str:
    if size := re.fullmatch(r"([0-9]{1,2}) ?[x×] ?([1-9][0-9]?)", text):
        return " ".join(size.groups())
    if not _UNSPACED.fullmatch(text) or len(set(text)) < len(text) or text.isalpha():
        return text
    return " ".join(HOLE if is_hole_sign(tile) else str(int(tile, 16)) for tile in text)


def _is_caption(row: Line) -> bool:
    return is_worded(row.tokens()) and HOLE not in row.tokens()[:-1]


def _is_numbers(row: Line) -> bool:
    return None not in map(whole_number, row.tokens())


def _plain(label: str) -> str:
    """Without padding."""
    return label if (number := whole_number(label)) is None else str(number)


def _read_loosely(rows: list[Line], paired: bool, starts_with_two_numbers: bool) -> Boards:
    rows = [Line(row.number, " ".join(map(_plain, row.tokens()))) for row in rows]
    size, body = _size_and_body(rows, starts_with_two_numbers)
    has_holes = sum(HOLE in row.tokens() for row in body) > len(body) / 2
    if is_lines := has_holes and len(body[0].tokens()) >= max(4, math.prod(size or (0,))):
        side = math.isqrt(_usual_width(body))
        size = size or (side, side)
        groups = [[_tiles_of(row, size[0] * size[1])] for row in body]
    else:
        size, groups = _grouped(body, size)
    if max(size) > LIMITS.puzzle_side:
        raise body[0].error(
            "the board is past the limit of {most} a side.", most=LIMITS.puzzle_side
        )
    if len(groups) > MOST_BOARDS:
        raise body[-1].error("the file is past the limit of {most:,} boards.", most=MOST_BOARDS)
    first = read_tiles(groups[0], START)
    if rows[0] == body[0]:
        _check_none_missing(first, groups[0])
    puzzle = Puzzle(*size, first, natural_order(first))
    if len(groups) == 2:
        pair = replace(puzzle, goal=read_tiles(groups[1], GOAL, first))
        is_apart = is_lines or len(rows) > len(body) + 1
        if goal_name(pair) or (paired and not is_apart):
            return Boards([pair], True, (Message("The second board was read as the goal."),))
    later = (read_tiles(group, Message("this board"), first) for group in groups[1:])
    return Boards([puzzle, *(replace(puzzle, board=board) for board in later)], False)


def _usual_width(rows: list[Line]) -> int:
    return Counter(len(row.tokens()) for row in rows).most_common()[0][0]


def _size_and_body(
    rows: list[Line], starts_with_two_numbers: bool
) -> tuple[tuple[int, int] | None, list[Line]]:
    """Two numbers are a size, unless the board needs them. It may stand above each board."""
    head = rows[0]
    body = [row for row in rows if row.text != head.text]
    if not body or (starts_with_two_numbers and _is_whole_without_a_header(rows)):
        return None, rows
    if starts_with_two_numbers:
        height, width = map(int, head.tokens())
        is_set_apart = len(body) < len(rows) - 1 or len(body[0].tokens()) != width
        gaps = (row for row in range(1, len(body)) if body[row].number > body[row - 1].number + 1)
        if len(body) > 2 * height and not is_set_apart and next(gaps, 0) != height:
            raise head.error("expected an empty line between boards.")
    elif _is_numbers(head) and len(head.tokens()) == 1:
        height = width = int(head.text)
        if height + 1 == len(body[0].tokens()) ** 2 > 4:  # it counts the tiles, as in "8-puzzle"
            height = width = len(body[0].tokens())
        if len(body[0].tokens()) == 1:  # the width, on a line of its own
            width, body = whole_number(body[0].text) or 0, body[1:] or body
    else:
        return None, list(dropwhile(lambda row: len(row.tokens()) == 1 < len(rows), rows)) or rows
    if min(height, width) < 1:
        raise head.error("the size must be at least 1.")
    return (height, width), body


def _is_whole_without_a_header(rows: list[Line]) -> bool:
    tiles = [tile for row in rows for tile in row.tokens()]
    return sorted(tiles) == sorted(map(str, range(2 * len(rows))))


def _tiles_of(row: Line, count: int) -> Line:
    """A list may number each board, and give its solution's length after it."""
    tokens = row.tokens()
    if not count <= len(tokens) <= count + 2:
        raise row.error(
            "found {tiles}, but a board on one line has {count} here.",
            tiles=counted(len(tokens), "tile"),
            count=count,
        )
    whole = set(map(str, range(count)))
    runs = [tokens[first : first + count] for first in (1, 0) if first + count <= len(tokens)]
    return Line(row.number, " ".join(next((run for run in runs if set(run) == whole), runs[0])))


def _grouped(
    rows: list[Line], size: tuple[int, int] | None
) -> tuple[tuple[int, int], list[list[Line]]]:
    if size:
        check_widths(rows, size[1], Message("found {tiles}, but the header says {width}."))
    else:
        width = _usual_width(rows)
        check_widths(rows, width, Message("found {tiles}, but other rows have {width}."))
        labels = {label for row in rows for label in row.tokens()}
        height = len(rows) if len(rows) <= width else max(round(len(labels) / width), 2)
        size = height, width
    if found := len(rows) % size[0]:
        raise rows[-1].error(
            "the board ends after {found} of its {rows}.", found=found, rows=counted(size[0], "row")
        )
    return size, [rows[first : first + size[0]] for first in range(0, len(rows), size[0])]


def _check_none_missing(board: tuple[str, ...], rows: list[Line]) -> None:
    """With no size to go by, only the tiles can show that a row was lost."""
    absent = [str(number) for number in range(len(board)) if str(number) not in board]
    if absent and all(map(str.isdecimal, board)):
        raise rows[-1].error(
            "the board ends here, but lacks {tiles}. If it is whole, put its size above it.",
            tiles=joined(absent[:3], ", "),
        )
