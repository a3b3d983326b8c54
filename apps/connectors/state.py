"""What an address shows: a stored diagram or a sample, with its settings and its selection."""

from itertools import pairwise
from typing import Any, Self

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from apps.common.fields import in_words
from apps.common.state import Query, State
from apps.library.access import editable, is_own, store, viewable
from apps.toolkit.errors import InputError
from apps.toolkit.languages import spoken

from .api import DiagramResult
from .editing import Selection, versions
from .engine.canvas import diagram_of
from .engine.history import METHOD, History
from .engine.samples import SAMPLES, sample
from .forms import SampleOptions
from .models import StoredDiagram
from .preferences import named_in, remembered


class DiagramState(State):
    """A setting is the query's, else one of a stored diagram's looks, else the cookie's."""

    namespace, route = "connectors", "editor"

    def __init__(self, request: HttpRequest, key: str | None, query: Query) -> None:
        super().__init__(request, key, query)
        self.sample = "" if key else SampleOptions.of(query).sample
        self.item = self._stored(key) if key else self._sample()
        keys = query.get("selected", "")[:100_000].split()
        self.selection = Selection.within(self.item.diagram, keys)
        looks = self.item.options.looks if key else {}
        self.settings = remembered(request).but(**(looks | named_in(query)))
        self.router = self.item.router(self.settings.rules)

    @classmethod
    def posted(cls, request: HttpRequest, key: str | None) -> Self:
        return cls(request, key, request.GET.dict() | request.POST.dict())

    @classmethod
    def earlier(cls, request: HttpRequest) -> Self | None:
        """Never another diagram, since the page's relative addresses would not lead to it."""
        state = super().earlier(request)
        return state if state and state.path() == request.path else None

    @property
    def result(self) -> DiagramResult:
        return DiagramResult(
            self.item.diagram, self.item.title, self.settings, self.router.for_a_file
        )

    @property
    def query(self) -> dict[str, Any]:
        """A sample's name, or the looks that are not a stored diagram's own."""
        if not self.key:
            return {"sample": self.sample}
        own, shown = self.item.options.texts(), self.settings.texts()
        return {name: shown[name] for name in own if shown[name] != own[name]}

    @property
    def full_query(self) -> dict[str, Any]:
        """With what the cookie gave, which another window may change."""
        stored = self.settings.looks if self.key else {}
        return self.query | {
            name: text for name, text in self.settings.texts().items() if name not in stored
        }

    @property
    def may_edit(self) -> bool:
        return not self.key or is_own(self.request, self.item)

    def versions(self) -> list[Selection]:
        """What the posted edit leads through. A refusal names its field as the page does."""
        try:
            return versions(self.request.POST.dict(), self.selection, self.settings.room)
        except InputError as error:
            raise InputError(in_words(error)) from None

    def _stored(self, key: str) -> StoredDiagram:
        return viewable(self.request, StoredDiagram, key)

    def _sample(self) -> StoredDiagram:
        return StoredDiagram.of(sample(self.sample, spoken().code), SAMPLES[self.sample][0])


class LockedState(DiagramState):
    """One's own diagram, kept from other writers until the transaction ends."""

    def __init__(self, request: HttpRequest, key: str | None, query: Query) -> None:
        super().__init__(request, key, query)
        self.item.looks = self.settings.looks  # it keeps those that its owner sees it with

    def edit(self) -> None:
        history, (diagram, keys) = History.from_json(self.item.history), self.selection
        action = self.request.POST.get("action", "")
        method = {METHOD: self.settings.method}  # Arrange changes it, and Undo changes it back
        if step := {"undo": history.undo, "redo": history.redo}.get(action):
            document = step(diagram.document | method)
        else:
            for before, after in pairwise(self.versions()):
                document = after.diagram.document | (
                    {METHOD: "tidy"} if action == "arrange" else method
                )
                history.record(before.diagram.document | method, document)
                keys = after.keys
        self.settings = self.settings.but(method=document.pop(METHOD))
        self.item.looks = self.settings.looks
        self.selection = Selection.within(diagram_of(document), keys)
        self.item.hold(self.selection.diagram)
        self.item.history = history.to_json()

    def store(self) -> None:
        """A sample becomes a draft."""
        self.key, self.sample = store(self.request, self.item).key, ""
        self.router = self.item.router(self.settings.rules)

    def _stored(self, key: str) -> StoredDiagram:
        mine = editable(self.request, StoredDiagram, key)
        return get_object_or_404(StoredDiagram.objects.select_for_update(), pk=mine.pk)
