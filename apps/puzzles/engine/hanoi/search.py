"""The search of every position on four pegs. A position's index has two bits for each disc."""

import numpy as np

from apps.toolkit.arrays import Bytes
from apps.toolkit.kernels import kernel

_UNREACHED = 255


@kernel
def search_from_goal(discs: int) -> Bytes:
    """The moves to the goal from every position on four pegs, by breadth-first search."""
    distances = np.full(1 << 2 * discs, _UNREACHED, np.uint8)
    queue, tops = np.empty(len(distances), np.int32), np.empty(4, np.int64)
    queue[0], distances[-1], queued = len(distances) - 1, 0, 1
    for taken in range(len(distances)):
        index = queue[taken]
        tops[:] = discs
        for disc in range(discs - 1, -1, -1):
            tops[index >> 2 * disc & 3] = disc
        for source in range(4):
            for target in range(4):
                if tops[source] < tops[target]:
                    following = index + (target - source) * (1 << 2 * tops[source])
                    if distances[following] == _UNREACHED:
                        distances[following] = distances[index] + 1
                        queue[queued] = following
                        queued += 1
    return distances
