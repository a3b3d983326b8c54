import heapq
import random
from itertools import count

import numpy as np
import pytest

from apps.puzzles.engine.sliding import beam, best_first, budget, deepening, patterns, solvers
from apps.puzzles.engine.sliding.budget import Budget
from apps.puzzles.engine.sliding.patterns import Layout, tables
from apps.puzzles.engine.sliding.puzzle import Puzzle
from apps.puzzles.engine.sliding.solvability import obstacle, shuffled
from apps.puzzles.engine.sliding.solvers import METHODS, solve
from apps.toolkit.errors import InputError
from apps.toolkit.progress import silently

from ..references import (
    breadth_first,
    corpus_puzzles,
    random_board,
    slide_tiles,
    sliding_distances,
    touching,
    wandered,
)

AMPLE = 3_600  # seconds
heavy = pytest.mark.heavy


def solved(puzzle, method="optimal", seconds=AMPLE):
    """A solution that was replayed to the goal."""
    found = solve(puzzle, method, seconds)
    assert slide_tiles(puzzle.board, puzzle.width, puzzle.tiles_moved(found.moves)) == puzzle.goal
    assert found.lower_bound <= len(found.moves)
    return found


@pytest.mark.parametrize(
    ("height", "width", "hole"),
    [
        *((2, 2, hole) for hole in range(4)),
        *((*size, hole) for size in ((2, 3), (3, 2)) for hole in range(6)),
        *((1, 5, 2), (4, 1, 0), (2, 4, 2), (2, 4, 4)),
        *(pytest.param(3, 3, hole, marks=heavy) for hole in (2, 4, 7)),
    ],
)
def test_verdicts_and_lengths_agree_with_exhaustive_search(height, width, hole):
    rng = random.Random(hole)
    goal = random_board(height * width, rng, hole)
    distances = sliding_distances(goal, width)
    for board in (random_board(len(goal), rng) for _ in range(200)):
        assert (not obstacle(Puzzle(height, width, board, goal))) == (board in distances)
    boards = list(distances)
    for board in [goal, boards[-1], *rng.choices(boards, k=25)]:
        puzzle = Puzzle(height, width, board, goal)
        for method in METHODS:
            found = solved(puzzle, method)
            assert found.lower_bound <= distances[board]
            assert found.optimal or method != "optimal"


@heavy
def test_the_hardest_eight_puzzles_take_31_moves(corpus):
    puzzles = corpus_puzzles(corpus / "sliding/hard31.tsv", [*range(1, 9), 0])
    assert [len(solved(puzzle).moves) for puzzle, _ in puzzles] == [31, 31]


@heavy
def test_korfs_hundred_have_their_published_lengths(corpus):
    puzzles, lengths = zip(*corpus_puzzles(corpus / "sliding/korf100.tsv", range(16)), strict=True)
    found = [solved(puzzle) for puzzle in puzzles]
    assert tuple(len(solution.moves) for solution in found) == lengths
    assert sum(lengths) == 5_305
    assert sum(solution.nodes for solution in found) <= 45_000_000


@heavy
@pytest.mark.parametrize(("height", "width"), [(4, 4), (3, 4), (6, 2), (4, 5)])
def test_a_puzzle_is_as_long_backwards_with_the_hole_anywhere(height, width, monkeypatch):
    """The two directions use different tables, or different views of them."""
    monkeypatch.setattr(patterns, "_MOST_KEPT_BYTES", 10**9)  # or each board reads them again
    for hole in range(height * width):
        there = wandered(height, width, 41, seed=hole, hole=hole)
        back = Puzzle(height, width, there.goal, there.board)
        forwards, backwards = solved(there), solved(back)
        assert forwards.optimal
        assert len(forwards.moves) == len(backwards.moves) <= 41


