"""The maze pages on a slow network and a small screen."""

import re

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.library.items import mask_file

from .hands import visit
from .test_mazes import click_cell
from .test_round import frame

ROUND = "/mazes/round/?outer=9&inner=4&seed=777&solution=1&speed=1&solve_speed=1&preview=animated"


def open_slowly(page, delay, address):
    visit(page, address)
    delay(300)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.path()


def step_of(page):
    return float(frame(page).get_attribute("data-step"))


def test_two_quick_clicks_set_both_ends(page, delay):
    open_slowly(page, delay, "/mazes/?rows=8&cols=12")
    click_cell(page, 2, 3, 8, 12)
    click_cell(page, 7, 10, 8, 12)
    expect(page.locator("#id_to")).to_have_value("7,10")
    expect(page.locator("#id_from")).to_have_value("2,3")


def test_the_print_buttons_give_the_settings_on_screen(page, delay):
    open_slowly(page, delay, "/mazes/print/?rows=5&cols=5")
    page.get_by_label("Paper").select_option("letter")
    assert pypdfium2.PdfDocument(downloaded(page, "PDF"))[0].get_size() == (612, 792)
    page.get_by_label("Show the solution").check()
    assert 'class="route"' in downloaded(page, "SVG").read_text()
    page.get_by_label("Paper").select_option("6x9")
    page.get_by_label("Or a sheet, DPI").fill("50")
    assert Image.open(downloaded(page, "PNG")).size == (300, 450)
    page.get_by_label("Longer side").fill("200")
    page.get_by_role("button", name="PNG", exact=True).click()
    expect(page.locator("#id_dpi_error")).to_contain_text("not both")


def test_a_typed_word_and_the_paper_go_from_tab_to_tab(page, delay):
    open_slowly(page, delay, "/mazes/?shape=word&rows=20&cols=60")
    before = page.locator(".stage-head p").first.text_content()
    page.get_by_label("Word", exact=True).fill("HI")
    page.locator("#view-print").click()
    page.get_by_label("Paper").select_option("letter")
    assert page.locator(".stage-head p").first.text_content() != before
    page.locator("#view-solve").click()
    expect(page.get_by_label("Word", exact=True)).to_have_value("HI")
    page.get_by_role("button", name="Generate").click()
    page.locator("#view-print").click()
    expect(page.get_by_label("Paper")).to_have_value("letter")


def test_choosing_a_picture_keeps_what_was_typed_for_a_book(page, delay):
    open_slowly(page, delay, "/mazes/books/?difficulty=&last_difficulty=")
    page.get_by_text("Seed, shape and surprises").click()
    page.locator("#shape-gallery summary").click()
    page.get_by_label("An image of mine").check()
    expect(page.locator("#mask-image")).to_be_visible()
    for field, text in {"title": "Squares", "count": "3", "cells": "90"}.items():
        page.locator(f"#id_{field}").fill(text)
    upload = {"name": "mask.png", "mimeType": "image/png", "buffer": mask_file().read()}
    page.locator("#mask-image").set_input_files(upload)
    expect(page.get_by_role("heading", name="Squares")).to_be_visible()
    values = [page.locator(f"#id_{field}").input_value() for field in ("count", "cells")]
    assert values == ["3", "90"]


