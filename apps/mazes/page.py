"""What the maze templates need."""

from dataclasses import replace
from itertools import cycle
from typing import Any

from apps.common.downloads import Download, download_menu
from apps.common.fields import OptionForm
from apps.common.http import path_of, with_query
from apps.common.player import Frame
from apps.common.seeds import take_last_seed
from apps.toolkit.drawing import Picture
from apps.toolkit.messages import Message, joined

from .api import FileOptions
from .api.making import FOR_A_LEVEL, usual_ends
from .book_page import book_context, samples_for, unfolded_parts
from .engine.generators import HIDDEN, METHODS, default_algorithm
from .engine.grids import GRIDS, BlockGrid, SmoothGrid
from .engine.maze import Maze
from .engine.outline import Outline, shape_of
from .engine.pictures import LOOKS, SCREEN, draw, is_large
from .engine.pictures.looks import PRINTED
from .engine.race import Lane, winners
from .engine.rings import ring_radii
from .engine.solvers import SOLVERS
from .engine.stencils import stencil_picture
from .examples import BOOK_SAMPLES, MAZE_SAMPLES, Samples
from .forms import DesignOptions, PlanForm, PrintForm, RaceForm, SolveForm
from .galleries import gallery
from .state import FilmState, MazeState, PlanState, PrintState, RaceState, SolveState
from .state.crafts import THINGS
from .state.designs import impossible_choices
from .state.mazes import typed_ends

Context = dict[str, Any]

PICTURES = ("png", "svg", "pdf")
PLAIN_OPTIONS = {"rows", "cols", "seed"}

_ROUND_OPTIONS = {"shape", "outer", "inner", "density", "seed"}
_ON_SCREEN = {"screen": Message("Screen"), "night": Message("Night")}
_PHASES = {
    "generating": Message("Generating"),
    "searching": Message("Searching"),
    "solving": Message("Solving"),
    "done": Message("Done"),
}
_SMALL = replace(SCREEN, thickness=0.14, route_share=0.5, size=400, largest=400)


def maze_context(state: MazeState, highlight: str = "", **style: Any) -> Context:
    """For the head of any page about one maze. `highlight` and `style` are its pictures'."""
    query, watch = state.maze_query, state.link("watch", search=True, **state.style)
    if query.get("shape") == "ring" and query.keys() <= _ROUND_OPTIONS:
        watch = with_query(path_of("mazes:round"), query, shape=None, **state.style)
    return {
        "state": state,
        "save_url": state.link("save", **state.style),
        "downloads": _downloads(state, highlight, style),
        "views": [
            ("solve", Message("Solve"), state.link("maze", **state.style)),
            ("watch", Message("Watch"), watch),
            ("compare", Message("Compare"), state.link("compare", **state.style)),
            ("play", Message("Play"), state.link("play", **state.style)),
            ("edit", Message("Edit"), state.link("edit", **state.style)),
            ("print", Message("Print"), state.link("print", **state.style)),
        ],
        "algorithm": state.maze.recipe and METHODS[state.maze.recipe.algorithm],
    }


def solve_context(state: SolveState) -> Context:
    result, maze, design = state.solved, state.maze, state.design
    chosen = state.design_query if design else _more_like(maze, state.key)
    values = {**(design.options.texts() if design else chosen), **typed_ends(maze)}
    form = SolveForm({**values, **state.view.query(), "pick": state.click.pick}, state.refusal)
    if len(maze.goals) > 1:
        form.own_field("to").widget.attrs["placeholder"] = Message("Nearest goal")
    asked = (maze.recipe.level or maze.recipe.difficulty) if maze.recipe else None
    # Where there is no route, the solution is shown as the start's region.
    view = state.view.but(solution=True) if result.route is None else state.view
    has_image = design and design.outline.shape == "image" and not state.refusal
    faulty = form.errors.keys() & {*DesignOptions.names(), "__all__"}
    return {
        **maze_context(state, state.view.highlight),
        **_design_context(state, form, impossible_choices(maze.grid, asked), MAZE_SAMPLES),
        "unfolded": bool((chosen.keys() | faulty) - PLAIN_OPTIONS),
        "shapes_to_hide": gallery(form["hide_shape"]),
        "stencil": design and has_image and stencil_picture(design.outline.stencil()),
        "picture": state.pictured(view, SCREEN),
        "large": is_large(maze.grid),
        "statistics": result.statistics,
        "route_cells": None if result.route is None else len(result.route),
        "farthest": int(result.moves.max()) if view.highlight == "distance" else None,
        "difficulty": result.label,
        "missed_level": asked if result.label and asked != result.label.level else None,
        "solver": SOLVERS["breadth-first"],
    }


