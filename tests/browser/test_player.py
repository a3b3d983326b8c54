import re

from playwright.sync_api import expect

from .network import Held, fail
from .test_caves import LONG, open_page, press, wait_for_step


def record_steps(page):
    page.evaluate("""() => {
        window.seen = [];
        document.addEventListener("htmx:afterSwap", () => seen.push(Number(frame.dataset.step)));
    }""")


def test_on_a_slow_network_a_few_requests_bring_every_step(page, delay):
    open_page(page, f"{LONG}&every=40")
    delay(300)
    asked = []
    page.on("request", lambda request: asked.extend(re.findall("step=", request.url)))
    record_steps(page)
    press(page, "Auto")
    wait_for_step(page, 40)
    seen = page.evaluate("seen")
    assert seen == list(range(1, len(seen) + 1))
    assert len(asked) < len(seen) / 2


def test_a_seek_drops_the_run_that_is_on_its_way(page):
    open_page(page, f"{LONG}&every=40")
    held = Held(page, re.compile("run="))
    record_steps(page)
    with page.expect_request(re.compile("run=")):
        press(page, "Auto")
    page.get_by_role("slider", name="Step").fill("500")
    wait_for_step(page, 500)
    with page.expect_response(re.compile("run=")):
        held.first().continue_()
    page.wait_for_timeout(300)
    assert page.evaluate("seen") == [500]


def test_play_stops_and_says_so_when_the_server_is_gone(page):
    open_page(page, f"{LONG}&every=40")
    fail(page, re.compile("step="))
    press(page, "Auto")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    expect(page.get_by_role("button", name="Auto", exact=True)).to_be_visible()
