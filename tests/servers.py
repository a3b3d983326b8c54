"""Real `mazesite` processes on loopback, and a client for them."""

import contextlib
import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

MAZESITE = (sys.executable, "-m", "mazesite")
PROBE = (sys.executable, "-m", "tests.hosting.probe")  # its server starts no worker
CSRF_TOKEN = "a" * 32  # a client may choose its own, if the cookie and the header agree


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Installation:
    """A data folder and settings. Every process that it starts ends with the `with` block."""

    def __init__(self, folder, program=MAZESITE, **settings):
        inherited = {name: text for name, text in os.environ.items() if name != "DATABASE_URL"}
        self.environment = {**inherited, "MAZESITE_DATA_DIR": str(folder), **settings}
        self.program, self.started = program, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        while self.started:
            process = self.started.pop()
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def launch(self, *arguments, **options):
        """Start a command in a process group of its own."""
        command = [*self.program, *map(str, arguments)]
        process = subprocess.Popen(command, env=self.environment, start_new_session=True, **options)
        self.started.append(process)
        return process

    def run(self, *arguments, **options):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=300, **options
        )

    def serve(self, *arguments, **options):
        """Start a server, and give its port once it answers."""
        port = free_port()
        process = self.launch("serve", "--port", port, "--no-browser", *arguments, **options)

        def answers():
            assert process.poll() is None, "the server ended"
            with contextlib.suppress(OSError):
                return Visitor(port).get("/healthz").status == 200

        eventually(answers)
        return port


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Visitor:
    """Keeps its cookies, and follows no redirect. Set `port` to move to another server."""

    def __init__(self, port):
        self.port = port
        self.cookies = {"csrftoken": CSRF_TOKEN}

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers or {})

    def post(self, path, **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(fields), kind)

    def send(self, method, path, body, headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {**headers, "Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"]}
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, 120)) as line:
            line.request(method, path, body, headers)
            response = line.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: kept.value for name, kept in SimpleCookie(header).items()}
        self.cookies.pop("messages", None)
        return reply
