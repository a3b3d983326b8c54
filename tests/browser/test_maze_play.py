import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from apps.mazes.engine.generation import generate
from apps.mazes.engine.grids import HexGrid, SquareGrid
from apps.mazes.engine.grids.weave import WeaveGrid
from apps.mazes.engine.maze import Recipe
from apps.mazes.engine.pictures import SCREEN, Layout
from apps.mazes.engine.search import shortest_route
from apps.mazes.models import Walk
from tests.jobs.helpers import run_jobs

from .hands import retype

KEYS = {-5: "ArrowUp", 1: "ArrowRight", 5: "ArrowDown", -1: "ArrowLeft"}


def start(page, query):
    page.goto(f"/mazes/play/?{query}&algorithm=prim&seed=2")
    expect(page.locator(".walker")).to_be_attached()


@pytest.mark.main_flow
def test_keys_solve_a_maze_and_the_result_is_compared_with_the_shortest(page):
    route = shortest_route(generate(SquareGrid(5, 5), Recipe("prim", 2))).tolist()
    start(page, "rows=5&cols=5")
    page.keyboard.press("ArrowUp")  # into the wall, which is no move
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-shows=hints]")).to_have_text("1")
    for here, there in pairwise([*route[:2], *route]):
        page.keyboard.press(KEYS[there - here])
    result = f"with {len(route) + 1} moves. The shortest route takes {len(route) - 1}"
    expect(page.locator("[data-shows=result]")).to_contain_text(result)


@pytest.mark.parametrize("by_keys", [True, False])
def test_keys_and_the_pointer_go_over_and_under_a_weaves_bridges(page, by_keys):
    maze = generate(WeaveGrid.of(9, 9, 100), Recipe("prim", 2))
    route = shortest_route(maze)
    assert not maze.grid.has_floor[route].all()
    start(page, "grid=weave&rows=9&cols=9&crossings=100")
    if by_keys:
        for here, there in pairwise((route % 81).tolist()):
            page.keyboard.press(
                {1: "ArrowRight", -1: "ArrowLeft", 9: "ArrowDown", -9: "ArrowUp"}[there - here]
            )
    else:
        box, layout = page.locator(".picture .drawing").bounding_box(), Layout.of(maze.grid, SCREEN)
        points = layout.to_pixels(maze.grid.centres(route)) * box["width"] / layout.width
        for x, y in points.tolist():
            page.mouse.click(x + box["x"], y + box["y"])
    expect(page.locator("[data-shows=result]")).to_contain_text("That is the shortest route")


def test_dragging_solves_a_hexagonal_maze(page):
    maze = generate(HexGrid(5, 5), Recipe("prim", 2))
    start(page, "grid=hex&rows=5&cols=5")
    box = page.locator(".picture .drawing").bounding_box()
    centres = Layout.of(maze.grid, SCREEN).to_pixels(maze.grid.centres(shortest_route(maze)))
    points = [(x + box["x"], y + box["y"]) for x, y in centres.tolist()]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points:
        page.mouse.move(*point)
    expect(page.locator("[data-shows=result]")).to_contain_text("That is the shortest route")


def test_a_finger_solves_a_maze(page):
    start(page, "rows=1&cols=6")
    box, screen = (
        page.locator(".picture .drawing").bounding_box(),
        page.context.new_cdp_session(page),
    )
    for kind, across in [("touchStart", 20), *(("touchMove", x) for x in range(60, 500, 60))]:
        finger = {"x": box["x"] + across, "y": box["y"] + 250}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(page.locator("[data-shows=result]")).to_contain_text("with 5 moves")


def go_right(page, cells):
    for _ in range(cells):
        page.keyboard.press("ArrowRight")


def expect_moves(page, count):
    expect(page.locator(".walker")).to_be_attached()
    expect(page.locator("[data-shows=moves]")).to_have_text(str(count))


