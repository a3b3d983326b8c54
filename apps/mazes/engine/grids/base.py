"""A kind of grid: its topology, geometry and addressing, and what it declares about itself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from apps.toolkit.errors import InputError
from apps.toolkit.limits import LIMITS
from apps.toolkit.messages import Message, joined

from ..checks import is_whole, whole
from .addressing import Addressing
from .geometry import Geometry
from .topology import NO_CELL as NO_CELL

if TYPE_CHECKING:
    from shapely import Polygon

    from .meshes.shapes import Shapes


@dataclass(frozen=True)
class Parameter:
    """A whole number that a kind of grid is made from."""

    title: Message
    least: int
    most: int
    default: int


class Grid(Geometry, Addressing):
    name: ClassVar[str]  # in addresses, flags and files
    title: ClassVar[Message]
    format_version: ClassVar[int] = 2  # of its JSON and its stored form
    dimension_names: ClassVar[tuple[str, ...]] = ("rows", "cols")  # those of its parameters

    def __init_subclass__(cls) -> None:
        cls.dimension_names = tuple(cls.parameters())

    # Making one

    @classmethod
    def limit(cls) -> int:
        """The most rows or columns that may be asked for."""
        return LIMITS.side

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        """What `of` takes, in order. Each has the field of the same name in an Outline."""
        return {
            "rows": Parameter(Message("Rows"), 1, cls.limit(), 20),
            "cols": Parameter(Message("Columns"), 1, cls.limit(), 20),
        }

    @classmethod
    def of(cls, *dimensions: int) -> Self:
        """The whole grid with these dimensions, which are checked."""
        return cls.unchecked(*cls.checked_dimensions(*dimensions))

    @classmethod
    def checked_dimensions(cls, *given: int) -> list[int]:
        """With the default for any that are left off the end."""
        parameters = cls.parameters()
        if len(given) > len(parameters):
            raise InputError("This grid takes only {names}.", names=joined(parameters, ", "))
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        values = defaults | dict(zip(parameters, given, strict=False))
        cls._check(values)
        return [
            whole(name, values[name], each.least, each.most) for name, each in parameters.items()
        ]

    @classmethod
    def _check(cls, dimensions: dict[str, int]) -> None:
        """Refuse, in the kind's own words, dimensions that make no grid."""
        sides = [value for name, value in dimensions.items() if name in ("rows", "cols")]
        if not all(is_whole(side) and 1 <= side <= cls.limit() for side in sides):
            raise InputError(
                "Rows and columns must each be from 1 to {most:,} on this grid.", most=cls.limit()
            )

    @classmethod
    def unchecked(cls, *dimensions: int) -> Self:
        """For a stored grid, which must still open after a limit is lowered."""
        rows, cols = dimensions
        return cls(rows, cols)

    @classmethod
    def tiles_over(cls, region: "Polygon") -> "Shapes":
        """Its cells, enough to cover the region, to be cut to a true outline."""
        from ..cutting.tiles import regular_tiles

        return regular_tiles(cls, region)

    @property
    def dimensions(self) -> dict[str, int]:
        """What `of` needs to make this grid again."""
        return {name: getattr(self, name) for name in self.dimension_names}

    def unmasked(self) -> Self:
        """This grid before any shape was cut from it."""
        return self.unchecked(*self.dimensions.values())

    # Keeping one

    def record(self) -> dict[str, Any]:
        """In JSON values, whatever of its geometry the dimensions do not fix for ever."""
        return {}

    @classmethod
    def restored(cls, dimensions: list[int], record: dict[str, Any]) -> Self:
        """The unmasked grid. The record may be anyone's, so a fault in it is an InputError."""
        return cls.unchecked(*dimensions)

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for equal grids. A kind that has a record must add a digest of it."""
        return self.name, *self.dimensions.values(), self.present.tobytes()

    # What is usual for it

    @property
    def degree(self) -> int:
        return len(self.side_names)

    @property
    def usual_ends(self) -> tuple[int, int]:
        """The start and the exit, unless others are asked for: top left and bottom right."""
        return int(self.has_floor.argmax()), self.has_floor.tobytes().rindex(1)

    @property
    def caption(self) -> Message:
        """What a maze on it is called until someone names it."""
        return Message("{kind} maze {rows} × {cols}", kind=self.title, **self.dimensions)

    @property
    def description(self) -> Message:
        """What a screen reader says for its picture."""
        return Message("{kind} maze of {count:,} cells", kind=self.title, count=self.cell_count)
