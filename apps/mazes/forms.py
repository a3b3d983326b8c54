"""What the maze pages' addresses hold besides the tool's own options, and the pages' fields."""

import re
from datetime import date
from typing import Any

from django import forms

from apps.common.fields import HIDDEN, SEGMENTS, SLIDER, form_for
from apps.common.forms import ToolForm
from apps.toolkit.errors import InputError
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message
from apps.toolkit.options import Options, altered, option
from apps.toolkit.values import Choice, Kind, Number, Point, Switch, Text, Whole

from .api import BookOptions, EndOptions, FileOptions, MazeOptions, SceneOptions
from .api.book_options import PresentationOptions
from .api.films import FilmOptions
from .api.options import SHAPE_TITLES, HidingOptions
from .engine.pictures import LOOKS
from .engine.stencils import read_image
from .models.walks import MOST_MOVES

_ROOM = max(LIMITS.side * 2 // 3, 1)  # for the example to grow by half
EXAMPLE_BOOK = {
    "rows": min(22, _ROOM),
    "cols": min(16, _ROOM),
    "growth": 150,
}
_KEY, _LARGEST = Text(100), 2**31 - 1
_PICKS = {"from": Message("Start"), "to": Message("Exit")}
_PREVIEWS = {"animated": Message("Animated"), "instant": Message("Instant")}


class ShapeOptions(MazeOptions):
    """On a page, a shape may come from the library: from an uploaded image, or a saved maze."""

    shape: str = altered(
        MazeOptions.shape, kind=Choice(SHAPE_TITLES | {"saved": Message("That of the saved maze")})
    )
    mask: str | None = altered(MazeOptions.mask, kind=_KEY)
    like: str | None = option(_KEY, None, "A saved maze")


class DesignOptions(HidingOptions, ShapeOptions):
    """Of one maze. A page never reads a file by its name."""

    hide_mask: str | None = altered(HidingOptions.hide_mask, kind=_KEY)


class PlanOptions(BookOptions, ShapeOptions):
    pass


class SheetOptions(Options):
    page: int | None = option(Whole(0, 10_000), None, "Page")  # 0 is the cover
    sheet: bool = option(Switch(), False, "All pages")


class CorrectionOptions(Options):
    do: str = option(Choice.of("reroll", "undo", "replace", "move"), "reroll", "Correction")
    maze: int = option(Whole(1, _LARGEST), 1, "Maze")
    to: int = option(Whole(1, _LARGEST), 1, "Move to")
    saved: str = option(_KEY, "", "Saved maze")


class ClickOptions(Options):
    at: tuple[float, float] | None = option(Point(), None, "Click")
    pick: str = option(Choice(_PICKS), "from", "A click on the maze sets the")


class LookOptions(Options):
    look: str = option(Choice.of(*LOOKS), "screen", "Look")


class PaceOptions(Options):
    solve_speed: int = option(Whole(1, 10), 6, "Solving speed")


class WatchOptions(FilmOptions, PaceOptions):
    preview: str = option(Choice(_PREVIEWS), "animated", "Preview")


class _DensityField(Options):
    density: int = altered(MazeOptions.density)


class _RoundFields(_DensityField):
    outer: int = altered(MazeOptions.outer)
    inner: int = altered(MazeOptions.inner)
    seed: int = altered(MazeOptions.seed)


class _Day(Kind):
    def read(self, given: Any) -> date:
        try:
            return date(*map(int, given.split("-")))
        except (ValueError, TypeError, OverflowError):
            raise InputError("Enter a date such as 2024-12-31.") from None


class _CellNumbers(Kind):
    def read(self, given: Any) -> tuple[int, ...]:
        if not re.fullmatch("([0-9]{1,10}(,[0-9]{1,10})*)?", given):
            raise InputError("Enter cells’ numbers, with commas between them.")
        return tuple(int(cell) for cell in given.split(",") if cell)


class PlayOptions(Options):
    near: int | None = option(Whole(0, _LARGEST), None, "Cell")
    give_up: bool = option(Switch(), False, "Give up")  # shows the route, and stores nothing
    day: date | None = option(_Day(), None, "Day")


class ProgressOptions(Options):
    """The moves that the server may not have yet, as `Walk.record` takes them."""

    attempt: int = option(Whole(0, _LARGEST), 0, "Attempt")
    first: int = option(Whole(0, MOST_MOVES), 0, "First")
    cells: tuple[int, ...] = option(_CellNumbers(), (), "Cells")
    hints: int = option(Whole(0, _LARGEST), 0, "Hints")
    seconds: float = option(Number(0, _LARGEST), 0, "Seconds")


class MaskForm(ToolForm):
    image = forms.FileField(
        label=Message("Image"), error_messages={"required": Message("Choose an image.")}
    )

    def clean(self) -> None:
        if upload := self.cleaned_data.get("image"):
            with self.blaming("image"):
                self.cleaned_data["greys"] = read_image(upload.read())


_LIVE_SLIDER = forms.NumberInput({"type": "range", "data-live": True})
_WIDGETS: dict[str, forms.Widget] = {
    **dict.fromkeys(("mask", "like", "page", "look"), HIDDEN),
    **dict.fromkeys(("pick", "preview", "per_page"), SEGMENTS),
    **dict.fromkeys(("threshold", "density", "braid", "thickness", "crossings"), SLIDER),
    **dict.fromkeys(("speed", "solve_speed"), _LIVE_SLIDER),
    **dict.fromkeys(
        ("wall_colour", "background", "route_colour"), forms.TextInput({"type": "color"})
    ),
    "cells": forms.NumberInput({"placeholder": Message("Automatic")}),
    "growth": forms.NumberInput({"type": "range", "step": 10}),
}
_USUAL: dict[str, Any] = {"widgets": _WIDGETS, "explained": ("threshold", "braid", "speed")}

DesignForm = form_for(DesignOptions)
SolveForm = form_for(DesignOptions, EndOptions, ClickOptions, SceneOptions, **_USUAL)
WatchForm = form_for(WatchOptions, **_USUAL)
RoundForm = form_for(
    _RoundFields, WatchOptions, widgets=_WIDGETS | {"solver": HIDDEN}, explained=("speed",)
)
RaceForm = form_for(_DensityField, PaceOptions, **_USUAL)
PrintForm = form_for(FileOptions, widgets=_WIDGETS | {"highlight": HIDDEN, "look": SEGMENTS})
_BOOK_WIDGETS = _WIDGETS | {
    "look": forms.Select(),
    "lang": forms.Select(),
    "trim": forms.TextInput({"placeholder": "8.5x11"}),
    **dict.fromkeys(("rights", "back_text"), forms.Textarea({"rows": 3})),
    **dict.fromkeys(
        ("weave_every", "hide_every"), forms.NumberInput({"placeholder": Message("None")})
    ),
}
PresentationForm = form_for(PresentationOptions, widgets=_BOOK_WIDGETS)
PlanForm = form_for(
    PlanOptions, SheetOptions, widgets=_BOOK_WIDGETS, explained=("threshold", "braid")
)
for name, value in EXAMPLE_BOOK.items():
    PlanForm.base_fields[name].initial = str(value)
for name in ("level", "last_level", "difficulty", "last_difficulty", "lang"):
    PlanForm.base_fields[name].initial = None  # so that an address names them whatever they are
