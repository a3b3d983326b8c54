"""From a pasted class list to the letters that each pupil's maze is made of."""

import re
import unicodedata

from apps.toolkit.drawing.fonts import check_in_roboto
from apps.toolkit.errors import InputError
from apps.toolkit.words import one_line, quoted

LONGEST_NAME = 60

_LIST_MARK = re.compile(r"^(\d+[.):]?\s+|\d+[.)]|[-*•]\s+)")
_SHORT = 8  # characters: "Mary Ann" and "Emma B." stay whole
_VOWELS = "AEIOUY" + "АЕИОУЫЭЮЯ" + "ΑΕΗΙΟΥΩ"
_INITIALS = re.compile(rf"(\w\.-?)+|\d*\w|\w[^{_VOWELS}]")  # "B.", "AJ" and "3B", but not "LI"
_PARTICLES = {"al", "ben", "da", "de", "del", "der", "di", "du", "el", "la", "le", "van", "von"}
_IN_A_LINE = 6  # letters
_LEAST_ALONE = 4  # letters of a double name's first part: "Jean" is a name, and "Abd" is not
_SAID_TOGETHER = "|".join(["[CPST]H", "GN", "[BCDFGKPTV][LR]", "[БВГДКПТФ][ЛР]"])
_NEVER_FIRST = "X" + "ЪЬ"
_SYLLABLE = re.compile(rf"({_SAID_TOGETHER}|[^{_VOWELS}{_NEVER_FIRST}]|(?<=X))[{_VOWELS}]")


def read_names(text: str) -> list[str]:
    """One to a line, or all on one line with commas. Their numbers and bullets are dropped."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split("[,;]", lines[0])
    tidied = (_LIST_MARK.sub("", one_line(line)).strip(' ,;"') for line in lines)
    names = [unicodedata.normalize("NFC", name) for name in tidied if name]
    for name in names:
        if len(name) > LONGEST_NAME:
            raise InputError("{name} is too long. Put one name on each line.", name=quoted(name))
    return names


def first_name(name: str, surname_first: bool = False) -> str:
    """A register writes it after a comma, or beside a surname in capitals."""
    parts = re.split("[,;]+", name)
    given = parts[:2][-1].strip(' "')
    words = given.split()
    if len(parts) == 1 and len(words) > 1:
        others = [word for word in words if not word.isupper()]
        if others and any(map(_is_a_surname_in_capitals, words)):
            return _less_particles(others, keeping=1)[0]
        if surname_first:
            return _beside_the_surname(words)
    return given if len(given) <= _SHORT else words[0]


def _beside_the_surname(words: list[str]) -> str:
    """The word after it. But "Charles de Gaulle" has none, so it is the other way round."""
    _, *rest = _less_particles(words, keeping=2)
    if len(rest) > 1 and rest[0] in _PARTICLES:  # in lower case only: "Ben" may be a first name
        rest = _less_particles(rest, keeping=1)[1:]
    return (rest or words)[0]


def _is_a_surname_in_capitals(word: str) -> bool:
    return word.isupper() and not _INITIALS.fullmatch(word)


def _less_particles(words: list[str], keeping: int) -> list[str]:
    while len(words) > keeping and words[0].casefold() in _PARTICLES:
        words = words[1:]
    return words


def fitting_part(first: str, unbroken: int) -> str:
    """All of a first name, or the first part of a double one that cannot break at its hyphen."""
    parts = first.split("-")
    is_too_long = max(map(len, parts)) > unbroken
    return parts[0] if is_too_long and len(parts[0]) >= _LEAST_ALONE else first


def lettering(name: str, surname_first: bool = False, unbroken: int = _IN_A_LINE) -> list[str]:
    """Its first name in capitals, as one line or two; none if no maze can show it.

    Each of two lines has up to `unbroken` letters.
    """
    capitals = fitting_part(first_name(name, surname_first), unbroken).upper()
    kept = "".join(char for char in capitals if char.isalnum() or char in " -")
    words = kept.replace("-", " ").split()
    try:
        check_in_roboto(kept)
    except InputError:
        return []
    if len(words) == 2 and len(kept) > _IN_A_LINE and max(map(len, words)) <= unbroken:
        return words
    whole = " ".join(words) if len(kept) <= _IN_A_LINE else "".join(words)
    if len(whole) <= _IN_A_LINE:
        return [whole] if whole else []
    return _in_two(whole, unbroken) if len(whole) <= 2 * unbroken else []


def _in_two(word: str, widest: int) -> list[str]:
    """Broken before the syllable that is nearest its middle, if both parts then fit."""
    plain = "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)
    starts = [syllable.start() for syllable in _SYLLABLE.finditer(plain)]
    fitting = [at for at in starts if 1 < at <= widest and len(word) - at <= widest]
    at = min(fitting, key=lambda at: abs(2 * at - len(word)), default=len(word) // 2)
    return [word[:at], word[at:]]
