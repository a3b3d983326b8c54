"""Sheets and keys as PDFium reads them, and the names that mazes are made of."""

import io
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
import shapely
import zxingcpp
from PIL import Image

from apps.mazes.engine.generation import generate
from apps.mazes.engine.grids import SquareGrid
from apps.mazes.engine.maze import Recipe
from apps.mazes.engine.search import shortest_route
from apps.mazes.engine.worksheets import letters, sizes
from apps.mazes.engine.worksheets.names import lettering, read_names
from apps.mazes.engine.worksheets.pages import SheetPlan, Worksheets
from apps.toolkit.drawing import to_pdf
from apps.toolkit.errors import InputError

from .read_pdf import margins_of, pixels_of, strokes_on, text_on, type_on

ADDRESS = "https://mazes.example.org/mazes/sheet/12345-30-0123456789abcdef/"
LANDSCAPE = 762, 420


def class_set(count=2, rows=6, cols=7, **plan):
    def maze(number):
        return generate(SquareGrid(rows, cols), Recipe("prim", number, ends="top"))

    return Worksheets(SheetPlan(**{"names": [""] * count, **plan}), maze)


def read(*pictures):
    return pypdfium2.PdfDocument(to_pdf(pictures))


def codes_on(page, dpi=100):
    return [code.text for code in zxingcpp.read_barcodes(page.render(dpi / 72).to_pil())]


def in_a_unit_square(stroke, walls):
    left, bottom, right, top = walls.lines.bounds
    size = np.array([right - left, top - bottom])
    return shapely.transform(stroke.lines, lambda points: (points - (left, bottom)) / size)


def maze_on(page):
    return max(strokes_on(page), key=lambda stroke: stroke.lines.length)


def answers_on(page):
    """The pale walls and the black route of each."""
    strokes = strokes_on(page)
    return [(walls, strokes[at + 1]) for at, walls in enumerate(strokes) if walls.grey == 0x96]


@pytest.mark.parametrize(
    ("plan", "size"),
    [
        ({}, (595.28, 841.89)),
        ({"paper": "letter", "is_wide": True, "characters": True}, (792, 612)),
    ],
)
def test_sheets_and_keys_suit_an_office_printer(plan, size):
    sheets = class_set(names=["W" * 60, "Jo"], title="W" * 60, instruction="Go on. " * 22, **plan)
    document = read(sheets.sheet(1, ADDRESS), sheets.sheet(2), sheets.key_page(1))
    assert document[0].get_size() == pytest.approx(size)
    for page in document:
        pixels = pixels_of(page)
        assert min(margins_of(page)) >= 36
        assert min(stroke.width for stroke in strokes_on(page)) >= 0.75
        assert all(points >= 7 and is_embedded for points, is_embedded in type_on(page))
        assert (pixels[..., 0] == pixels[..., 2]).all()


def test_a_sheet_has_its_lines_and_an_instruction_and_only_the_key_has_the_level():
    plain, named = class_set(), class_set(names=["<b>Zoë", "Jo"], characters=True, shape="dog")
    first, second, key = map(text_on, read(plain.sheet(2), named.sheet(1), named.key_page(1)))
    assert first == "Name: Date: Find the way through the maze without crossing a wall. Sheet 2"
    assert second == "Name: <b>Zoë Date: Help the puppy find the bone. Sheet 1"
    one, two = (named.measured(number).level for number in (1, 2))
    assert key == f"Answer key Sheet 1 · <b>Zoë Level {one} Sheet 2 · Jo Level {two}"


def test_each_answer_is_its_own_sheets_maze_with_a_route_that_crosses_no_wall():
    sheets = class_set(7)
    key = read(*map(sheets.key_page, range(1, sheets.key_page_count + 1)))
    answers = [answer for page in key for answer in answers_on(page)]
    printed = [maze_on(page) for page in read(*map(sheets.sheet, range(1, 8)))]
    assert (len(key), len(answers)) == (2, 7)
    for number, (walls, route) in enumerate(answers):
        line, pale = in_a_unit_square(route, walls), in_a_unit_square(walls, walls)
        mazes = [in_a_unit_square(each, each) for each in printed]
        is_alike = shapely.hausdorff_distance(pale, mazes, densify=0.1) < 0.01
        assert np.flatnonzero(is_alike).tolist() == [number]
        assert line.distance(mazes[number]) > 0.05
        assert (line.bounds[1], line.bounds[3]) == pytest.approx((0, 1), abs=0.01)
        assert route.grey == 0
        assert route.width > 2 * walls.width


