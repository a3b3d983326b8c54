import io
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from apps.hosting.statics import StaticMiddleware
from apps.puzzles.engine.sliding.patterns import tables_folder
from mazesite.cli import main

from .servers import Installation

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def static_files_listed_once():
    """Each test's client builds the middleware anew, and listing took a tenth of a page's test."""
    find, found = StaticMiddleware.add_files_from_finders, {}

    def find_once(middleware):
        if not found:
            find(middleware)
            found.update(middleware.files)
        middleware.files.update(found)

    with patch.object(StaticMiddleware, "add_files_from_finders", find_once):
        yield


@pytest.fixture(scope="session", autouse=True)
def pattern_tables_built_once(tmp_path_factory, worker_id):
    """The processes of one run share them."""
    if worker_id != "master":
        (shared := tmp_path_factory.getbasetemp().parent / "patterns").mkdir(exist_ok=True)
        with suppress(OSError):  # Windows lets few make links
            tables_folder().symlink_to(shared)


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's files, with published answers."""
    if not os.environ.get("MAZESITE_CORPUS"):
        pytest.skip("MAZESITE_CORPUS does not name the folder of reference files")
    return Path(os.environ["MAZESITE_CORPUS"])


@pytest.fixture(scope="session")
def expected(corpus):
    """Gives the (path, answer) of each file in one of the corpus's folders."""
    answers = json.loads((corpus / "expected.json").read_text())

    def in_folder(folder):
        found = [(corpus / name, answers[name]) for name in answers if name.startswith(folder)]
        assert len(found) == len(list((corpus / folder).iterdir()))
        return found

    return in_folder


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def mazesite(capsys, monkeypatch):
    """Runs the `mazesite` script in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def shared(db, settings):
    """Turns shared mode on."""
    settings.SHARED = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed


@pytest.fixture
def installation(transactional_db, tmp_path):
    """Starts real processes on the test's own database."""
    name, chosen = connection.settings_dict["NAME"], {"MAZESITE_JOB_SILENCE": "2"}
    if connection.vendor == "postgresql":
        url = urlsplit(os.environ["DATABASE_URL"])
        chosen["DATABASE_URL"] = url._replace(path=f"/{name}").geturl()
    else:
        (tmp_path / "mazesite.sqlite3").symlink_to(name)
    with Installation(tmp_path, **chosen) as installed:
        yield installed


@pytest.fixture(scope="module")
def data_folder(tmp_path_factory, django_db_setup, django_db_blocker):
    """For one module's server. A copy of the tests' empty database saves it every migration."""
    folder = tmp_path_factory.mktemp("data")
    if connection.vendor == "sqlite":
        with django_db_blocker.unblock():
            connection.cursor().execute("VACUUM INTO %s", [str(folder / "mazesite.sqlite3")])
    return folder


@pytest.fixture
def postgresql():
    if connection.vendor != "postgresql":
        pytest.skip("it needs PostgreSQL: `make test-postgres` runs it")


@pytest.fixture
def empty_shelf(monkeypatch, tmp_path):
    monkeypatch.setattr("apps.toolkit.shelf.folder", lambda: tmp_path / "shelf")


@pytest.fixture
def hurry(monkeypatch):
    """Lowers a kernel's constant while the compiler is off. A compiled one would keep the value."""
    return monkeypatch.setattr if os.environ.get("NUMBA_DISABLE_JIT") else lambda name, value: None
