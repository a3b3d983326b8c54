"""Nothing typed or pressed in the diagram editor is lost, doubled or taken out of order."""

import pytest
from playwright.sync_api import expect

from apps.connectors.models import StoredDiagram
from tests.connectors.scenes import canvas, node

from .diagram import FIRST, SECOND, Editor
from .network import Held, fail


@pytest.fixture
def editor(page):
    editor = Editor(page)
    page.locator("#diagram-canvas").focus()
    return editor


def texts(editor):
    return [text or label for text, label in editor.stored("nodes", "text", "label")]


def save(page, press="click"):
    page.locator("summary", has_text="Save").click()
    getattr(page.get_by_role("button", name="Save to library"), press)()
    expect(page.get_by_role("link", name="Saved")).to_be_visible()


@pytest.mark.parametrize("latency", [150, 800])
def test_two_boxes_typed_ahead_are_two_boxes(editor, delay, latency):
    delay(latency)
    editor.type_ahead("b 'Go Enter b 'Stop Enter")
    assert texts(editor) == ["Drag me", "Or me", "Go", "Stop"]


def test_any_mix_of_keys_applies_in_order(editor, delay):
    delay(150)
    editor.type_ahead(
        "b 'Gone Enter Delete b 'never Escape Control+z b 'big Enter Enter End 'ger Enter"
        " g Enter 'Bag Enter Escape Delete Space Space"
        " ArrowLeft ArrowLeft ArrowLeft Shift+ArrowUp Control+z Control+z Control+Shift+z"
    )
    assert texts(editor) == ["Bag", "Drag me", "Or me", "bigger"]
    assert editor.stored("nodes", "x", "y")[1] == (-30, 0)


def test_a_click_takes_its_turn_among_the_keys(editor, page, delay):
    delay(300)
    editor.type_ahead("b 'Kept")
    page.mouse.click(*editor.on_screen(FIRST))
    page.get_by_role("button", name="Delete").click()
    assert texts(editor) == ["Or me", "Kept"]


def test_leaving_waits_for_what_was_typed_ahead_or_asks_first(editor, page, delay):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    editor.press("b")
    editor.type_ahead("'Go")
    page.evaluate("location.reload()")
    delay(150)
    editor.type_ahead("Enter b 'Stop")
    page.get_by_role("link", name="Library").click()
    page.wait_for_url("**/library/")
    assert StoredDiagram.objects.get().diagram.labels[2:4] == ["Go", "Stop"]
    assert asked == ["beforeunload"]


@pytest.mark.parametrize("latency", [0, 300])
def test_a_double_click_acts_once_but_for_undo(editor, page, delay, latency):
    delay(latency)
    page.get_by_role("button", name="Box", exact=True).dblclick(delay=60)
    editor.type_ahead("'Once Enter")
    page.get_by_role("button", name="Group").dblclick(delay=60)
    assert texts(editor) == ["Group", "Drag me", "Or me", "Once"]
    page.get_by_role("button", name="Connect").dblclick(delay=60)
    assert len(editor.stored("edges", "id")) == 2
    page.get_by_role("button", name="Undo").dblclick(delay=60)
    assert texts(editor) == ["Drag me", "Or me", "Once"]


def test_a_double_click_saves_a_sample_once(editor, page, delay):
    delay(300)
    save(page, "dblclick")
    assert StoredDiagram.objects.count() == 1


def test_with_the_server_down_a_new_box_keeps_its_label_and_nothing_else_is_deleted(editor, page):
    editor.click(FIRST)
    held = Held(page, "**/edit/*", times=1)
    editor.type_ahead("b 'Precious Enter Delete")
    held.first().abort()
    expect(page.locator("#diagram-hint")).to_contain_text("not saved")
    expect(page.locator(".diagram-label")).to_have_value("Precious")
    editor.press("Enter")
    assert texts(editor) == ["Drag me", "Or me", "Precious"]
    expect(page.locator("#diagram-hint")).to_be_empty()


def test_a_label_that_is_too_long_stays_to_be_cut_even_past_a_save(editor, page):
    editor.click(FIRST, click_count=2)
    field = page.locator(".diagram-label")
    field.fill("x" * 10_001)
    editor.press("Enter")
    expect(page.locator("#toast")).to_contain_text("at most 10,000")
    save(page)
    expect(field).to_have_value("x" * 10_001)
    field.fill("Short")
    editor.press("Enter")
    assert texts(editor) == ["Short", "Or me"]


