"""`make bench` times these refusals."""

import sys

import pytest

from tests.servers import PROBE, Installation, Visitor

from .excess import cap_memory, cases, refusal


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_each_limit_is_refused_with_its_reason_under_a_memory_cap(data_folder):
    with Installation(data_folder, PROBE) as site:
        visitor = Visitor(site.serve(preexec_fn=cap_memory))
        for name, send, reason in cases():
            reply = send(visitor)
            assert reply.status in (400, 411, 413), name
            assert reason in refusal(reply), name
        assert b"Nothing saved yet" in visitor.get("/library/").body
