import pytest
from playwright.sync_api import expect

from apps.puzzles.models import HanoiGame, Score

from .hands import reload, visit


def point_at(page, peg):
    box = page.locator(".picture svg").bounding_box()
    return box["x"] + box["width"] * (peg - 0.5) / 3, box["y"] + box["height"] * 0.7


@pytest.mark.main_flow
def test_make_an_illegal_move_undo_win_and_find_the_score(page, serious_findings):
    visit(page, "/puzzles/hanoi/?discs=2")
    moves, status = page.locator("#moves"), page.locator("#status")
    page.get_by_label("Your name").fill("Ada")
    page.mouse.click(*point_at(page, 2))
    expect(status).to_have_text("Peg 2 is empty.")
    for peg in (1, 3):
        page.mouse.click(*point_at(page, peg))
    expect(moves).to_have_text("1")

    page.keyboard.type("13")
    expect(status).to_have_text("Disc 2 cannot go on the smaller disc 1.")
    expect(moves).to_have_text("1")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Undo").click()
    expect(moves).to_have_text("0")

    page.mouse.move(*point_at(page, 1))
    page.mouse.down()
    page.mouse.move(*point_at(page, 2), steps=3)
    page.mouse.up()
    expect(moves).to_have_text("1")
    reload(page)
    page.keyboard.type("1323")  # faster than the server answers
    expect(status).to_contain_text("You won in 3 moves, the fewest possible.")

    page.get_by_role("link", name="See the rankings").click()
    expect(page.locator("#fewest-moves tbody tr > *")).to_contain_text(["1", "Ada", "3"])
    assert serious_findings(page) == []


@pytest.mark.main_flow
def test_quick_clicks_on_undo_all_count(page):
    visit(page, "/puzzles/hanoi/?discs=3")
    page.keyboard.type("131232")
    expect(page.locator("#moves")).to_have_text("3")
    page.evaluate("for (const _ of [1, 2, 3]) document.getElementById('undo').click()")
    expect(page.locator("#moves")).to_have_text("0")


def test_stop_the_solver_move_by_hand_and_finish_from_there(page):
    visit(page, "/puzzles/hanoi/?discs=3")
    page.get_by_role("button", name="Show solution").click()
    expect(page.locator("#step")).not_to_have_text("0 of 7")
    page.evaluate("document.querySelectorAll('[data-seek]')[3].click()")  # between two frames
    expect(page.locator(".player")).not_to_have_attribute("data-playing", "")
    page.wait_for_url("**step=4*")
    page.keyboard.type("23")
    expect(page.locator("#moves")).to_have_text("5")
    page.get_by_role("button", name="Finish from here").click()
    expect(page.locator("#step")).to_have_text("3 of 3")
    expect(page.locator(".picture svg")).to_have_accessible_name(
        "Towers of Hanoi. Peg 1: empty. Peg 2: empty. Peg 3: 3, 2, 1."
    )
    expect(page.locator("#status")).to_contain_text("You won in 8 moves")
    assert Score.objects.values_list("outcome", "assisted").get() == ("won", True)


def begin(page, moves="", discs=3):
    visit(page, f"/puzzles/hanoi/?discs={discs}&player=Ada")
    page.keyboard.type(moves)
    expect(page.locator("#moves")).to_have_text(str(len(moves) // 2))


def test_a_double_click_on_finish_wins_and_no_button_moves(page, delay):
    def places():
        return [page.locator(name).bounding_box() for name in ("#finish", "#give-up")]

    begin(page, discs=2)
    at_first = places()
    page.keyboard.type("12")
    expect(page.locator("#moves")).to_have_text("1")
    assert places() == at_first
    delay(150)
    page.get_by_role("button", name="Finish from here").dblclick(delay=150)
    expect(page.locator("#status")).to_contain_text("You won in 3 moves")
    assert places() == at_first


@pytest.mark.parametrize("moves", ["", "12"])
@pytest.mark.parametrize("buttons", [["#hint"], ["#show-solution"], ["text=Save", "text=Save to"]])
def test_the_name_that_was_typed_last_stays_with_the_game(page, moves, buttons):
    begin(page, moves)
    page.get_by_label("Your name").fill("Grace")
    for button in buttons:
        page.locator(button).first.click()
    expect(page.locator(".stage > .stage-head p")).to_contain_text("Grace")
    assert HanoiGame.objects.get().player == "Grace"


def test_give_up_asks_first(page):
    begin(page, "12")
    page.locator("#give-up").click()
    page.get_by_role("button", name="Cancel").click()
    page.locator("#give-up").click()
    assert not Score.objects.exists()
    page.locator("#give-up-yes").click()
    expect(page.locator("#status")).to_contain_text("You gave up after 1 move")


def test_taking_over_asks_before_it_replaces_the_players_moves(page):
    begin(page, "1213")
    page.get_by_role("button", name="Show solution").click()
    expect(page.locator(".player")).to_have_attribute("data-playing", "")
    page.locator("[data-seek='3']").dispatch_event("click")
    page.wait_for_url("**step=3*")
    page.keyboard.type("13")
    expect(page.locator("#status")).to_contain_text("replaces 2 moves of yours")
    assert HanoiGame.objects.get().cursor == 2
    page.get_by_role("button", name="Replace").click()
    expect(page.locator("#moves")).to_have_text("4")


def test_keys_work_on_azerty_and_russian_layouts_over_a_slow_network(page, delay):
    begin(page)
    delay(150)
    one, two, three, undo = ("&", "Digit1"), ("é", "Digit2"), ('"', "Digit3"), ("г", "KeyU")
    for key, code in (one, three, one, two, undo):
        page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    expect(page.locator("#history button")).to_have_count(3)
    expect(page.locator("#moves")).to_have_text("1")


def test_the_tallest_tower_and_its_player_fit_a_laptop(page, in_view):
    begin(page, discs=12)
    assert all(in_view(page.locator(part)) for part in (".picture svg", ".game-tools", "#status"))
    page.get_by_role("button", name="Show solution").click()
    expect(page.locator(".player")).to_be_visible()
    assert all(in_view(page.locator(part)) for part in (".picture svg", ".game-tools", "#status"))
    assert page.evaluate("scrollY") == 0
