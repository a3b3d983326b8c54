"""The cave file, and maps for the Tiled editor."""

import base64
import io
import zipfile
import zlib
from xml.etree import ElementTree

import numpy as np

from apps.toolkit.arrays import Bools
from apps.toolkit.drawing import Paint, Picture, rects, to_png
from apps.toolkit.errors import InputError
from apps.toolkit.matrices import has_header, is_headless_maze, read_matrices
from apps.toolkit.messages import Message
from apps.toolkit.symbols import FLOORS, WALLS, find_table
from apps.toolkit.text import read_text
from apps.toolkit.values import Place
from apps.toolkit.words import quoted

from .automaton import Board
from .pictures import FLOOR, ROCK

TILE = 16  # px

_TILESET_IMAGE = "cave-tiles.png"


def read_cave(data: bytes) -> Board:
    return read_with_notices(data)[0]


def read_with_notices(data: bytes) -> tuple[Board, tuple[Message, ...]]:
    """A School 21 cave, or any rows of two symbols."""
    text, notices = read_text(data)
    try:
        return Board.of(read_matrices(text, "cave")[0]), notices
    except InputError:
        if has_header(text) or not (found := find_table(text)):
            raise
    table = found.checked()
    rock = next((symbol for symbol in WALLS if symbol in table.counts), "1")
    floor = next((symbol for symbol in table.counts if symbol in FLOORS), "0")
    if len(strangers := np.argwhere(~table.where(rock + floor))):
        row, column = strangers[0].tolist()
        raise table.lines[row].error(
            "found {found} in column {column}, but expected {rock} for rock or {floor}.",
            found=quoted(table.rows[row][column]),
            column=column + 1,
            rock=quoted(rock),
            floor=quoted(floor),
        )
    if table.breaks == [len(table.rows) / 2] and is_headless_maze(table):
        raise table.lines[table.breaks[0]].error("a second matrix starts here, but a cave has one.")
    assumed = () if rock in "1#" else (Message("{rock} was read as rock.", rock=quoted(rock)),)
    return Board.of(table.where(rock)), (*notices, *table.notices, *assumed)


def write_maze(rock: Bools, start: Place, exit: Place) -> bytes:
    """As a block maze, whose ends are open even if they were rock."""
    rows = np.pad(np.where(rock, *np.frombuffer(b"#.", np.uint8)), ((0, 0), (0, 1)))
    rows[:, -1] = ord("\n")
    for mark, (row, column) in (("G", exit), ("S", start)):
        rows[row - 1, column - 1] = ord(mark)
    return rows.tobytes()


def tiled_archive(rock: Bools) -> bytes:
    """A ZIP of a TMX map and its tileset's image. Tile 1 is floor, and tile 2 is rock."""
    tiles = Picture(2 * TILE, TILE, [Paint(rects((TILE, 0, TILE, TILE)), ROCK)], background=FLOOR)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("cave.tmx", _tmx(rock))
        archive.writestr(_TILESET_IMAGE, to_png(tiles))
    return output.getvalue()


def _tmx(rock: Bools) -> bytes:
    size = {"width": str(rock.shape[1]), "height": str(rock.shape[0])}
    tile_size = {"tilewidth": str(TILE), "tileheight": str(TILE)}
    layout = {"orientation": "orthogonal", "renderorder": "right-down", "infinite": "0"}
    root = ElementTree.Element(
        "map", layout | size | tile_size, version="1.4", nextlayerid="2", nextobjectid="1"
    )
    add = ElementTree.SubElement
    tileset = add(root, "tileset", tile_size, firstgid="1", name="cave", tilecount="2", columns="2")
    add(tileset, "image", source=_TILESET_IMAGE, width=str(2 * TILE), height=str(TILE))
    for number, (kind, solid) in enumerate((("floor", "false"), ("rock", "true"))):
        properties = add(add(tileset, "tile", id=str(number), type=kind), "properties")
        add(properties, "property", name="solid", type="bool", value=solid)
    layer = add(root, "layer", size, id="1", name="Cave")
    tile_ids = np.add(rock, 1).astype("<u4").tobytes()
    data = add(layer, "data", encoding="base64", compression="zlib")
    data.text = base64.b64encode(zlib.compress(tile_ids, 3)).decode()
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return document + b"\n"
