"""The worksheets that a query plans, and the form that asks for them."""

from typing import Any

from django import forms
from django.http import HttpRequest

from apps.common.fields import form_for
from apps.common.state import Query, State
from apps.toolkit.languages import spoken
from apps.toolkit.messages import Message
from apps.toolkit.options import Options, altered, option
from apps.toolkit.values import Choice, Whole

from ..api import WorksheetOptions
from ..api.options import SHAPE_TITLES, Level
from ..api.sheet_options import ON_THE_FORM, USUAL_LEVEL
from ..api.worksheets import preview
from .designs import seeded

_SHAPES = {
    name: each for name, each in SHAPE_TITLES.items() if name not in ("ring", "word", "image")
}
_LEVELS = {level: name for level, name in Level.or_else(Message("")).labels.items() if level}


class FormOptions(WorksheetOptions):
    level: int = altered(WorksheetOptions.level, kind=Level(_LEVELS), default=USUAL_LEVEL)
    shape: str = altered(WorksheetOptions.shape, kind=Choice(_SHAPES))


class ShownSheet(Options):
    sheet: int = option(Whole(1, 10_000), 1, "Sheet")


_AUTOMATIC = {"placeholder": Message("Automatic")}
WorksheetForm = form_for(
    FormOptions,
    widgets={
        "pupils": forms.Textarea({"rows": 6, "placeholder": Message("Optional: one to a line")}),
        "lang": forms.Select(),
        "instruction": forms.TextInput(_AUTOMATIC),
        "cells": forms.NumberInput(_AUTOMATIC),
    },
)
WorksheetForm.base_fields["lang"].initial = None  # so that an address names English too


class WorksheetState(State):
    namespace, route = "mazes", "worksheets"

    def __init__(self, request: HttpRequest, key: str | None, query: Query) -> None:
        super().__init__(request, None, query)
        sent = {name: seeded(query).get(name) for name in (*ON_THE_FORM, "seed")}
        self.chosen = options = FormOptions.of(sent | {"lang": sent["lang"] or spoken().code})
        if options.pupils:  # these have no field then, or none that counts
            options = options.but(count=None)
        if options.pupils and options.name_as != "line":
            options = options.but(shape=None)
        self.options = options.but(smooth=True) if options.shape else options
        self.result = preview(self.options)
        self.sheet = min(ShownSheet.of(query).sheet, self.result.plan.count)
        self.warnings = self.result.warnings(dict.fromkeys([self.sheet, self.result.plan.finest]))

    @property
    def query(self) -> dict[str, Any]:
        return self.chosen.query() | {"lang": self.chosen.lang}
