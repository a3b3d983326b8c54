import pytest
from playwright.sync_api import expect

from apps.mazes.engine.formats import read_maze

from .hands import retype, visit
from .network import fail


def click_cell(page, row, column, rows, cols):
    picture = page.locator(".picture svg.drawing")
    picture.click(position={"x": (column - 0.5) * 500 / cols, "y": (row - 0.5) * 500 / rows})


@pytest.mark.main_flow
def test_generate_solve_save_find_and_download(page):
    page.goto("/mazes/")
    retype(page.get_by_label("Rows", exact=True), "8")
    retype(page.get_by_label("Columns"), "12")
    page.get_by_role("button", name="Generate").click()
    expect(page.get_by_role("heading", name="Maze 8 × 12")).to_be_visible()
    box = page.locator(".picture svg.drawing").bounding_box()
    assert (box["width"], box["height"]) == (500, 500)

    click_cell(page, 2, 3, 8, 12)
    expect(page.locator("#id_from")).to_have_value("2,3")
    click_cell(page, 7, 10, 8, 12)
    expect(page.locator("#id_to")).to_have_value("7,10")
    expect(page.locator(".picture .route")).to_have_attribute("stroke-width", "2")

    page.get_by_text("Save", exact=True).click()
    page.get_by_label("Title").fill("For Monday")
    page.get_by_role("button", name="Save to library").click()
    expect(page.get_by_text("Saved “For Monday”")).to_be_visible()

    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="For Monday", exact=True).click()
    expect(page.locator("#id_from")).to_have_value("2,3")
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Maze file").click()
    assert download.value.suggested_filename == "for-monday.txt"
    grid = read_maze(download.value.path().read_bytes()).maze.grid
    assert (grid.rows, grid.cols) == (8, 12)


@pytest.mark.main_flow
def test_a_refused_paste_keeps_its_text_and_names_the_line(page):
    page.goto("/mazes/")
    page.get_by_text("Load a file").click()
    page.get_by_label("Or paste its text").fill("1 2\n0 x\n1 1")
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.get_by_role("alert").first).to_contain_text("Line 2")
    expect(page.get_by_label("Or paste its text")).to_have_value("1 2\n0 x\n1 1")


def test_a_dropped_file_is_loaded(page):
    visit(page, "/mazes/")
    transfer = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["1 2\\n0 0\\n1 1"], "corridor.txt"));
            return transfer;
        }"""
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})
    expect(page.get_by_role("heading", name="corridor")).to_be_visible()
    expect(page.get_by_text("outer border open in 1 place")).to_be_visible()


def test_a_failed_refresh_says_so(page):
    page.goto("/mazes/")
    fail(page, "**/mazes/?*")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")


def test_a_large_maze_zooms_and_pans_without_picking_a_cell(page):
    visit(page, "/mazes/?rows=300&cols=300")
    picture = page.locator(".picture svg.drawing")

    def view():
        return [float(number) for number in picture.get_attribute("viewBox").split()]

    whole = view()
    page.get_by_role("button", name="Zoom in").click()
    zoomed = view()
    assert zoomed[2] == whole[2] / 2
    picture.drag_to(
        picture, source_position={"x": 300, "y": 300}, target_position={"x": 200, "y": 300}
    )
    assert view()[0] > zoomed[0]
    expect(page.locator("#id_from")).to_have_value("1,1")


def test_on_a_phone_a_sample_brings_the_picture_back_into_view(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto("/mazes/?grid=triangle")
    page.get_by_role("link", name="Hexagons").click()
    expect(page.get_by_role("heading", name="Hexagonal maze")).to_be_in_viewport()
