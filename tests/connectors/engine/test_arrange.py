import subprocess
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.connectors.engine import arrange
from apps.connectors.engine.arrange import arranged
from apps.connectors.engine.canvas import diagram_of
from apps.connectors.engine.history import History
from apps.connectors.engine.labels import in_box
from apps.connectors.engine.samples import sample
from apps.connectors.engine.shapes import SHAPES
from apps.connectors.engine.structure import DIRECTIONS, direction_of, parents_of
from apps.toolkit.errors import InputError

from ..scenes import canvas, edge, node
from .layout import assert_nothing_overlaps, in_process  # noqa: F401

LABELS = ["", "Go", "Is the parcel paid for and packed?", "# Big\nsmall", "word " * 40]


def chain(*ids):
    return [edge(a, "", b, "") for a, b in pairwise(ids)]


@st.composite
def nested(draw):
    groups, boxes, labels = (
        draw(st.integers(0, 4)),
        draw(st.integers(1, 8)),
        st.sampled_from(LABELS),
    )
    ids = [str(number) for number in range(groups + boxes)]
    nodes = [node(id, 0, 0, type="group", label=draw(labels)) for id in ids[:groups]]
    for id in ids[groups:]:
        style = {"shape": draw(st.sampled_from(list(SHAPES)))}
        nodes.append(node(id, 0, 0, text=draw(labels), styleAttributes=style))
    parents = {id: draw(st.integers(-1, min(int(id), groups) - 1)) for id in ids}
    ends = st.sampled_from(ids)
    pairs = draw(st.lists(st.tuples(ends, ends, st.sampled_from(LABELS[:3])), max_size=12))
    edges = [edge(a, "top", b, "", f"e{n}", label=label) for n, (a, b, label) in enumerate(pairs)]
    return diagram_of(canvas(nodes, edges)), {id: str(n) for id, n in parents.items() if n >= 0}


@pytest.mark.usefixtures("in_process")
@given(nested(), st.sampled_from(DIRECTIONS))
def test_groups_hold_just_their_own_and_each_box_holds_its_text(drawn, direction):
    diagram, parents = drawn
    laid, _ = arranged(diagram, direction, parents)
    assert_nothing_overlaps(laid)
    assert parents_of(laid) == parents
    assert not any(line.start.side for line in laid.lines.values())
    for box in laid.boxes.values():
        left, top, right, bottom = box.rect
        block = in_box(box.label, right - left, bottom - top, box.shape)
        assert box.is_group or (block.size == 15 and "…" not in str(block.rows))


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_layers_follow_the_lines_from_the_start_whatever_leads_back(direction):
    boxes = [node("g", 0, 0, type="group"), *(node(id, 0, 0) for id in "dcba")]
    diagram = diagram_of(canvas(boxes, chain(*"abcdb")))
    laid, _ = arranged(diagram, direction, {"c": "g"})
    axis, sign = direction in ("TB", "BT"), 1 if direction in ("TB", "LR") else -1
    solid = sorted(list(laid.boxes.values())[1:], key=lambda box: sign * box.rect[axis])
    assert [box.id for box in solid] == list("abcd")
    unmarked = {name: laid.document[name] for name in ("nodes", "edges")}
    assert direction_of(diagram_of(unmarked)) == direction


def test_graphviz_runs_as_a_program_and_undo_takes_it_all_back():
    link = node("link", 900, 0, 333, 222, type="link", url="https://example.com/", mine=1)
    before = sample("flowchart").document
    before = {**before, "nodes": [*before["nodes"], link]}
    after, history = arranged(diagram_of(before), "LR").diagram, History()
    assert parents_of(after) == parents_of(diagram_of(before))
    assert after.document["nodes"][-1] | {"x": 900, "y": 0} == link
    history.record(before, after.document)
    history = History.from_json(history.to_json())
    assert history.undo(after.document) == before
    assert history.redo(before) == after.document
    assert arranged(sample("blank")).diagram is sample("blank")


@pytest.mark.usefixtures("in_process")
def test_a_tangle_that_takes_too_long_is_placed_by_fewer_links(monkeypatch):
    quick, failures = arrange.subprocess.run, [1]

    def run(command, **options):
        if failures and failures.pop():
            raise subprocess.TimeoutExpired(command, 1)
        return quick(command, **options)

    monkeypatch.setattr(arrange.subprocess, "run", run)
    tangle = diagram_of(canvas((node(id, 0, 0, text="slow") for id in "abc"), chain(*"abca")))
    laid, [notice] = arranged(tangle, "TB")
    assert_nothing_overlaps(laid)
    assert (len(laid.lines), "only some of its lines" in notice) == (3, True)
    assert arranged(tangle, "BT").notices == []
    failures += 1, 1
    with pytest.raises(InputError, match="could not lay"):
        arranged(tangle, "LR")


def test_lines_that_lead_back_do_not_stand_a_diagram_on_its_head():
    assert direction_of(sample("flowchart")) in ("TB", "LR")
