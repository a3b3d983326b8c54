import io

import pytest
from PIL import Image

from apps.jobs.queue import job_of
from apps.puzzles import tasks
from apps.puzzles.engine.sliding.files import read_puzzle
from apps.puzzles.samples import SAMPLES
from tests.jobs.helpers import run_jobs

from .helpers import Player, stored_games
from .references import slide_tiles

pytestmark = pytest.mark.django_db

PAGE = "/puzzles/sliding/"


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(tasks, "PATIENCE", 3_600)


@pytest.fixture
def player(client):
    """8 6 7 / 2 5 4 / 3 0 1, which takes 31 moves."""
    return Player(client, f"{PAGE}?sample=eight")


@pytest.mark.parametrize("query", ["", "?height=1&width=1", *(f"?sample={s}" for s in SAMPLES)])
def test_looking_stores_nothing(client, query):
    player = Player(client, PAGE + query)
    assert player.page.status_code == 200
    assert ("cannot be solved" in player.text) == ("letters" in query)
    assert stored_games() == 0


def test_a_shuffle_gets_an_address_that_repeats_it(client):
    player = Player(client, f"{PAGE}?height=2&width=5&seed=")
    [(address, _)] = player.page.redirect_chain
    assert Player(client, address).game.start == player.game.start
    assert len(player.game.board) == 10


def test_a_goal_too_large_to_draw_is_described(client):
    player = Player(client, f"{PAGE}?height=1&width=11&seed=1")
    assert "in order, with the hole last" in player.text
    row = " ".join(map(str, range(11)))
    assert "It is listed under" in player.post(PAGE, start=row, goal=row).text


def test_a_bad_size_is_refused_beside_its_field(client):
    player = Player(client, f"{PAGE}?height=21")
    assert player.page.status_code == 400
    assert player.page.context["shuffler"].errors == {
        "height": ["Enter a whole number from 1 to 20."]
    }


def test_moves_are_stored_undone_and_redone(player):
    player.move("L", "tile 7")
    assert (player.game.moves, stored_games()) == ("LDD", 1)
    assert player.act(do="undo").game.cursor == 2
    assert player.act(to=0).act(do="redo").game.history.played == "L"
    assert player.state.listed == [(1, "tile 1 left"), (2, "tile 4 down"), (3, "tile 7 down")]
    assert player.move("R").game.moves == "LR"


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"move": "U"}, "No tile can slide up."),
        ({"move": "tile 8"}, "not in line with the hole"),
        ({"move": "LL"}, "Choose a tile or a direction."),
        ({"do": "undo"}, "no move to undo"),
        ({"to": 10**18}, "from 0 to 100,000"),
    ],
)
def test_a_refused_action_says_why_and_stores_nothing(player, action, reason):
    assert player.act(**action).page.status_code == 400
    assert reason in player.text
    assert stored_games() == 0
    assert player.move("L").game.moves == "L"


def test_following_hints_solves_it_in_the_fewest_moves(player):
    player.post(PAGE, start="4 1 2\n7 5 3\n8 0 6")  # seven tiles, each one step from home
    while not player.state.solved:
        player.move(player.ask("hint").state.hint.move)
    assert "Solved in 7 moves" in player.text
    assert "with help" in player.text
    assert 'id="solve" disabled' in player.text
    assert player.act(do="undo").game.ended is None


def test_a_solution_starts_at_the_current_position_and_can_be_taken_over(player):
    player.move("L").ask()
    assert "30 moves, proven to be the shortest" in player.text
    player.visit(player.game.url(solution="optimal", step=29))
    assert player.game.cursor == 1
    assert player.act(do="resume").game.cursor == 30
    assert player.ask("hint").state.hint.left == 1


def test_a_frame_is_only_the_board_at_a_step(player, client):
    url = player.ask().game.url(solution="optimal", step=32)
    frame = client.get(url, headers={"HX-Target": "frame"}).content.decode()
    assert 'data-step="31"' in frame
    assert 'data-last="31"' in frame
    assert "1, 2, 3; 4, 5, 6; 7, 8, hole" in frame
    assert "<html" not in frame
    assert client.get(player.game.url(solution="optimal", step=10**18)).status_code == 400