def test_sixteen_goals_need_only_four_sets_of_tables():
    layouts = {layout for hole in range(16) for layout in deepening.views_of(4, 4, hole).layouts}
    assert sorted(layout.hole for layout in layouts) == [0, 1, 4, 5]
    assert len({pattern for layout in layouts for pattern in layout.patterns}) == 6
    for layout in layouts:
        assert [len(group) for group in layout.groups] == [6, 6, 3]
        assert sorted(sum(layout.groups, (layout.hole,))) == list(range(16))


def test_a_table_holds_the_fewest_moves_of_its_own_tiles():
    layout = Layout(3, 2, hole=2)
    group, table = layout.groups[0], tables(layout, silently)

    def region(places, hole):
        def free(cell):
            return (c for c in range(6) if touching(c, cell, 2) and c not in places)

        return frozenset(breadth_first(hole, free))

    def onward(state):
        places, holes = state
        for cell in places:
            for hole in (hole for hole in holes if touching(hole, cell, 2)):
                moved = tuple(hole if place == cell else place for place in places)
                yield moved, region(moved, cell)

    fewest = {}
    for (places, _), moves in breadth_first((group, region(group, 2)), onward).items():
        fewest.setdefault(places, moves)
    assert {places: table[np.dot(places, (1, 6, 36))] for places in fewest} == fewest


def builds(layout):
    """Whether the tables had to be built, as a new process would find, and the tables."""
    patterns._in_memory.clear()
    shares = []
    found = tables(layout, lambda share, doing: shares.append(share))
    assert shares == sorted(shares)
    return bool(shares), found.tolist()


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-1],
        lambda content: content[:50] + bytes([content[50] ^ 1]) + content[51:],
        lambda content: Layout(3, 2, 2).patterns[0].path.read_bytes(),
    ],
)
def test_tables_are_built_once_and_again_if_damaged(cold_tables, damage):
    layout = Layout(3, 2, 0)
    builds(Layout(3, 2, 2))
    built, table = builds(layout)
    assert built
    assert builds(layout) == (False, table)
    path = layout.patterns[0].path
    path.write_bytes(damage(path.read_bytes()))
    assert builds(layout) == (True, table)
    assert builds(layout) == (False, table)


def test_a_cancelled_build_keeps_its_finished_tables(cold_tables):
    layout = Layout(3, 2, 0)
    first, second = (pattern.path for pattern in layout.patterns)

    def cancel(share, doing):
        if first.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tables(layout, cancel)
    assert (first.exists(), second.exists()) == (True, False)


def test_a_folder_that_cannot_be_written_costs_only_time(cold_tables):
    cold_tables.write_text("in the way")
    assert solved(shuffled(2, 3, 1)).optimal


def test_few_tables_stay_in_memory(cold_tables, monkeypatch):
    monkeypatch.setattr(patterns, "_KEPT_IN_MEMORY", 1)
    for hole in (0, 2):
        tables(Layout(3, 2, hole), silently)
    assert list(patterns._in_memory) == [Layout(3, 2, 2)]


def test_the_table_that_was_used_longest_ago_leaves_memory_first(cold_tables, monkeypatch):
    monkeypatch.setattr(patterns, "_KEPT_IN_MEMORY", 2)
    often, once, latest = Layout(3, 2, 0), Layout(3, 2, 2), Layout(2, 2, 0)
    for layout in (often, once, often, latest):
        tables(layout, silently)
    assert set(patterns._in_memory) == {often, latest}


@pytest.mark.parametrize("height", range(1, 8))
def test_fast_solves_any_shape_and_goal(height):
    for width in range(1 + (height == 1), 8):
        for seed in range(4):
            solved(wandered(height, width, 600, seed), "fast")


def test_fast_solves_the_largest_board():
    found = solved(shuffled(20, 20, 1), "fast")
    assert not found.optimal
    assert len(found.moves) < 5 * found.lower_bound


