import pytest
from playwright.sync_api import expect

from tests.jobs.helpers import run_jobs

from .hands import retype, visit


@pytest.mark.main_flow
def test_a_childrens_book_is_built_corrected_and_played(page, serious_findings):
    visit(page, "/mazes/books/?count=3&seed=1&level=1&last_level=")
    page.get_by_label("Theme, for children").select_option("sea")
    retype(page.get_by_label("About how many cells"), "30")
    page.get_by_text("Author, first pages and cover").click()
    page.get_by_label("A page on how to solve").uncheck()
    expect(page.get_by_text("Page 3 of 6")).to_be_visible()
    page.get_by_role("button", name="Build the book").click()
    expect(page.locator("#job")).to_be_visible()
    run_jobs()
    with page.expect_download() as download:
        page.get_by_role("link", name="The cover, PDF").click()
    assert download.value.suggested_filename == "the-book-of-mazes-cover.pdf"

    page.get_by_role("link", name="All pages").click()
    expect(page.locator(".all-pages img")).to_have_count(6)
    assert serious_findings(page) == []
    page.get_by_role("link", name="4 · Maze 2").click()
    expect(page.get_by_text("Page 4 of 6")).to_be_visible()
    walls = page.locator(".sheet .walls")
    before = walls.get_attribute("d")
    page.get_by_role("button", name="Reroll").click()
    expect(walls).not_to_have_attribute("d", before)
    page.get_by_role("button", name="Undo").click()
    expect(walls).to_have_attribute("d", before)
    expect(page.get_by_role("button", name="Build it again")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("heading", name="Maze 2 of The Book of Mazes")).to_be_visible()
