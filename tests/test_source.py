"""Rules that the source keeps, and that neither ruff nor import-linter can hold."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = [ROOT / "mazesite", *sorted(init.parent for init in ROOT.glob("apps/*/__init__.py"))]

TEMPLATES = ("InputError", "Message", "line.error")  # these take a text and its parameters
REPORTS = ("report", "progress")


def sentences(call):
    """Those of a call's arguments that a person will read."""
    name = ast.unparse(call.func)
    if name in TEMPLATES:
        return call.args
    if name.startswith("messages.") or name.rpartition(".")[2].lstrip("_") in REPORTS:
        return call.args[1:]
    return []


def is_assembled(node):
    match node:
        case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format")):
            return True
        case ast.IfExp():
            return is_assembled(node.body) or is_assembled(node.orelse)
        case ast.BoolOp():
            return any(map(is_assembled, node.values))
    return False


def lacks_a_parameter(call):
    given = {keyword.arg for keyword in call.keywords}
    if ast.unparse(call.func) not in TEMPLATES or not given or None in given:
        return False
    texts = (text.value for text in call.args if isinstance(text, ast.Constant))
    fields = (field for text in texts for _, field, *_ in Formatter().parse(text) if field)
    return any(field.partition(".")[0].partition("[")[0] not in given for field in fields)


def faulty_lines(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [
        call.lineno
        for call in calls
        if any(map(is_assembled, sentences(call))) or lacks_a_parameter(call)
    ]


@pytest.mark.parametrize("package", PACKAGES, ids=lambda each: each.name)
def test_every_sentence_is_whole_and_has_its_parameters(package):
    faults = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in package.rglob("*.py")
        for line in faulty_lines(path.read_text("utf-8"))
    ]
    assert faults == []


@pytest.mark.parametrize(
    "source",
    [
        'InputError(f"No {name}.")',
        'Message("One", "Many " + noun, count=2)',
        'messages.success(request, "Saved {}.".format(title))',
        'self.report(0.5, f"Page {page}" if page else "")',
        'progress(None, doing or "Page %d" % page)',
        'InputError("No {name} in {place}.", name=name)',
    ],
)
def test_a_faulty_sentence_is_found(source):
    assert faulty_lines(source) == [1]


def test_a_lazy_image_says_so_before_its_address():
    """Otherwise Chromium fetches it at once, when htmx moves it into the page."""
    templates = (path.read_text("utf-8") for path in ROOT.glob("templates/**/*.html"))
    lazy = [tag for text in templates for tag in re.findall("<img [^>]*loading=[^>]*", text)]
    assert lazy
    assert [tag for tag in lazy if not tag.startswith("<img loading=")] == []


def test_the_commands_import_django_only_inside_a_function():
    module = ast.parse((ROOT / "apps/common/actions.py").read_text("utf-8"))
    outside = (node for node in module.body if not isinstance(node, ast.FunctionDef))
    imports = (node for top in outside for node in ast.walk(top))
    lines = [ast.unparse(node) for node in imports if isinstance(node, ast.Import | ast.ImportFrom)]
    assert lines
    assert [line for line in lines if "django" in line] == []
