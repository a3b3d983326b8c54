"""Other people's ways of writing a maze, each written here without the product and read back."""

import io
import json
from collections import deque

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.mazes.engine.formats import read_maze, write_document, write_school
from apps.mazes.engine.formats.contests import is_num
from apps.mazes.engine.generation import generate
from apps.mazes.engine.grids import SquareGrid
from apps.mazes.engine.maze import Recipe
from apps.mazes.engine.search import shortest_route
from apps.toolkit.doubts import DoubtError
from apps.toolkit.errors import InputError
from apps.toolkit.limits import LIMITS

from .reference import seeds

few = settings(max_examples=12)


@st.composite
def mazes(draw, least=2):
    grid = SquareGrid(draw(st.integers(least, 7)), draw(st.integers(least, 22)))
    return generate(grid, Recipe("prim", draw(seeds), density=draw(st.sampled_from([0, 20]))))


def blocks_of(maze):
    rows, cols = maze.grid.rows, maze.grid.cols
    solid = np.ones((2 * rows + 1, 2 * cols + 1), int)
    solid[1::2, 1::2] = 0
    for one, other in maze.links():
        solid[one // cols + other // cols + 1, one % cols + other % cols + 1] = 0
    return solid


def cells_between(solid, start, goal):
    seen, queue = {start: 1}, deque([start])
    while queue:
        row, col = here = queue.popleft()
        for near in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            inside = 0 <= near[0] < len(solid) and 0 <= near[1] < len(solid[0])
            if inside and not solid[near] and near not in seen:
                seen[near] = seen[here] + 1
                queue.append(near)
    return seen[goal]


def read(text, wall=""):
    return read_maze(text.encode(), wall)


def ends_of(maze):
    return [maze.grid.place(cell) for cell in (maze.start, *maze.goals)]


def drawn(maze):
    return "/".join("".join(" #"[cell] for cell in row) for row in maze.grid.solid.tolist())


SAVINGS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n") + "\r\n\r\n",
    lambda text: "\n".join(line.rstrip() for line in text.split("\n")),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: f"```\n{text}\n```",
    lambda text: f"My first maze\n=======\n{text}\nDrawn in 2024\n",
    lambda text: f"# a comment\n#\n{text}\n// the end\n",
    lambda text: "".join(f"    {line}\n" for line in text.split("\n")),
]
SYMBOLS = ["# ", "#.", "#-", "% ", "* ", "█ ", "X ", "X.", "XO", "@.", "10", "⬛⬜", "T.", "wc"]


@pytest.mark.parametrize("gap", ["", " ", ",", ", ", ";", "\t"])
@settings(max_examples=40)
@given(
    maze=mazes(),
    symbols=st.sampled_from(SYMBOLS),
    ends=st.sampled_from(["SG", "SE", "SF", "AB", "sg", "gaps", ""]),
    size=st.sampled_from(["", "{0} {1}\n", "{1} {0}\n", "{0}\n{1}\n", "{0},{1}\n"]),
    saved=st.sampled_from(SAVINGS),
)
def test_block_mazes_are_read_back(gap, maze, symbols, ends, size, saved):
    solid = blocks_of(maze)
    last = len(solid) - 1, len(solid[0]) - 1
    start, goal = (1, 1), (last[0] - 1, last[1] - 1)
    if ends == "gaps":
        start, goal = (last[0] - 1, 0), (1, last[1])
        solid[start] = solid[goal] = 0
    cells = np.where(solid, *symbols)
    if len(ends) == 2:
        start, goal = goal, start
        cells[start], cells[goal] = ends
    found = read(saved(size.format(*solid.shape) + "\n".join(map(gap.join, cells)))).maze
    np.testing.assert_array_equal(found.grid.solid, solid)
    assert ends_of(found) == [(row + 1, col + 1) for row, col in (start, goal)]
    assert len(shortest_route(found)) == cells_between(solid, start, goal)


def savetxt(array, **options):
    np.savetxt(file := io.StringIO(), array, **options)
    return file.getvalue()


