import json
import re

import pytest
from playwright.sync_api import expect

from apps.connectors import router
from apps.connectors.engine import edits
from apps.connectors.engine.canvas import key_of
from apps.connectors.models import StoredDiagram
from tests.connectors.scenes import canvas, edge, node
from tests.jobs.helpers import run_jobs

from .diagram import FIRST, SECOND, Editor
from .network import fail

LINE = key_of("edges", "line-1")


def near(*points):
    return [pytest.approx(point, abs=1.5) for point in points]


@pytest.fixture
def editor(page):
    return Editor(page)


@pytest.mark.main_flow
def test_lines_follow_a_drag_which_undo_and_a_reload_respect(editor, page):
    editor.drag(FIRST, (80, 203), release=False)  # near enough to snap level with the other box
    expect(editor.summary).to_contain_text("0 turns")
    assert not StoredDiagram.objects.exists()
    page.mouse.up()
    assert editor.stored("nodes", "x", "y") == near((0, 170), (280, 170))
    page.reload()
    editor.settle()
    expect(editor.summary).to_contain_text("0 turns")
    page.get_by_role("button", name="Undo").click()
    assert editor.stored("nodes", "x", "y") == [(0, 0), (280, 170)]
    editor.press("Control+Shift+Z")
    expect(editor.summary).to_contain_text("0 turns")


def test_a_drag_blocks_and_frees_other_lines_and_pushes_in_a_chain(page):
    boxes = node("a", 0, 0), node("b", 500, 0), node("c", 250, 150), node("d", 390, 150)
    document = canvas([*boxes, node("e", 520, 150)], [edge("a", "right", "b", "left")])
    editor = Editor(page)
    editor.load(document)
    editor.drag((300, 180), (300, 45), release=False)
    expect(editor.summary).to_contain_text("4 turns")
    editor.hover((300, 180))
    expect(editor.summary).to_contain_text("0 turns")
    editor.hover((400, 180))
    page.mouse.up()
    assert editor.stored("nodes", "x")[2:] == near((350,), (470,), (590,))


def test_a_late_reply_never_puts_a_box_back_and_a_lost_one_does(editor, page):
    box = key_of("nodes", "drag me")
    editor.drag(FIRST, (130, 35), release=False)
    let_through = editor.slow_edit(page.mouse.up)
    editor.drag((130, 35), (130, 100), release=False)
    let_through()  # the first move's reply now lands in the middle of the second
    editor.settle()
    assert editor.drawn(box) == [50, 65, 210, 135]
    editor.press("Escape")
    assert editor.drawn(box) == [50, 0, 210, 70]
    fail(page, "**/edit/*")
    editor.drag((130, 35), (130, 100))
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    assert editor.drawn(box) == [50, 0, 210, 70]


def test_lines_are_labelled_detached_attached_and_started(editor, page):
    editor.click((220, 120), click_count=2)
    page.locator(".diagram-label").fill("a long label for this line")
    editor.press("Enter", "Escape")
    editor.click((180, 120))  # on the label, but off the line
    expect(page.get_by_role("textbox", name="Label")).to_have_value("a long label for this line")
    editor.click((280, 205))
    expect(page.locator("#diagram-hint")).to_contain_text("Detached")
    editor.click((360, 170))
    assert editor.stored("edges", "toSide") == [("top",)]
    editor.drag((80, 70), (200, 150), SECOND)
    editor.click((160, 35))
    editor.click((300, -20))  # nowhere, so the line goes back
    assert editor.stored("edges", "fromSide", "toSide") == [("right", "top"), ("bottom", None)]


def test_boxes_are_added_labelled_resized_coloured_and_deleted(editor, page, serious_findings):
    spot = editor.on_screen((80, 200))
    let_through = editor.slow_edit(lambda: page.mouse.dblclick(*spot))
    page.keyboard.type("<b>")  # before the box has come, and B is also a shortcut
    let_through()
    expect(page.locator(".diagram-label")).to_be_focused()
    page.keyboard.insert_text("Third</b>")
    editor.press("Enter")
    editor.drag((150, 230), (200, 250))
    page.get_by_label("Green").check()
    assert editor.stored("nodes", "text", "color")[2] == ("<b>Third</b>", "4")
    assert editor.stored("nodes", "width", "height")[2:] == [pytest.approx((190, 80), abs=2)]
    expect(page.locator(".drawing")).to_contain_text("<b>Third</b>")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Delete").click()
    expect(editor.summary).to_contain_text("2 boxes")


