"""Settings of the interpreter that make a test run quicker, and change no result."""

import ctypes
import gc
import os
import platform

import pytest

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
gc.set_threshold(200_000)  # Numba and Django leave much to look through

if platform.libc_ver()[0] == "glibc":  # or each large array is handed back, and faulted in anew
    ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 * 2**20)
    ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**29)

# CPython keeps frames in blocks of 16 kB, and maps one anew whenever a call crosses into it. Under
# pytest's own frames, that took a tenth of a page's test. Every test is called through this
# function. A frame of half a megabyte gets a block of a whole one, so the rest fit beside it.
_caller = pytest.CallInfo.from_call.__func__
_caller.__code__ = _caller.__code__.replace(co_stacksize=2**16)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests last to the end
