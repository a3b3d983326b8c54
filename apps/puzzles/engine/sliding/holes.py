"""Holes that are not written as 0."""

import re
from collections import Counter

from apps.toolkit.messages import Message
from apps.toolkit.text import whole_number
from apps.toolkit.words import quoted

from .puzzle import HOLE

_LONGEST = 2_000_000  # characters; in a longer file the hole must be 0
_SIGN = re.compile(r"[*_.·-]{1,2}|[xX?□]|-1")
_TOKEN = re.compile(r"""[^\s,;"'`|\[\](){}/]+""")
_WORD = re.compile(r"[^\W\d_]{3}|[0-9]+[x×][0-9]")  # or a size
_DELIMITERS = ",;\t|"


def is_hole_sign(token: str) -> bool:
    return bool(_SIGN.fullmatch(token))


def with_holes(text: str) -> tuple[str, tuple[Message, ...]]:
    """The text with 0 for each hole, and a notice. Beside a 0, any sign is a tile's label."""
    if len(text) > _LONGEST:
        return text, ()
    lines = [line.partition("#")[0] for line in text.split("\n")]
    rows = {place: tokens for place, line in enumerate(lines) if (tokens := _TOKEN.findall(line))}
    counts = Counter(token for tokens in rows.values() if not is_worded(tokens) for token in tokens)
    if any(whole_number(token) == 0 for token in set().union(*rows.values())):
        return text, ()
    if sign := _hole_sign(counts):
        for place in rows:
            lines[place] = _TOKEN.sub(lambda m: HOLE if m[0] == sign else m[0], lines[place])
        return "\n".join(lines), (Message("{sign} was read as the hole.", sign=quoted(sign)),)
    if filled := _with_empty_cells(
        lines, {at: row for at, row in rows.items() if not is_worded(row)}
    ):
        return filled, (Message("The empty cell was read as the hole."),)
    return text, ()


def is_worded(tokens: list[str]) -> bool:
    """Whether a line reads as a caption, such as "My puzzle 7"."""
    return not tokens[0].isdecimal() and any(_WORD.match(token) for token in tokens[:8])


def _hole_sign(counts: Counter[str]) -> str:
    """A usual sign, or the only label that is no number. Among other letters X is a tile."""
    words = [token for token in counts if (whole_number(token) or -1) < 0]
    if len(words) == 1 < len(counts) - 2 and len(words[0]) <= 2:
        return words[0]
    return next((word for word in words if is_hole_sign(word) and not word.isalpha()), "")


def _with_empty_cells(lines: list[str], rows: dict[int, list[str]]) -> str:
    """The text with a 0 in each row that is a tile short, or "" if none shows where."""
    width = max(map(len, rows.values()), default=0)
    places = [place for place, tokens in rows.items() if len(tokens) == width - 1]
    places = [place for place in places if not _is_a_whole_board(rows[place])]
    if rows and places[:1] == [min(rows)] and _is_header(rows, width):
        del places[0]
    full = next((lines[place] for place in reversed(rows) if len(rows[place]) == width), "")
    for place in places:
        if (column := _empty_column(lines[place], full)) is None:
            return ""
        lines[place] = " ".join([*rows[place][:column], HOLE, *rows[place][column:]])
    return "\n".join(lines) if 0 < len(places) <= len(rows) / 2 else ""


def _is_a_whole_board(tokens: list[str]) -> bool:
    return len(tokens) == 1 and len(tokens[0]) >= 4


def _is_header(rows: dict[int, list[str]], width: int) -> bool:
    first, *others = rows.values()
    return whole_number(first[-1]) == width and any(len(row) == width - 1 for row in others)


def _empty_column(line: str, full: str) -> int | None:
    """Where `line` differs from a `full` row: in its fields, or in where its tiles stand."""
    if delimiter := next((each for each in _DELIMITERS if each in full.strip()), ""):
        own, all_of = (
            [place for place, field in enumerate(row.split(delimiter)) if _TOKEN.search(field)]
            for row in (line, full)
        )
        return _missing(own, all_of)
    for edge in (re.Match.start, re.Match.end):
        own, all_of = ([edge(match) for match in _TOKEN.finditer(row)] for row in (line, full))
        if (column := _missing(own, all_of)) is not None:
            return column
    return None


def _missing(places: list[int], all_of: list[int]) -> int | None:
    absent = [column for column, place in enumerate(all_of) if place not in places]
    return absent[0] if len(absent) == 1 else None
