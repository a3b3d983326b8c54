"""The cells of any kind of grid, cut to a true outline."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from apps.toolkit.arrays import Bools, Floats, Indices
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message

from ..checks import field
from .base import Grid, Parameter
from .geometry import Window
from .mesh_grid import NARROWEST_DOOR, MeshGrid
from .organic import diagonal_ends

if TYPE_CHECKING:
    from shapely import Polygon

FEWEST_CELLS = 20
_APPROACH = 1.4  # cells of open ground that an entrance needs for its arrow


@dataclass(frozen=True, eq=False, kw_only=True)
class SmoothGrid(MeshGrid):
    tiling: str = ""  # the name of the kind that it was cut from
    cut_to: "Polygon | None" = None  # not stored, as the cells give it all but exactly
    ornaments: tuple[Floats, ...] = ()  # the corners of pieces that hold no cell

    name = "smooth"
    title = Message("Shaped")

    @classmethod
    def limit(cls) -> int:
        """The most cells that may be asked for."""
        return max(min(LIMITS.side**2, 20_000), FEWEST_CELLS)

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return {"cells": Parameter(Message("Cells"), FEWEST_CELLS, cls.limit(), 400)}

    @classmethod
    def within(cls, region: "Polygon", kind: type[Grid], cells: int) -> Self:
        """`region` is from cutting.regions, which sized it for `cells`."""
        from ..cutting.cells import cut

        grid = cls.from_polygons(cut(kind.tiles_over(region), region), [cells], noded=True)
        return replace(grid, tiling=kind.name, cut_to=region)

    def unmasked(self) -> Self:
        """Without `cut_to`, so that an edited shape's region is that of its cells."""
        return replace(super().unmasked(), tiling=self.tiling, ornaments=self.ornaments)

    @cached_property
    def region(self) -> "Polygon":
        import shapely

        return self.cut_to or shapely.union_all(self.mesh.shapes[self.present])  # type: ignore[return-value]

    def record(self) -> dict[str, Any]:
        ornaments = [corners.tolist() for corners in self.ornaments]
        return super().record() | {"tiling": self.tiling, "ornaments": ornaments}

    @classmethod
    def restored(cls, dimensions: list[int], record: dict[str, Any]) -> Self:
        from .meshes.record import read_ornaments

        grid = super().restored(dimensions, record)
        return replace(grid, tiling=field(record, "tiling", str), ornaments=read_ornaments(record))

    @cached_property
    def bounds(self) -> Window:
        left, top, width, height = super().bounds
        corners = np.vstack([(left, top), (left + width, top + height), *self.ornaments])
        (left, top), (width, height) = corners.min(axis=0).tolist(), np.ptp(corners, 0).tolist()
        return left, top, width, height

    @cached_property
    def entrances(self) -> Bools:
        """Those with room on both sides: not in a hole, a crevice or a tip."""
        import shapely

        from ..cutting.tracing import filled

        wide = super().entrances
        cells, sides = np.nonzero(wide)
        ends, middles = self.side_ends(cells, sides), self.mesh.sides.middle(cells, sides)
        along = ends[:, 1] - ends[:, 0]
        outward = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1)[:, None].clip(1e-9)
        rays = middles[:, None] + outward[:, None] * np.array([[0.3], [_APPROACH]])
        land = filled(self.region)
        shapely.prepare(land)
        is_open = ~shapely.dwithin(land, shapely.linestrings(rays), NARROWEST_DOOR / 2)
        doorsteps = middles - outward * NARROWEST_DOOR
        is_open &= shapely.contains_xy(self.mesh.shapes[cells], doorsteps)
        # There is floor behind both ends of a gap, so that no ear or point is cut off.
        jambs = ends + (ends[:, ::-1] - ends) / 20 - outward[:, None] * NARROWEST_DOOR
        is_open &= shapely.contains_xy(land, *jambs.T).all(axis=0)
        roomy = np.zeros_like(wide)
        roomy[cells, sides] = is_open
        return roomy if roomy.any(axis=1).sum() > 1 else wide

    def route_steps(self, route: Indices) -> Floats:
        """It does not go all the way into a cut cell whose two doors lie side by side."""
        from .meshes.corridors import without_spurs

        return without_spurs(super().route_steps(route), self.mesh.shapes[route[1:-1]])

    @property
    def usual_ends(self) -> tuple[int, int]:
        return diagonal_ends(self)
