"""True outlines, measured on the finished maze with Shapely."""

import io
import json
import runpy
import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from apps.mazes.engine import svg_pixels, vector_masks
from apps.mazes.engine.artwork import ARTWORK, THEMES
from apps.mazes.engine.books import BookPlan
from apps.mazes.engine.cutting import tracing
from apps.mazes.engine.editing import History, with_cells
from apps.mazes.engine.formats import pack_maze, read_maze, unpack_maze, write_document
from apps.mazes.engine.generation import generate
from apps.mazes.engine.grids import GRIDS, NO_CELL, SmoothGrid
from apps.mazes.engine.maze import Recipe
from apps.mazes.engine.outline import Outline
from apps.mazes.engine.patch import patch_around
from apps.mazes.engine.pictures import LOOKS, PRINT, SCREEN, Layout, Scene, draw
from apps.mazes.engine.pictures.board import draw_board
from apps.mazes.engine.pictures.curved import corridor_width
from apps.mazes.engine.pictures.marks import doors_of
from apps.mazes.engine.search import shortest_route
from apps.mazes.engine.silhouette import Silhouette
from apps.mazes.engine.stencils import read_image
from apps.toolkit.errors import InputError

from .reference import is_perfect

CUT = [name for name, kind in GRIDS.items() if not kind.has_bridges]  # test_weave.py has those


def smooth(shape, cells=100, grid="square", **more):
    return Outline(grid, shape=shape, smooth=True, cells=cells, **more)


def drawn(paint, size=(400, 400), kind="PNG"):
    image, file = Image.new("L", size, 255), io.BytesIO()
    paint(ImageDraw.Draw(image))
    image.save(file, kind)
    return read_image(file.getvalue())


def floor_of(grid):
    return shapely.union_all(grid.mesh.shapes[grid.present])


def likeness(one, other):
    """The share of their union that two figures have in common, once their boxes agree."""

    def boxed(figure):
        least, most = np.reshape(figure.bounds, (2, 2))
        return shapely.transform(figure, lambda points: (points - least) / (most - least))

    return (boxed(one) & boxed(other)).area / (boxed(one) | boxed(other)).area


def lines_of(path):
    return shapely.linestrings(path.points, indices=np.cumsum(path.verbs == path.verbs[0]) - 1)


def assert_sound(grid):
    maze, cells = generate(grid, Recipe("kruskal", 1)), np.flatnonzero(grid.present)
    shapes, floor = grid.mesh.shapes[cells], floor_of(grid)
    assert is_perfect(maze)
    assert shapely.area(shapes).sum() == pytest.approx(floor.area), "cells overlap"
    assert shapely.area(shapes).min() >= 0.25, "a sliver"

    doors = grid.side_ends(*np.nonzero(grid.neighbours != NO_CELL))
    assert np.linalg.norm(doors[:, 0] - doors[:, 1], axis=1).min() >= 0.4 - 1e-6
    inner = lines_of(grid.wall_path(grid.across != NO_CELL))
    assert shapely.length(inner[shapely.intersects(floor.boundary, inner)]).min() >= 0.4, "a stub"

    # A disc of 0.4, less what flattening its arcs loses, can roll to every cell.
    walls = shapely.multilinestrings(lines_of(grid.wall_path(maze.walls())))
    free = floor - shapely.line_merge(walls).buffer(0.195, quad_segs=3)
    assert shapely.intersects(max(shapely.get_parts(free), key=shapely.area), shapes).all()
    shapely.prepare(walls)
    assert not walls.intersects(shapely.multilinestrings(grid.steps_of(*maze.links().T)))
    assert doors_of(maze, PRINT).keys() == doors_of(maze, SCREEN).keys() == {"start", "exit"}


@pytest.mark.heavy
@pytest.mark.sweep
@pytest.mark.parametrize("name", ARTWORK)
def test_every_silhouette_makes_a_sound_maze_that_covers_it(name):
    for kind in ("square", "organic"):
        for cells, least in ((100, 0.9), (600, 0.97)):
            grid = smooth(name, cells, kind).build()[0]
            assert_sound(grid)
            assert grid.cell_count == pytest.approx(cells, rel=0.25)
            assert likeness(floor_of(grid), ARTWORK[name].figure) > least


def test_there_are_sixty_silhouettes_in_themes():
    assert len(ARTWORK) == sum(map(len, THEMES.values())) >= 60
    assert {"cat", "dog", "fish", "rocket", "tree"} <= ARTWORK.keys()


