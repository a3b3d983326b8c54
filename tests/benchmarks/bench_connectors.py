"""Connectors"""

import json
import resource
import shutil
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from apps.connectors.engine.arrange import arranged
from apps.connectors.engine.canvas import diagram_of
from apps.connectors.engine.mermaid.reading import read_mermaid
from apps.connectors.engine.routing import Rules, route
from apps.connectors.engine.structure import parents_of
from apps.toolkit.memory import RESULTS
from tests.connectors.scenes import crossings, overlap, routes_of, scattered, turns

from .harness import (
    PEERS,
    Row,
    SkippedError,
    corpus,
    duration,
    peak_bytes,
    versus,
)

PEER = "libavoid-js"
PEER_VERSION = "0.5.0"
MOVE = 15, 10
ELK, ELK_VERSION = "elkjs", "0.13.0"
RULES, TIDY = Rules(), Rules("tidy")


def run():
    for span, lines in ((3, "between near boxes"), (32, "between any two boxes")):
        yield from (at_the_limit(span, lines, rules) for rules in (RULES, TIDY))
    for boxes, repeats, moved in ((100, 5, range(5, 100, 10)), (300, 1, (50, 150, 250))):
        document = json.loads((corpus() / "scenes" / f"scene-{boxes}.canvas").read_text())
        yield from against_the_peer(document, repeats, [f"n{index}" for index in moved])
    yield from map(against_elk, sorted((corpus() / "mermaid").glob("*.mmd")))


def at_the_limit(span, lines, rules):
    diagram = diagram_of(scattered(1_000, 2_000, span=span))
    megabytes = peak_bytes(lambda: route(diagram, rules)) / 1e6
    started = time.process_time()
    route(diagram, rules)
    cost = f"{duration(time.process_time() - started)}, {megabytes:.0f} MB"
    return Row(f"1,000 boxes, 2,000 lines {lines}, `{rules.method}`", cost)


def against_the_peer(document, repeats, moved):
    peer = libavoid(document, repeats, moved)
    yield from one_method(document, moved, RULES, peer, targets=(3, 10))
    yield from one_method(document, moved, TIDY, peer, targets=(5, 5))


def one_method(document, moved, rules, peer, targets):
    name, diagram = f"{len(document['nodes'])} boxes, `{rules.method}`", diagram_of(document)
    full = best_processor_time(lambda: route(diagram, rules))
    yield versus(f"{name}: route and nudge", full, PEER, peer["full"], targets[0])
    ours = median(times_after_moves(document, moved, rules))
    yield versus(
        f"{name}: after one box moves, median", ours, PEER, median(peer["moves"]), targets[1]
    )
    routes = routes_of(document, rules)
    for what, count in (("crossings", crossings), ("overlapped length", overlap)):
        ours, theirs = count(routes), count(peer["routes"])
        counts = f"{ours:,.0f}", f"{PEER}, {theirs:,.0f}"
        yield Row(f"{name}: {what}", *counts, target="no more", met=ours <= theirs)


def times_after_moves(document, moved, rules):
    memory = route(diagram_of(document), rules).memory
    for id in moved:
        nodes = [
            {**node, "x": node["x"] + MOVE[0], "y": node["y"] + MOVE[1]}
            if node["id"] == id
            else node
            for node in document["nodes"]
        ]
        document = {**document, "nodes": nodes}
        diagram = diagram_of(document)
        yield best_processor_time(
            lambda diagram=diagram, memory=memory: route(diagram, rules, memory)
        )
        memory = route(diagram, rules, memory).memory


def against_elk(file):
    """Both start from the same boxes, sized to their text, and both lay out and route."""
    diagram = read_mermaid(file.read_text()).diagram

    def lay_out_and_route():
        RESULTS.clear()
        return route(arranged(diagram).diagram, TIDY)

    ours = [found.points.tolist() for found in lay_out_and_route().routes.values()]
    graph = {**diagram.document, "parents": parents_of(diagram)}
    peer = run_in_node(ELK, ELK_VERSION, "elk.mjs", [], graph)
    cells = (
        f"{turns(routes)} turns, {crossings(routes)} crossings, {duration(seconds)}"
        for routes, seconds in (
            (ours, best_processor_time(lay_out_and_route)),
            (peer["routes"], peer["seconds"]),
        )
    )
    return Row(f"{file.name}: lay out and route", next(cells), f"{ELK}, {next(cells)}")


def best_processor_time(work):
    """With that of the programs that it starts."""

    def spent():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    marks = [(work(), spent())[1] for _ in range(6)]
    return min(after - before for before, after in pairwise(marks))


def libavoid(document, repeats, moved):
    arguments = [*map(str, (repeats, *MOVE)), *moved]
    return run_in_node(PEER, PEER_VERSION, "libavoid.mjs", arguments, document)


def run_in_node(package, version, script, arguments, given):
    if not (shutil.which("node") and shutil.which("npm")):
        raise SkippedError(f"{package} needs node and npm")
    folder = PEERS / f"{package}-{version}"
    if not (folder / "node_modules" / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--ignore-scripts", "--prefix", folder, f"{package}@{version}"]
        subprocess.run(install, check=True, stdout=sys.stderr)
    command = ["node", Path(__file__).with_name(script), *arguments]
    return json.loads(
        subprocess.check_output(command, cwd=folder, input=json.dumps(given), text=True)
    )
