"""From the bytes of a text file to numbered lines of tokens, however it was saved."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from .effort import MICROSECOND, expect
from .errors import InputError
from .limits import LIMITS
from .messages import Message, joined
from .words import quoted

_SEPARATORS = ',;\t"\u00a0\u2007\u202f\u200b\ufeff\x1a'
_NEXT_LINE = re.compile(r"(?:\s++|#[^\n]*+)*+")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round what is copied from Markdown
_INTEGER = re.compile(r"[-+−]?[0-9]{1,30}(\.0*)?([eE][-+]0+)?")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MOST_TITLE_LINES = 5
_LONGEST_HEADER = 1_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp1251")
_OTHER_FILES = {
    b"\x89PNG": Message("a PNG image"),
    b"\xff\xd8\xff": Message("a JPEG image"),
    b"GIF8": Message("a GIF image"),
    b"%PDF": Message("a PDF document"),
    b"<svg": Message("an SVG picture"),
    b"PK\x03\x04": Message("a ZIP archive or a spreadsheet (save it as CSV)"),
    b"\x1f\x8b": Message("a gzip archive"),
    b"\x93NUMPY": Message("a binary NumPy array (write it with numpy.savetxt)"),
    b"{\\rtf": Message("an RTF document (save it as plain text)"),
}
_FOR_MACHINES = {
    "DXF": re.compile(rb"\s*+0\s++SECTION\s"),
    "STL": re.compile(rb"Mazesite maze, in millimetres|solid[^\n]*+\s++facet normal"),
}


@dataclass(frozen=True)
class Line:
    number: int
    text: str  # separators are spaces, and any comment is gone

    def tokens(self, most: int = 100_000) -> list[str]:
        """The tokens. Past `most`, the rest of the line is one token, which bounds the work."""
        return self.text.split(maxsplit=most)

    def error(self, problem: str, **parameters: Any) -> InputError:
        """It takes a Message, or the text and the parameters of one."""
        said = InputError(problem, **parameters).message
        return InputError("Line {number}: {problem}", number=self.number, problem=said)


class Decoded(NamedTuple):
    text: str  # in composed form, with "\n" line ends
    notices: tuple[Message, ...]


def read_text(data: bytes) -> Decoded:
    """The file's text, and a notice if it was not Unicode."""
    import chardet  # slow to import

    if len(data) > LIMITS.upload_bytes:
        raise InputError("The file is larger than the limit of {most} MB.", most=LIMITS.upload_mb)
    for signature, name in _OTHER_FILES.items():
        if data.startswith(signature):
            raise InputError("This is {kind}, but a text file was expected.", kind=name)
    for ending, start in _FOR_MACHINES.items():
        if start.match(data):
            raise InputError(
                "This {format} file holds shapes to cut or print, and no cells, so it does not "
                "load. Load the maze’s JSON instead.",
                format=ending,
            )
    expect(seconds=len(data) * 0.05 * MICROSECOND, memory=len(data) * 8)  # with what reads it
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    encoding = found["encoding"]
    if not encoding or "\0" in (text := data.decode(encoding, errors="replace")):
        raise InputError(
            "This is not a text file: it holds binary data. If it is text, save it as UTF-8."
        )
    if not text or text.isspace():
        raise InputError("The file is empty.")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    notice = Message(
        "The file is not Unicode, and was read as {encoding}. "
        "If any letter looks wrong, save it as UTF-8.",
        encoding=encoding,
    )
    is_unicode = encoding.lower() in _UNICODE or text.isascii()
    return Decoded(unicodedata.normalize("NFC", text), () if is_unicode else (notice,))


def decode(data: bytes) -> str:
    """The text alone."""
    return read_text(data).text


def read_lines(text: str, keep_indent: bool = False) -> Iterator[Line]:
    """The lines that hold anything but separators and `#` comments, read lazily."""
    text = _unfenced(text)
    for separator in _SEPARATORS:
        text = text.replace(separator, " ")
    number, end = 1, 0
    while (gap := _NEXT_LINE.match(text, end)) and (start := gap.end()) < len(text):
        number += text.count("\n", end, start)
        end = text.find("\n", start)
        if end < 0:
            end = len(text)
        if keep_indent:
            start = text.rfind("\n", 0, start) + 1
        yield Line(number, text[start:end].partition("#")[0].rstrip())


def as_typed(text: str) -> str:
    """Less Markdown's fences, and with ASCII for the full-width signs of East Asian keyboards."""
    text = _unfenced(text)
    is_wide = not text.isascii() and re.search("[\uff01-\uff5e]", text)
    return text.translate(_FULL_WIDTH) if is_wide else text


def _unfenced(text: str) -> str:
    return _FENCE.sub("", text) if "`" in text else text  # one character is much quicker to seek


def whole_number(token: str) -> int | None:
    """The token's value, also as a spreadsheet or NumPy writes it ("4.0", "4.0e+00"), or None."""
    if not _INTEGER.fullmatch(token):
        return None
    return int(before_the_point(token).replace("−", "-"))


def before_the_point(token: str) -> str:
    return re.split("[.eE]", token, maxsplit=1)[0]


def read_size(lines: Iterator[Line], limit: int, names: str = "rows columns") -> tuple[int, int]:
    """Take the header of two sizes from `lines`, passing over a title above it."""
    titles: list[Line] = []
    for line in lines:
        values = [whole_number(token) for token in line.tokens(_LONGEST_HEADER)]
        numbers = [value for value in values if value is not None]
        if len(numbers) == len(values):
            return _checked_size(line, numbers, limit, names)
        titles.append(line)
        if len(titles) > _MOST_TITLE_LINES:
            break
    if not titles:
        raise InputError("The file is empty, apart from comments or separators.")
    raise titles[0].error(_not_a_header(titles[0], names))


def _not_a_header(line: Line, names: str) -> Message:
    return Message(
        "expected the header “{names}”, two whole numbers, but found {found}.",
        names=names,
        found=quoted(line.text),
    )


def _checked_size(line: Line, numbers: list[int], limit: int, names: str) -> tuple[int, int]:
    if len(numbers) != 2:
        cause = Message("The header is missing or mistyped.")
        raise line.error(joined([_not_a_header(line, names), cause]))
    height, width = numbers
    if min(numbers) < 1:
        raise line.error(
            "the size is {height} × {width}, but both must be at least 1.",
            height=height,
            width=width,
        )
    if max(numbers) > limit:
        raise line.error(
            "the size {height:,} × {width:,} is past the limit of {limit:,} a side.",
            height=height,
            width=width,
            limit=limit,
        )
    return height, width


def read_json(text: str) -> Any:
    """The JSON value in `text`; a fault is named with its place."""
    # Parsed, a value takes some thirty times the room of its text.
    if text.count(",") + text.count("[") + text.count("{") > 1_000_000:
        raise InputError("The JSON holds more than a million values, which is past the limit.")

    def refuse(constant: str) -> None:
        """Python reads NaN and Infinity, which JSON does not have."""
        tokens = re.finditer(r'"(?:[^"\\]|\\.)*+"|(NaN|-?Infinity)', text)
        place = next(token.start() for token in tokens if token[1])
        raise json.JSONDecodeError(Message("{name} is not a number", name=constant), text, place)

    try:
        return json.loads(text, parse_constant=refuse)
    except json.JSONDecodeError as error:
        raise InputError(
            "Line {line}, column {column}: this is not valid JSON ({cause}).",
            line=error.lineno,
            column=error.colno,
            cause=error.msg,
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply.") from None
    except ValueError:
        raise InputError("The JSON holds a number with too many digits.") from None
