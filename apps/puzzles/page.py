"""What the puzzles' templates need."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from apps.common.downloads import download_menu
from apps.common.fields import OptionForm, in_words
from apps.common.seeds import take_last_seed
from apps.library.access import is_own, owned
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message
from apps.toolkit.options import OptionError

from .api import tables
from .api.reading import about_goal
from .engine.hanoi import pictures as hanoi_pictures
from .engine.hanoi.explorer import move_at
from .engine.sliding.files import write_board
from .engine.sliding.goals import GOALS, goal_name, other_goals, usual_goals
from .engine.sliding.methods import METHOD_LABELS
from .engine.sliding.pictures import draw
from .engine.sliding.solvability import obstacle, repair
from .engine.solution import Plan
from .forms import BoardsForm, ExplorerForm, NewGameForm, ShuffleForm, SolveForm, ViewForm
from .models import Score, SlidingGame
from .models.hanoi import ANONYMOUS
from .playing import UnconfirmedError
from .samples import SAMPLES
from .scores import standing
from .state import ExplorerState, GameState, HanoiState, SlidingState
from .tasks import build_and_solve, may_build_tables

LONGEST_GOAL_SHOWN = 10  # tiles a side; a larger goal could not be read beside the board
SECONDS_A_YEAR = 31_557_600

_DIRECTIONS = (
    ("U", "up", Message("Slide up")),
    ("D", "down", Message("Slide down")),
    ("L", "left", Message("Slide left")),
    ("R", "right", Message("Slide right")),
)


def frame_context(state: GameState[Any]) -> dict[str, Any]:
    game = state.game
    return {
        "state": state,
        "game": game,
        "frame": state.frame(state.step),
        "stepless_url": state.url(step=None),
        "own": _is_own(state),
    }


def sliding_context(state: SlidingState) -> dict[str, Any]:
    game, start = state.game, state.game.start
    size = {name: min(getattr(game, name), LIMITS.puzzle_side) for name in ("height", "width")}
    shuffler = _form(state, ShuffleForm, {**size, "seed": game.recipe.get("seed", "")})
    boards = {
        "start": write_board(start.board, game.width),
        "goal": write_board(start.goal, game.width),
    }
    editor = _form(state, BoardsForm, boards)
    is_small, reason = max(game.height, game.width) <= LONGEST_GOAL_SHOWN, obstacle(start)
    return {
        **_game_context(state, shuffler, editor),
        "shuffler": shuffler,
        "last_seed": take_last_seed(state.request, shuffler),
        "samples": [(name, title) for name, (title, _) in SAMPLES.items()],
        "editor": editor,
        "solver": SolveForm({name: value for name, value in state.last_search.items() if value}),
        "job": state.job,
        "searching": bool(state.job and state.job.active and state.best_so_far),
        "tables": _offer_of_tables(state),
        "searched": state.view.searched,
        "results": _results(game),
        "excess": state.plan and _excess(game, state.plan),
        "goal": draw(replace(start, board=start.goal)) if is_small else None,
        "natural_goal": goal_name(start) == "last",
        "goal_about": game.goal_from and str(about_goal(start, game.goal_from)),
        "other_goals": [(name, GOALS[name]) for name in other_goals(start)],
        "usual_goals": [(name, GOALS[name]) for name in usual_goals(start)],
        "directions": _DIRECTIONS,
        "at_goal": start.after(game.history.played).solved,
        "obstacle": reason,
        "swaps": repair(start) if reason else [],
        "undrawable": state.result.leaves_out("png"),
    }


def _offer_of_tables(state: SlidingState) -> dict[str, Any] | None:
    """It is made only once a proof has been too slow."""
    plan, job = state.game.plan("optimal"), state.job
    if not plan or plan.solution.optimal or not may_build_tables(state.request):
        return None
    if job and job.active and job.function.endswith(build_and_solve.__name__):
        return None
    found = tables.state_for(state.game.start)
    is_wanted = found in ("missing", "damaged")
    return {"cost": tables.COST, "damaged": found == "damaged"} if is_wanted else None


def hanoi_context(state: HanoiState) -> dict[str, Any]:
    game = state.game
    # A name that came with a refused action was not stored, and stays in its field.
    name = state.request.POST.get("player", game.player if game.player != ANONYMOUS else "")
    again = {"discs": game.start.discs, "pegs": game.pegs, "limited": game.limited, "player": name}
    setup = _form(state, NewGameForm, again)
    score = Score.objects.filter(game=game).first() if game.closed and _is_own(state) else None
    return {
        **_game_context(state, setup),
        "setup": setup,
        "signature": NewGameForm({"player": name}, auto_id="score_%s"),
        "peg_numbers": range(1, game.pegs + 1),
        "score": score,
        "standing": standing(score) if score and score.ranked else None,
    }


def explorer_context(state: ExplorerState) -> dict[str, Any]:
    discs, number = state.towers.discs, state.number
    last = 2**discs - 1
    return {
        "form": ExplorerForm(state.query, state.refusal),
        "discs": discs,
        "number": number,
        "last": last,
        "left": last - number,
        "picture": hanoi_pictures.draw(state.towers),
        "move": number and [value + 1 for value in move_at(discs, number)],
        "binary": f"{number:0{discs}b}",
        "years": number // SECONDS_A_YEAR,
        "landmarks": [
            (Message("The start"), 0),
            (Message("A third"), last // 3),
            (Message("Middle"), last // 2 + 1),
            (Message("The end"), last),
        ],
    }


def _game_context(state: GameState[Any], *forms: OptionForm) -> dict[str, Any]:
    """For puzzles/game.html. A refusal that none of the `forms` shows stands beside the board."""
    game = state.game
    begun = owned(state.request, state.model).filter(cursor__gt=0, ended=None).order_by("-updated")
    context = {
        "unfinished": None if game.pk else begun.first(),
        "item": game if game.pk else None,
        "playable": _is_own(state) and not game.closed,
        "speed": ViewForm({"speed": state.view.speed})["speed"],
        "downloads": download_menu(state.result, state.url, finish=None),
    }
    if not (refusal := state.refusal) or any(form.errors for form in forms):
        return context
    if isinstance(refusal.error, UnconfirmedError):
        action = {name: refusal.sent.get(name, "") for name in ("move", "do")}
        return {**context, "question": refusal.error.message, "asked_action": action}
    return {**context, "refusal": in_words(refusal.error)}


def _form(state: GameState[Any], form: type[OptionForm], values: Mapping[str, Any]) -> OptionForm:
    """With the page's refusal, if that is about one of this form's fields."""
    error = state.refusal and state.refusal.error
    problems = error.problems if isinstance(error, OptionError) else {}
    is_about_it = any(option.name in form.base_fields for option in problems)
    return form(values, state.refusal if is_about_it else None)


def _is_own(state: GameState[Any]) -> bool:
    return not state.game.pk or is_own(state.request, state.game)


def _results(game: SlidingGame) -> list[tuple[str, str, Plan, int | None]]:
    plans = {name: plan for name in METHOD_LABELS if (plan := game.plan(name))}
    return [(name, METHOD_LABELS[name], plan, _excess(game, plan)) for name, plan in plans.items()]


def _excess(game: SlidingGame, plan: Plan) -> int | None:
    """Its moves beyond the fewest, once any method has proved those from the same position."""
    for other in filter(None, map(game.plan, METHOD_LABELS)):
        if other.solution.optimal and other.after == plan.after:
            return len(plan.solution.moves) - len(other.solution.moves)
    return None
