import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.connectors.engine import arrange
from apps.connectors.engine.canvas import diagram_of
from apps.connectors.engine.formats import check_is_json, is_diagram
from apps.connectors.engine.markup import literal, paragraphs, plain
from apps.connectors.engine.mermaid.reading import LONGEST, is_mermaid, read_mermaid
from apps.connectors.engine.mermaid.wording import from_mermaid, to_mermaid
from apps.connectors.engine.mermaid.writing import write_mermaid
from apps.connectors.engine.shapes import SHAPES
from apps.connectors.engine.structure import direction_of, own_directions, parents_of, spans_of
from apps.toolkit.errors import InputError
from apps.toolkit.limits import LIMITS

from ..scenes import canvas, edge, node
from .layout import assert_nothing_overlaps, in_process  # noqa: F401

pytestmark = pytest.mark.usefixtures("in_process")


def read(body, header="flowchart TD"):
    return read_mermaid(f"{header}\n{body}").diagram


def by_id(diagram):
    return {box.id: box for box in diagram.boxes.values()}


def links(diagram):
    return [f"{x.start.box.id}>{x.end.box.id}" for x in diagram.lines.values()]


def meaning(diagram):
    """All that Mermaid can hold, with boxes by their labels."""
    name = {box.id: box.label for box in diagram.boxes.values()}
    lines = diagram.lines.values()
    return (
        sorted((box.label, box.kind, box.shape, box.colour) for box in diagram.boxes.values()),
        [(x.start.box.label, x.start.arrow, x.end.box.label, x.end.arrow, *x[4:]) for x in lines],
        sorted((name[child], name[parent]) for child, parent in parents_of(diagram).items()),
        direction_of(diagram),
        list(own_directions(diagram).values()),
        list(spans_of(diagram).values()),
    )


def counts(diagram):
    groups, lines = sum(box.is_group for box in diagram.boxes.values()), diagram.lines.values()
    return {
        "nodes": len(diagram.boxes) - groups,
        "edges": len(lines),
        "labelled_edges": sum(bool(line.label) for line in lines),
        "invisible_edges": sum(not line.is_drawn for line in lines),
        "subgraphs": groups,
        "direction": direction_of(diagram),
    }


@pytest.mark.heavy
def test_the_corpus_gives_mermaids_own_counts_and_again_after_export(corpus):
    answers = json.loads((corpus / "mermaid" / "expected.json").read_text())
    files = list((corpus / "mermaid").glob("*.mmd"))
    assert {file.name for file in files} >= answers.keys()
    for file in files:
        diagram = read_mermaid(file.read_text()).diagram
        assert file.name not in answers or counts(diagram) == answers[file.name]
        assert meaning(read_mermaid(write_mermaid(diagram)).diagram) == meaning(diagram)
        assert_nothing_overlaps(diagram)


@pytest.mark.parametrize(
    ("written", "label", "shape"),
    [
        ("a", "a", ""),
        ("a[One (two)]", "One (two)", ""),
        ('a ("One [two]")', "One [two]", ""),
        ("a([x])", "x", "pill"),
        ("a[[x]]", "x", "predefined-process"),
        ("a[(x)]", "x", "database"),
        ("a(( ))", "", "circle"),
        ("a(((x)))", "x", "circle"),
        ("a>x > y]", "x > y", ""),
        ("a{x?}", "x?", "diamond"),
        ("a{{x}}", "x", "hexagon"),
        ("a[/in/out/]", "in/out", "parallelogram"),
        ("a[/x\\]", "x", "trapezoid"),
        ("a[/api/users]", "/api/users", ""),
        ('a@{ shape: doc, label: "x, {y}" }', "x, {y}", "document"),
        ("a@{\n  shape: diam\n  label: 'x'\n}:::big", "x", "diamond"),
        ("a[old]; a(new):::big; a", "new", ""),
        ('a["100%% sure; --> yes"] %% a remark', "100%% sure; --> yes", ""),
    ],
)
def test_a_node(written, label, shape):
    [box] = read(written).boxes.values()
    assert (box.id, box.label, box.shape) == ("a", label, shape)