def print_context(state: PrintState) -> Context:
    style = state.options.but(size=None, dpi=None, solution=False, highlight="")
    form, look = PrintForm(state.options.texts(), state.refusal), state.options.look
    form.own_field("look").choices = [
        (name, title) for name, title in (_ON_SCREEN | PRINTED).items() if name in (*PRINTED, look)
    ]
    return {
        **maze_context(state, **style.query()),
        "form": form,
        "looks": gallery(form["look"]),
        "media": media_links(state, "paper"),
        "undrawable": state.result.leaves_out("pdf"),
        "warnings": state.result.print_warnings(state.options),
        "size_notices": {ending: state.result.size_notice(ending) for ending in ("pdf", "svg")},
    }


def media_links(state: MazeState, current: str) -> list[tuple[str, str, str, bool]]:
    """What the Print tab can send the maze to."""
    links = [("paper", Message("Paper"), state.link("print", **state.style))]
    links += [
        (key, label, state.link("make", thing=key, **state.style)) for key, label in THINGS.items()
    ]
    return [(*link, link[0] == current) for link in links]


def frame_context(state: FilmState) -> Context:
    film, route = state.film, state.solved.route
    frame = state.frame(state.player.step_within(film.last, film.last))
    return {
        "state": state,
        "frame": frame,
        "large": is_large(state.maze.grid),
        "phase_title": _PHASES[frame.phase],
        "walked": min(frame.whole_step, film.generated),
        "visited": film.visited(frame.step) if film.show_search else None,
        "route_cells": None if route is None else len(route),
    }


def film_context(state: FilmState, frame: Frame, autoplay: bool) -> Context:
    """The pictures on offer are those of the phase that the film is in."""
    look = next(name for name, look in LOOKS.items() if look.ends == state.animation.look.ends)
    context = maze_context(state, look=look)
    pictures = [file for file in context["downloads"] if file.ending in ("png", "svg")]
    current, *animation = download_menu(
        state.animation, state.link, "film", **state.film_query, step=frame.step
    )
    finished = cycle(("searching solving done", "searching:paused solving:paused done"))
    now = {frame.phase} if autoplay else {frame.phase, f"{frame.phase}:paused"}
    phased = [
        replace(file, phases=phases, shown=not now.isdisjoint(phases.split()))
        for file, phases in [(current, "generating"), *zip(pictures, finished, strict=False)]
    ]
    files = [file for file in context["downloads"] if file.ending not in PICTURES]
    return context | {
        "downloads": [*phased, *animation, *files],
        "autoplay": autoplay and frame.step < frame.last,
        "solver": SOLVERS[state.options.solver],
    }


def race_frame_context(state: RaceState) -> Context:
    last = state.last
    frame = state.frame(state.player.step_within(last, last) if state.is_pictured else last)
    lanes = [Lane(SOLVERS[name], film, frame.whole_step) for name, film in state.films.items()]
    return {
        "state": state,
        "frame": frame,
        "lanes": [(lane, state.is_pictured and _lane_picture(lane)) for lane in lanes],
        "winners": winners(lanes),
        "solvable": state.result.route is not None,
    }


def race_context(state: RaceState) -> Context:
    form = RaceForm(state.query, state.refusal)
    return {**maze_context(state), **race_frame_context(state), "form": form}