PRINTINGS = [
    str,
    repr,
    savetxt,
    lambda solid: savetxt(solid, fmt="%d", delimiter=",", header="the walls"),
    lambda solid: str(solid.astype(float)),
    lambda solid: str(solid.astype(bool)),
    lambda solid: repr(solid.astype(np.int8)),
    lambda solid: str(np.where(solid, "#", " ")),
    lambda solid: json.dumps(solid.tolist(), indent=2),
    lambda solid: f"maze = {solid.tolist()}",
    lambda solid: str(solid.tolist()).replace("[", "{").replace("]", "}"),
    lambda solid: json.dumps(["".join(row) for row in np.where(solid, "#", " ")]),
    lambda solid: savetxt(
        np.c_[: len(solid), solid],
        fmt="%d",
        delimiter=",",
        comments="",
        header="," + ",".join(map(str, range(solid.shape[1]))),
    ),
    lambda solid: savetxt(np.vstack([np.arange(solid.shape[1]), solid]), fmt="%d"),
]


@pytest.mark.parametrize("printed", PRINTINGS)
@settings(max_examples=6)
@given(mazes())
def test_printed_arrays_are_read_back(printed, maze):
    solid = blocks_of(maze)
    np.testing.assert_array_equal(read(printed(solid)).maze.grid.solid, solid)


def with_lines(maze, inside, post="+", height=1, marks="", gaps=False):
    solid = blocks_of(maze)
    if gaps:
        solid[0, -2] = solid[-1, 1] = 0
    lines = []
    for y, row in enumerate(solid):
        pairs = [(post, post), (" " * inside, "-" * inside)]
        if y % 2:
            pairs = [(" ", "|"), (" " * inside,) * 2]
        pieces = [pairs[x % 2][wall] for x, wall in enumerate(row)]
        plain = "".join(pieces)
        for mark, at in zip(marks, [(1, 1), (len(solid) - 2, len(row) - 2)], strict=False):
            if y == at[0]:
                pieces[at[1]] = mark.center(inside)
        lines += ["".join(pieces), *[plain] * (height - 1) * (y % 2)]
    return "\n".join(lines)


@settings(max_examples=80)
@given(
    maze=mazes(),
    inside=st.integers(1, 7),
    post=st.sampled_from("+o"),
    height=st.integers(1, 2),
    marks=st.sampled_from(["SG", "pg", "AB", "SE", "KQ", ""]),
    saved=st.sampled_from(SAVINGS),
    boxed=st.booleans(),
)
def test_line_drawings_are_read_back(maze, inside, post, height, marks, saved, boxed):
    text = with_lines(maze, inside, post, height, marks, gaps=not marks)
    found = read(saved(text.translate(str.maketrans("+-|", "┼─│")) if boxed else text))
    rows, cols = maze.grid.rows, maze.grid.cols
    np.testing.assert_array_equal(found.maze.passages, maze.passages)
    assert ends_of(found.maze) == ([(1, 1), (rows, cols)] if marks else [(1, cols), (rows, 1)])
    assert found.missing_border_walls == 0


@few
@given(mazes(), st.sampled_from(SAVINGS))
def test_underscore_drawings_are_read_back(maze, saved):
    solid = blocks_of(maze)
    lines = [" " + "_" * (len(solid[0]) - 2)]
    for beside, below in zip(solid[1::2], solid[2::2], strict=True):
        pairs = zip(below[1::2], beside[2::2], strict=True)
        lines.append("|" + "".join(" _"[under] + " |"[right] for under, right in pairs))
    np.testing.assert_array_equal(read(saved("\n".join(lines))).maze.passages, maze.passages)


def listed_walls(maze):
    """Each cell's x, y, and its walls to the north, east, south and west."""
    solid = blocks_of(maze)
    for x in range(maze.grid.cols):
        for y in range(maze.grid.rows):
            row, col = 2 * (maze.grid.rows - y) - 1, 2 * x + 1
            yield x, y, *solid[[row - 1, row, row + 1, row], [col, col + 1, col, col - 1]].tolist()


