"""What holds as a person goes from page to page."""

from playwright.sync_api import expect

from .hands import visit


def test_the_jobs_of_the_home_page_are_one_click_from_a_tool(page):
    def jobs_on(address):
        page.goto(address)
        links = page.get_by_role("navigation", name="What you came for").get_by_role("link")
        return [link.get_attribute("href") for link in links.all()]

    jobs = jobs_on("/")
    assert len(jobs) == 5
    assert jobs_on("/puzzles/hanoi/") == jobs


def test_the_keyboard_keeps_its_place(page):
    page.goto("/agent/experiments/?runs=2&episodes=20")
    policies = page.get_by_role("link", name="Policies")
    policies.press("Enter")
    expect(page.locator(".lab-panels")).to_be_visible()
    expect(policies).to_be_focused()
    page.locator("#save-menu summary").press("Enter")
    page.get_by_role("button", name="Save to library").press("Enter")
    expect(page.locator(".stage")).to_be_focused()


def test_a_double_click_on_a_tab_asks_once(page, delay):
    visit(page, "/mazes/?rows=5&cols=5&seed=1")
    asked = []
    page.on("request", lambda request: asked.append("/print/" in request.url))
    delay(400)
    page.locator("#view-print").dblclick()
    expect(page.locator("#print-form")).to_be_visible()
    assert sum(asked) == 1


def test_solve_my_maze_leaves_the_file_field_one_key_away(page):
    visit(page, "/")
    page.get_by_role("link", name="Solve my maze").press("Enter")
    expect(page.locator("#load-panel summary")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#load-panel [type=file]")).to_be_focused()
