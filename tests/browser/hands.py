"""Input as a person gives it, where the driver's own way is too quick or differs by browser."""

# site.js asked for these first, so it has mounted each by the time that they are here.
_READY = """async () => {
  const site = document.querySelector("script[src$='/site.js']").src;
  const names = [...document.querySelectorAll("[data-module]")].flatMap(
    (element) => element.dataset.module.split(" ").filter(Boolean));
  await Promise.all(names.map((name) => import(new URL(`${name}.js`, site))));
  await document.fonts.ready;
}"""


def visit(page, address):
    """Open a page, and wait until its scripts are listening."""
    page.goto(address)
    page.evaluate(_READY)


def reload(page):
    page.reload()
    page.evaluate(_READY)


def retype(field, text):
    """In Firefox, Playwright's `fill` adds to a number field."""
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)