@pytest.mark.parametrize(
    ("written", "label", "stroke", "head", "arrows", "span"),
    [
        ("a-->b", "", "", "", (False, True), 1),
        ("a --- b", "", "", "", (False, False), 1),
        ("a ----> b", "", "", "", (False, True), 3),
        ("a-- one-way -->b", "one-way", "", "", (False, True), 1),
        ('a -- "x --> y" --- b', "x --> y", "", "", (False, False), 1),
        ("a --> |yes| b", "yes", "", "", (False, True), 1),
        ('a-->|"x | y"|b', "x | y", "", "", (False, True), 1),
        ("a-.->b", "", "short-dashed", "", (False, True), 1),
        ("a -. v1.2 ..-> b", "v1.2", "short-dashed", "", (False, True), 2),
        ("a == sure ==> b", "sure", "thick", "", (False, True), 1),
        ("a <==> b", "", "thick", "", (True, True), 1),
        ("a <-- both --> b", "both", "", "", (True, True), 1),
        ("a o--o b", "", "", "circle", (True, True), 1),
        ("a--xb", "", "", "cross", (False, True), 1),
        ("a ~~~ b", "", "invisible", "", (False, False), 1),
        ("a\n  --> \n  b", "", "", "", (False, True), 1),
        ("a e1@--> b\ne1@{ animate: true }", "", "", "", (False, True), 1),
    ],
)
def test_a_link(written, label, stroke, head, arrows, span):
    diagram = read(written)
    [line] = diagram.lines.values()
    assert (list(by_id(diagram)), links(diagram)) == (["a", "b"], ["a>b"])
    assert (line.label, line.stroke, line.head) == (label, stroke, head)
    assert ((line.start.arrow, line.end.arrow), spans_of(diagram)[line.id]) == (arrows, span)
    assert meaning(read_mermaid(write_mermaid(diagram)).diagram) == meaning(diagram)


def test_chains_ampersands_and_odd_ids():
    diagram = read("a & b --> c & d --> end-user;ending-->классы.1; a --> c; style_x --> 7")
    chain = ["a>c", "a>d", "b>c", "b>d", "c>end-user", "d>end-user"]
    assert links(diagram) == [*chain, "ending>классы.1", "a>c", "style_x>7"]


NESTED = """
c1 --> a2
subgraph outer [The outside]
  direction LR
  a1
  subgraph "Two words"
    a1 --> a2
  end
  b1
end
subgraph other:::big
  c1; b1
end
subgraph empty
end
outer --> other
"""


def test_a_node_belongs_to_the_first_subgraph_that_ends():
    diagram = read(NESTED)
    inner = "subGraph1"
    parents = {"a1": inner, "a2": inner, inner: "outer", "b1": "outer", "c1": "other"}
    assert parents_of(diagram) == parents
    groups = [box.label for box in diagram.boxes.values() if box.is_group]
    assert groups == ["The outside", "Two words", "other", "empty"]
    assert links(diagram)[-1] == "outer>other"
    assert meaning(read_mermaid(write_mermaid(diagram)).diagram) == meaning(diagram)


def test_subgraphs_that_name_each_other_do_not_hold_each_other():
    diagram = read("subgraph a\n a\n b\nend\nsubgraph b\n a\n x\nend")
    assert parents_of(diagram) == {"b": "a", "x": "b"}


@pytest.mark.parametrize(
    ("header", "direction"),
    [("graph", "TB"), ("graph TD;", "TB"), ("flowchart LR", "LR"), ("flowchart-elk ^", "BT")],
)
def test_a_direction(header, direction):
    assert direction_of(read("a", header)) == direction


def test_front_matter_comments_and_a_markdown_fence():
    chart = (
        "---\ntitle: 'It''s: mine'\nconfig:\n  title: no\n---\n%%{init: {\n}}%%\n%% hi\ngraph LR\n"
    )
    chart += "accTitle: x\naccDescr {\n y\n}\n%% a --> c\na --> b\n"
    fenced = f"# Notes\n\n```mermaid\n{chart}```\nMore.\n```mermaid\npie\n```"
    for text, notices in (chart, 0), (fenced, 1):
        assert is_mermaid(text)
        diagram, title, said = read_mermaid(text)
        assert (links(diagram), title, len(said)) == (["a>b"], "It's: mine", notices)
        assert read_mermaid(write_mermaid(diagram, title)).title == title


def test_a_title_needs_no_quotes():
    assert read_mermaid("---\ntitle: My plan\n---\ngraph").title == "My plan"


