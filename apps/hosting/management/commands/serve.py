import os
import socket
import sys
import threading
import time
import webbrowser
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.core.wsgi import get_wsgi_application
from django.db import connection, connections
from django.http.request import split_domain_port, validate_host
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from apps.common.children import child, end_with_parent
from apps.common.startup import database_place, prepare_storage
from apps.toolkit.errors import InputError
from apps.toolkit.memory import share_one_heap
from apps.toolkit.messages import Message
from apps.toolkit.words import quoted

from ...server import sizes
from ...server.front import Front
from ...server.lane import Lane, open_lane
from ...server.turns import Turns

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::", "")
CONNECTIONS = 1_000  # for each web process; more wait to be accepted
MOST_PROCESSES = 64


class Command(BaseCommand):
    help = "Serve the site, with a worker for its long jobs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="where to listen (default: %(default)s)"
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="1 to 65,535 (default: %(default)s)"
        )
        parser.add_argument(
            "--processes",
            type=int,
            help="how many serve pages (default: 1, or one a core in shared mode)",
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, host: str, port: int, no_browser: bool, **options: Any) -> None:
        _check_exposure(host)
        processes = sizes.web_processes() if options["processes"] is None else options["processes"]
        if not 1 <= processes <= MOST_PROCESSES:
            raise InputError(
                "--processes: Enter a whole number from 1 to {most}.", most=MOST_PROCESSES
            )
        address = _free_address(host, port)
        prepare_storage()
        connections.close_all()  # a connection must not cross the fork to the web process
        server = Granian(
            "mazesite",
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            websockets=False,
            workers=processes,
            backpressure=CONNECTIONS,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
        )
        in_browser = not no_browser and sys.stdout.isatty()
        announce = partial(_announce, address, port, site_url(host, port), in_browser)
        threading.Thread(target=announce, daemon=True).start()
        turns = Turns(sizes.heavy_memory(processes), sizes.heavy_slots())
        with child("warm_up"), child("worker", restart=True), open_lane(turns) as lane:
            server.serve(target_loader=partial(_load_site, lane), wrap_loader=False)


def site_url(host: str, port: int) -> str:
    """An address at which the site will answer, which the one that it listens on may not be."""
    public = [name.lstrip(".") for name in settings.PUBLIC_HOSTS if name != "*"]
    if settings.HTTPS and public:
        return f"https://{public[0]}/"  # the proxy's
    name = f"[{host}]" if ":" in host else host
    if host in EVERY_ADDRESS or not validate_host(name.lower(), settings.ALLOWED_HOSTS):
        name = public[0] if public else "localhost"
    return f"http://{name}:{port}/"


def _announce(address: str, port: int, url: str, in_browser: bool) -> None:
    """Not until a web process listens, so that whoever reads the address may use it at once."""
    while not _is_listening(address, port):
        time.sleep(0.02)
    print(
        Message("Mazesite is at {url}\nYour data is in {place}", url=url, place=database_place()),
        flush=True,
    )
    if in_browser:
        webbrowser.open(url)


def _is_listening(address: str, port: int) -> bool:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    with socket.socket(_family(address)) as probe:
        return probe.connect_ex((reachable, port)) == 0


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _check_exposure(host: str) -> None:
    if host not in LOOPBACK and not (settings.SHARED and settings.PUBLIC_HOSTS):
        raise InputError(
            "To listen on {host}, set MAZESITE_SHARED=1, so that each visitor has a library of "
            "their own, and MAZESITE_ALLOWED_HOSTS to the names that they will type.",
            host=host,
        )
    for name in settings.PUBLIC_HOSTS:
        if name != "*" and not split_domain_port(name)[0]:
            print(
                Message(
                    "MAZESITE_ALLOWED_HOSTS: {name} will match no visitor. A host has only "
                    "Latin letters, digits, dots and hyphens; “.example.org” covers subdomains.",
                    name=quoted(name),
                ),
                file=sys.stderr,
            )
    on_postgresql = connection.vendor == "postgresql"
    if settings.SHARED and on_postgresql and not os.environ.get("MAZESITE_SECRET_KEY"):
        raise InputError(
            "Servers that share PostgreSQL must share a secret too. "
            "Set MAZESITE_SECRET_KEY to the same 50 random characters on each."
        )


def _load_site(lane: Lane) -> Any:
    """Runs in the web process."""
    end_with_parent()
    share_one_heap()
    return Front(get_wsgi_application(), lane)


def _free_address(host: str, port: int) -> str:
    """The host's IP address. Granian would share a port with another server and not say so."""
    if not 1 <= port <= 65_535:
        raise InputError("--port: Enter a whole number from 1 to 65,535.")
    try:
        with socket.create_server((host, port), family=_family(host)) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(
            "Cannot listen on {host}:{port}: {cause}. Try another --port.",
            host=host,
            port=port,
            cause=cause,
        ) from None