def plan_context(state: PlanState) -> Context:
    form, design = PlanForm(state.query, state.refusal), state.design
    impossible = impossible_choices(design.grid, state.result.plan.level(1))
    context, plan = _design_context(state, form, impossible, BOOK_SAMPLES), state.result.plan
    if plan.theme or (plan.mixed and plan.outline.cells):
        context |= {"by_cells": True, "by_radius": False}
    return {
        **book_context(state.result, state.page),
        **context,
        "samples": sample_links(state.route, samples_for(state)),
        "unfolded": unfolded_parts(form),
        "by_difficulty": state.by_difficulty,
        "has_own_shapes": plan.theme or plan.mixed,
    }


def sample_links(route: str, samples: Samples) -> list[tuple[str, str, str]]:
    path = path_of(f"mazes:{route}")
    return [(key, label, with_query(path, query)) for key, (label, query) in samples.items()]


def _design_context(
    state: SolveState | PlanState,
    form: OptionForm,
    impossible: dict[str, dict[str, str]],
    samples: Samples,
) -> Context:
    """The fields offer only what can work, unless they hold what was typed and refused."""
    left_out = {name: set(reasons) for name, reasons in impossible.items() if not state.refusal}
    if not form.data["like"]:
        left_out.setdefault("shape", set()).add("saved")
    for name, values in left_out.items():
        field = form.own_field(name)
        field.choices = [choice for choice in field.choices if choice[0] not in values]
    smooth = bool(form["smooth"].data)
    outline = Outline(form.data["grid"], shape=form.data["shape"], smooth=smooth)
    return {
        "form": form,
        "galleries": {name: gallery(form[name]) for name in ("grid", "shape")},
        "by_radius": outline.by_radius,
        "by_cells": outline.is_smooth,
        "last_seed": take_last_seed(state.request, form),
        "samples": sample_links(state.route, samples),
    }


def _more_like(maze: Maze, key: str | None) -> dict[str, Any]:
    """What to fill in for more mazes like a stored one."""
    if isinstance(maze.grid, BlockGrid):
        return {}  # none is generated in blocks
    grid, shape = maze.grid, shape_of(maze.grid)
    values: dict[str, Any] = {**grid.dimensions, "shape": shape}
    if grid.name in GRIDS:
        values["grid"] = grid.name
    if isinstance(grid, SmoothGrid):
        values |= {"smooth": True, "grid": grid.tiling if grid.tiling in GRIDS else "square"}
    if shape == "saved":
        values["like"] = key
    if radii := ring_radii(grid):
        values |= {"outer": radii[0], "inner": radii[1]}
    if maze.recipe and maze.recipe.algorithm != HIDDEN:
        values |= vars(maze.recipe)
    usual = {name: option.default for name, option in DesignOptions.declared.items()}
    usual |= {"algorithm": default_algorithm(grid), "ends": usual_ends(grid, shape)}
    if values.get("level"):
        usual |= FOR_A_LEVEL
    return {name: value for name, value in values.items() if value != usual.get(name)}


def _downloads(state: MazeState, highlight: str, style: dict[str, Any]) -> list[Download]:
    styles = {"png": style, "svg": style, "pdf": style or state.style}

    def url(route: str, ending: str, **preset: Any) -> str:
        tinted = {"highlight": highlight} if highlight and ending in PICTURES else {}
        return state.link(route, ending, **styles.get(ending, {}), **tinted, **preset)

    files = sorted(download_menu(state.solved, url), key=lambda file: file.ending not in PICTURES)
    if not is_large(state.maze.grid):
        return files
    too_fine = state.result.print_warnings(FileOptions.of(styles["pdf"]))
    return [
        replace(file, leaves_out=joined([file.leaves_out, *too_fine]))
        if file.ending == "pdf"
        else file
        for file in files
    ]


def _lane_picture(lane: Lane) -> Picture:
    return draw(lane.film.scene(lane.film.last if lane.finished else lane.tick), _SMALL)
