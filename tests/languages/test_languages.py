"""Choosing a language, and what does and does not follow it."""

import pickle
import re
from urllib.parse import unquote

import pytest

import mazesite
from apps.connectors.engine.draw import Look, draw
from apps.connectors.engine.routing import Rules, route
from apps.connectors.engine.samples import SAMPLES, sample
from apps.hosting.server.answers import Answer, SharedAnswers
from apps.hosting.server.calls import Head
from apps.toolkit.drawing import Text
from apps.toolkit.errors import InputError
from apps.toolkit.languages import LANGUAGES, speaking
from apps.toolkit.messages import Message, joined
from apps.toolkit.values import Number
from apps.toolkit.words import counted

FRENCH, RUSSIAN = {"Accept-Language": "fr-CA,en;q=0.5"}, {"Accept-Language": "ru"}

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("code", "count", "said"),
    [
        ("en", 0, "0 rows"),
        ("fr", 0, "0 ligne"),
        ("fr", 2_000, "2\xa0000 lignes"),
        ("ru", 21, "21 строка"),
        ("ru", 23, "23 строки"),
        ("ru", 12, "12 строк"),
    ],
)
def test_plurals_and_thousands(code, count, said):
    with speaking(code):
        assert str(counted(count, "row")) == said


def test_a_message_that_is_made_in_one_language_is_english_at_heart():
    with speaking("fr"):
        message = joined([Message("{size:,.10g} MB", size=1234.5), "as it was typed, 0.5"])
        assert str(message) == "1\xa0234,5 Mo as it was typed, 0.5"
    assert message == str(message) == "1,234.5 MB as it was typed, 0.5"
    with speaking("ru"):
        assert str(pickle.loads(pickle.dumps(message))).startswith("1\xa0234,5 МБ")


def test_the_browser_chooses_and_the_switch_overrides_it(client):
    page = client.get("/library/", headers=FRENCH)
    assert "<h1>Bibliothèque</h1>" in page.text
    assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))
    assert '<html lang="en">' in client.get("/", headers={"Accept-Language": "de"}).text
    back = {"Referer": "http://testserver/library/?q=a", **FRENCH}
    assert client.get("/language/ru", headers=back).url == back["Referer"]
    assert "<h1>Библиотека</h1>" in client.get("/library/", headers=FRENCH).text
    assert client.get("/language/en", headers={"Referer": "http://example.org/"}).url == "/"
    assert client.get("/language/xx").status_code == 404
    assert client.get("/language/xx/words.js").status_code == 404


def test_a_refusal_is_in_the_language_on_a_page_and_english_in_the_library(client):
    said = "Saisissez un nombre entier de 1 à 2\xa0000."
    assert said in client.get("/mazes/?rows=0", headers=FRENCH).text
    assert said in unquote(client.get("/mazes/download.svg?rows=0", headers=FRENCH)["X-Problem"])
    with pytest.raises(InputError, match="Enter a whole number from 1 to 2,000"):
        mazesite.maze(rows=0)


@pytest.mark.parametrize(
    "address",
    [
        "/mazes/download.json?seed=1",
        "/mazes/download.txt?seed=1",
        "/caves/download.csv?seed=1",
        "/puzzles/hanoi/download.txt?discs=3&seed=1",
        "/connectors/download.canvas",
    ],
)
def test_a_file_for_programs_is_the_same_in_every_language(client, address):
    english, russian = (client.get(address, headers=each) for each in ({}, RUSSIAN))
    assert english.status_code == 200
    assert english.getvalue() == russian.getvalue()
    assert english["Content-Disposition"] == russian["Content-Disposition"]


def test_a_decimal_comma_is_read_unless_it_may_be_english_thousands():
    number = Number(0, 10_000)
    assert number.read("0,95") == number.read("0,950") == 0.95
    with pytest.raises(InputError):
        number.read("1,500")
    with speaking("ru"):
        assert number.read("1,500") == 1.5


def test_the_front_keeps_an_answer_for_its_own_language_only():
    asked = {"REQUEST_METHOD": "GET", "PATH_INFO": "/", "HTTP_ACCEPT_LANGUAGE": "fr"}
    shared, answer = SharedAnswers(), Answer(Head(200, [("vary", "Accept-Language")], True), b"")
    shared.offer(asked, answer)
    assert shared.get(asked | {"HTTP_ACCEPT_LANGUAGE": "fr-BE"}) is answer
    assert shared.get(asked | {"HTTP_ACCEPT_LANGUAGE": "ru"}) is None
    assert shared.get(asked | {"HTTP_COOKIE": "django_language=en"}) is None


def test_a_sample_diagram_is_in_the_language_and_stays_so_once_it_is_saved(client):
    def downloaded(page, ending, **asking):
        return client.get(f"{page}download.{ending}", **asking).text

    page = client.get("/connectors/", headers=RUSSIAN)
    assert "Или меня" in page.context["drawing"]
    assert [
        file["ending"]
        for file in page.context["scene"]["downloads"]
        if "на английском" in file["leaves_out"]
    ] == ["canvas", "mmd", "drawio"]
    assert "Labels in English" not in client.get("/connectors/").text
    assert "Или меня" in downloaded("/connectors/", "svg", headers=RUSSIAN)
    assert "Or me" in downloaded("/connectors/", "svg")
    saved = client.post("/connectors/save/", headers=RUSSIAN).url
    assert "Или меня" in downloaded(saved, "canvas")


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_diagram_has_the_same_lines_and_whole_labels_in_each_language(name, code):
    diagram = sample(name, code)
    assert diagram.lines.keys() == sample(name).lines.keys()
    drawn = draw(route(diagram, Rules()), Look(), "").leaves()
    words = [word for layer in drawn if isinstance(layer, Text) for word in layer.text.split()]
    assert sorted(words) == sorted(" ".join(diagram.labels).split())


def test_the_home_pages_pictures_have_no_words(settings):
    pictures = list((settings.STATICFILES_DIRS[0] / "examples").glob("*.svg"))
    written = [
        text for path in pictures for text in re.findall("<text.*?>(.*?)<", path.read_text())
    ]
    assert written
    assert all(map(str.isdecimal, written))
