"""From a pasted class list to a pupil who solves the maze on a phone."""

from itertools import pairwise
from urllib.parse import urlencode

from playwright.sync_api import expect

from apps.mazes.api import MazeResult
from apps.mazes.models import WorksheetSet
from tests.mazes.engine.read_pdf import texts_of

from .hands import visit

KEYS = {(0, 1): "ArrowRight", (0, -1): "ArrowLeft", (1, 0): "ArrowDown", (-1, 0): "ArrowUp"}


def test_a_teacher_makes_a_set_and_a_pupil_plays_a_sheet(page, shared, serious_findings):
    visit(page, "/mazes/worksheets/?level=1&name_as=line")
    assert serious_findings(page) == []
    page.get_by_label("Names").fill("Ada\nBob")
    page.get_by_role("button", name="Make the worksheets").dblclick()
    with page.expect_download() as download:
        page.get_by_role("link", name="The worksheets, PDF").click()
    assert [text.split()[1] for text in texts_of(download.value.path())] == ["Ada", "Bob"]
    page.get_by_role("button", name="Share, and add QR codes").click()
    expect(page.locator("#no-codes")).to_contain_text("leads only to this computer")

    item = WorksheetSet.objects.get()
    page.context.clear_cookies()
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(f"/mazes/sheet/{item.code(2)}/")
    expect(page.locator(".walker")).to_be_visible()
    assert serious_findings(page) == []
    page.keyboard.press("h")
    assert page.locator(".hinted").evaluate("line => line.points.length") == 0
    for before, after in pairwise(MazeResult(item.result.maze(2)).solve()):
        page.keyboard.press(KEYS[after[0] - before[0], after[1] - before[1]])
    expect(page.locator("[data-shows=result]")).to_contain_text("Well done!")


def test_a_pasted_list_is_previewed_and_may_have_its_surnames_first(page):
    visit(page, "/mazes/worksheets/?level=1&seed=1")
    expect(page.get_by_label("Surnames come first")).to_be_hidden()
    page.locator("#id_pupils").fill("Иванова Ян")
    expect(page.get_by_label("Surnames come first")).to_be_visible()
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+X")
    page.keyboard.press("Control+V")
    expect(page.locator("#main")).to_contain_text("first names only: Иванова.")
    page.get_by_label("Surnames come first").check()
    expect(page.locator("#main")).to_contain_text("first names only: Ян.")


def test_a_long_list_of_notices_leaves_the_sheets_buttons_under_it(page, in_view):
    pupils = "\n".join(f"DUPONT Marie-Charlotte{letter}" for letter in "abcdefghijklmnopqrstuvwx")
    visit(page, f"/mazes/worksheets/?{urlencode({'level': 1, 'seed': 1, 'pupils': pupils})}")
    assert not in_view(page.locator(".news"))
    assert in_view(page.get_by_role("link", name="Next sheet"))