def test_a_shape_is_picked_from_pictures_that_load_only_when_asked_for(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    visit(page, "/mazes/")
    assert not [url for url in fetched if "/pictures/" in url]
    page.get_by_text("Seed, shape and level").click()
    page.locator("#shape-gallery summary").click()
    page.get_by_role("radio", name="Rocket").check()
    expect(page.get_by_label("True outline")).to_be_checked()
    expect(page.get_by_label("About how many cells")).to_be_visible()
    expect(page.get_by_role("radio", name="Rocket")).to_be_in_viewport()
    page.get_by_label("True outline").uncheck()
    expect(page.get_by_label("Rows")).to_be_visible()


def test_a_book_of_too_many_mazes_says_why_it_is_not_built(page, in_view):
    visit(page, "/mazes/books/")
    page.locator("#id_count").fill("600")
    page.get_by_role("button", name="Build the book").click()
    expect(page.locator("#id_count_error")).to_contain_text("from 1 to 500")
    assert in_view(page.locator("#id_count_error"))
    page.locator("#id_count").fill("2")
    page.get_by_role("button", name="Build the book").click()
    expect(page.locator("#job")).to_be_visible()


def test_refused_radii_leave_the_same_maze_to_play(page):
    visit(page, f"{ROUND}&step=40")
    walked = page.locator("dd:has(#walked) small").text_content()
    for wrong in ("30", "31"):
        with page.expect_response(lambda response: response.status == 400):
            page.get_by_role("spinbutton", name="Inner radius").fill(wrong)
            page.keyboard.press("Tab")
        expect(page.locator("#id_inner_error")).to_be_visible()
    page.get_by_role("link", name="Step forward").click()
    expect(page.locator("#walked")).to_have_text("41")
    expect(page.locator("dd:has(#walked) small")).to_have_text(walked)
    expect(page.get_by_role("heading", name="Donut, radius 4 to 9")).to_be_visible()


@pytest.mark.parametrize(
    "address", [ROUND, "/mazes/watch/?solution=1&speed=1&preview=animated"], ids=["round", "watch"]
)
def test_a_switch_in_mid_animation_carries_on_from_the_step_on_screen(page, delay, address):
    visit(page, f"{address}&step=100")
    page.get_by_role("button", name="Play", exact=True).click()
    delay(150)
    for switch in ("Black on white", "Show solution"):
        expect(frame(page)).not_to_have_attribute("data-step", f"{step_of(page):g}")
        before = step_of(page)
        page.get_by_label(switch).click()
        page.wait_for_url(re.compile("printable=on" if "Black" in switch else "^(?!.*solution)"))
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        assert before <= step_of(page) < before + 20


def test_the_race_names_its_winner_and_counts_steps(page):
    page.goto("/mazes/compare/?rows=9&cols=9&seed=1")
    captions = page.locator("figcaption").all_inner_texts()
    steps = {text.split("\n")[0]: int(re.search(r"(\d+) steps", text)[1]) for text in captions}
    expect(page.locator("#verdict h3")).to_contain_text(min(steps, key=steps.get))
    assert max(steps.values()) == step_of(page)


@pytest.mark.parametrize(
    ("address", "control"),
    [
        ("/mazes/?shape=word&difficulty=1&density=30", "Show the solution"),
        ("/mazes/?rows=60&cols=60", "Show the solution"),
        ("/mazes/round/?outer=30", "Black on white"),
        ("/mazes/watch/", "Black on white"),
        ("/mazes/compare/", "Path density"),
        ("/mazes/print/", "Show the solution"),
        ("/mazes/books/?per_page=6&rows=40", "Mix grids and shapes"),
    ],
)
def test_a_laptop_shows_the_whole_stage_and_no_control_moves_it(page, in_view, address, control):
    visit(page, address)
    assert in_view(page.locator(".stage"))
    page.get_by_label(control).scroll_into_view_if_needed()
    top, before = page.evaluate("scrollY"), page.url
    page.get_by_label(control).click()
    page.wait_for_url(lambda url: url != before)
    expect(page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    assert page.evaluate("scrollY") == top
    assert in_view(page.locator(".stage"))


def zoomed_in(page, address):
    """The picture, and its view before and after."""
    visit(page, address)
    picture = page.locator(".picture svg.drawing")
    whole = picture.get_attribute("viewBox")
    page.get_by_role("button", name="Zoom in").click()
    zoomed = picture.get_attribute("viewBox")
    return picture, whole, zoomed


def test_the_zoom_outlasts_saving(page):
    picture, whole, zoomed = zoomed_in(page, "/mazes/?rows=60&cols=60&seed=1")
    page.locator("#save-menu summary").click()
    page.get_by_role("button", name="Save to library").click()
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    expect(picture).to_have_attribute("viewBox", zoomed)
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#save-menu")).to_be_visible()
    expect(picture).to_have_attribute("viewBox", whole)


def test_the_zoom_outlasts_new_ends_but_not_a_new_maze(page):
    picture, whole, zoomed = zoomed_in(page, "/mazes/?rows=60&cols=60")
    picture.click()
    expect(page.locator("#id_from")).not_to_have_value("1,1")
    expect(picture).to_have_attribute("viewBox", zoomed)
    page.get_by_role("button", name="Generate").click()
    expect(picture).to_have_attribute("viewBox", whole)


def test_a_closed_gallery_fetches_no_pictures(page):
    fetched = []
    page.on("request", lambda request: "/pictures/" in request.url and fetched.append(request))
    visit(page, "/mazes/?seed=1")
    page.get_by_role("button", name="Generate").click()
    page.wait_for_url(lambda url: not url.endswith("seed=1"))
    page.wait_for_load_state("networkidle")
    assert fetched == []
    page.locator("#more-options > summary").click()
    with page.expect_request("**/pictures/shape/cat.png*"):
        page.locator("#shape-gallery > summary").click()


def test_the_highlight_outlasts_a_new_maze(page):
    visit(page, "/mazes/?seed=1&highlight=distance")
    page.get_by_role("button", name="Generate").click()
    page.wait_for_url(lambda url: "seed=1&" not in url)
    expect(page.get_by_label("Highlight")).to_have_value("distance")
