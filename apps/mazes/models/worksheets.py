"""A saved set of worksheets, and the codes by which pupils reach its mazes."""

import hmac
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache, cached_property
from typing import Any, Self

from django.db import models
from django.http import Http404

from apps.jobs.fields import MessageField
from apps.library.models import Item, check_format
from apps.toolkit import effort
from apps.toolkit.drawing import Picture
from apps.toolkit.messages import Message, joined

from ..api.worksheets import WorksheetsResult, describe_worksheets
from ..engine.books.contents import Entry
from ..engine.formats.document import VERSION as NEWEST_MAZE_FORMAT
from ..engine.maze import Maze
from ..engine.worksheets.pages import SheetPlan, Worksheets

FORMAT_VERSION = 1

_CODE = re.compile(r"([0-9]{1,15})-([0-9]{1,6})-[0-9a-f]{16}")


class WorksheetSet(Item):
    format = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    plan = models.JSONField()
    mazes = models.JSONField()  # packed, one for each sheet
    asked = models.JSONField()  # the form's query, for another set like this
    remarks = MessageField(blank=True, default="")  # on how the names were taken
    narrowest = models.PositiveIntegerField(default=1)  # the sheet to check for a pencil

    noun = Message("Worksheets")
    route = "mazes:worksheet_set"

    @classmethod
    def from_result(cls, result: WorksheetsResult) -> Self:
        mazes = [Entry.of(maze, 0, 0).packed for maze in result.all_mazes(effort.report)]
        return cls(
            title=result.title,
            facts=result.origin,
            saved=True,
            plan=asdict(result.plan),
            mazes=mazes,
            asked=dict(result.asked),
            remarks=joined(result.remarks),
            narrowest=Worksheets(result.plan, result.maze).narrowest(),
        )

    @staticmethod
    def describe(facts: Mapping[str, Any]) -> str:
        return describe_worksheets(facts)

    @cached_property
    def result(self) -> WorksheetsResult:
        check_format(self.format, FORMAT_VERSION)
        plan, seed = SheetPlan(**self.plan), self.facts["seed"]
        remarks = list(self.remarks.parameters.values()) if self.remarks else []  # as joined
        return WorksheetsResult(plan, cache(self._maze), seed, remarks, name=self.title)

    def thumbnail(self) -> Picture:
        return self.result.picture()

    def code(self, number: int) -> str:
        """Leads to one maze. The set's key, which leads to the answers, cannot be had from it."""
        signature = hmac.new(self.key.encode(), str(number).encode(), "sha256").hexdigest()
        return f"{self.pk}-{number}-{signature[:16]}"

    @classmethod
    def maze_for(cls, code: str) -> tuple[int, Maze]:
        """The sheet's number and its maze, while the set is shared. No recipe can make it again."""
        if parts := _CODE.fullmatch(code):
            number, shared = int(parts[2]), cls.objects.filter(pk=int(parts[1]), shared=True)
            found = shared.defer("mazes").first()
            if found and hmac.compare_digest(code, found.code(number)):
                check_format(found.format, FORMAT_VERSION)
                packed = shared.values_list(f"mazes__{number - 1}", flat=True).get()
                return number, replace(_unpacked(packed), recipe=None, sound=True)
        raise Http404

    def _maze(self, number: int) -> Maze:
        return _unpacked(self.mazes[number - 1])


def _unpacked(packed: dict[str, Any]) -> Maze:
    check_format(packed["version"], NEWEST_MAZE_FORMAT)
    return Entry(0, 0, True, packed).maze