def test_a_code_is_read_from_a_poor_scan_and_there_is_none_without_an_address():
    sheets = class_set()
    with_one, without = read(sheets.sheet(1, ADDRESS), sheets.sheet(1))
    assert (codes_on(with_one, 150), codes_on(without, 150)) == ([ADDRESS], [])


@pytest.mark.parametrize(("side", "pages"), [(30, 2), (50, 6), (100, 12)])
def test_a_finer_maze_has_more_of_a_keys_page(side, pages):
    assert class_set(12, side, side).key_page_count == pages


def test_what_is_too_small_is_warned_of():
    assert class_set().warnings(1) == []
    pencil, word = class_set(rows=3, cols=90, is_lettered=True).warnings(1)
    assert "too narrow for a pencil" in pencil
    assert "too small to read" in word


@pytest.mark.parametrize(
    "pasted",
    [
        "Ada\nMary Ann\nZoë",
        "\ufeffAda\r\n\r\n Mary\u00a0Ann \r\nZoe\u0308\r\n",
        "Ada, Mary Ann; Zoë,",
        "1. Ada\n2) Mary Ann\n3\tZoë",
        "- Ada,,\n• Mary\tAnn\t\t\n* Zoë;",
    ],
)
def test_a_list_is_read_however_it_was_pasted(pasted):
    assert read_names(pasted) == ["Ada", "Mary Ann", "Zoë"]


def test_a_paragraph_is_not_taken_for_a_name():
    with pytest.raises(InputError, match="one name on each line"):
        read_names("Ada Bob " * 10)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Olivia Smith", ["OLIVIA"]),
        ("Smith, Olivia", ["OLIVIA"]),
        ("Smith,Olivia,3B", ["OLIVIA"]),
        ("Emma B.", ["EMMA B"]),
        ("DE LA TOUR Marie", ["MARIE"]),
        ("DUPONT Marie", ["MARIE"]),
        ("Marie DUPONT", ["MARIE"]),
        ("OLIVIA SMITH", ["OLIVIA"]),
        ("AJ Smithson", ["AJ"]),
        ("J.-P. Martin", ["J P"]),
        ("LI Léa", ["LÉA"]),
        ("de LA TOUR Anne", ["ANNE"]),
        ("Le GALL Yann", ["YANN"]),
        ("Ben SMITH 3B", ["BEN"]),
        ("Anne-Sophie", ["ANNE", "SOPHIE"]),
        ("Alexander", ["ALEX", "ANDER"]),
        ("Дарья", ["ДАРЬЯ"]),
        ("李明", []),
        ("?", []),
        ("Oluwafunmilayo", []),
    ],
)
def test_a_maze_is_made_of_a_first_name(name, lines):
    assert lettering(name) == lines


@pytest.mark.parametrize(
    "name", ["Иванова Анна Петровна", "Ли Анна", "ЛИ АННА", "ДЕ ЛЯ Анна", "Иванова, Анна", "Анна"]
)
def test_surnames_may_come_first(name):
    assert lettering(name, surname_first=True) == ["АННА"]


@pytest.mark.parametrize(
    "broken",
    [
        *("CHAR LES", "MOHA MED", "AÏS SATOU", "FRAN ÇOIS", "CHRIS TOPHE", "MA THIEU"),
        *("AUGUS TIN", "HARINAN TENAINA"),
        *("АЛЕК САНДР", "ЕКАТЕ РИНА", "ЕЛИЗА ВЕТА", "ΚΩΝΣΤΑΝ ΤΙΝΟΣ"),
    ],
)
def test_a_long_name_breaks_between_syllables(broken):
    assert lettering(broken.replace(" ", ""), unbroken=8) == broken.split()


