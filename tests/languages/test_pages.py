"""Walks every state of every page in another language."""

import re
from html.parser import HTMLParser

import polib
import pytest

from tests.browser.test_every_button import STATES, reach  # noqa: F401

from .catalogues import PLACEHOLDER, path_of

LATIN = re.compile(r"\b[A-Za-z]{2,}\b")
SPOKEN = ("aria-label", "title", "alt", "placeholder", "label")
FOR_PROGRAMS = re.compile(r"data-.*|href|src|action|name|id|for|min|max|step|style|d|viewbox")
PICKED = ("hidden", "radio", "range")  # a typed number has the language's mark
VERBATIM = ("code", "kbd", "pre", "textarea", "script")
# What the states type, and the languages' own names.
TYPED = {
    "ada",
    "First",
    "Second",
    "English",
    "RU",
    "testserver",
    "http",
    "library",
    "mazes",
    "txt",
    "mouse",
}
TITLES = re.compile("A maze|Holiday maze")  # which are content


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.said, self.for_programs, self.verbatim = [], [], 0
        self.feed(TITLES.sub("", response.text))

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.verbatim += tag in VERBATIM
        self.said += [named[name] for name in SPOKEN if named.get(name)]
        is_picked = tag in ("option", "button", "progress") or named.get("type") in PICKED
        if tag != "script" and named.get("name") != "csrfmiddlewaretoken":
            self.for_programs += [
                (tag, name, value)
                for name, value in attributes
                if FOR_PROGRAMS.fullmatch(name) or (name == "value" and is_picked)
            ]

    def handle_endtag(self, tag):
        self.verbatim -= tag in VERBATIM

    def handle_data(self, text):
        if not self.verbatim:
            self.said.append(text.strip())


@pytest.fixture(scope="module")
def kept_in_latin():
    """Names such as PDF and Mermaid: those that the translator left as they are."""
    entries = polib.pofile(path_of("ru", "django"))
    texts = (text for entry in entries for text in (entry.msgstr, *entry.msgstr_plural.values()))
    plain = (re.sub(r"<(code|kbd)>.*?</\1>|<.*?>", "", PLACEHOLDER.sub("", text)) for text in texts)
    return {word for text in plain for word in LATIN.findall(text)}


def is_english(text, kept):
    return any(word not in kept and not word.isupper() for word in LATIN.findall(text))


@pytest.mark.parametrize("part", STATES)
def test_only_what_a_person_reads_changes_and_all_of_it(client, reach, kept_in_latin, part):  # noqa: F811
    left_in_english, changed = set(), set()
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"
    for state in STATES[part]:
        address = reach(state)
        russian, english, again = (
            Page(client.get(address, follow=True, headers={"Accept-Language": code}))
            for code in ("ru", "en", "en")
        )
        left_in_english |= {
            text for text in russian.said if is_english(text, kept_in_latin | TYPED)
        }
        settled = set(english.for_programs) & set(again.for_programs)  # but for clocks and chance
        changed |= settled - set(russian.for_programs)
    faults = [*sorted(left_in_english), *map(str, sorted(changed, key=str))]
    assert not faults, "Left in English, or changed:\n" + "\n".join(faults)
