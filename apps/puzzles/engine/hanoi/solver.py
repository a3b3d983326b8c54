"""Shortest solutions, as streams of blocks of moves, so that any length takes constant memory."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from apps.toolkit.arrays import Bytes
from apps.toolkit.errors import InputError

from .towers import LETTERS, PEGS, Towers

MOST_SEARCHED = 10  # discs on four pegs, which have a million positions
_DISCS_IN_A_BLOCK = 14


def solution(towers: Towers) -> Iterator[str]:
    """The fewest moves that finish the game. Raises InputError at once if they are not known."""
    if towers.pegs == 3:
        return _gather(towers)
    if towers.untouched:
        return _frame_stewart(towers.discs, 0, 3, 1, 2)
    return _descend(towers, _distances_for(towers))


def fewest_moves(towers: Towers) -> int:
    """The length of `solution`, found without listing it."""
    if towers.pegs == 3:
        return sum(1 << disc for disc, _, _ in _misplaced(towers))
    if towers.untouched:
        return _best_split(towers.discs)[0]
    return int(_distances_for(towers)[_index(towers)])


def spelt(blocks: Iterable[str], pattern: str) -> Iterator[str]:
    """Each block with its moves written out by `pattern`, which takes two pegs from 1."""
    words = {ord(letter): pattern.format(a + 1, b + 1) for letter, (a, b) in PEGS.items()}
    return map(lru_cache(maxsize=128)(lambda block: block.translate(words)), blocks)


def _tower(discs: int, source: int, target: int, spare: int) -> Iterator[str]:
    """The classic recursion. The same six blocks make up every large tower's moves."""
    if discs <= _DISCS_IN_A_BLOCK:
        yield _block(discs, source, target, spare)
    else:
        yield from _tower(discs - 1, source, spare, target)
        yield LETTERS[source, target]
        yield from _tower(discs - 1, spare, target, source)


@cache
def _block(discs: int, source: int, target: int, spare: int) -> str:
    if not discs:
        return ""
    away, back = _block(discs - 1, source, spare, target), _block(discs - 1, spare, target, source)
    return away + LETTERS[source, target] + back


def _misplaced(towers: Towers) -> Iterator[tuple[int, int, int]]:
    """Each disc that is in a larger one's way or off the target, its peg, and where it must go."""
    target = towers.target
    for disc in reversed(range(towers.discs)):
        if (source := towers.places[disc]) != target:
            yield disc, source, target
            target = 3 - source - target  # the smaller discs must wait on the third peg


def _gather(towers: Towers) -> Iterator[str]:
    for disc, source, target in reversed(list(_misplaced(towers))):
        yield LETTERS[source, target]
        yield from _tower(disc, 3 - source - target, target, source)


@cache
def _best_split(discs: int) -> tuple[int, int]:
    """The fewest moves on four pegs, and how many discs to set aside for that."""
    options = (
        (2 * _best_split(aside)[0] + 2 ** (discs - aside) - 1, aside) for aside in range(discs)
    )
    return min(options, default=(0, 0))


def _frame_stewart(discs: int, source: int, target: int, parking: int, spare: int) -> Iterator[str]:
    if discs:
        aside = _best_split(discs)[1]
        yield from _frame_stewart(aside, source, parking, target, spare)
        yield from _tower(discs - aside, source, target, spare)
        yield from _frame_stewart(aside, parking, target, source, spare)


def _index(towers: Towers) -> int:
    return sum(peg << 2 * disc for disc, peg in enumerate(towers.places))


def _distances_for(towers: Towers) -> Bytes:
    if towers.discs > MOST_SEARCHED:
        raise InputError(
            "With four pegs and more than {most} discs, the shortest way is known only "
            "from the start: there are too many positions to search.",
            most=MOST_SEARCHED,
        )
    return _distances(towers.discs)


@cache
def _distances(discs: int) -> Bytes:
    from .search import search_from_goal  # it imports Numba, which is slow

    return search_from_goal(discs)


def _descend(towers: Towers, distances: Bytes) -> Iterator[str]:
    index, stacks = _index(towers), towers.stacks()
    while distances[index]:
        tops = [stack[-1] if stack else towers.discs for stack in stacks]
        onward = {
            (source, target): index + (target - source) * 4 ** tops[source]
            for source, target in LETTERS
            if tops[source] < tops[target]
        }
        (source, target), index = min(onward.items(), key=lambda way: distances[way[1]])
        stacks[target].append(stacks[source].pop())
        yield LETTERS[source, target]
