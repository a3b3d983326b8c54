"""The routing rules by brute force: every half-unit step on a small sheet, with no grid."""

import heapq
import math
from functools import cache
from itertools import pairwise

HEADINGS = {"left": (-1, 0), "top": (0, -1), "right": (1, 0), "bottom": (0, 1)}


def rect_of(node):
    return node["x"], node["y"], node["x"] + node["width"], node["y"] + node["height"]


def end_of(canvas, edge, name):
    return next(node for node in canvas["nodes"] if node["id"] == edge[f"{name}Node"])


def port_of(canvas, edge, name):
    node, (dx, dy) = end_of(canvas, edge, name), HEADINGS[edge[f"{name}Side"]]
    x, y = node["x"] + node["width"] * (1 + dx) / 2, node["y"] + node["height"] * (1 + dy) / 2
    return x, y, dx, dy


def obstacles(canvas, edge):
    own = edge["fromNode"], edge["toNode"]
    return [rect_of(n) for n in canvas["nodes"] if n["type"] != "group" or n["id"] in own]


def is_near(rects, margin, left, top, right, bottom):
    return any(
        left < r + margin and right > x - margin and top < b + margin and bottom > y - margin
        for x, y, r, b in rects
    )


def best(canvas, edge, margin):
    """The least (length, turns), or None."""
    (x, y, dx, dy), (end_x, end_y, ex, ey) = (port_of(canvas, edge, n) for n in ("from", "to"))
    for halves in range(int(2 * margin), int(4 * margin)):  # two stubs that overlap
        if (x + dx * halves / 2, y + dy * halves / 2, -dx, -dy) == (end_x, end_y, ex, ey):
            return halves / 2, 0
    rects, goal = obstacles(canvas, edge), (end_x + ex * margin, end_y + ey * margin)
    least, most = min(map(min, rects)) - margin - 1, max(map(max, rects)) + margin + 1

    @cache
    def is_free(x, y):
        return least <= min(x, y) <= max(x, y) <= most and not is_near(rects, margin, x, y, x, y)

    queue, seen = [(2 * margin, 0, x + dx * margin, y + dy * margin, dx, dy)], set()
    while queue:
        length, turns, *state = heapq.heappop(queue)
        x, y, dx, dy = state = tuple(state)
        if state == (*goal, -ex, -ey):
            return length, turns
        if state in seen:
            continue
        seen.add(state)
        if (x, y) == goal and (dx, dy) != (ex, ey):
            heapq.heappush(queue, (length, turns + 1, x, y, -ex, -ey))
        for turn, (nx, ny) in ((0, (dx, dy)), (1, (dy, dx)), (1, (-dy, -dx))):
            onward = x + nx / 2, y + ny / 2, nx, ny
            if onward not in seen and is_free(x + nx / 4, y + ny / 4):
                heapq.heappush(queue, (length + 0.5, turns + turn, *onward))
    return None


def headings(points):
    """Fails unless every segment is level or upright, and every corner is a right angle."""
    found = [((c > a) - (c < a), (d > b) - (d < b)) for (a, b), (c, d) in pairwise(points)]
    assert all(heading in HEADINGS.values() for heading in found), points
    assert all(a * c + b * d == 0 for (a, b), (c, d) in pairwise(found)), points
    return found


def assert_legal(canvas, edge, points, margin, fanned=False):
    """With `fanned`, a port may lie anywhere along its side."""
    ways, inner = headings(points), [list(point) for point in points]
    for name, at, way in (("from", 0, 1), ("to", -1, -1)):
        x, y, dx, dy = port_of(canvas, edge, name)
        left, top, right, bottom = rect_of(end_of(canvas, edge, name))
        px, py = points[at]
        along_side = (px == x and top < py < bottom) if dx else (py == y and left < px < right)
        assert along_side if fanned else (px, py) == (x, y)
        assert ways[at] == (dx * way, dy * way)
        assert abs(points[at + way][0] - px) + abs(points[at + way][1] - py) >= margin
        inner[at] = [px + dx * margin, py + dy * margin]
    is_only_stubs = sum(map(math.dist, points, points[1:])) <= 2 * margin
    for (a, b), (c, d) in [] if is_only_stubs else pairwise(inner):
        span = min(a, c), min(b, d), max(a, c), max(b, d)
        assert not is_near(obstacles(canvas, edge), margin, *span), points
