import gc
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest

from apps.toolkit.memory import RESULTS, ByteCache, for_good, kept, weigh


def test_a_cache_drops_what_was_used_longest_ago():
    cache = ByteCache(100)
    cache.put("a", "first", 40)
    cache.put("b", "second", 40)
    cache.get("a")
    cache.put("c", "third", 40)
    cache.put("c", "third again", 50)
    cache.put("d", "too large", 101)
    assert [cache.get(key) for key in "abcd"] == ["first", None, "third again", None]
    assert cache.size == 90


def test_weight_is_what_the_allocator_gave():
    @dataclass
    class Holder:
        parts: dict

    tracemalloc.start()
    whole = np.zeros(500_000)
    value = Holder({"views": (whole[:5], whole[5:9]), "words": [str(n) for n in range(20_000)]})
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert weigh(value) == pytest.approx(allocated, rel=0.05)


def test_kept_results_stay_within_one_limit():
    made = []

    @kept()
    def block(number):
        made.append(number)
        return np.empty(RESULTS.limit * 2 // 5, np.uint8)

    for number in (1, 2, 1, 3, 1, 2):
        block(number)
    assert made == [1, 2, 3, 2]


def test_threads_that_want_one_result_make_it_once():
    made, together = [], threading.Barrier(4)

    @kept()
    def slow():
        made.append(1)
        threading.Event().wait(0.05)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (together.wait(5), slow()), range(4)))
    assert made == [1]


def test_cycles_are_still_collected_after_a_load_that_failed():
    with pytest.raises(ImportError), for_good():
        raise ImportError
    assert gc.isenabled()
