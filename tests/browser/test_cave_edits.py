"""Nothing that a person does to a cave is lost, and all of it stays in view."""

import re

import pytest
from playwright.sync_api import expect

from .network import fail
from .test_caves import SMALL, click_cell, expect_step, open_page, press

SOLID = f"{SMALL}&chance=100"
LATE_EDITS = "edits=0.rule.4.4_3.flip.2.2_4.seal"
UNDO = "Undo the last edit"


def expect_edits(page, script):
    expect(page.locator("[form=cave-actions][name=edits]")).to_have_value(script)


def undo_button(page):
    return page.get_by_role("button", name=UNDO)


def test_quick_flips_and_quick_undos_all_count_on_a_slow_network(page, delay):
    open_page(page, SOLID)
    expect(undo_button(page)).to_be_disabled()
    delay(400)
    for column in range(2, 14, 2):
        click_cell(page, 3, column)
        page.wait_for_timeout(300)
    expect(page.locator("#cave-regions")).to_have_text("6")
    undo_button(page).click(click_count=3)
    expect_edits(page, "0.rule.4.4_0.flip.3.2_0.flip.3.4_0.flip.3.6")


def test_connect_does_not_repeat_a_click_that_failed(page):
    open_page(page, SOLID)
    fail(page, "**/caves/?*", times=1)
    click_cell(page, 2, 3)
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    press(page, "Connect all")
    expect_edits(page, "0.rule.4.4_0.connect")


def test_undo_brings_back_what_new_limits_dropped(page):
    open_page(page, f"{SMALL}&{LATE_EDITS}&step=0")
    page.get_by_label("Birth limit").fill("6")
    expect(page.locator("#cave-dropped")).to_contain_text("dropped 2 later edits")
    page.get_by_label("Death limit").fill("2")
    expect_edits(page, "0.rule.6.2")
    page.reload()
    press(page, UNDO)
    expect_edits(page, LATE_EDITS.removeprefix("edits="))
    expect_step(page, 4)
    expect(page.get_by_label("Birth limit")).to_have_value("4")


def test_a_live_change_of_limits_enables_undo(page):
    open_page(page, f"{SMALL}&step=1")
    page.get_by_label("Birth limit").fill("6")
    expect(undo_button(page)).to_be_enabled()
    press(page, UNDO)
    expect(undo_button(page)).to_be_disabled()
    expect(page.get_by_label("Birth limit")).to_have_value("4")
    expect_edits(page, "0.rule.4.4")


def test_undo_and_presets_work_without_scripts(browser, live_server):
    with browser.new_context(base_url=live_server.url, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{SMALL}&{LATE_EDITS}&step=4")
        press(page, "Reset")
        for _ in range(3):
            press(page, UNDO)
        expect_step(page, 3)
        expect(undo_button(page)).to_be_disabled()
        page.get_by_label("Rows").fill("12")
        press(page, "Islands")
        expect(page.get_by_role("heading", name="Cave 12 × 20")).to_be_visible()


def test_a_typed_size_and_pace_reach_a_preset_and_the_library(page):
    open_page(page, SMALL)
    page.get_by_label("Auto steps every").fill("75")
    page.wait_for_url("**every=75**")
    page.get_by_label("Rows").fill("12")
    press(page, "Caverns")
    expect(page.get_by_role("heading", name="Cave 12 × 20")).to_be_visible()
    page.get_by_text("Save", exact=True).click()
    page.get_by_role("button", name="Save to library").dblclick()
    page.get_by_role("link", name="Saved").click()
    page.get_by_role("link", name="Cave 12 × 20", exact=True).click()
    expect(page.get_by_label("Auto steps every")).to_have_value("75")


def test_a_refused_seed_or_file_keeps_the_cave(page):
    open_page(page, f"{SMALL}&{LATE_EDITS}&step=3")
    press(page, "Next step", "link")
    expect_step(page, 4)
    picture = page.inner_html(".picture")
    page.get_by_label("Seed").fill("my level")
    page.keyboard.press("Enter")
    expect(page.locator("#id_seed_error")).to_be_visible()
    expect(page.get_by_label("Seed")).to_have_value("my level")
    assert page.inner_html(".picture") == picture
    page.locator(".stage-head").get_by_text("Load a file").click()
    page.get_by_label("Or paste its text").fill("rock")
    press(page, "Load")
    expect(page.locator("#id_pasted_error")).to_be_visible()
    assert page.inner_html(".picture") == picture


def test_the_field_the_player_and_every_notice_fit_a_laptop(page, in_view):
    open_page(page, f"{SOLID}&edits=9.seal&from=1,1&to=2,2&do=seal")
    notices = page.locator(".news .notice")
    expect(notices).to_have_count(3)
    field = page.locator(".picture .drawing")
    assert (field.bounding_box()["width"], field.bounding_box()["height"]) == (500, 500)
    assert all(map(in_view, [field, page.locator("#cave-player"), *notices.all()]))


@pytest.mark.parametrize("scrolled", [0, 300])
def test_no_control_moves_the_page(page, in_view, scrolled):
    open_page(page, f"{SMALL}&{LATE_EDITS}&step=4")
    page.evaluate("top => scrollTo(0, top)", scrolled)
    buttons = [
        button for button in page.locator("#main button[id]:visible").all() if in_view(button)
    ]
    names = [button.get_attribute("id") for button in buttons]
    assert len(names) > 4
    for name in sorted(set(names) - {"cave-auto", "cave-flip-cell", "cave-undo"}):
        page.evaluate("main.dataset.old = 1")
        page.click(f"#{name}")
        expect(page.locator("#main[data-old]")).to_have_count(0)
        page.wait_for_timeout(100)
        assert page.evaluate("scrollY") == scrolled, name


def test_an_edit_keeps_the_zoom_and_a_new_cave_resets_it(page):
    def width():
        return page.evaluate("document.querySelector('.picture .drawing').getScreenCTM().a")

    open_page(page, "/caves/?rows=80&cols=80&seed=1")
    whole = width()
    press(page, "Zoom in")
    press(page, "Seal border")
    page.wait_for_url(re.compile("seal"))
    assert width() > whole
    page.get_by_label("Seed").fill("2")
    press(page, "Generate")
    expect(page.get_by_text("seed 2")).to_be_visible()
    assert width() == pytest.approx(whole)