@pytest.mark.parametrize("kind", CUT)
def test_any_tiling_is_cut_to_the_outline_and_round_its_holes(kind):
    grid, notice = smooth("fish", 120, kind).build()
    assert_sound(grid)
    assert (notice, len(floor_of(grid).interiors)) == ("", 1)
    assert likeness(floor_of(grid), ARTWORK["fish"].figure) > 0.98
    assert grid.cell_count == pytest.approx(120, rel=0.2)


@pytest.mark.parametrize("name", ["cat", "butterfly", "cow", "hippo", "giraffe", "crab", "anchor"])
def test_thin_limbs_and_eyes_leave_room_for_corridors(name):
    grid, notice = smooth(name).build()
    assert_sound(grid)
    assert not notice


@pytest.mark.parametrize("name", ["key", "cat", "guitar"])
def test_the_usual_ends_are_far_apart(name):
    grid = smooth(name).build()[0]
    start, exit = grid.centres(np.array(grid.usual_ends))
    assert np.linalg.norm(start - exit) > 0.8 * max(grid.size)


def test_a_silhouette_can_be_a_staircase_too():
    grid = Outline(rows=30, cols=30, shape="fish").build()[0]
    squares = shapely.union_all(shapely.polygons(grid.corners(np.flatnonzero(grid.present))))
    assert likeness(squares, ARTWORK["fish"].figure) > 0.85


def test_a_word_is_bridged_and_sized_by_its_length():
    short, notice = smooth("word", None, text="Hi").build()
    assert_sound(short)
    assert notice == "Bridged 2 islands."
    assert short.cell_count == pytest.approx(220, rel=0.2)
    assert smooth("word", None, text="Hi there").area == 770
    assert smooth("word", 40, text="Hi", drop_islands=True).build()[1] == (
        "Dropped 2 islands. The letters are too small to read well: ask for more cells."
    )


def test_a_line_drawing_is_filled_across_a_small_break_but_a_ring_is_not():
    pen = drawn(lambda on: on.arc((20, 20, 380, 380), 0, 359, 0, 4))
    grid, notice = smooth("image", image=pen).build()
    assert notice == "Filled in the line drawing."
    assert likeness(floor_of(grid), shapely.Point(0, 0).buffer(1)) > 0.98
    ring = drawn(lambda on: on.ellipse((20, 20, 380, 380), None, 0, 70))
    assert len(floor_of(smooth("image", image=ring).build()[0]).interiors) == 1
    staircase = Outline(rows=60, cols=60, shape="image", image=ring).build()[0]
    assert not staircase.present[30 * 60 + 30]


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(16))
def test_any_blots_make_a_sound_maze(seed):
    noise = np.random.default_rng(seed).integers(256, size=(6 + seed,) * 2, dtype=np.uint8)
    blots = Image.fromarray(noise).resize((400, 400), Image.Resampling.BICUBIC)
    image = drawn(lambda on: on.bitmap((0, 0), blots, 0))
    kind, cells = CUT[seed % len(CUT)], (20, 150, 400)[seed % 3]
    assert_sound(smooth("image", cells, kind, image=image).build()[0])


def test_a_shape_that_is_too_intricate_gets_more_cells_or_is_refused(monkeypatch):
    noise = np.random.default_rng(12).integers(256, size=(18, 18), dtype=np.uint8)
    blots = Image.fromarray(noise).resize((400, 400), Image.Resampling.BICUBIC)
    outline = smooth("image", 20, image=drawn(lambda on: on.bitmap((0, 0), blots, 0)))
    assert outline.build()[1].endswith("so it has more.")
    monkeypatch.setattr("apps.mazes.engine.outline._MOST_TO_RETRY", 0)
    with pytest.raises(InputError, match="too intricate"):
        outline.build()


def test_what_cannot_be_cut_is_refused(monkeypatch):
    with pytest.raises(InputError, match="blank"):
        smooth("image", image=drawn(lambda on: None)).build()
    with pytest.raises(InputError, match="20,000"):
        smooth("cat", 20_001).build()
    slash = drawn(lambda on: on.line((0, 0, 400, 400), 0, 5))
    with pytest.raises(InputError, match="too thin"):
        smooth("image", 20_000, image=slash).build()
    monkeypatch.setattr(tracing, "_MOST_POINTS", 100)
    with pytest.raises(InputError, match="speckled"):
        smooth("heart").build()


def with_specks(on):
    on.ellipse((100, 100, 380, 380), 0)
    on.ellipse((20, 20, 32, 32), 0)
    on.rectangle((60, 20, 62, 22), 0)


