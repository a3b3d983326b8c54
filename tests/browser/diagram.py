"""Drives the diagram editor."""

import json

import pytest
from playwright.sync_api import expect

from apps.connectors.models import StoredDiagram

from .network import Held

# In the opening diagram: (0, 0) and (280, 170), each 160 × 70.
FIRST, SECOND = (80, 35), (360, 205)


class Editor:
    """The page, driven in the diagram's own coordinates."""

    def __init__(self, page, path="/connectors/"):
        self.page = page
        page.goto(path)
        self.settle()

    def settle(self):
        self.page.locator("#diagram[data-ready]:not([aria-busy])").wait_for(state="attached")

    def load(self, document):
        file = {"name": "plan.canvas", "mimeType": "", "buffer": json.dumps(document).encode()}
        self.page.set_input_files("[type=file]", file)
        expect(self.page.locator(".stage h2")).to_have_text("plan")
        self.settle()

    def type_ahead(self, script):
        """Keys by name and "'text", with no wait for any answer."""
        for word in script.split():
            if word.startswith("'"):
                self.page.keyboard.type(word[1:])
            else:
                self.page.keyboard.press(word)

    def on_screen(self, point):
        return self.page.evaluate(
            """([x, y]) => {
              const toScreen = document.querySelector(".drawing").getScreenCTM();
              const at = new DOMPoint(x, y).matrixTransform(toScreen);
              return [at.x, at.y];
            }""",
            list(point),
        )

    def hover(self, point):
        self.page.mouse.move(*self.on_screen(point))

    def click(self, point, **options):
        self.page.mouse.click(*self.on_screen(point), **options)
        self.settle()

    def drag(self, start, *points, release=True):
        self.hover(start)
        self.page.mouse.down()
        for point in points:
            self.hover(point)
        if release:
            self.page.mouse.up()
            self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def slow_edit(self, start):
        """Holds up the edit that `start` makes, and gives what lets it through."""
        held = Held(self.page, "**/edit/*", times=1)
        start()
        return held.first().continue_

    def drawn(self, key):
        """Where a part's first path is, as (left, top, right, bottom)."""
        rect = self.page.locator(f"[data-part={key}]").evaluate(
            """(part) => {
              const { x, y, width, height } = part.firstChild.getBBox();
              const { e, f } = part.transform.baseVal.consolidate()?.matrix ?? new DOMMatrix();
              return [x + e, y + f, x + e + width, y + f + height];
            }"""
        )
        return pytest.approx(rect, abs=1.5)

    def stored(self, name, *fields):
        self.settle()
        entries = StoredDiagram.objects.get().diagram.document[name]
        return [tuple(entry.get(field) for field in fields) for entry in entries]

    @property
    def summary(self):
        return self.page.locator("#diagram-summary")