def test_no_move_is_lost_to_a_reload_a_tab_or_saving(page, delay):
    start(page, "rows=1&cols=9")
    delay(200)
    go_right(page, 2)
    page.reload()
    expect_moves(page, 2)
    go_right(page, 1)
    page.locator("#view-print").click()
    page.wait_for_url("**/print/**")
    page.locator("#view-play").click()
    expect_moves(page, 3)
    go_right(page, 1)
    page.get_by_text("Save", exact=True).click()
    page.get_by_role("button", name="Save to library").click()
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    left_behind = page.locator(".walker").element_handle()  # its page shows four moves too
    page.locator("#view-play").click()
    left_behind.wait_for_element_state("hidden")
    expect_moves(page, 4)
    go_right(page, 4)
    page.reload()
    expect(page.locator("[data-shows=result]")).to_contain_text("with 8 moves")


def test_moves_made_offline_are_stored_when_the_server_is_back(page):
    start(page, "rows=1&cols=9")
    page.context.set_offline(True)
    go_right(page, 3)
    expect(page.locator("#toast")).to_contain_text("not stored yet")
    page.context.set_offline(False)
    with page.expect_response(lambda response: response.status == 204):
        go_right(page, 1)
    assert len(Walk.objects.get().moves) == 4


def test_the_clock_stops_while_the_page_is_closed(page):
    page.clock.install()
    start(page, "rows=1&cols=9")
    go_right(page, 1)
    page.clock.fast_forward("02:00")
    page.goto("/library/")
    page.clock.fast_forward("09:00:00")
    start(page, "rows=1&cols=9")
    expect(page.locator("[data-shows=time]")).to_have_text(re.compile(r"^2:[0-5]\d$"))


def test_give_up_and_restart_ask_first_and_show_the_whole_maze(page, in_view):
    start(page, "rows=1&cols=200")
    picture = page.locator(".picture .drawing")
    whole = picture.get_attribute("viewBox")

    def zoom_in_and_press(button):
        page.get_by_role("button", name="Zoom in").click()
        page.locator(button).click()
        assert picture.get_attribute("viewBox") != whole
        assert in_view(page.locator(f"{button}-yes"))
        page.locator(f"{button}-yes").click()
        expect(picture).to_have_attribute("viewBox", whole)

    go_right(page, 3)
    zoom_in_and_press("#give-up")
    expect(page.locator(".news")).to_contain_text("You gave up")
    expect_moves(page, 3)
    assert page.locator(".trail").evaluate("line => line.points.length") == 4
    expect(page.locator(".route")).to_be_attached()
    zoom_in_and_press("#restart")
    expect_moves(page, 0)
    go_right(page, 1)
    expect_moves(page, 1)


def test_the_challenge_fits_a_laptop_and_is_resumed(page, in_view):
    page.goto("/mazes/challenge/?day=2024-05-01")
    expect_moves(page, 0)
    assert in_view(page.locator(".picture"))
    assert in_view(page.locator("#give-up"))
    for key in KEYS.values():
        page.keyboard.press(key)
    moves = int(page.locator("[data-shows=moves]").inner_text())
    assert moves > 0
    page.reload()
    expect_moves(page, moves)


@pytest.mark.main_flow
def test_a_book_is_built_from_what_was_typed_last(page):
    page.goto("/mazes/books/")
    page.get_by_label("Title", exact=True).fill("Лабиринты")
    page.get_by_role("link", name="Title").click()
    expect(page.locator(".sheet")).to_have_attribute("aria-label", "Page 1 of Лабиринты")
    retype(page.get_by_label("Mazes", exact=True), "2")
    page.get_by_role("button", name="Build the book").click()
    expect(page.locator("#job")).to_be_visible()
    run_jobs()
    with page.expect_download() as download:
        page.get_by_role("link", name="The book, PDF").click()
    assert download.value.suggested_filename == "лабиринты.pdf"
    expect(page.get_by_text("2 mazes · 6 pages")).to_be_visible()


@pytest.mark.parametrize(
    "path", ["?shape=word", "round/", "compare/", "challenge/", "print/", "books/"]
)
def test_no_serious_accessibility_finding(page, serious_findings, path):
    page.goto(f"/mazes/{path}")
    assert serious_findings(page) == []