@pytest.mark.main_flow
def test_the_keyboard_alone_moves_and_reattaches(editor, page):
    page.locator("#diagram-canvas").focus()
    editor.press("Space")
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    assert editor.stored("nodes", "x", "y")[0] == (20, 1)
    editor.press("Space", "Tab", "Enter", "Tab", "Tab", "Enter")  # off the left port, on the top
    assert editor.stored("edges", "toNode", "toSide") == [("or me", "top")]
    editor.press("Delete")
    expect(editor.summary).to_contain_text("0 lines")


def test_a_finger_drags_and_two_zoom(editor, page):
    screen = page.context.new_cdp_session(page)

    def touch(*moments):
        for index, points in enumerate([*moments, []]):
            kind = "touchEnd" if not points else "touchMove" if index else "touchStart"
            fingers = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch(*([editor.on_screen(point)] for point in (FIRST, (100, 80), (120, 135))))
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert editor.stored("nodes", "x", "y")[:1] == near((40, 100))
    (x, y), (right, _) = editor.on_screen((250, 20)), editor.on_screen((350, 20))
    touch([(x - 40, y), (x + 40, y)], [(x - 80, y), (x + 80, y)])
    zoomed = editor.on_screen((350, 20))[0] - editor.on_screen((250, 20))[0]
    assert zoomed == pytest.approx(2 * (right - x), rel=0.02)
    page.get_by_role("button", name="Fit").click()
    assert editor.on_screen((350, 20))[0] - editor.on_screen((250, 20))[0] < zoomed
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("button", name="Zoom in").click()  # fails if the toolbar covers it


def test_the_debug_panel_shows_data_and_is_remembered(editor, page):
    data = page.locator("#diagram-data")
    for point, facts in [
        (FIRST, "Size160 × 70"),
        ((160, 35), "Portright"),
        ((220, 90), "Length290Turns2"),
    ]:
        editor.hover(point)
        expect(data).to_contain_text(facts)
    page.get_by_label("Show the routing grid").check()
    page.get_by_label("Dotted").check()
    page.get_by_label("Arrowheads").uncheck()
    editor.settle()
    page.reload()
    expect(page.locator("[data-part=grid]")).to_be_attached()
    expect(page.locator(f"[data-part={LINE}] path")).to_have_attribute(
        "stroke-dasharray", "0.1 4.5"
    )


def test_a_download_and_a_save_wait_for_the_edits_before_them(editor, page):
    editor.click(SECOND)
    let_through = editor.slow_edit(lambda: page.keyboard.press("ArrowUp"))
    page.locator("summary", has_text="Download").click()
    page.get_by_role("link", name="JSON Canvas").click()
    expect(page.locator("#busy")).not_to_have_attribute("hidden", "")
    page.locator("summary", has_text="Save").click()
    page.get_by_label("Title").fill("Plan")
    page.get_by_role("button", name="Save to library").click()
    with page.expect_download() as started:
        let_through()
    assert re.fullmatch(r"(two-boxes|plan)\.canvas", started.value.suggested_filename)
    assert json.loads(started.value.path().read_text())["nodes"][1]["y"] == 160
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    assert list(StoredDiagram.objects.values_list("title", "saved")) == [("Plan", True)]
    assert editor.stored("nodes", "y") == [(0,), (160,)]


def test_a_page_keeps_its_settings_and_catches_up_with_another_window(editor, page):
    editor.click(FIRST)
    editor.press("ArrowDown")
    page.request.get("/connectors/state/?method=straight")
    editor.press("ArrowDown")
    expect(editor.summary).to_contain_text("2 turns")
    item = StoredDiagram.objects.get()
    item.hold(edits.delete(item.diagram, [key_of("nodes", "drag me")]))
    item.save()
    page.get_by_label("Width").fill("90")
    editor.press("Enter")
    expect(page.locator("#toast")).to_contain_text("another window")
    expect(editor.summary).to_contain_text("1 box")


def test_a_slow_diagram_is_routed_by_a_job(editor, page, monkeypatch):
    monkeypatch.setattr(router, "PATIENCE", -1)
    editor.click(FIRST)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#job progress")).to_be_visible()
    assert run_jobs() == 1
    expect(editor.summary).to_contain_text("2 turns")