def test_a_piece_too_small_for_a_cell_is_drawn_and_kept_as_decoration():
    outline = smooth("image", 40, image=drawn(with_specks))
    grid, notice = outline.build()
    assert_sound(grid)
    assert notice == "1 small piece is drawn as decoration. Dropped 1 island."
    maze = read_maze(write_document(generate(grid, Recipe("prim", 1)))).maze
    picture = draw(Scene(maze), SCREEN)
    (speck,) = (each for each in picture.layers if each.attributes.get("class") == "piece")
    walls = next(each for each in picture.layers if each.attributes.get("class") == "walls")
    disc, dot = (shapely.multipoints(each.path.points).convex_hull for each in (walls, speck))
    assert shapely.box(0, 0, picture.width, picture.height).contains(dot)
    in_the_image = (240 - 26) * 2**0.5 / 281  # between their middles, in the disc's widths
    width = disc.bounds[2] - disc.bounds[0]
    assert dot.centroid.distance(disc.centroid) / width == pytest.approx(in_the_image, rel=0.02)
    assert replace(outline, drop_islands=True).build()[1] == "Dropped 2 islands."


def test_a_smooth_maze_keeps_its_decoration_and_its_kind_of_cell_when_edited():
    grid = smooth("image", 40, "hex", image=drawn(with_specks)).build()[0]
    maze = generate(grid, Recipe("prim", 1))
    inner = np.setdiff1d(np.flatnonzero(grid.present), grid.border)[:1]
    edited = with_cells(maze, inner, present=False)
    undone, _ = History().after(maze, edited).undone(edited)
    assert edited.grid.cell_count == undone.grid.cell_count - 1
    for each in (maze, edited, undone):
        assert (each.grid.tiling, len(each.grid.ornaments)) == ("hex", 1)
        board = draw_board(Scene(each))
        (speck,) = (paint for paint in board.layers if paint.attributes.get("class") == "piece")
        frame = shapely.box(0, 0, board.width, board.height)
        assert frame.contains(shapely.multipoints(speck.path.points))


@pytest.mark.parametrize("ring", [[[0, 0]], [[0, 0], [1, 1], [1, "x"]], [[0, 0], [1, 1], [1, 1e9]]])
def test_a_faulty_ornament_is_refused(ring):
    record = smooth("heart", 20).build()[0].record() | {"ornaments": [ring]}
    with pytest.raises(InputError, match="“ornaments” must hold"):
        SmoothGrid.restored([20], record)


def test_a_smooth_maze_comes_back_whole_and_lends_its_shape():
    maze = generate(smooth("rocket", grid="hex").build()[0], Recipe("prim", 1))
    for again in (read_maze(write_document(maze)).maze, unpack_maze(pack_maze(maze))):
        assert (again, again.grid.tiling) == (maze, "hex")
        assert np.array_equal(again.grid.entrances, maze.grid.entrances)
    larger = smooth("saved", 200, silhouettes=(Silhouette.of(again.grid),)).build()[0]
    assert likeness(floor_of(larger), floor_of(maze.grid)) > 0.98


@pytest.mark.parametrize("mixed", [False, True])
def test_a_kept_book_has_the_same_mazes_without_its_image(mixed):
    image = drawn(lambda on: on.ellipse((20, 90, 380, 300), 0))
    outline = smooth("image", 40, image=image)
    plan = BookPlan("Eggs", 2, "a4", 1, outline, Recipe("", 1), growth=170, mixed=mixed)
    kept = plan.for_keeping()
    assert (kept.outline.image, list(kept.mazes())) == (b"", list(plan.mazes()))
    assert plan.grid(2).cell_count > 2 * plan.grid(1).cell_count


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 2), (9, 1), (12, 15)])
def test_organic_cells_fill_their_rectangle(rows, cols):
    grid = GRIDS["organic"].of(rows, cols)
    assert floor_of(grid).equals(shapely.box(0, 0, cols, rows))
    assert grid.cell_count == pytest.approx(rows * cols, rel=0.2, abs=1)
    assert is_perfect(generate(grid, Recipe("prim", 1)))


def test_a_region_with_no_room_for_entrances_still_has_them():
    sliver = shapely.Polygon([(0, 0), (3, 0), (0, 0.3)])
    grid = SmoothGrid.within(sliver, GRIDS["organic"], 20)
    assert replace(grid, cut_to=None).border.tolist() == [0]


def svg(inside):
    return (
        '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm" '
        f'viewBox="0 0 9 9" xmlns:xlink="http://www.w3.org/1999/xlink">{inside}</svg>'
    ).encode()


DISC = '<circle id="disc" cx="4" cy="4" r="2"/>'


def test_svg_and_avif_are_masks():
    copied = svg(f'<defs>{DISC}</defs><use xlink:href="#disc"/>')
    avif = drawn(lambda on: on.ellipse((20, 20, 380, 380), 0), kind="AVIF")
    for image in (read_image(copied), avif):
        figure = tracing.traced(smooth("image", image=image).stencil())
        assert likeness(figure, shapely.Point(0, 0).buffer(1)) > 0.98


