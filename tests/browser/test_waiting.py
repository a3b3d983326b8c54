"""On a real server, since only `serve` has a heavy lane."""

import http.client
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.servers import PROBE, Installation, eventually


@pytest.fixture(scope="module")
def site(data_folder):
    with Installation(data_folder, PROBE, MAZESITE_MEMORY_MB="800") as installation:
        yield data_folder, installation.serve()


@pytest.fixture
def other_work(site, request):
    """Fills the lane, until it is closed."""
    folder, port = site
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as line:
        line.request("GET", f"/probe/?name={request.function.__name__}&mb=500&hold=1")
        eventually((folder / request.function.__name__).exists)
        yield line


# Playwright cannot look into a page while a download has yet to arrive, so the page acts itself.
CANCEL_WHEN_NEXT = """() => {
  const panel = document.getElementById("waiting");
  const timer = setInterval(() => {
    if (panel.hidden) return;
    clearInterval(timer);
    window.shown = panel.innerText;
    panel.querySelector("button").click();
  }, 50);
}"""


def test_a_download_shows_its_place_and_can_be_cancelled(page, site, other_work):
    page.goto(f"http://127.0.0.1:{site[1]}/mazes/?grid=hex&rows=420&cols=420&seed=1")

    def download():
        page.locator("#download-menu summary").click()
        page.locator("#download-menu a[href*='.svg']").first.click(no_wait_after=True)

    page.evaluate(CANCEL_WHEN_NEXT)
    download()
    assert "You are next." in page.wait_for_function("() => window.shown").json_value()
    expect(page.locator("#waiting")).to_be_hidden()
    eventually(lambda: page.evaluate("fetch('/turns/').then((r) => r.json())")["turns"] == [], 10)
    with page.expect_download() as started:
        download()
        other_work.close()
    assert started.value.path().read_bytes().rstrip().endswith(b"</svg>")
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_slow_page_shows_its_progress_and_cancel_keeps_the_last_one(
    page, site, other_work, serious_findings
):
    page.goto(f"http://127.0.0.1:{site[1]}/mazes/?seed=1")
    page.evaluate("void htmx.ajax('GET', '/probe/?name=slow&hold=1', '#main').catch(() => {})")
    panel = page.locator("#waiting")
    expect(panel).to_contain_text("You are next.")
    assert serious_findings(page) == []
    other_work.close()
    expect(panel).to_contain_text("Carving")
    expect(panel.locator("progress")).to_have_attribute("value", "0.25")
    panel.get_by_role("button", name="Cancel").click()
    expect(panel).to_be_hidden()
    expect(page.locator("#busy")).to_be_hidden()
    expect(page.locator("svg.drawing")).to_be_visible()
