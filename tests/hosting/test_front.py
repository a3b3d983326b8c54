"""A real server with two web processes, and 600 MB for heavy work."""

import gzip
import http.client
import itertools
import json
import os
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

import mazesite
from apps.hosting.server.turns import MOST_FOR_ONE
from tests.servers import PROBE, Installation, Visitor, eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it looks at processes")

SETTINGS = {
    "MAZESITE_SHARED": "1",
    "MAZESITE_MEMORY_MB": "1600",
    "MAZESITE_UPLOAD_SILENCE": "4",
    "MAZESITE_PROXIES": "1",
}
numbers = itertools.count()


@pytest.fixture(scope="module")
def port(data_folder):
    (temporary := data_folder / "temporary").mkdir()
    with Installation(data_folder, PROBE, TMPDIR=str(temporary), **SETTINGS) as site:
        yield site.serve("--processes", 2)


@pytest.fixture
def pupil(port):
    """Makes a visitor with a cookie of their own."""

    def make():
        visitor = Visitor(port)
        visitor.cookies["csrftoken"] = f"{next(numbers):032}"
        return visitor

    return make


@pytest.fixture
def start(data_folder):
    """Sends a request for the probe's work, and does not wait for the answer."""
    with ExitStack() as stack:
        yield lambda *given, **asked: stack.enter_context(
            closing(Work(data_folder, *given, **asked))
        )


class Work:
    def __init__(self, folder, visitor, body=None, headers=(), **asked):
        self.file = folder / asked.setdefault("name", f"work{next(numbers)}")
        self.line = http.client.HTTPConnection("127.0.0.1", visitor.port, 60)
        headers = dict(headers)
        if token := visitor.cookies.get("csrftoken"):
            headers |= {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        self.line.request("POST" if body else "GET", f"/probe/?{urlencode(asked)}", body, headers)
        self.close = self.line.close

    def runs(self):
        return list(map(int, self.file.read_text().split())) if self.file.exists() else []

    def release(self):
        self.file.with_suffix(".go").touch()

    def answer(self):
        self.release()
        return self.line.getresponse()


def turns(visitor):
    return json.loads(visitor.get("/turns/").body)["turns"]


def places(visitor):
    return [turn["place"] for turn in turns(visitor)]


def is_alive(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def test_pages_answer_while_200_uploads_stall_and_then_those_are_dropped(port):
    head = b"POST /mazes/load/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\nabc"
    assert Visitor(port).get("/").status == 200
    with ExitStack() as stack:
        uploads = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port), 30))
            for _ in range(200)
        ]
        for upload in uploads:
            upload.sendall(head)
        assert [Visitor(port).get(page).status for page in ("/healthz", "/")] == [200, 200]
        uploads[-1].setblocking(False)
        with pytest.raises(BlockingIOError):  # so the pages did not wait for them to be dropped
            uploads[-1].recv(1)
        uploads[-1].settimeout(30)
        for upload in uploads:
            with upload.makefile("rb") as reply:
                assert reply.read().startswith(b"HTTP/1.1 408")


def test_heavy_work_takes_turns_by_memory_and_by_visitor_while_pages_answer(pupil, start):
    greedy, modest = pupil(), pupil()
    queue = []
    for count in range(1, 13):
        queue.append(start(greedy, mb=400, hold=1))
        eventually(lambda count=count: len(turns(greedy)) == count)
    other = start(modest, mb=400, hold=1)
    eventually(lambda: places(modest) == [1])
    eventually(lambda: turns(greedy)[0]["fraction"] == 0.25)
    assert turns(greedy)[0]["doing"] == "Carving"
    assert turns(pupil()) == []
    assert [modest.get(page).status for page in ("/", "/library/")] == [200, 200]
    assert [len(work.runs()) for work in (*queue, other)] == [1] + [0] * 12
    assert queue[0].answer().read() == b"nice %d" % min(os.nice(0) + 10, 19)
    eventually(other.runs)
    assert not queue[1].runs()
    assert [work.answer().status for work in (other, *queue[1:3])] == [200] * 3
    assert not is_alive(queue[0].runs()[0])


def test_work_for_a_client_that_has_gone_is_stopped_or_never_starts(pupil, start):
    visitor = pupil()
    running = start(visitor, mb=400, hold=1)
    (process,) = eventually(running.runs)
    waiting = start(visitor, mb=400)
    eventually(lambda: places(visitor) == [0, 1])
    waiting.close()
    eventually(lambda: places(visitor) == [0], 10)
    running.close()
    eventually(lambda: not is_alive(process), 10)
    assert start(visitor, mb=400).answer().status == 200
    assert not waiting.runs()


