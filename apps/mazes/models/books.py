"""A book: its plan, its mazes and the files that were built from them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any, Self

from django.db import models

from apps.library.models import Item, check_format
from apps.toolkit.drawing import Picture
from apps.toolkit.messages import Message
from apps.toolkit.progress import Report, silently

from ..api import BookResult
from ..engine.books import BookPlan
from ..engine.books.contents import Entry
from ..engine.books.proof import Least, Proof
from ..engine.maze import Recipe
from ..engine.outline import Outline
from ..engine.silhouette import Silhouette
from ..naming import describe_book
from .mazes import FORMAT_VERSION, words_to_search

BOOK_FORMAT = 2  # which added its mazes, and what a plan has beyond its first nine fields


class Book(Item):
    format = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    options = models.JSONField()  # the plan
    mask = models.BinaryField(default=b"")  # an uploaded image, in a book from version 0.1
    pdf = models.BinaryField(default=b"")
    images = models.BinaryField(default=b"")  # a ZIP, made on request
    cover = models.BinaryField(default=b"")  # a PDF
    mazes = models.JSONField(default=list)  # once it is built, but not in a book from version 0.1
    proof = models.JSONField(default=dict)  # what was measured on the PDF's pages

    noun = Message("Book")
    route = "mazes:book"
    not_pictured = ("pdf", "images", "cover", "proof")

    @classmethod
    def from_result(cls, result: BookResult) -> Self:
        """Built, if its PDF has been made."""
        built = cls.columns_built(result) if "pdf" in result.files else {}
        book = cls(title=result.title, facts=result.origin, saved=True, **built)
        book._hold(result.plan)
        return book

    @staticmethod
    def columns_built(result: BookResult, report: Report = silently) -> dict[str, Any]:
        files = {name: result.file(name, report) for name in ("pdf", "cover")}
        return files | {"mazes": list(map(asdict, result.entries)), "proof": asdict(result.proof)}

    @classmethod
    def of(cls, plan: BookPlan) -> Self:
        return cls.from_result(BookResult(plan))

    @staticmethod
    def describe(facts: Mapping[str, Any]) -> str:
        return describe_book(facts)

    @property
    def result(self) -> BookResult:
        result = self.without_files
        files = {"pdf": self.pdf, "zip": self.images, "cover": self.cover}
        result.files = {name: bytes(content) for name, content in files.items() if content}
        if self.proof:
            result.measured = Proof(**{name: Least(*each) for name, each in self.proof.items()})
        return result

    @property
    def without_files(self) -> BookResult:
        result = BookResult(self.plan, entries=self.entries)
        result.name = self.title
        return result

    @property
    def entries(self) -> list[Entry]:
        return [Entry(**each) for each in self.mazes]

    def correct(self, plan: BookPlan, entries: Sequence[Entry]) -> None:
        """Its files go, since they no longer show it."""
        if plan.title != self.plan.title:
            self.title = plan.title
        self._hold(plan)
        self.mazes, self.facts = list(map(asdict, entries)), BookResult(plan).origin
        self.pdf, self.images, self.cover, self.proof = b"", b"", b"", {}

    @cached_property
    def plan(self) -> BookPlan:
        check_format(self.format, BOOK_FORMAT)
        fields = self.options["outline"] | {"image": bytes(self.mask), "stored": True}
        fields["silhouettes"] = tuple(
            Silhouette(each["kind"], tuple(each["dimensions"]), each["cells"])
            for each in fields.get("silhouettes", ())
        )
        recipe = Recipe(**self.options["recipe"])
        return BookPlan(**{**self.options, "outline": Outline(**fields), "recipe": recipe})

    def forget_private(self) -> None:
        self._hold(self.plan)

    def search_words(self) -> str:
        return words_to_search(self.options["outline"], self.options["recipe"])

    def thumbnail(self) -> Picture:
        return self.without_files.picture()

    def _hold(self, plan: BookPlan) -> None:
        self.plan = plan.for_keeping()
        self.format, self.options, self.mask = BOOK_FORMAT, asdict(self.plan), b""
        del self.options["outline"]["image"], self.options["outline"]["stored"]