@few
@given(mazes(), st.booleans())
def test_num_files_are_read_back(maze, by_rows):
    cells = sorted(listed_walls(maze), key=lambda cell: cell[by_rows])
    found = read("A contest\n" + "\n".join(" ".join(map(str, cell)) for cell in cells)).maze
    np.testing.assert_array_equal(found.passages, maze.passages)
    assert ends_of(found)[0] == (maze.grid.rows, 1)


@pytest.mark.parametrize(("side", "flags"), [(16, 0), (16, 0x30), (32, 0)])
def test_maz_files_are_read_back(side, flags):
    maze = generate(SquareGrid(side, side), Recipe("prim", 1))
    data = bytes(flags + n + 2 * e + 4 * s + 8 * w for _, _, n, e, s, w in listed_walls(maze))
    np.testing.assert_array_equal(read_maze(data).maze.passages, maze.passages)
    with pytest.raises(InputError, match="Byte 21 of this"):
        read_maze(bytes(cell & 15 ^ (place == 20) for place, cell in enumerate(data)))


def test_the_corpus_gives_its_answers(corpus):
    folder = corpus / "blocks"
    answers = json.loads((folder / "expected.json").read_text())
    scenarios = answers.pop("movingai-arena.map.scen")["scenarios"]
    assert (len(answers), len(scenarios)) == (10, 160)
    for name, answer in answers.items():
        maze = read_maze((folder / name).read_bytes()).maze
        assert (maze.grid.rows, maze.grid.cols) == (answer["rows"], answer["cols"]), name
        if not name.endswith(".map"):
            assert ends_of(maze) == [tuple(answer["start"]), tuple(answer["goal"])], name
        for each in [answer, *scenarios * name.endswith(".map")]:
            between = maze.between(maze.grid.cell(*each["start"]), maze.grid.cell(*each["goal"]))
            assert len(shortest_route(between)) == each["shortest_moves"] + 1, name


MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n@.GT\nWSO.\n"


