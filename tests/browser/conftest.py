import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.contenttypes.models import ContentType
from django.core.management.commands import flush
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect, sync_playwright

PROGRAMS = {
    # The shell starts no browser interface for each context, so it is much quicker.
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
LAUNCHING = {
    "chromium": {"args": ["--process-per-site"]},
    "firefox": {"channel": "moz-firefox"},  # an unpatched one
}
DESKTOP = {"width": 1280, "height": 720}
# Chromium and htmx both log every request that is refused, fails or is replaced by a newer one.
PROVOKED = ("Failed to load resource", "Response Status Error", "htmx:send", "htmx:afterRequest")

expect.set_options(timeout=30_000)  # a page may be the first to compile a kernel


@pytest.fixture(scope="package")
def browser(browser_name):
    path = next(filter(None, map(shutil.which, PROGRAMS[browser_name])), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"no {browser_name} on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop running
        patch.setattr(WSGIRequestHandler, "disable_nagle_algorithm", True)  # 40 ms a request
        yield playwright[browser_name].launch(executable_path=path, **LAUNCHING[browser_name])


@pytest.fixture(scope="package")
def window(browser, live_server):
    """The tests' tabs share its cache, and a process that its first tab keeps alive.

    To fetch and compile the scripts afresh took a quarter of each test.
    """
    with browser.new_context(base_url=live_server.url, viewport=DESKTOP) as context:
        context.new_page().goto("/static/logo.svg")
        yield context


@pytest.fixture(scope="package", autouse=True)
def without_permissions(django_db_setup, django_db_blocker):
    """No page here reads them, and making them again was most of each test's clearing up."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            flush, "emit_post_migrate_signal", lambda *_: ContentType.objects.clear_cache()
        )
        yield
    with django_db_blocker.unblock():
        flush.emit_post_migrate_signal(0, False, "default")


@pytest.fixture
def page(window, live_server):
    """A new visitor's tab. A script error or a policy violation fails the test."""
    window.clear_cookies()
    window.set_offline(False)
    page = window.new_page()
    errors = []

    def note(message):
        if message.type == "error" and not message.text.startswith(PROVOKED):
            errors.append(message.text)

    page.on("console", note)
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    while_online = list(errors)
    window.set_offline(True)  # or what a page sends as it closes would reach the next test
    page.close()
    assert while_online == []


@pytest.fixture
def serious_findings():
    """Gives axe's serious and critical findings for a page."""

    def run(page):
        violations = Axe().run(page).response["violations"]
        return [
            (violation["id"], [node["target"] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]

    return run


@pytest.fixture
def delay(page):
    """Gives every request of the page this many milliseconds of network latency."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")

    def slow(milliseconds):
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", {**unlimited, "latency": milliseconds})

    return slow


@pytest.fixture
def in_view():
    """Says whether all of an element is on the screen."""

    def whole(locator):
        box, screen = locator.bounding_box(), locator.page.viewport_size
        return all(
            box[edge] > -1 and box[edge] + box[side] < screen[side] + 1
            for edge, side in (("x", "width"), ("y", "height"))
        )

    return whole
