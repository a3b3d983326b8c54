"""The first things that an operator types, and what a script sees of a command."""

import subprocess
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from apps.hosting.management.commands.serve import site_url
from mazesite import environment
from tests.library.items import MAZE_FILE
from tests.servers import PROBE, Installation, Visitor, free_port


def allow(settings, monkeypatch, text):
    monkeypatch.setenv("MAZESITE_ALLOWED_HOSTS", text)
    settings.PUBLIC_HOSTS = environment.hosts("MAZESITE_ALLOWED_HOSTS")
    settings.ALLOWED_HOSTS = [*settings.PUBLIC_HOSTS, "127.0.0.1", "localhost"]


@pytest.mark.parametrize(
    ("setting", "host"),
    [
        ("a.test:8000", "a.test:8000"),
        ("b.test, https://A.test:8443/", "a.test:8443"),
        (".a.test:8000", "www.a.test:8000"),
        ("[fd00::1]:8000", "[fd00::1]:8000"),
        ("fd00::1", "[fd00::1]:8000"),
    ],
)
def test_a_host_is_allowed_however_it_was_written(client, settings, monkeypatch, setting, host):
    allow(settings, monkeypatch, setting)
    assert client.get("/", headers={"Host": host}).status_code == 200
    assert client.get("/", headers={"Host": "other.test:8000"}).status_code == 400


def test_a_host_that_can_match_nobody_is_named(mazesite, settings, monkeypatch):
    allow(settings, monkeypatch, "*.a.test,b.test")
    warning, _ = mazesite("serve", "--port", 0).err.splitlines()  # the port stops it
    assert "“*.a.test” will match no visitor" in warning


@pytest.mark.parametrize(
    ("listening", "setting", "shown"),
    [
        ("127.0.0.1", "", "127.0.0.1"),
        ("0.0.0.0", "192.0.2.20:8000,a.test", "192.0.2.20"),
        ("::", ".a.test", "a.test"),
        ("0.0.0.0", "*", "localhost"),
        ("192.0.2.20", "a.test", "a.test"),
        ("fd00::1", "a.test,fd00::1", "[fd00::1]"),
    ],
)
def test_the_printed_address_answers(client, settings, monkeypatch, listening, setting, shown):
    allow(settings, monkeypatch, setting)
    url = site_url(listening, 8000)
    assert url == f"http://{shown}:8000/"
    assert client.get("/", headers={"Host": urlsplit(url).netloc}).status_code == 200


def test_the_address_is_printed_once_the_server_listens(data_folder):
    with Installation(data_folder, PROBE) as site:
        port = free_port()
        server = site.launch("serve", "--port", port, "--no-browser", stdout=subprocess.PIPE)
        with server.stdout as printed:
            assert printed.readline().decode() == f"Mazesite is at http://127.0.0.1:{port}/\n"
            assert Visitor(port).get("/healthz").status == 200


def test_behind_https_the_printed_address_is_the_proxys(settings, monkeypatch):
    allow(settings, monkeypatch, "a.test")
    settings.HTTPS = True
    assert site_url("127.0.0.1", 8000) == "https://a.test/"


def test_migrate_makes_the_data_folder_and_the_secret(tmp_path):
    folder = tmp_path / "not" / "yet"
    outcome = Installation(folder).run("migrate")
    assert (outcome.returncode, "Applying library.0001" in outcome.stdout) == (0, True)
    assert (folder / "secret").read_text()


@pytest.mark.parametrize("encoding", ["cp1251", "ascii"])
def test_a_character_that_the_output_lacks_is_escaped(tmp_path, encoding):
    site, maze = Installation(tmp_path, PYTHONIOENCODING=encoding), tmp_path / "maze.txt"
    maze.write_text(MAZE_FILE)
    process = site.launch("maze", "info", maze, stdout=subprocess.PIPE)
    assert rb"2 \xd7 2" in process.communicate(timeout=120)[0]
    assert process.returncode == 0


def test_a_crash_is_not_taken_for_no_solution(mazesite, monkeypatch):
    monkeypatch.setattr("apps.common.actions.run_action", Mock(side_effect=KeyError("a")))
    outcome = mazesite("maze", "generate")
    assert (outcome.status, outcome.err.splitlines()[-1]) == (70, "KeyError: 'a'")


@pytest.mark.parametrize("command", ["mase solve", "maze salve", "check --tag nonsense"])
def test_a_mistyped_command_is_bad_input(mazesite, command):
    assert mazesite(*command.split()).status == 2


def test_djangos_flags_choose_the_settings(tmp_path):
    (tmp_path / "own.py").write_text("from mazesite.settings import *\nTIME_ZONE = 'Asia/Omsk'")
    flags = "--pythonpath", tmp_path, "--settings=own"
    assert "Asia/Omsk" in Installation(tmp_path).run("diffsettings", *flags).stdout