def test_greedy_expands_the_nearest_board_and_none_twice():
    puzzle = shuffled(3, 3, 4)
    order = count(0, -1)  # the newest board wins a tie
    queue, seen = [(puzzle.distance, 0, "", puzzle)], {puzzle.board}
    while (entry := heapq.heappop(queue))[0]:
        for move in "DRLU":
            try:
                following = entry[3].after(move)
            except InputError:
                continue
            if following.board not in seen:
                seen.add(following.board)
                heapq.heappush(queue, (following.distance, next(order), entry[2] + move, following))
    found = solved(puzzle, "greedy")
    assert (found.moves, found.nodes, found.cut_short) == (entry[2], len(seen) - 1, False)


def test_greedy_that_fills_its_memory_still_answers(monkeypatch):
    monkeypatch.setattr(best_first, "MEMORY", 20_000)
    puzzle = shuffled(6, 6, 1)
    assert best_first.best_first(puzzle, Budget(AMPLE)).nodes <= 200
    found = solved(puzzle, "greedy")
    assert found.cut_short
    assert not found.optimal


@pytest.fixture
def slow_clock(monkeypatch):
    """A second passes at each look, and there is little work between looks."""
    monkeypatch.setattr(budget, "perf_counter", count().__next__)
    monkeypatch.setattr(solvers, "cores", lambda: 1)  # other threads would work on between looks
    monkeypatch.setattr(deepening, "_NODES_A_TURN", 5)
    monkeypatch.setattr(best_first, "_CELLS_A_TURN", 20_000)
    monkeypatch.setattr(beam, "_CELLS_A_TURN", 20_000)


def test_past_the_budget_nothing_is_called_optimal(slow_clock):
    puzzle, said = shuffled(6, 6, 1), []
    early = solve(puzzle, "optimal", 20, lambda share, doing: said.append(doing))
    assert early.cut_short
    assert not early.optimal
    assert f"of {early.lower_bound} moves" in "".join(said)
    assert len(solved(puzzle, seconds=0).moves) <= len(solved(puzzle, "fast").moves)


def test_the_bound_that_was_reached_is_true_and_the_fallback_beats_fast(slow_clock):
    puzzle = Puzzle(3, 3, tuple("867254301"), tuple("123456780"))  # 31 moves
    stopped = [solved(puzzle, seconds=seconds) for seconds in (0, 2, 4)]
    assert all(found.cut_short and found.lower_bound <= 31 for found in stopped)
    assert all(len(found.moves) < len(solved(puzzle, "fast").moves) for found in stopped)


def test_a_fallback_that_meets_the_bound_is_proved_by_it(slow_clock):
    found = solved(Puzzle(2, 3, tuple("412503"), tuple("123450")), seconds=0)
    assert (found.cut_short, found.optimal, len(found.moves)) == (True, True, 5)


def test_large_boards_near_their_goal_are_proved_too():
    goal = shuffled(20, 20, 1).goal
    puzzle = Puzzle(20, 20, goal, goal).after("DR" * 7)  # fourteen tiles, each one step from home
    found = solved(puzzle)
    assert (found.optimal, len(found.moves)) == (True, 14)


def test_a_report_can_stop_the_search(slow_clock):
    def cancel(share, doing):
        raise KeyboardInterrupt

    for method in ("optimal", "greedy"):
        with pytest.raises(KeyboardInterrupt):
            solve(shuffled(6, 6, 1), method, AMPLE, cancel)


@pytest.mark.parametrize("method", METHODS)
def test_no_search_starts_on_an_unsolvable_board(method):
    with pytest.raises(InputError, match="cannot be solved"):
        solve(Puzzle(2, 2, tuple("2130"), tuple("1230")), method, AMPLE)


def test_the_tables_in_memory_are_bounded_in_bytes(cold_tables, monkeypatch):
    size = tables(Layout(3, 2, 0), silently).nbytes
    monkeypatch.setattr(patterns, "_MOST_KEPT_BYTES", size)
    tables(Layout(3, 2, 2), silently)
    assert list(patterns._in_memory) == [Layout(3, 2, 2)]
