"""Undo and redo, as patches that hold only the nodes and edges that an edit changed."""

import json
from dataclasses import dataclass, field
from typing import Any

from .diagram import Json
from .structure import DIRECTION

MOST_STEPS = 100
MOST_CHARACTERS = 2_000_000

# For "nodes" and "edges": the ids to take out, and then the (index, entry) pairs to put in.
# For each of the _SINGLE keys: its value, or None to take it out.
Patch = dict[str, Any]

METHOD = "mazesite:method"  # under which an edit that changes the method has it in the document
_SINGLE = (DIRECTION, METHOD)


@dataclass
class History:
    undos: list[Patch] = field(default_factory=list)
    redos: list[Patch] = field(default_factory=list)

    def record(self, before: Json, after: Json) -> None:
        if patch := _patch(after, before):
            self.undos, self.redos = [*self.undos, patch][-MOST_STEPS:], []

    def undo(self, document: Json) -> Json:
        return _step(document, self.undos, self.redos)

    def redo(self, document: Json) -> Json:
        return _step(document, self.redos, self.undos)

    def to_json(self) -> str:
        """The oldest steps are left out if the whole is too large, but never the latest."""
        text = json.dumps([self.undos, self.redos])
        if len(text) > MOST_CHARACTERS and len(self.undos) > 1:
            return History(self.undos[len(self.undos) // 2 :], self.redos).to_json()
        return text

    @classmethod
    def from_json(cls, text: str) -> "History":
        return cls(*json.loads(text or "[]"))


def _step(document: Json, source: list[Patch], target: list[Patch]) -> Json:
    if not source:
        return document
    patched = dict(document)
    for name, change in source.pop().items():
        if name in _SINGLE:
            patched[name] = change
            if change is None:
                del patched[name]
            continue
        removed, inserted = change
        gone = set(removed)
        patched[name] = [entry for entry in document.get(name) or [] if entry["id"] not in gone]
        for index, entry in inserted:
            patched[name].insert(index, entry)
    target.append(_patch(patched, document))
    return patched


def _patch(source: Json, target: Json) -> Patch:
    """What turns `source` into `target`. Edits never reorder, so neither does a patch."""
    patch = {name: target.get(name) for name in _SINGLE if source.get(name) != target.get(name)}
    for name in ("nodes", "edges"):
        old, new = (
            {entry["id"]: entry for entry in document.get(name) or []}
            for document in (source, target)
        )
        removed = [id for id, entry in old.items() if new.get(id) != entry]
        inserted = [
            (at, entry) for at, entry in enumerate(new.values()) if old.get(entry["id"]) != entry
        ]
        if removed or inserted:
            patch[name] = removed, inserted
    return patch
