"""The optimal method: find a short solution by beam search, then prove that none is shorter.

What is done next depends on counts of nodes, and on the clock only once that runs out. So a
search that ends in time gives the same moves and nodes on every run.
"""

from collections.abc import Iterator

from apps.toolkit.messages import Message

from ..solution import Solution
from .beam import beam, widest
from .budget import Budget
from .constructive import construct, without_retreats
from .deepening import Proof
from .estimates import Lookup
from .puzzle import Puzzle

# Most boards are proved at once, so the proof has the first turn, of at most this many nodes.
_OPENING_NODES = 10_000_000
_OPENING_NODES_A_SECOND = 2_000_000  # of the budget
_OPENING_SHARE = 0.5  # of the budget
_BEAMS_SHARE = 0.85  # of the budget; the rest raises the bound

_FIRST_WIDTH = 100
_WIDENING = 3
_PROOF_NODES_A_BOARD = 100  # a beam is tried if the proof will take this many for each board of it


def ever_better(puzzle: Puzzle, lookup: Lookup, budget: Budget, threads: int) -> Iterator[Solution]:
    """Solutions of a solvable, unsolved puzzle, as their moves fall and their bounds rise."""
    proof = Proof(puzzle, lookup)
    opening = min(_OPENING_NODES, budget.seconds * _OPENING_NODES_A_SECOND)
    proof.search(lambda: budget.allows(proof.doing, _OPENING_SHARE), opening)
    if proof.moves is not None:
        yield Solution(proof.moves, proof.bound, proof.nodes, budget.elapsed)
        return

    beams = _Beams(puzzle, lookup, budget)
    beams.widen()
    while True:
        moves, nodes, seconds = proof.moves or beams.best, proof.nodes + beams.nodes, budget.elapsed
        is_proved, is_late = len(moves) == proof.bound, seconds >= budget.seconds
        yield Solution(moves, proof.bound, nodes, seconds, cut_short=is_late or not is_proved)
        if is_proved or is_late:
            return
        if 0 < beams.next_boards * _PROOF_NODES_A_BOARD < proof.nodes_to_reach(len(moves)):
            beams.widen()
        else:
            proof.next_round(lambda: budget.allows(proof.doing), threads)


class _Beams:
    """Ever wider ones, each of which looks for fewer moves than the best so far."""

    def __init__(self, puzzle: Puzzle, lookup: Lookup, budget: Budget) -> None:
        self._puzzle, self._lookup, self._budget = puzzle, lookup, budget
        self.best, self.nodes = construct(puzzle)
        self._width = _FIRST_WIDTH

    @property
    def next_boards(self) -> int:
        """About how many the next one keeps in all; 0 if memory or time allows no other."""
        return self._width * len(self.best)

    def widen(self) -> None:
        puzzle, most = self._puzzle, widest(self._puzzle, len(self.best))
        width = min(self._width, most)
        approach = beam(puzzle, self._lookup, width, len(self.best) - 2, self._may_go_on)
        rest, nodes = ("", 0) if approach.arrived else construct(puzzle.after(approach.moves))
        self.best = min(self.best, without_retreats(approach.moves + rest), key=len)
        self.nodes += approach.nodes + nodes
        self._width = width * _WIDENING if width < most and self._may_go_on() else 0

    def _may_go_on(self) -> bool:
        doing = Message("Looking for fewer than {count:,} moves", count=len(self.best))
        return self._budget.allows(doing, _BEAMS_SHARE)