@pytest.mark.parametrize(
    ("text", "walls", "ends", "said"),
    [
        (MOVING_AI, "#  #/# # ", [(1, 2), (2, 4)], "first and last open cells"),
        ("%%%%%\n%.oP%\n%G .%\n%%%%%", None, [(2, 4), (2, 2), (3, 4)], "nearest of 2 “.”"),
        ("#####\n#. P#\n#####", None, [(2, 4), (2, 2)], "“.” as the exit"),
        ("#####\n#E+S#\n#####", "#####/#   #/#####", [(2, 4), (2, 2)], "“+” were read as open"),
        ("#####\n#S  #\n### #", None, [(2, 2), (3, 4)], "Gaps in the border"),
        ("#####\n# G #\n#####", None, [(2, 2), (2, 3)], "The start is (2, 2)"),
        ("##  ##\n" + "##  ##\n" * 5, None, [(1, 3), (6, 3)], "Gaps in the border"),
        ("#####\n#S.\n#..E#", "#####/#  ##/#   #", None, "Line 2 is shorter"),
        ("#####\n#####\n\n#####", "#####/#####/     /#####", None, "Line 3 is empty"),
        ("#####\n# # #\n\n# # #\n#####", None, [(3, 1), (3, 5)], "read as an open row"),
        ("4 3\n###\n# #\n\n# #", "###/# #/   /# #", None, "read as an open row"),
        ("###\n#S#\n\n#G#\n###", "###/# #/# #/###", None, "break off before line 4"),
        ("2 4\n###\nS G", "### /    ", None, ""),
        ("1 2\n#####\n#S G#\n#####", "#####/#   #/#####", None, ""),
        ("3\n#####\n#S G#\n#####", "#####/#   #/#####", None, ""),
        ("3 5\n1 1\n#####\n#S G#\n#####", None, None, "Line 2, “1 1”, was passed over"),
        ("#####\n#S G# # a note\n#####", "#####/#   #/#####", None, ""),
        ("#########\n#S\t#\n#  G    #", "#########/#       #/#       #", None, ""),
        ("2 3\n2 0 1\n1 0 3", "  #/#  ", [(1, 1), (2, 3)], "“2” was read as the start"),
        ("S 0 1\n1 0 1\n1 0 F", "  #/# #/#  ", None, "“1” was read as wall"),
        ("0 0 1\n1 0 1\n1 0 0", "  #/# #/#  ", None, "“1” was read as wall"),
        ("+++++\n+ + +\n+   +\n+++++", "#####/# # #/#   #/#####", None, "“+” was read as wall"),
        (".--.--.\n|S    |\n:--:  :\n|G    |\n:--:--:", None, [(1, 1), (2, 1)], ""),
        ("S...\n...G", "    /    ", [(1, 1), (2, 4)], ""),
        ("-------\n|S |  |\n|    G|\n-------", "#######/#  #  #/#     #/#######", None, ""),
        ("0 0 1 0\n1 0 1 0\n0 0 0 0\n1 1 0 0", None, [(1, 1), (4, 4)], "“1” was read as wall"),
        ("0 0 0\n0 0 0", "   /   ", None, ""),
        ("+---+\n|   |\n+---+", None, [(1, 1), (1, 1)], "contest’s ends"),
        ("+ S +---+\n|       E\n+---+---+", None, [(1, 1), (1, 2)], ""),
        ("+--+--+\n|  |  |\n+  +  +\n\n+--+--+", None, [(2, 1), (2, 2)], "Gaps"),
        ("┌───────┐\n│ S     │\n├───╴   │\n│ E     │\n└───────┘", None, [(1, 1), (2, 1)], ""),
        ("+---+---+\n|       |\n+   .   +\n| S   G |\n+---+---+", None, [(2, 1), (2, 2)], ""),
    ],
)
def test_what_is_assumed_is_said(text, walls, ends, said):
    loaded = read(text)
    assert said in loaded.notice
    assert walls is None or drawn(loaded.maze) == walls
    assert ends is None or ends_of(loaded.maze) == ends


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0 0 0 0\n0 1 1 0\n0 0 0 0", ["1", "0"]),
        ("1,0,0,0\n1,1,0,1\n0,1,0,0\n0,1,1,1", ["1", "0"]),
        ("S 1 0\n0 1 0\n0 1 G", ["1", "0"]),
        ("aaaa\nabba\naaaa", ["a", "b"]),
        ("XXXXX\nX***X\nXXXXX", ["X", "*"]),
        ("#####\n#~~ #\n# ~~#\n#####", ["#", "#~"]),
        (".....\n.   .\n.....", [".", "blank"]),
    ],
)
def test_a_doubt_about_the_wall_is_asked_with_a_picture_of_each_answer(text, values):
    with pytest.raises(DoubtError, match="--wall") as asked:
        read(text)
    readings = asked.value.readings
    assert [reading.value for reading in readings] == values
    assert len({drawn(read(text, value).maze) for value in values}) == 2
    assert all(reading.picture().layers for reading in readings)


