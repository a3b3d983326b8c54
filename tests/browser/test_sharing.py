import pytest
from playwright.sync_api import expect

from .diagram import Editor


@pytest.mark.main_flow
def test_a_guest_saves_shares_and_makes_an_account(page, shared, serious_findings):
    page.goto("/mazes/?rows=6&cols=6&seed=1")
    page.get_by_text("Save", exact=True).click()
    page.get_by_label("Title").fill("For Friday")
    page.get_by_role("button", name="Save to library").click()
    page.get_by_role("link", name="Share").click()
    page.get_by_role("button", name="Share by link").click()
    link = page.get_by_label("Link", exact=True).input_value()
    assert serious_findings(page) == []

    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="make an account").click()
    page.get_by_label("Username").fill("ada")
    for label in ("Password", "Password confirmation"):
        page.get_by_label(label, exact=True).fill("left hand on the wall")
    page.get_by_role("button", name="Make the account").click()
    expect(page.get_by_role("heading", name="For Friday")).to_be_visible()
    assert serious_findings(page) == []

    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    page.wait_for_load_state()  # or Firefox takes the end of this load for the next one
    page.goto(link)
    page.get_by_role("button", name="Copy to my library").click()
    expect(page.get_by_role("heading", name="Copy of For Friday")).to_be_visible()


def test_undo_in_a_copy_does_not_bring_back_a_deleted_box(page, shared):
    editor = Editor(page)
    page.locator("#diagram-canvas").focus()
    editor.type_ahead("b 'Salaries Enter")
    expect(page.locator(".drawing")).to_contain_text("Salaries")
    editor.press("Delete")
    expect(page.locator(".drawing")).not_to_contain_text("Salaries")
    page.get_by_text("Save", exact=True).click()
    page.get_by_role("button", name="Save to library").click()
    page.get_by_role("link", name="Share", exact=True).click()
    page.get_by_role("button", name="Share by link").click()
    link = page.get_by_label("Link", exact=True).input_value()

    owner = page.context.cookies()
    page.context.clear_cookies()
    page.goto(link)
    page.get_by_role("button", name="Copy to my library").click()
    page.get_by_role("heading", name="Copy of").click()
    editor.settle()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    editor.press("Control+z")
    assert "Salaries" not in page.content()

    page.context.add_cookies(owner)
    Editor(page, link).press("Control+z")
    expect(page.locator(".drawing")).to_contain_text("Salaries")