def test_the_inspector_keeps_a_label_that_was_not_saved(editor, page):
    editor.click(FIRST)
    fail(page, "**/edit/*", times=1)
    field = page.get_by_role("textbox", name="Label")
    field.fill("Precious")
    editor.press("Enter")
    editor.click(SECOND)
    expect(field).to_have_value("Or me")
    editor.click(FIRST)
    expect(field).to_have_value("Precious")
    expect(field).to_have_attribute("aria-invalid", "true")
    field.press("Enter")
    assert texts(editor) == ["Precious", "Or me"]
    expect(field).not_to_have_attribute("aria-invalid", "true")


def test_a_files_box_takes_a_label_and_grows_for_it_in_one_step(editor, page):
    editor.load(canvas([node("a", 0, 0, type="file", file="a.md"), node("b", 0, 80)]))
    editor.click((50, 30))
    page.get_by_role("textbox", name="Label").fill("What the meeting decided, " * 4 + "finally")
    editor.press("Enter")
    expect(page.locator(".drawing")).to_contain_text("finally")
    expect(page.locator("#diagram-inspector")).to_contain_text("Stands for a.md")
    (file, y, height), (_, next_y, _) = editor.stored("nodes", "file", "y", "height")
    assert (file, next_y) == ("a.md", y + height + 20)
    editor.press("Control+z")
    assert editor.stored("nodes", "y", "height") == [(0, 60), (80, 60)]


@pytest.mark.parametrize("edits", ["", "b Escape"])
def test_a_refused_load_keeps_the_diagram(page, delay, edits):
    editor = Editor(page, "/connectors/?sample=flowchart")
    delay(300)
    page.locator("#diagram-canvas").focus()
    editor.type_ahead(edits)
    page.set_input_files("[type=file]", {"name": "a.canvas", "mimeType": "", "buffer": b"[]"})
    expect(page.locator("#load-panel")).to_contain_text("not a JSON Canvas")
    editor.settle()
    editor.press("Escape")
    page.locator("#diagram-canvas").focus()
    editor.type_ahead("b Escape")
    assert len(texts(editor)) == 9 + bool(edits)


def test_keys_work_on_a_russian_layout(editor, page):
    keyboard = page.context.new_cdp_session(page)

    def press(key, code, modifiers=0):
        event = {"type": "rawKeyDown", "key": key, "code": code, "modifiers": modifiers}
        keyboard.send("Input.dispatchKeyEvent", event)

    press("и", "KeyB")
    editor.press("Escape")
    press("п", "KeyG")
    assert texts(editor) == ["Group", "Drag me", "Or me", "New box"]
    press("я", "KeyZ", modifiers=2)  # Ctrl
    assert texts(editor) == ["Drag me", "Or me", "New box"]


def test_looks_are_stored_as_they_are_chosen(editor, page, delay):
    editor.press("b", "Escape")
    page.goto(f"{page.url}?method=straight&style=dashed")
    editor.settle()
    delay(150)
    page.get_by_label("Shortest").check()
    page.get_by_label("Arrowheads").uncheck()
    editor.settle()
    expect(page.get_by_label("Arrowheads")).not_to_be_checked()
    expect(page.get_by_label("Rounded corners")).to_be_checked()
    save(page)
    looks = StoredDiagram.objects.get().looks
    assert (looks["method"], looks["style"], looks["arrowheads"]) == ("shortest", "dashed", False)
    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_label("Shortest")).to_be_checked()


def test_the_editor_fits_a_laptop_and_no_button_covers_a_phones_canvas(editor, page, in_view):
    editor.click(FIRST)
    assert in_view(page.locator(".stage"))
    assert in_view(page.get_by_text("Load a file"))
    page.set_viewport_size({"width": 390, "height": 844})
    tools, sheet, zoom = (
        page.locator(part).bounding_box()
        for part in ("#diagram-tools", "#diagram-canvas", ".zoom-buttons")
    )
    assert tools["y"] + tools["height"] <= sheet["y"] <= zoom["y"] - sheet["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
