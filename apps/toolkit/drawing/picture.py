"""What a picture is made of. Layers are painted in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from PIL import Image

from ..arrays import Bytes
from ..messages import Message
from ..progress import Report, silently, tracked
from ..words import printable
from .colours import INK, PAPER, rgb
from .fonts import Cut, runs
from .paths import Path

Cap = Literal["round", "square"]
Attributes = Mapping[str, str]  # extra SVG attributes, as hooks for the page's CSS and scripts

DRAWING = Message("Drawing")

_SHIFTS = {"start": 0.0, "middle": 0.5, "end": 1.0}


@dataclass(frozen=True)
class Paint:
    """A path, filled by the non-zero rule and then stroked with round joins."""

    path: Path
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    cap: Cap = "round"
    dash: tuple[float, float] | None = None  # the lengths drawn and skipped
    opacity: float = 1
    attributes: Attributes = field(default_factory=dict)

    def placed(self, scale: float, x: float, y: float) -> "Paint":
        dash = self.dash and (self.dash[0] * scale, self.dash[1] * scale)
        path = self.path.placed(scale, (x, y))
        return replace(self, path=path, width=self.width * scale, dash=dash)


@dataclass(frozen=True)
class Text:
    """One line of text. `y` is the middle of its capitals."""

    x: float
    y: float
    text: str
    size: float = 14
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    attributes: Attributes = field(default_factory=dict)
    cut: Cut = "upright"

    def __post_init__(self) -> None:
        """A Message is put in the language that is spoken now."""
        object.__setattr__(self, "text", str(self.text))

    @property
    def baseline(self) -> float:
        return self.y + 0.355 * self.size

    @property
    def printable(self) -> str:
        return printable(self.text)

    def left_edge(self, width: float) -> float:
        return self.x - _SHIFTS[self.anchor] * width

    def lettered(self, measure: Callable[[str], float]) -> "Iterator[tuple[Text, Paint | None]]":
        """Each run in its place, with its outline unless it is in Roboto, which `measure` sizes."""
        line = runs(self.text, self.bold)
        widths = [run.width * self.size if run.outline else measure(run.text) for run in line]
        left = self.left_edge(sum(widths))
        for run, width in zip(line, widths, strict=True):
            outline = run.outline and run.outline.placed(self.size, (left, self.baseline))
            text = replace(self, x=left, text=run.text, anchor="start")
            yield text, Paint(outline, self.colour) if outline else None
            left += width

    def placed(self, scale: float, x: float, y: float) -> "Text":
        return replace(self, x=self.x * scale + x, y=self.y * scale + y, size=self.size * scale)


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A matrix of indices into `palette`, stretched over a box without smoothing."""

    indices: Bytes
    palette: Sequence[str]
    x: float
    y: float
    width: float
    height: float

    def image(self) -> Image.Image:
        image = Image.fromarray(self.indices)
        image.putpalette([level for colour in self.palette for level in rgb(colour)])
        return image

    def placed(self, scale: float, x: float, y: float) -> "Bitmap":
        left, top = self.x * scale + x, self.y * scale + y
        return replace(self, x=left, y=top, width=self.width * scale, height=self.height * scale)


@dataclass(frozen=True)
class Group:
    """Layers that are scaled, then moved, as one."""

    layers: "Sequence[Layer]"
    x: float = 0
    y: float = 0
    scale: float = 1
    attributes: Attributes = field(default_factory=dict)


Layer = Paint | Text | Bitmap | Group


@dataclass(frozen=True)
class LazyLayers(Sequence[Layer]):
    """A function among them is called when it is read, so a writer holds one part at a time."""

    parts: Sequence[Layer | Callable[[], Layer]]
    report: Report = silently

    def __len__(self) -> int:
        return len(self.parts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return replace(self, parts=self.parts[index])
        part = self.parts[index]
        return part() if callable(part) else part

    def __iter__(self) -> Iterator[Layer]:
        return map(self.__getitem__, tracked(range(len(self)), self.report, DRAWING))


@dataclass(frozen=True)
class Picture:
    """Units are pixels in SVG and PNG, and points in PDF."""

    width: float
    height: float
    layers: Sequence[Layer]
    title: str = ""  # also what a screen reader says
    background: str | None = PAPER
    left: float = 0
    top: float = 0

    def leaves(self, scale: float = 1) -> Iterator[Paint | Text | Bitmap]:
        """Every layer but the groups, placed as if the top left corner were the origin."""
        return _leaves(self.layers, scale, -self.left * scale, -self.top * scale)

    def fitted(self, x: float, y: float, width: float, height: float) -> Group:
        """This picture's layers, centred in a box of another picture."""
        scale = min(width / self.width, height / self.height)
        left = x + (width - self.width * scale) / 2 - self.left * scale
        top = y + (height - self.height * scale) / 2 - self.top * scale
        return Group(self.layers, left, top, scale)


def _leaves(
    layers: Sequence[Layer], scale: float, x: float, y: float
) -> Iterator[Paint | Text | Bitmap]:
    for layer in layers:
        if isinstance(layer, Group):
            left, top = x + layer.x * scale, y + layer.y * scale
            yield from _leaves(layer.layers, scale * layer.scale, left, top)
        else:
            yield layer.placed(scale, x, y)
