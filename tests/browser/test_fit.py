"""French and Russian are longer than English, and a phone has the least room for them."""

from pathlib import Path

import pytest

from tests.library.items import load_draft, save_maze

FIT = Path(__file__).with_name("fit.js").read_text()
PHONE = {"width": 390, "height": 844}
MAZE = "rows=5&cols=5&seed=1"
PAGES = (
    "/",
    "/library/",
    f"/mazes/?{MAZE}",
    f"/mazes/play/?{MAZE}",
    f"/mazes/books/?{MAZE}&count=2",
    "/mazes/worksheets/?level=1&count=2&seed=1",
    "/caves/?rows=12&cols=12&seed=1",
    "/agent/experiments/?runs=2&episodes=20&tab=world",
    "/puzzles/sliding/?height=3&width=3&seed=1",
    "/connectors/",
)


def faults_on(page):
    page.evaluate("document.querySelectorAll('details').forEach((panel) => (panel.open = true))")
    page.evaluate("document.fonts.ready")
    return page.evaluate(FIT)


@pytest.mark.parametrize("language", ["fr", "ru"])
def test_no_text_is_cut_on_a_phone(page, client, language):
    save_maze(client)
    load_draft(client)
    page.set_viewport_size(PHONE)
    page.set_extra_http_headers({"Accept-Language": language})
    faults = []
    for address in PAGES:
        assert page.goto(address).ok
        assert page.locator("html").get_attribute("lang") == language
        faults += [f"{address}: {fault}" for fault in faults_on(page)]
    assert faults == []


def test_cut_text_is_noticed(page):
    page.set_viewport_size(PHONE)
    page.set_content("""
        <button style="width: 30px; white-space: nowrap">Télécharger</button>
        <input name="q" style="width: 30px" placeholder="Название">
        <hr style="width: 500px">
    """)
    assert faults_on(page) == [
        "the page scrolls sideways",
        "spills: Télécharger",
        "cut in q: Название",
    ]