NUM = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n####", "Every cell is wall"),
        ("#S#\n#.#\n#S#\n#G#", "Line 3: found a second start"),
        ("9 9\n###\n#.#\n###", "Line 1: the size is 9 × 9, but found 3 rows of up to 3 cells"),
        ("####\n#..#\nand then\n####\n####", "Line 3: found “and then”"),
        ("1 1 1\n1 0\n1 1 1", "Line 2: found 2 values, but other rows have 3"),
        ("1 1 1 1\n1 10 0 1\n1 1 1 1", "Line 2: found “10” in column 2"),
        (str(np.ones((99, 99), int)), "where NumPy left cells out"),
        ("version 1\n0\tarena.map\t4\t4\t1\t1\t1\t2\t1", "Moving AI scenarios"),
        ("Dear diary,\nnothing here is a maze.", "Line 1: expected the header"),
        ("2 3\n011\n101\n\n100\n111", "Put a space"),
        (NUM + "2 1 1 1 0 1", "Line 7: the cell 2 1 is listed twice"),
        (NUM + "2 2 1 1 0", "Line 7: found “2 2 1 1 0”"),
        (NUM + "2 999 1 1 0 1", "limit of 256"),
        (NUM[:-12], "Line 5: .* the cell 2 1 is missing"),
        (NUM.replace("0 0 0 1", "0 0 1 1", 1), "Line 1: .* disagrees"),
        (" ___\n|_ _|\n|_x_|", "Line 3: found “|_x_|”"),
        ("+--+---+\n|  |   |\n+--+---+", "not evenly spaced"),
        ("+--?--+\n|     |\n+--+  +\n|     |\n+--+--+", "Line 2: expected the top wall"),
        ("+-+-+\n| | |\n|   |\n+-+-+", "Line 3: its walls differ"),
        ("NaN,1,1,1\n1,0,0,1\n1,1,1,1", "Line 1: found “NaN"),
        ("#REF!,1,1,1\n1,0,0,1\n1,1,1,1", "Line 1: found “#REF!"),
        ("1,1,1,1\n1,,0,1\n1,1,1,1", "Line 2: column 2 is empty"),
        ("  +--+--+\n->|     |\n  +--+--+", "Line 2: found “->"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_drawing_that_is_all_marks_is_refused():
    wall, cells = "+-------" * 300 + "+\n", "|:::::::" * 300 + "|\n"
    with pytest.raises(InputError, match="more than 100,000 marks"):
        read(wall + (cells + wall) * 50)


def test_a_reading_that_would_be_refused_has_an_empty_picture():
    with pytest.raises(DoubtError) as asked:
        read("aaaaaaa\naSbbbSa\nabbbbGa\naaaaaaa")
    assert not asked.value.readings[0].picture().layers


def test_a_wall_that_the_file_lacks_is_refused():
    with pytest.raises(InputError, match="has only “#”, a blank"):
        read("###\n# #\n###", "%")


@pytest.mark.parametrize(
    "text", ["#.#\n" * 4, "#..#\n" * 2, "1 0 0 1\n" * 3, "#." * 99, " _______\n|_ _ _ _|"]
)
def test_a_maze_past_the_limit_is_refused(monkeypatch, text):
    monkeypatch.setattr(LIMITS, "side", 3)
    with pytest.raises(InputError, match="limit of 3"):
        read(text)


BREAKAGES = {
    "no header": lambda lines, at: lines[1:],
    "half a header": lambda lines, at: [lines[0].split()[0], *lines[1:]],
    "a word for a header": lambda lines, at: ["rows cols", *lines[1:]],
    "no header and no empty line": lambda lines, at: list(filter(None, lines[1:])),
    "one matrix": lambda lines, at: lines[: lines.index("")],
    "a row lost": lambda lines, at: lines[:at] + lines[at + 1 :],
    "a row twice": lambda lines, at: lines[: at + 1] + lines[at:],
    "a value lost": lambda lines, at: [*lines[:at], lines[at][2:], *lines[at + 1 :]],
    "a letter": lambda lines, at: [*lines[:at], "S" + lines[at][1:], *lines[at + 1 :]],
    "no spaces": lambda lines, at: [lines[0], *(line.replace(" ", "") for line in lines[1:])],
}


@pytest.mark.parametrize("breakage", BREAKAGES)
@settings(max_examples=25)
@given(mazes(least=3), st.integers(1, 3))
def test_a_broken_school_file_is_never_taken_for_another_kind(breakage, maze, at):
    lines = BREAKAGES[breakage](write_school(maze).decode().splitlines(), at)
    with pytest.raises(InputError, match=r"^Line \d+: "):
        read("\n".join(lines))


def test_one_matrix_under_a_header_is_blocks_when_asked():
    with pytest.raises(DoubtError, match=r"second matrix is missing.*--wall 1"):
        read("2 3\n1 0 0\n1 1 0")
    assert drawn(read("2 3\n1 0 0\n1 1 0", "1").maze) == "#  /## "


def test_a_block_maze_keeps_its_blocks_and_its_addresses_in_json():
    maze = read("#####\n#S#G#\n#...#").maze
    assert read_maze(write_document(maze)).maze == maze
    with pytest.raises(InputError, match=r"\(2, 3\) is a wall"):
        maze.grid.cell(2, 3)


def test_a_listed_maze_is_known_after_megabytes_of_comments():
    cells = "".join(f"{x} {y} 1 1 1 1\n" for x in range(3) for y in range(3))
    assert is_num("# a note about it\n" * 130_000 + cells)
