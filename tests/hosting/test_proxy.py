"""The guide's nginx snippet, run by nginx on loopback."""

import contextlib
import http.client
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from apps.caves.engine.cave import MAX_EDITS
from tests.servers import PROBE, Installation, eventually, free_port

GUIDE = Path(__file__).parents[2] / "docs/hosting.md"
HOST = "mazes.example.org"


def configure(folder, port, site_port):
    """Write a certificate, and the snippet with only its addresses and paths changed."""
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{request} {files}".split(), cwd=folder, check=True, capture_output=True)
    snippet = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{site_port}",
        "/etc/ssl/mazes": str(folder),
    }.items():
        assert documented in snippet
        snippet = snippet.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ access_log off; {scratch} {snippet} }}"
    )


@pytest.fixture
def get(data_folder, tmp_path):
    """Fetches a path through nginx from a site with the guide's settings."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    settings = {"MAZESITE_SHARED": "1", "MAZESITE_HTTPS": "1", "MAZESITE_ALLOWED_HOSTS": HOST}

    def fetch(path, headers=None):
        line = http.client.HTTPSConnection("127.0.0.1", port, timeout=120, context=trust)
        with contextlib.closing(line):
            line.request("GET", path, headers={"Host": HOST, **(headers or {})})
            response = line.getresponse()
            response.read()
            return response

    def answers():
        with contextlib.suppress(ConnectionRefusedError):
            return fetch("/healthz").status == 200

    with Installation(data_folder, PROBE, **settings) as site, Installation("", [nginx]) as proxy:
        site_port, port = site.serve(), free_port()
        configure(tmp_path, port, site_port)
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        trust.check_hostname = False
        proxy.launch("-p", tmp_path, "-c", "nginx.conf")
        eventually(answers, seconds=30)
        yield fetch


def test_a_cave_with_the_most_edits_passes_through_nginx(get):
    edits = "_".join(f"1000.flip.{100 + n // 20}.{100 + n % 20}" for n in range(MAX_EDITS - 1))
    page = f"/caves/?rows=120&cols=120&seed=1&step=1000&edits={edits}"
    as_htmx = dict.fromkeys(("Referer", "HX-Current-URL"), f"https://{HOST}{page}")
    flipped = get(f"{page}&do=flip&cell=5,5", as_htmx)
    assert flipped.status == 302
    following = flipped.headers["Location"]
    assert parse_qs(urlsplit(following).query)["edits"][0].count("flip") == MAX_EDITS
    assert get(following, as_htmx).status == 200
