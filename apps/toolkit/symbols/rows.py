"""Which lines of a file are rows of cells, and which are titles, sizes and comments.

`#` is a wall as often as it starts a comment, so only words make a comment here.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..errors import InputError
from ..limits import LIMITS
from ..text import Line, as_typed
from ..words import quoted

_MOST_OTHER_LINES = 200
_LONGEST_CELL = 30  # characters, as numpy.savetxt writes one
_SAMPLE = 4_000  # characters

_FILLED_LINE = re.compile(r'^[ \t,;"]*+[^\n].*', re.MULTILINE)
_BLANK_LINE = re.compile(r"^[ \t,;]++$", re.MULTILINE)
_IN_BRACKETS = re.compile(r"[\[{(]([^\[\]{}()]++)[\]})]")
_IN_QUOTES = re.compile(r"""(?<![^\s\[{(,])["']([^"'\n,;]{2,}+)["']""")
_QUOTED_CELL = re.compile(r"""["'](.)["']""")
_LETTERS = re.compile(r"(?<![^\W\d_])[^\W\d_]{3,24}+(?![^\W\d_])")
_COMMENT = re.compile(r"(?:^\s*+(?:#++|//|;|%)|\s(?:#|//))\s*+(?=\w)")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,5}[!?])")
_NUMBERS = re.compile(r'[\s,;"]*+(?:-?[0-9]{1,9}(?:\.0)?(?:[\s,;"x×]++|$)){1,6}')
_PROMPTS = re.compile(r"^In \[[0-9]+\]:.*|^Out\[[0-9]+\]:", re.MULTILINE)  # IPython's
_LONG_QUOTES = re.compile(r"""^\w[\w :]*+= *+r?(?:"{3}|'{3})\\?|'{3}$""", re.MULTILINE)
_RULER = "01234"  # numbers the columns
_END_MARKS = set("SGEFABP")
_ODD_SPACES = dict.fromkeys("\v\f\x85\u00a0\u2007\u2028\u202f\u3000", " ")
_INVISIBLE = dict.fromkeys("\u200b\ufeff\ufe0f\x1a", "")
_TRUTHS = {"True": "1", "TRUE": "1", "true": "1", "False": "0", "FALSE": "0", "false": "0"}


@dataclass(frozen=True)
class Parts:
    rows: list[Line]
    numbers: list[Line]  # above the rows, such as a size
    captions: list[Line]  # above or below them
    is_listed: bool  # as a program's list, so that the space between rows means nothing
    text: str

    @cached_property
    def blanks(self) -> list[Line]:
        """With only spaces or separators. They may be rows of open cells."""
        return [] if self.is_listed else list(_found(_BLANK_LINE, self.text))


def parts_of(text: str) -> Parts:
    truths = _TRUTHS if "e" in text or "E" in text else {}  # a letter is much quicker to seek
    for old, new in (_ODD_SPACES | _INVISIBLE | truths).items():
        text = text.replace(old, new)
    text = _without_code(as_typed(text))
    listed = _covering(_IN_BRACKETS, text) or (_covering(_IN_QUOTES, text) if "[" in text else [])
    lines = [_unquoted(line) for line in listed] or list(_found(_FILLED_LINE, text))
    cut = _without_any_comment if _is_mostly_digits(lines) else _without_worded_comment
    lines = [bare for line in lines if (bare := cut(line)).text.strip(' \t,;"[]{}()')]
    captions, numbers = [], []
    while lines and _is_caption(lines[-1], lines[-6:-1]):
        captions.append(lines.pop())
    while len(lines) > 1:
        if _is_numbers_above(lines[0], lines[-1]):
            numbers.append(lines.pop(0))
        elif _is_caption(lines[0], lines[1:][-6:]):
            captions.append(lines.pop(0))
        else:
            break
    captions.sort(key=lambda line: line.number)
    return Parts(lines, numbers, captions, bool(listed), text)


def has_a_word(text: str) -> bool:
    """Letters that are cells repeat, as in "TTTST", or are the few that Pacman or Moving AI use."""
    return any(
        len(distinct := set(letters.lower())) >= max(0.6 * len(letters), 3)
        and not (distinct <= set("sgpox") or distinct <= set("sgotw"))
        for letters in _LETTERS.findall(text, 0, _SAMPLE)
    )


def check_rows(rows: list[Line]) -> None:
    if len(rows) > LIMITS.side:
        raise past_the_limit(rows[LIMITS.side])
    usual = Counter("".join(line.text[:100] for line in rows[:50])).most_common(3)
    unusual = str.maketrans(dict.fromkeys((symbol for symbol, _ in usual), " "))
    for line in rows:
        if len(line.text) > _LONGEST_CELL * LIMITS.side:
            raise past_the_limit(line)
        if has_a_word(line.text[:_SAMPLE].translate(unusual)):
            raise line.error("found {found}, but expected a row of cells.", found=quoted(line.text))


def past_the_limit(line: Line) -> InputError:
    return line.error("the rows are past the limit of {most:,} a side.", most=LIMITS.side)


def _without_code(text: str) -> str:
    """Less what comes along when rows are copied from a program or a notebook."""
    head = text[:_SAMPLE]
    if "Out[" in head:
        text = _PROMPTS.sub("", text)
    return _LONG_QUOTES.sub("", text) if '"""' in head or "'''" in head else text


def _found(pattern: re.Pattern[str], text: str) -> Iterator[Line]:
    """Enough of the pattern's matches to know that there are too many."""
    number, last = 1, 0
    for match in islice(pattern.finditer(text), 2 * LIMITS.side + _MOST_OTHER_LINES):
        number, last = number + text.count("\n", last, match.start()), match.start()
        yield Line(number, match[pattern.groups].replace("\n", " "))


def _covering(pattern: re.Pattern[str], text: str) -> list[Line]:
    """The matches, if they are most of the text: the rows of a printed array or a list."""
    found = list(_found(pattern, text)) if pattern.search(text, 0, 1_000_000) else []
    covered = sum(_ink(line.text) + 3 for line in found)
    is_cut_short = len(found) > LIMITS.side
    return found if len(found) > 1 and (is_cut_short or covered > _ink(text) / 2) else []


def _unquoted(line: Line) -> Line:
    """With a comma after each quoted cell, so that a blank one keeps its place."""
    cells = _QUOTED_CELL.findall(line.text)
    is_all_quoted = 3 * len(cells) >= _ink(line.text) - line.text.count(",")
    return Line(line.number, ",".join(cells)) if is_all_quoted else line


def _ink(text: str) -> int:
    return len(text) - text.count(" ") - text.count("\n")


def _is_mostly_digits(lines: list[Line]) -> bool:
    sample = "".join(line.text[:100] for line in lines[-40:] if not has_a_word(line.text))
    return sample.count("0") + sample.count("1") > 2 * sample.count("#") + sample.count(".") / 2


def _without_any_comment(line: Line) -> Line:
    if _SPREADSHEET_ERROR.search(line.text, 0, _SAMPLE):
        return line
    return Line(line.number, line.text.partition("#")[0].partition("//")[0])


def _without_worded_comment(line: Line) -> Line:
    if not has_a_word(line.text):
        return line
    for start in _COMMENT.finditer(line.text, 0, _SAMPLE):
        if has_a_word(re.split("[#%]", line.text[start.end() :], maxsplit=1)[0]):
            return Line(line.number, line.text[: start.start()])
    return line


def _is_caption(line: Line, others: list[Line]) -> bool:
    """It has a word, or else it is unlike the rows in both its length and its symbols."""
    rows = [other.text.strip() for other in others if not has_a_word(other.text)]
    text = line.text.strip()
    if text.startswith(_RULER):
        return True
    if rows and _is_a_spoilt_row(text, rows[-1]):
        return False
    if has_a_word(text) or (text == "#" and len(rows) > 1 and len(rows[-1]) > 2):
        return True
    if _NUMBERS.fullmatch(text) and _are_mostly_walls(rows):
        return True
    is_rule = not text.strip("=-~")
    if len(rows) < 2 or len(text) > _SAMPLE or (len(text) in map(len, rows) and not is_rule):
        return False
    known, symbols = set().union(*rows), re.sub(r'[\s,;"]', "", text)
    unknown = [symbol for symbol in symbols if symbol not in known]
    return 2 * len(unknown) >= len(symbols) and not _END_MARKS.issuperset(unknown)


def _are_mostly_walls(rows: list[str]) -> bool:
    return 2 * sum("#" in row and not re.search("[0-9]", row) for row in rows) > len(rows)


def _is_a_spoilt_row(text: str, row: str) -> bool:
    """It has as many cells as a row, and only one is amiss, which must be refused and not lost."""
    own, usual = (re.findall(r'[^\s,;"]+', each[:_SAMPLE]) for each in (text, row))
    if len(usual) == len(own) == 1:
        return len(text) == len(row) > 4 and sum(symbol in row for symbol in text) > len(row) / 3
    sound = sum(len(token) == 1 or token in usual for token in own)
    return len(usual) > 2 and len(own) - len(usual) in (0, 1) and sound >= len(usual) - 1


def _is_numbers_above(line: Line, last_row: Line) -> bool:
    if not _NUMBERS.fullmatch(line.text) or line.text.lstrip().startswith(_RULER):
        return False
    own, row = (re.findall(r"[0-9]+(?:\.[0-9e+]*)?", each.text[:200]) for each in (line, last_row))
    if not row or not re.search("[01]", last_row.text):
        return True
    if len(own) == len(row) == 1:
        return len(own[0]) != len(row[0]) and len(own[0]) < 5
    return len(own) <= 2 and (len(own) != len(row) or not set(own) <= {"0", "1", "0.0", "1.0"})