def test_methods_are_compared_only_from_one_position(client, player):
    results = player.ask("compare").page.context["results"]
    solutions = [plan.solution for _, _, plan, _ in results]
    assert [solution.optimal for solution in solutions] == [True, False, False]
    for solution in solutions[1:]:
        assert f"{len(solution.moves) - 31} moves more than the shortest" in player.text
    assert "Not proven shortest" not in player.text
    watched = client.get(player.game.url(solution="fast")).text
    moves = len(solutions[2].moves)
    assert f"{moves} moves, {moves - 31} more than the shortest." in watched
    player.move("L").ask(method="fast")
    assert [name for name, *_ in player.page.context["results"]] == ["fast"]
    assert "Not proven shortest; at least" in player.text


def test_a_slow_search_becomes_a_job_that_keeps_later_moves(player, monkeypatch):
    monkeypatch.setattr(tasks, "PATIENCE", -1)
    player.ask()
    assert "Cancel" in player.text
    player.move("L")
    assert run_jobs() == 1
    player.visit(player.game.url(solution="optimal"))
    assert (len(player.state.moves), player.game.moves) == (31, "L")


def test_a_quick_search_replaces_a_waiting_one(player, monkeypatch):
    monkeypatch.setattr(tasks, "PATIENCE", -1)
    player.ask().move("L").ask(method="fast")
    run_jobs()
    assert not job_of(player.game)
    assert list(player.visit(player.game.url()).game.plans) == ["fast"]
    assert "was cancelled" not in player.text


def test_an_unsolvable_puzzle_offers_the_swap_that_fixes_it(client):
    player = Player(client, f"{PAGE}?sample=letters")
    assert "Swap F and E" in player.text
    assert client.post(player.state.solve_url).status_code == 400
    player.post(player.state.game_url, repair=1)
    assert player.ask().state.moves == "L"


def test_a_file_is_loaded_under_its_name(player):
    file = io.BytesIO("1 3\n<b> 0 é".encode())
    file.name = "jeu.init"
    player.post(PAGE, file=file)
    assert (player.game.title, player.game.goal) == ("jeu", ["<b>", "é", "0"])
    assert "<b>" not in player.text
    assert b"<b>" not in player.download("svg").content


@pytest.mark.parametrize(
    ("data", "form", "field"),
    [
        ({"pasted": "1 3\n7 7 0"}, "loader", "pasted"),
        ({"start": "7 7 0", "goal": ""}, "editor", "start"),
        ({"start": "7 8 0", "goal": "7 7 0"}, "editor", "goal"),
    ],
)
def test_refused_boards_keep_what_was_typed(player, data, form, field):
    player.post(PAGE, **data)
    assert "tile “7” is repeated" in player.page.context[form].errors[field][0]
    assert "7 7 0</textarea>" in player.text
    assert stored_games() == 0


def test_downloads_hold_the_puzzle_the_moves_and_the_picture(player):
    start = player.game.start
    assert player.move("L").download("txt").content == b"tile 1 left\n"
    assert read_puzzle(player.download("init").content) == start
    assert Image.open(io.BytesIO(player.download("png").content)).size == (880, 880)
    lines = player.ask().download("txt").content.decode().splitlines()
    assert slide_tiles(start.board, 3, ["1", *(line.split()[1] for line in lines)]) == start.goal


def test_a_game_is_saved_in_the_library_and_offered_again(player, client):
    player.post(player.state.save_url, title="Tricky").move("L")
    [item] = client.get("/library/").context["page"]
    assert (item.title, item.summary) == ("Tricky", "3 × 3, 1 move")
    assert client.get(f"/library/{item.key}/thumbnail.png").status_code == 200
    assert f'href="{item.get_absolute_url()}">Resume' in Player(client, PAGE).text
