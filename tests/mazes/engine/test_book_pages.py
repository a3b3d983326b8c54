"""Finished books and covers, as another program reads them."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely
from pypdfium2 import PdfDocument

from apps.mazes.engine.books import BookPlan, Typesetter, book_pdf, kdp
from apps.mazes.engine.books.cover import Cover
from apps.mazes.engine.books.imposition import Imposition
from apps.mazes.engine.books.legibility import pencil_warning
from apps.mazes.engine.books.lettering import Block, shortened
from apps.mazes.engine.books.mixes import THEMES
from apps.mazes.engine.books.proof import Least, Proof
from apps.mazes.engine.maze import Recipe
from apps.mazes.engine.outline import Outline
from apps.mazes.engine.pictures.paper import paper_named, trim_name
from apps.toolkit.drawing import to_pdf
from apps.toolkit.drawing.fonts import text_width
from apps.toolkit.errors import InputError
from apps.toolkit.languages import speaking
from apps.toolkit.messages import Message, written_in
from apps.toolkit.progress import silently

from .read_pdf import margins_of, pixels_of, strokes_on, text_on, texts_of, type_on

PLAN = BookPlan("Rainy Days", 7, "6x9", 1, Outline(rows=6, cols=5), Recipe("", 3))
LONG = "An Extraordinarily Long Title, Which Someone Will Surely Give Their Book of Mazes"
THEMED = replace(
    PLAN, count=3, theme="sea", outline=Outline(smooth=True, cells=30), weave_every=2, hide_every=3
)


def typeset(plan):
    return Typesetter(plan, cache(plan.maze))


def read(picture):
    return PdfDocument(to_pdf([picture]))[0]


@pytest.mark.parametrize(
    ("changes", "size"),
    [
        ({"paper": "8.5x11", "blank_backs": True, "count": 10}, (612, 792)),
        ({"paper": "4x6", "count": 18, "title": LONG, "key_per_page": 9}, (288, 432)),
        ({"paper": "8.25x6", "count": 36, "per_page": 2, "look": "pipes"}, (594, 432)),
    ],
)
def test_a_paperback_keeps_the_rules(changes, size):
    plan = replace(PLAN, kdp=True, author="Mazesite", last_difficulty=2, **changes)
    pdf = book_pdf(plan, silently)
    pages = list(PdfDocument(pdf))
    assert (len(pages) >= 24, len(pages) % 2, len(pages)) == (True, 0, Imposition(plan).page_count)
    assert {page.get_size() for page in pages} == {size}
    for number, page in enumerate(pages, 1):
        if margins := margins_of(page):
            assert min(margins) >= 18
            assert margins[0 if number % 2 else 2] >= 27
    assert min(stroke.width for page in pages for stroke in strokes_on(page)) >= 0.75
    sizes, embedded = zip(*(each for page in pages for each in type_on(page)), strict=True)
    assert (min(sizes) >= 7, all(embedded)) == (True, True)
    assert not re.search(rb"/[Cc][Aa] 0?\.", pdf)  # nothing is transparent


@pytest.mark.parametrize(
    ("count", "least"), [(100, 0.375), (200, 0.5), (400, 0.625), (550, 0.75), (700, 0.875)]
)
def test_the_gutter_grows_with_the_book(count, least):
    book = typeset(replace(PLAN, paper="4x6", count=count, key_per_page=6, kdp=True))
    assert kdp.gutter(book.page_count) == least
    assert margins_of(read(book.page(4)))[2] >= least * 72 <= margins_of(read(book.page(5)))[0]


def in_a_unit_box(lines, box):
    left, top, right, bottom = box
    return (shapely.get_coordinates(lines) - (left, top)) / (right - left, bottom - top)


@pytest.mark.parametrize("key_per_page", [1, 2, 4, 6, 9])
def test_each_answer_has_its_mazes_walls_and_a_route_that_crosses_none(key_per_page):
    pages = list(PdfDocument(book_pdf(replace(PLAN, key_per_page=key_per_page), silently)))
    assert len(pages) == 10 + -(-7 // key_per_page)
    named = re.findall(r"Maze (\d) page (\d+)", " ".join(map(text_on, pages[10:])))
    answers = [each for page in pages[10:] for each in strokes_on(page) if each.lines.area == 0]
    answers = [each for each in answers if len(shapely.get_coordinates(each.lines)) > 2]
    assert [int(number) for number, _ in named] == list(range(1, 8))
    for (number, page), walls, route in zip(named, answers[::2], answers[1::2], strict=True):
        puzzle = pages[int(page) - 1]
        assert f"Maze {number} " in text_on(puzzle)
        asked = strokes_on(puzzle)[-1].lines
        assert in_a_unit_box(asked, asked.bounds) == pytest.approx(
            in_a_unit_box(walls.lines, walls.lines.bounds), abs=1e-3
        )
        assert (route.grey, walls.grey > 140, route.width > 3 * walls.width) == (0, True, True)
        assert not route.lines.intersects(walls.lines)
        ends = shapely.get_parts(route.lines.boundary)
        assert (shapely.distance(ends, walls.lines.envelope.exterior) < 0.01).tolist() == [True] * 2


def test_larger_mazes_have_fewer_answers_to_a_page():
    def chosen(outline):
        return Imposition(replace(PLAN, paper="letter", outline=outline)).key_per_page

    sizes = [(20, 15), (30, 35), (60, 45), (40, 80), (100, 80)]
    assert [chosen(Outline(rows=rows, cols=cols)) for rows, cols in sizes] == [9, 6, 4, 2, 1]
    assert chosen(Outline("polar", outer=22)) == 4


def test_front_matter_comes_first_and_blank_backs_are_blank():
    plan = replace(PLAN, count=2, author="Мария", year=2031, subtitle="Ages 4 to 8")
    texts = texts_of(book_pdf(replace(plan, blank_backs=True, rights="Free to copy."), silently))
    assert texts[0] == "Rainy Days Ages 4 to 8 Мария"
    assert texts[1] == "Rainy Days Copyright © 2031 Мария Free to copy."
    assert "The solutions begin on page 9." in texts[2]
    starts = [text[:6] for text in texts[2:]]
    assert starts == ["How to", "", "Maze 1", "", "Maze 2", "", "Soluti"]
    assert texts_of(book_pdf(replace(plan, how_to=False), silently))[2].startswith("Maze 1")


def test_a_childrens_book_has_stories_and_mazes_that_fill_the_page():
    book = typeset(THEMED)
    credits, how_to, *mazes = (read(book.page(page)) for page in range(2, 7))
    assert "Noto Emoji" in text_on(credits)
    assert re.search("At a bridge.*hide a picture", text_on(how_to))
    lines = [THEMED.story(1).instruction, THEMED.story(2).instruction, "What do you see?"]
    for page, line in zip(mazes, lines, strict=True):
        assert line in text_on(page)
        pixels = pixels_of(page)
        assert np.ptp(pixels, axis=2).max() == 0  # it is all grey
        rows, cols = np.nonzero(pixels[95:-65, :, 0] < 128)
        assert max(np.ptp(cols) / 330, np.ptp(rows) / 488) > 0.95


def problems(plan, page=None):
    book = typeset(plan)
    proof = book.proved(page)[1] if page else Proof()
    return " ".join(kdp.problems(book.paper, book.page_count, plan.stock, proof))


@pytest.mark.parametrize(
    ("changes", "page", "said"),
    [
        ({"count": 7}, None, "has 12 pages, and KDP needs 24"),
        ({"paper": "9x12"}, None, "The pages are 9 × 12 in"),
        ({"paper": "3x6"}, None, "4 to 8.5 in wide"),
        ({"count": 400, "blank_backs": True}, None, "binds up to 828"),
        ({"count": 500, "paper": "letter", "stock": "cream"}, None, "binds up to 550"),
        ({"outline": Outline(rows=50, cols=50), "per_page": 6, "paper": "4x6"}, 4, "has lines of"),
        ({"paper": "3x3", "rights": "Long words. " * 50}, 2, "Page 2 has type of"),
        ({"paper": "3x3", "count": 100, "per_page": 6}, 3, "KDP prints them"),
    ],
)
def test_the_check_says_what_is_wrong(changes, page, said):
    assert said in problems(replace(PLAN, **{"kdp": True, "count": 24, **changes}), page)


def test_the_check_measures_what_a_reader_finds():
    plan = replace(PLAN, count=24, paper="a4", kdp=True)
    assert problems(plan, 4) == ""
    for number in (4, 5):
        picture, proof = typeset(plan).proved(number)
        left, top, right, bottom = margins_of(page := read(picture))
        inner, outer = (left, right) if number % 2 else (right, left)
        assert proof.gutter.size == pytest.approx(inner, abs=1.5)
        assert proof.margin.size == pytest.approx(min(top, bottom, outer), abs=1.5)
        assert proof.line.size == min(stroke.width for stroke in strokes_on(page))
        assert proof.type.size == min(type_on(page))[0]
    [narrow] = kdp.problems(paper_named("6x9"), 200, "white", Proof(gutter=Least(30, 7)))
    assert narrow.startswith("Page 7 has a margin of 0.42 in where KDP needs 0.5 in")


@pytest.mark.parametrize(
    ("changes", "pages", "spine", "has_text"),
    [
        ({"count": 37, "stock": "cream"}, 78, 0.195, False),
        ({"count": 38}, 80, 0.18016, False),
        ({"count": 98, "title": "Mazes 🐈"}, 200, 0.4504, True),
        ({"count": 98, "stock": "cream", "back_text": "Very hard. " * 80}, 200, 0.5, True),
    ],
)
def test_a_cover_fits_its_book(changes, pages, spine, has_text):
    plan = replace(PLAN, kdp=True, key_per_page=1, author="Mazesite", **changes)
    cover = Cover(typeset(plan))
    page = read(cover.picture())
    assert cover.book.page_count == pages
    assert page.get_size() == pytest.approx(((12 + spine + 0.25) * 72, 9.25 * 72), abs=0.01)
    assert ("Mazesite" in text_on(page), plan.back_text[:21] in text_on(page)) == (True, True)
    assert min(type_on(page)) >= (7, True)
    pixels = pixels_of(page).min(axis=2)
    fold, foot = 9 + 432, 9 + 648
    assert (pixels[foot - 18 - 85 : foot - 19, fold - 18 - 143 : fold - 19] == 255).all()
    inked = np.flatnonzero((pixels[:, fold : fold + int(spine * 72)] > 150).any(axis=0))
    assert (len(inked) > 0, bool(cover.notice)) == (has_text, pages > 78 and not has_text)
    assert all(4 <= x <= spine * 72 - 4 for x in inked)
    assert max(pixels[[0, -2]].max(), pixels[:, [0, -2]].max()) < 150  # colour to every edge


def walls_on(picture):
    found = (leaf for leaf in picture.leaves() if leaf.attributes.get("class") == "walls")
    return [leaf.path.verbs.tobytes() for leaf in found]


def test_the_back_of_a_cover_shows_no_silhouette_twice():
    count = len(THEMES["vehicles"].shapes) + 2  # so the last has the shape of the second
    book = typeset(replace(THEMED, count=count, theme="vehicles", weave_every=0, hide_every=0))
    numbers = {walls_on(book.page(number + 3))[0]: number for number in range(1, count + 1)}
    *on_the_back, _ = walls_on(Cover(book).picture())
    assert len({book.story(numbers[walls]) for walls in on_the_back}) == len(on_the_back) == 3


def test_a_cover_shows_the_books_own_mazes():
    book = typeset(THEMED)
    first, second, third = (walls_on(book.page(page))[0] for page in (4, 5, 6))
    assert walls_on(Cover(book).picture()) == [second, third, first]


@pytest.mark.parametrize(
    ("typed", "name", "points"),
    [
        ("8.5x11", "8.5x11", (612, 792)),
        ('8,5" × 11"', "8.5x11", (612, 792)),
        ("5 X 8 in", "5x8", (360, 576)),
        ("210x297mm", "210x297mm", (595.28, 841.89)),
        ("12.7 cm x 25.4 cm", "12.7x25.4cm", (360, 720)),
    ],
)
def test_a_trim_size_is_read_as_people_type_it(typed, name, points):
    paper = paper_named(trim_name(typed))
    assert trim_name(typed) == name
    assert (paper.width, paper.height) == pytest.approx(points, abs=0.01)


@pytest.mark.parametrize(("typed", "said"), [("big", "such as 8.5x11"), ("210x297", "with mm")])
def test_a_wrong_trim_size_is_explained(typed, said):
    with pytest.raises(InputError, match=said):
        trim_name(typed)


@pytest.mark.parametrize("text", [LONG, "W" * 80, "One\n\nTwo"])
@pytest.mark.parametrize("bold", [False, True])
def test_text_fits_its_box_and_loses_nothing(text, bold):
    block = Block.of(text, 40, 200, 90, bold)
    assert block.height <= 90
    assert max(text_width(line, block.size, bold) for line in block.lines) <= 200
    assert "".join("".join(block.lines).split()) == "".join(text.split())
    assert text_width(shortened(text, 8, 100), 8) <= 100


def test_a_subtitle_breaks_between_its_phrases():
    text = "24 mazes · gentle to hard · with solutions"
    width = text_width("24 mazes · gentle to hard · with sol", 10)
    assert Block.of(text, 10, width, 99).lines == ["24 mazes · gentle to hard", "with solutions"]


def test_a_corridor_that_rounds_to_nothing_is_not_given_as_0_mm():
    assert "under 0.1 mm" in pencil_warning(0.2)
    assert "0.1 mm wide: too narrow" in pencil_warning(0.3)


def test_a_line_does_not_break_before_a_french_question_mark():
    width = text_width("Que vois-tu", 10) + 1
    assert Block.of("Que vois-tu\xa0?", 10, width, 99).lines == ["Que", "vois-tu\xa0?"]


def test_what_is_written_in_a_language_stays_in_it():
    written = written_in("fr", Message("{size} mm", size=1.5))
    with speaking("en"):
        assert str(written).startswith("1,5")


@pytest.mark.parametrize("count", [1, 2, 4, 6, 9])
def test_a_pages_slots_lie_apart_within_its_margins(count):
    def area(left, top, width, height):
        return shapely.box(left, top, left + width, top + height)

    book = Imposition(PLAN)
    slots = [area(*slot) for slot in book.slots(5, count)]
    assert len(shapely.get_parts(shapely.union_all(slots))) == count
    assert all(map(area(*book.text_block(5)).buffer(0.001).contains, slots))


def test_a_unit_after_the_width_counts_too():
    assert trim_name("15 cm x 20") == "15x20cm"
    with pytest.raises(InputError, match="a width and a height"):
        trim_name("8in x 20cm")