def test_colours_are_taken_and_other_styles_are_named():
    diagram, _, notices = read_mermaid("""graph TD
        a:::hot --> b --> c[fa:fa-car Car] --> d@{ shape: cloud }
        classDef hot, warm fill:#c00,stroke-width:4px;
        class b,nobody warm
        style c fill:#eee,stroke:rgb(0, 0, 200)
        style d fill:#ddf,stroke:var(--x)
        linkStyle 1 stroke:#25a972,fill:none
        click a "https://example.com/;" _blank""")
    assert [box.colour for box in diagram.boxes.values()] == [
        "#cc0000",
        "#cc0000",
        "#0000c8",
        "#3b3bce",
    ]
    assert [line.colour for line in diagram.lines.values()] == ["", "4", ""]
    assert notices == [
        "Some styles were skipped: “shape: cloud”, “click”, “stroke-width”, “var(--x)”.",
        "Icons and images in labels were left out.",
    ]
    assert meaning(read_mermaid(write_mermaid(diagram)).diagram) == meaning(diagram)


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("One<br>two<BR />three\\nfour", "One\ntwo\nthree\nfour"),
        ("<p>__start__</p>", "\\_\\_start\\_\\_"),
        ("<b>Bold </b>and <em>a*b</em> <code>x_y</code>", "**Bold** and *a\\*b* `x_y`"),
        ("<h2>Head</h2>body", "## Head\nbody"),
        ("`**Bold**\n   next`", "**Bold**\nnext"),
        ("#quot;a#quot; #9829; &lt;b&gt; &#x41; #nothing;", '"a" ♥ <b> A #nothing;'),
        ("List<T> <script>x</script>", "List<T> <script>x</script>"),
    ],
)
def test_a_label(written, label):
    assert from_mermaid(written) == label
    assert list(paragraphs(from_mermaid(to_mermaid(label)[1:-1]))) == list(paragraphs(label))


@given(st.lists(st.sampled_from([*'ab *_`#"<>&;\\n|%[]', "<br>", "#35;", "fa:fa-x", "\nc"])))
def test_any_text_survives_export(pieces):
    text = "a" + "".join(pieces)
    diagram = diagram_of(canvas([node("end", 0, 0, text=literal(text))]))
    [box] = read_mermaid(write_mermaid(diagram)).diagram.boxes.values()
    assert plain(box.label).split() == text.split()


def test_a_canvas_is_written_with_its_shapes_and_safe_ids():
    boxes = [
        node(f"{n} x", 200 * n, 0, text=x, styleAttributes={"shape": x})
        for n, x in enumerate(SHAPES)
    ]
    back = edge("0 x", "", "1 x", "", fromEnd="arrow", toEnd="none")
    diagram = read_mermaid(write_mermaid(diagram_of(canvas(boxes, [back])))).diagram
    assert [(box.label, box.shape) for box in diagram.boxes.values()] == [(x, x) for x in SHAPES]
    assert links(diagram) == ["n2>n1"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("sequenceDiagram\n A->>B: Hi", "a Mermaid “sequenceDiagram”"),
        ("%% x\nstateDiagram-v2", "a Mermaid “stateDiagram-v2”"),
        ("```mermaid\nflow", "Line 2: expected “flowchart” or “graph”, but found “flow”"),
        ("graph\na[x --> b[y]", "Line 2: “[” is not closed by “]”"),
        (
            "graph\n\na -> b",
            "Line 3: expected a link such as “-->”, or a new line, but found “-> b”",
        ),
        ("graph\na -->", "expected a node's id, such as A in A[Text], but found the end"),
        ("graph\na -->|x b", "not closed by “|”"),
        ("graph\na -- x b", "starts with “--” has no end"),
        ("graph\nsubgraph x\na", "Line 2: this subgraph has no “end”"),
        ("graph\nend", "closes no subgraph"),
        ("graph\n" + "subgraph x y\n" * 31, "nested more than 30 deep"),
        ("graph\n" + "".join(f"subgraph s{n}\ns{n + 1}\nend\n" for n in range(40)), "30 deep"),
        ("graph\n" + ";".join(map(str, range(1_001))), "limit of 1,000 boxes"),
        ("graph\n" + " --> ".join([" & ".join("a" * 50)] * 2), "limit of 2,000 lines"),
        ("graph\na[" + "x" * 10_001 + "]", "limit of 10,000 characters"),
        ("graph\nstyle a " + "x" * 501, "more than 500 characters"),
        ("graph\n" + " " * LONGEST, "up to 500,000 characters"),
        ("graph\n" + f"-->|{'x' * 999}|".join([" & ".join("a" * 40)] * 2), "characters in all"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_names_the_cause(text, said, monkeypatch):
    monkeypatch.delattr(arrange, "_placed")  # it comes before any layout
    assert is_diagram(text)
    with pytest.raises(InputError) as refusal:
        read_mermaid(text)
    assert said in str(refusal.value)


def test_a_chart_cannot_name_one_node_for_ever(monkeypatch):
    monkeypatch.setattr(LIMITS, "boxes", 1)
    monkeypatch.setattr(LIMITS, "connectors", 1)
    with pytest.raises(InputError, match="more often"):
        read("a;" * 30)


def test_other_files_are_told_apart():
    assert not is_diagram('{"nodes": [{"text": "\n```mermaid\n"}]}')
    assert is_diagram('<?xml version="1.0"?>\n<mxfile>')
    check_is_json(" {}")
    for text, said in ("<mxfile host='x'>", "a draw.io file"), ("digraph {}", "“digraph {}”"):
        with pytest.raises(InputError) as refusal:
            check_is_json(text)
        assert said in str(refusal.value)