def test_a_double_name_breaks_at_its_hyphen_where_there_is_room():
    assert lettering("LE GALL Jean-Baptiste", unbroken=8) == ["JEAN", "BAPTISTE"]
    assert lettering("Jean-Baptiste") == ["JEAN"]
    assert lettering("Marie-Charlotte", unbroken=8) == ["MARIE"]
    assert lettering("Abd-Alrahman") == ["ABDAL", "RAHMAN"]


@pytest.mark.parametrize(
    "name",
    [
        *("Le Gall Yann", "de la Tour Yann", "Le Yann", "Yann GARNIER"),
        *("Yann de Gaulle", "Yann van der Berg", "Dupont de Nemours Yann"),
    ],
)
def test_a_particle_or_capitals_show_which_word_is_the_surname(name):
    assert lettering(name, surname_first=True) == ["YANN"]


def test_a_name_to_fill_has_the_shape_of_the_sheet_and_more_cells_at_a_higher_level():
    (image, gentle), (_, hard) = (
        letters.as_outline(["ALEX", "ANDER"], LANDSCAPE, n) for n in (1, 5)
    )
    width, height = Image.open(io.BytesIO(image)).size
    assert 1.5 < width / height < 2.5
    assert 9 * 20 <= gentle < hard


def drawn_by_the_solution(lines, level=1):
    grid, recipe = letters.as_solution(lines, LANDSCAPE, level)
    on_route = np.isin(np.arange(grid.cell_count), shortest_route(generate(grid, recipe)))
    blocks = on_route.reshape(grid.rows, grid.cols)[::2, ::2]
    rows = ["".join(np.where(row, "#", " ")).rstrip() for row in blocks if row.any()]
    indent = rows[0].index("#")
    return [row[indent:] for row in rows]


def test_a_solution_spells_the_name_on_a_rail():
    assert drawn_by_the_solution(["HI"]) == [
        *["#   # #"] * 4,
        "##### #",
        *["#   # #"] * 4,
        "#     #",
        "#######",
    ]


@pytest.mark.parametrize(
    ("name", "plain"),
    [("MAËLYS", "MAELYS"), ("AMÉLIE", "AMELIE"), ("JÜRGEN", "JURGEN"), ("ПЁТР", "ПЕТР")],
)
def test_a_solution_keeps_the_accents_of_a_name(name, plain):
    assert len(drawn_by_the_solution([name])) > len(drawn_by_the_solution([plain]))


def test_a_hidden_name_fits_a_pencil_and_its_sheet_keeps_the_secret():
    grid, recipe = letters.as_solution(["ANNE", "THOMAS"], LANDSCAPE, 5)
    maze = generate(grid, replace(recipe, seed=3))
    plan = SheetPlan([""], characters=True, is_wide=True, is_lettered=True)
    sheets = Worksheets(plan, lambda number: maze)
    sheet, key = map(text_on, read(sheets.sheet(1), sheets.key_page(1)))
    assert sheets.warnings(1) == []
    assert "What do you see?" in sheet
    assert "Level" not in key
    assert letters.as_solution(["WWWWWW"], LANDSCAPE, 1)[0].cols > grid.cols


def test_the_narrowest_sheet_is_the_one_that_least_fits_the_page():
    mazes = [
        generate(SquareGrid(*size), Recipe("prim", 1)) for size in ((30, 20), (5, 35), (40, 5))
    ]
    for is_wide, narrowest in ((False, 2), (True, 3)):
        sheets = Worksheets(SheetPlan([""] * 3, is_wide=is_wide), lambda number: mazes[number - 1])
        assert sheets.narrowest() == narrowest


def test_a_level_sets_the_width_of_a_cell():
    room = 515, 460
    rows, cols = sizes.rows_and_cols(room, sizes.cells_for(room, 1))
    assert np.divide(room, (cols, rows)) / 72 * 25.4 == pytest.approx(16, abs=1)
    assert sizes.less_characters((500, 700)) == (500, 520)
    assert sizes.less_characters((700, 500)) == (520, 500)
