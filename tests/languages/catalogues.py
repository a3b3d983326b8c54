"""Finds everything that the site says, and brings the catalogues up to date: `make languages`."""

import ast
import gc
import importlib
import json
import pkgutil
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import django
import polib
from django.utils.translation import templatize

from apps.toolkit.languages import CATALOGUES, ENGLISH, LANGUAGES
from apps.toolkit.memory import for_good
from apps.toolkit.messages import Message
from apps.toolkit.words import counted

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH.code]
PLACEHOLDER = re.compile(r"%\(\w+\)s|\{[^{}]*\}")

_ONLY_FOR_COMMANDS = re.compile(r"management|migrations|common.actions|common.commands|examples")
_SAYS = re.compile(r"Message|refuse_any|\w*Error|(?!logger|messages|parser).*\.error|n?p?gettext")
_JS_TEXT = r'\s*("(?:[^"\\]|\\.)*")'
_JS_SAYS = re.compile(rf"\bsay\({_JS_TEXT}|\bsayCounted\({_JS_TEXT},{_JS_TEXT}")
_TEMPLATE_SAYS = re.compile(r"""\b(?:_|n?p?gettext)\((?:u?(['"])(?:\\.|(?!\1).)*\1,?\s*)+""")


class Phrase(NamedTuple):
    text: str
    plural: str = ""
    context: str | None = None

    @classmethod
    def of(cls, entry):
        return cls(entry.msgid, entry.msgid_plural, entry.msgctxt)


def _in_call(call):
    name = ast.unparse(call.func)
    texts = [argument.value for argument in call.args if _is_text(argument)]
    if name == "counted" and texts:
        message = counted(1, *texts)
        yield Phrase(message.text, message.plural)
    elif "pgettext" in name:
        yield Phrase(*texts[1:], context=texts[0])
    elif name in ("Message", "ngettext") and texts:
        yield Phrase(*texts)
    elif name == "_" or (_SAYS.fullmatch(name) and name not in _OTHER_ERRORS):
        yield from map(Phrase, texts[:1])


_OTHER_ERRORS = {"CommandError", *vars(importlib.import_module("builtins"))}


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _in_python(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [phrase for call in calls if any(map(_is_text, call.args)) for phrase in _in_call(call)]


def _in_template(source):
    calls = _TEMPLATE_SAYS.finditer(templatize(source))
    return [phrase for call in calls for phrase in _in_python(f"{call[0]})")]


def _in_script(source):
    return [Phrase(*map(json.loads, filter(None, texts))) for texts in _JS_SAYS.findall(source)]


def _declared():
    """What importing makes: options' labels, exports' and the titles in registries."""
    django.setup()
    for module in pkgutil.walk_packages([str(ROOT / "apps")], "apps."):
        if not _ONLY_FOR_COMMANDS.search(module.name):
            importlib.import_module(module.name)
    gc.unfreeze()  # the server freezes what it has loaded, which hides it from get_objects
    return [Phrase(each.text, each.plural) for each in gc.get_objects() if type(each) is Message]


def _is_worth_translating(phrase):
    return bool(re.search(r"[^\W\d]|[“:%]", PLACEHOLDER.sub("", phrase.text)))


@for_good()
def phrases():
    """For each of Django's two domains, every phrase, with the files that have it."""
    found = {"django": defaultdict(set), "djangojs": defaultdict(set)}
    for domain, pattern, read in (
        ("django", "apps/**/*.py", _in_python),
        ("django", "templates/**/*.*", _in_template),
        ("djangojs", "static/js/**/*.js", _in_script),
    ):
        for path in ROOT.glob(pattern):
            if not _ONLY_FOR_COMMANDS.search(name := path.relative_to(ROOT).as_posix()):
                for phrase in read(path.read_text("utf-8")):
                    found[domain][phrase].add(name)
    for phrase in _declared():
        found["django"].setdefault(phrase, set())
    return {
        domain: {phrase: files for phrase, files in own.items() if _is_worth_translating(phrase)}
        for domain, own in found.items()
    }


def path_of(code, domain):
    return CATALOGUES / code / "LC_MESSAGES" / f"{domain}.po"


def forms_in(catalogue):
    return int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])


def update(path, wanted):
    """Adds what is new, drops what is no longer said, and compiles. Gives what is missing."""
    catalogue = polib.pofile(path, wrapwidth=0)
    known = {Phrase.of(entry): entry for entry in catalogue}
    catalogue.clear()
    for phrase in sorted(wanted, key=lambda each: (each.text, each.context or "")):
        blanks = dict.fromkeys(range(forms_in(catalogue)), "") if phrase.plural else {}
        new = polib.POEntry(
            msgid=phrase.text,
            msgid_plural=phrase.plural,
            msgctxt=phrase.context,
            msgstr_plural=blanks,
        )
        catalogue.append(known.get(phrase, new))
        catalogue[-1].occurrences = [(name, "") for name in sorted(wanted[phrase])[:3]]
    catalogue.save()
    catalogue.save_as_mofile(path.with_suffix(".mo"))
    return catalogue.untranslated_entries()


if __name__ == "__main__":
    for domain, wanted in phrases().items():
        for code in TRANSLATED:
            missing = update(path := path_of(code, domain), wanted)
            print(f"{path.relative_to(ROOT)}: {len(missing)} of {len(wanted)} to translate")
