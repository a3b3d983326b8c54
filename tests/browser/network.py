"""Requests of an open page that fail, or are held up."""

from tests.servers import eventually

_PROBE = "/healthz?probe"


def _intercept(page, pattern, handle, times):
    """A busy page takes input before it takes up a new route, so a request could slip past."""
    page.route(pattern, handle, times=times)
    page.route(f"**{_PROBE}", lambda route: route.fulfill(body="caught"))
    answer = "(probe) => fetch(probe).then((response) => response.text())"
    eventually(lambda: page.evaluate(answer, _PROBE) == "caught", 30)
    page.unroute(f"**{_PROBE}")


def fail(page, pattern, times=None):
    _intercept(page, pattern, lambda route: route.abort(), times)


class Held:
    def __init__(self, page, pattern, times=None):
        self.page, self.routes = page, []
        _intercept(page, pattern, lambda route: self.routes.append(route), times)

    def first(self):
        # Playwright hears of a request only while it is being asked something.
        return eventually(lambda: self.routes or self.page.wait_for_timeout(1), 30)[0]
