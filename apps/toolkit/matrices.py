"""The School 21 text formats: a size, then one matrix of 0 and 1 for a cave or two for a maze."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from typing import Literal

import numpy as np

from .arrays import Bools
from .errors import InputError
from .limits import LIMITS
from .messages import NOTHING, Message, joined
from .symbols import Table
from .text import Line, before_the_point, read_lines, read_size, whole_number
from .words import counted, quoted

Kind = Literal["cave", "maze"]

LIKE_A_MAZE = Message("This looks like a maze file.")
LIKE_A_CAVE = Message("The second matrix is missing: this looks like a cave file.")
LIKE_EITHER = Message("This looks like a maze or cave file.")
LOOKS_LIKE = (LIKE_A_MAZE, LIKE_A_CAVE, LIKE_EITHER)

_SAMPLED_VALUES = 50
_MATRICES: dict[Kind, int] = {"cave": 1, "maze": 2}
_NOUNS: dict[Kind, Message] = {"cave": Message("a cave"), "maze": Message("a maze")}


def read_matrices(text: str, kind: Kind) -> Bools:
    """The file's matrices, as an array of shape (matrices, rows, columns)."""
    lines = read_lines(text)
    rows, cols = read_size(lines, LIMITS.side)
    # Enough lines to tell a cave from a maze, or a swapped header, and no more.
    body = list(islice(lines, 2 * max(rows, cols) + 1))
    needed = _MATRICES[kind] * rows
    digits = b"".join(_row_digits(body, rows, cols, kind))
    if len(body) != needed:
        raise _wrong_row_count(body, rows, kind)
    matrices: Bools = np.frombuffer(digits, np.uint8) == ord("1")
    return matrices.reshape(-1, rows, cols)


def matrix_count(text: str) -> int:
    """How many whole matrices follow the header: 1 or 2, or else 0."""
    kind: Kind
    for kind, count in _MATRICES.items():
        with suppress(InputError):
            read_matrices(text, kind)
            return count
    return 0


def has_header(text: str) -> bool:
    """Whether it starts as these formats do, so that any fault in it is one of theirs."""
    lines = (line.tokens(2 * _SAMPLED_VALUES) for line in islice(read_lines(text), 16))
    rest = list(dropwhile(lambda tokens: None in map(whole_number, tokens[:2]), lines))
    if len(rest) < 2 or len(rest[0]) != 2:
        return False
    if len(rest[1]) == 2 and {whole_number(token) for token in rest[0]} <= {0, 1}:
        return False  # a matrix of two columns
    values = [token for tokens in rest[1:] for token in tokens[:_SAMPLED_VALUES]]
    digits = sum(before_the_point(token) in ("0", "1") for token in values)
    return digits > 0.6 * len(values)


def is_headless_maze(table: Table) -> bool:
    """Whether a table is likely a maze's two matrices, which have lost their header."""
    half, odd = divmod(len(table.rows), 2)
    if not (table.is_spaced and table.counts.keys() <= {"0", "1"}) or table.parts.is_listed:
        return False
    walls = table.where("1")
    if walls.size > 9 and edge_share(walls) > 0.8:
        return False
    if not odd and table.breaks == [half]:
        return True
    first = table.breaks[0] if len(table.breaks) == 1 else 0 if odd else half
    is_closed = first and walls[:first, -1].all() and walls[-1].all()
    return bool(is_closed and "," not in table.lines[0].text)


def edge_share(cells: Bools) -> float:
    """The share of the outermost cells that are marked."""
    inner = cells[1:-1, 1:-1]
    return (np.count_nonzero(cells) - np.count_nonzero(inner)) / (cells.size - inner.size)


def _row_digits(body: list[Line], rows: int, cols: int, kind: Kind) -> Iterator[bytes]:
    gaps = b" " * (cols - 1)
    for line in body[: _MATRICES[kind] * rows]:
        raw = line.text.encode(errors="replace")
        digits = raw[::2]
        if raw[1::2] == gaps and len(digits) == cols and not digits.translate(None, b"01"):
            yield digits  # the usual spelling, with no work for each token
            continue
        tokens = line.tokens()
        if len(tokens) != cols:
            swapped = len(tokens) == rows and len(body) == _MATRICES[kind] * cols
            raise _wrong_width(line, tokens, cols, swapped)
        yield _token_digits(line, tokens)


def _token_digits(line: Line, tokens: list[str]) -> bytes:
    if {"0", "1"}.issuperset(tokens):
        return "".join(tokens).encode()
    for token in dict.fromkeys(tokens):
        if before_the_point(token) not in ("0", "1") or whole_number(token) is None:
            raise line.error(
                "found {found} in column {column}, but expected 0 or 1.",
                found=quoted(token),
                column=tokens.index(token) + 1,
            )
    return "".join(token[0] for token in tokens).encode()


def _wrong_width(line: Line, tokens: list[str], cols: int, swapped: bool) -> InputError:
    found = Message(
        "found {values}, but the header says {columns}.",
        values=counted(len(tokens), "value"),
        columns=counted(cols, "column"),
    )
    cause = NOTHING
    if swapped:
        cause = Message("Rows and columns look swapped.")
    elif len(tokens) == 1 and len(tokens[0]) == cols:
        cause = Message("Put a space between the values.")
    return line.error(joined([found, cause]))


def _wrong_row_count(body: list[Line], rows: int, kind: Kind) -> InputError:
    needed = _MATRICES[kind] * rows
    wanted = {"kind": _NOUNS[kind], "rows": counted(rows, "row"), "needed": needed}
    if not body:
        return InputError(
            "The file ends after its header, but {kind} of {rows} needs {needed:,} data rows.",
            **wanted,
        )
    found = counted(min(len(body), needed), "data row")
    if len(body) > needed:
        problem = Message(
            "found more than {found}, but {kind} of {rows} needs {needed:,}.", found=found, **wanted
        )
        cause = Message("This line is extra.")
        if len(body) == 2 * rows:
            cause = LIKE_A_MAZE
        return body[needed].error(joined([problem, cause]))
    problem = Message(
        "the file ends after {found}, but {kind} of {rows} needs {needed:,}.", found=found, **wanted
    )
    cause = NOTHING
    if len(body) == rows:
        cause = LIKE_A_CAVE
    return body[-1].error(joined([problem, cause]))


def write_matrices(*matrices: Bools) -> bytes:
    """The text of a file that holds `matrices`, with a blank line between them."""
    rows, cols = matrices[0].shape
    return b"%d %d\n" % (rows, cols) + b"\n".join(write_rows(matrix) for matrix in matrices)


def write_rows(matrix: Bools, separator: str = " ") -> bytes:
    """A line of 0 and 1 for each row."""
    rows, cols = matrix.shape
    characters = np.full((rows, 2 * cols), ord(separator), np.uint8)
    characters[:, ::2] = matrix.astype(np.uint8) + ord("0")
    characters[:, -1] = ord("\n")
    return characters.tobytes()