def test_a_change_that_has_begun_is_finished_without_its_client(pupil, start):
    visitor = pupil()
    change = start(visitor, b"x", mb=400, hold=1)
    (process,) = eventually(change.runs)
    change.close()
    later = start(visitor, mb=400)
    eventually(lambda: places(visitor) == [0, 1])
    assert start(visitor, seconds=0, pause=0.5).answer().status == 200
    assert is_alive(process)
    change.release()
    assert later.answer().status == 200


def test_work_that_outgrows_the_free_memory_starts_again_when_there_is_room(pupil, start):
    first, second = pupil(), pupil()
    holder = start(first, mb=300, hold=1)
    eventually(holder.runs)
    grower = start(second, mb=150, then_mb=5_000)
    eventually(lambda: grower.runs() and places(second) == [1])
    assert [holder.answer().status, grower.answer().status] == [200, 200]
    assert len(grower.runs()) == 2


def test_a_request_that_has_written_is_not_run_twice(pupil, start, data_folder):
    def owners():
        with closing(sqlite3.connect(data_folder / "mazesite.sqlite3")) as database:
            return database.execute("SELECT count(*) FROM library_owner").fetchone()[0]

    before = owners()
    assert start(pupil(), b"x", write=1, seconds=5).answer().status == 200
    assert owners() == before + 1


def test_large_bodies_pass_whole_in_both_directions_and_leave_no_file(pupil, start, data_folder):
    body = os.urandom(3_000_000)
    assert start(pupil(), body).answer().read() == body
    lines = b"".join(b"%999d\n" % number for number in range(5_000))
    streamed = start(pupil(), lines=5_000).answer()
    assert (streamed.headers["Content-Length"], streamed.read()) == ("5000000", lines)
    packed = start(pupil(), headers={"Accept-Encoding": "gzip"}, lines=5_000).answer()
    assert gzip.decompress(packed.read()) == lines
    eventually(lambda: not list(data_folder.glob("temporary/mazesite-*")), 20)


def test_a_process_that_dies_is_reported_and_frees_its_turn(pupil, start):
    assert start(pupil(), mb=600, die=1).answer().status == 500
    assert start(pupil(), mb=600).answer().status == 200


def test_one_visitor_cannot_fill_the_queue(pupil, start):
    greedy = pupil()
    for _ in range(MOST_FOR_ONE):
        start(greedy, mb=600, hold=1)
    eventually(lambda: len(turns(greedy)) == MOST_FOR_ONE)
    refused = start(greedy, mb=600).answer()
    assert (refused.status, refused.headers["Retry-After"]) == (503, "60")
    start(other := pupil(), mb=600)
    eventually(lambda: places(other) == [1])


@pytest.mark.parametrize("has_cookie", [True, False])
def test_a_spent_allowance_refuses_only_that_pupil_and_only_heavy_work(pupil, start, has_cookie):
    school, spender = {"X-Forwarded-For": f"192.0.2.{has_cookie:d}"}, pupil()
    if not has_cookie:
        spender.cookies.clear()
    answers = [start(spender, headers=school, seconds=110).answer() for _ in range(8)]
    assert [answer.status for answer in answers] == [200] * 2 + [429] * 6
    assert start(spender, headers=school, seconds=0).answer().status == 200
    assert start(pupil(), headers=school, seconds=110).answer().status == 200
    spender.cookies.setdefault("csrftoken", "")
    assert [spender.get(page, school).status for page in ("/", "/library/")] == [200, 200]


def test_a_pure_answer_is_made_once_in_each_process_for_a_whole_class(pupil, start):
    def ask(**asked):
        with ThreadPoolExecutor(12) as pool:
            works = list(pool.map(lambda _: start(pupil(), seconds=0, **asked), range(12)))
        assert {work.answer().status for work in works} == {200}
        return works[0].runs()

    ask(name="pure", pause=0.2)
    runs = ask(name="pure", pause=0.2)
    assert len(runs) == len(set(runs))
    assert len(ask(name="with-a-secret", token=1)) == 12


def test_a_large_download_waits_its_turn_and_is_the_file_that_the_library_writes(
    pupil, start, tmp_path
):
    mazesite.maze(rows=800, cols=800, seed=1).save(tmp_path / "maze.svg")
    holder, script = start(pupil(), mb=600, hold=1), pupil()
    eventually(holder.runs)
    assert script.get("/mazes/?seed=1").status == 200
    with ThreadPoolExecutor() as pool:
        download = pool.submit(script.get, "/mazes/download.svg?rows=800&cols=800&seed=1")
        eventually(lambda: places(script) == [1], 30)
        holder.release()
        assert download.result().body == (tmp_path / "maze.svg").read_bytes()