def test_an_svg_reads_no_file(tmp_path):
    Image.new("L", (9, 9)).save(black := tmp_path / "black.png")
    plain = read_image(svg(DISC))
    for naming in (
        f'<image width="9" height="9" xlink:href="{black}"/>',
        f'<filter id="f"><feImage href="{black}"/></filter>',
        f'<use href="{black}#all"/>',
    ):
        assert read_image(svg(DISC + naming)) == plain
    with pytest.raises(InputError, match="not an image"):
        read_image(f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{black}">]><svg>&e;</svg>'.encode())


@pytest.mark.parametrize(
    "inside", ['<g id="loop"><use href="#loop"/></g>', " " * 2_000_000], ids=len
)
def test_an_endless_or_huge_svg_is_refused(inside):
    with pytest.raises(InputError, match="too detailed"):
        read_image(svg(inside))


def test_an_svg_that_is_slow_to_draw_is_refused(monkeypatch):
    monkeypatch.setattr(vector_masks, "PATIENCE", 0.5)
    with pytest.raises(InputError, match="too detailed"):
        read_image(svg('<circle r="999" opacity=".5"/>' * 19_000))


@pytest.mark.skipif(sys.platform != "linux", reason="only there is its memory limited")
def test_an_svg_that_needs_gigabytes_is_refused(monkeypatch):
    monkeypatch.setattr(vector_masks, "PATIENCE", 600)
    with pytest.raises(InputError, match="too detailed"):
        read_image(svg('<g opacity=".9">' * 50 + '<circle r="999"/>' + "</g>" * 50))


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_program_that_draws_an_svg_limits_its_memory_where_it_can(platform, capsysbinary):
    options = {"svg_string": svg(DISC).decode(), "width": 30, "height": 30, "dpi": 96}
    sent = io.StringIO(json.dumps(options))
    with patch("resource.setrlimit") as limit, patch.multiple(sys, stdin=sent, platform=platform):
        runpy.run_path(svg_pixels.__file__, run_name="__main__")
    assert Image.open(io.BytesIO(capsysbinary.readouterr().out)).size == (30, 30)
    assert limit.called == (platform == "linux")


@pytest.mark.parametrize("grid", ["square", "triangle"])
def test_a_route_makes_no_spur_into_a_cut_cell_and_still_crosses_no_wall(grid):
    grid, saved = smooth("cat", 60, grid).build()[0], 0
    for seed in range(6):
        maze = generate(grid, Recipe("backtracker", seed))
        route = shortest_route(maze)
        line = shapely.LineString(grid.route_points(route))
        walls = grid.walls_of(np.arange(len(grid.present)), maze.walls())
        assert not shapely.intersects(line, lines_of(walls)).any()
        by_centres = shapely.linestrings(grid.steps_of(route[:-1], route[1:]))
        saved += shapely.length(by_centres).sum() - line.length
    assert saved > 1


@pytest.mark.parametrize("kind", ["square", "organic"])
def test_broad_corridors_touch_only_where_they_meet(kind):
    grid = smooth("fish", 150, kind).build()[0]
    maze, look = generate(grid, Recipe("wilson", 1)), LOOKS["paths"]
    width = corridor_width(maze, look) / Layout.of(grid, look).pitch
    lines = shapely.linestrings(grid.steps_of(*maze.links().T))
    floor = shapely.union_all(shapely.buffer(lines, width / 2 + 0.05))
    assert width > 0.42
    assert all(shapely.Polygon(ring).area < 0.05 for ring in floor.interiors)  # no false loop


@pytest.mark.parametrize("name", ["cat", "crab", "star"])
def test_a_players_trail_crosses_no_wall(name):
    grid = smooth(name).build()[0]
    maze, layout = generate(grid, Recipe("backtracker", 2)), Layout.of(grid, SCREEN)
    patch = patch_around(maze, maze.start, layout)
    steps = [
        shapely.LineString([(x, y), *bends.get(way, []), patch[way][:2]])
        for x, y, _, ways, bends in patch.values()
        for way in ways
    ]
    walls = layout.place(grid.walls_of(np.arange(len(grid.present)), maze.walls()))
    assert not shapely.intersects(steps, shapely.multilinestrings(lines_of(walls))).any()


def test_bridges_do_not_make_corridors_thin():
    woven, plain = (smooth("heart", grid=kind).build()[0] for kind in ("weave", "square"))
    assert woven.corridor_room == plain.corridor_room > 1.2 * plain.clearance
