"""The `mazesite` script. The tools' commands run without Django, and the rest are Django's."""

import atexit
import gc
import io
import os
import sys
import traceback
from argparse import ArgumentParser
from importlib import import_module

from . import __version__
from .commands import COMMANDS, overview
from .packages import prefer_own_apps

SERVE_OPTIONS = ("--host", "--port", "--processes", "--no-browser")
SETTINGS_OPTIONS = ("--settings", "--pythonpath")  # Django reads them before it sets itself up
BAD_INPUT = 2
CRASHED = 70  # EX_SOFTWARE. Python's own 1 would read as "no solution"


def main(arguments: list[str] | None = None) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
    # No matrix here is large. OpenBLAS's threads, one a core, would only spin and hold memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prefer_own_apps()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as standard error is already
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has what it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if not (cause := _known_cause(error)):
            traceback.print_exc()
            sys.exit(CRASHED)
        print(f"mazesite: {cause}", file=sys.stderr)
        sys.exit(BAD_INPUT)


def _run(arguments: list[str]) -> None:
    if not arguments or arguments[0].partition("=")[0] in SERVE_OPTIONS:
        arguments = ["serve", *arguments]
    name, *rest = arguments
    if name in ("--help", "-h", "help") and not rest:
        print(overview(), end="")
    elif name in ("--version", "version") or (name in COMMANDS and rest[:1] == ["--version"]):
        print(__version__)
    elif name in COMMANDS and COMMANDS[name].actions and not _has_djangos_flags(rest):
        _run_tool(name, rest)
    else:
        _run_in_django(arguments)


def _has_djangos_flags(arguments: list[str]) -> bool:
    """Such as --traceback, which stand before the action."""
    return bool(arguments) and arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")


def _run_tool(name: str, arguments: list[str]) -> None:
    # Numba's start makes many objects that last. Searching them for cycles, then and at the exit,
    # took a third of a small command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from apps.common.actions import add_actions, run_action

    parser = ArgumentParser(f"mazesite {name}", description=COMMANDS[name].about)
    add_actions(parser, import_module(COMMANDS[name].actions).ACTIONS)
    run_action(vars(parser.parse_args(arguments)), sys.stdout, sys.stderr)


def _run_in_django(arguments: list[str]) -> None:
    from apps.toolkit.memory import for_good

    with for_good():
        import django
        from django.core.management import CommandError, execute_from_command_line

        if not any(argument.startswith(SETTINGS_OPTIONS) for argument in arguments):
            django.setup()
    try:
        execute_from_command_line(["mazesite", *arguments])
    except SystemExit as stop:
        # Django ends with 1 when it refuses arguments, or finds no command of that name.
        if isinstance(stop.__context__, CommandError | KeyError):
            sys.exit(BAD_INPUT)
        raise


def _known_cause(error: Exception) -> str:
    """What a person can mend, as against a bug."""
    from apps.toolkit.errors import InputError

    if isinstance(error, InputError):
        return str(error)
    from apps.common.faults import storage_fault

    fault = storage_fault(error)
    return f"{fault.heading}: {str(error).strip().splitlines()[0]}" if fault else ""
