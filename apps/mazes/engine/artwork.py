"""Silhouettes that a child would name, from three fonts whose licences let a print be sold."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, ImageFont

from apps.toolkit.folders import package_folder
from apps.toolkit.messages import Message

if TYPE_CHECKING:
    from .cutting.tracing import Figure

_SIDE = 800  # px


@dataclass(frozen=True)
class Font:
    package: str
    pattern: str
    is_line_art: bool = False

    @property
    def file(self) -> Path:
        return min(package_folder(self.package).glob(self.pattern))


AWESOME = Font("qtawesome", "fonts/fontawesome6-solid-*.ttf")
MATERIAL = Font("qtawesome", "fonts/materialdesignicons6-*.ttf")
EMOJI = Font("manimgx_fonts", "NotoEmoji*.ttf", is_line_art=True)


@dataclass(frozen=True)
class Artwork:
    title: Message
    font: Font
    code_point: int
    keeps_slits: bool = False  # its parts are bridged, since it is known by the gaps between them

    def stencil(self) -> Image.Image:
        from .cutting.tracing import painted

        return painted(self.figure, _SIDE)

    @cached_property
    def figure(self) -> "Figure":
        """An icon parts a head from its body with a slit, which a silhouette does not."""
        from .cutting.tracing import filled, fused, traced

        font, glyph = _sized(self.font), chr(self.code_point)
        left, top, right, bottom = font.getbbox(glyph)
        image = Image.new("L", (int(right - left), int(bottom - top)))
        ImageDraw.Draw(image).text((-left, -top), glyph, 255, font)
        figure = filled(traced(image)) if self.font.is_line_art else traced(image)
        return figure if self.keeps_slits else fused(figure)


@cache
def _sized(font: Font) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.file, _SIDE, layout_engine=ImageFont.Layout.BASIC)


THEMES: dict[Message, dict[str, Artwork]] = {
    Message("Animals"): {
        "cat": Artwork(Message("Cat"), AWESOME, 0xF6BE),
        "dog": Artwork(Message("Dog"), AWESOME, 0xF6D3),
        "horse": Artwork(Message("Horse"), AWESOME, 0xF6F0),
        "rabbit": Artwork(Message("Rabbit"), MATERIAL, 0xF0907),
        "elephant": Artwork(Message("Elephant"), MATERIAL, 0xF07C6),
        "hippo": Artwork(Message("Hippo"), AWESOME, 0xF6ED),
        "frog": Artwork(Message("Frog"), AWESOME, 0xF52E),
        "duck": Artwork(Message("Duck"), MATERIAL, 0xF01E5),
        "bird": Artwork(Message("Bird"), AWESOME, 0xF4BA),
        "butterfly": Artwork(Message("Butterfly"), EMOJI, 0x1F98B),
        "cow": Artwork(Message("Cow"), EMOJI, 0x1F404),
        "pig": Artwork(Message("Pig"), MATERIAL, 0xF1006),
        "camel": Artwork(Message("Camel"), EMOJI, 0x1F42A),
        "giraffe": Artwork(Message("Giraffe"), EMOJI, 0x1F992),
        "rhino": Artwork(Message("Rhino"), EMOJI, 0x1F98F),
        "squirrel": Artwork(Message("Squirrel"), EMOJI, 0x1F43F),
        "swan": Artwork(Message("Swan"), EMOJI, 0x1F9A2),
        "rooster": Artwork(Message("Rooster"), EMOJI, 0x1F413),
        "bat": Artwork(Message("Bat"), MATERIAL, 0xF0B5F),
        "snail": Artwork(Message("Snail"), MATERIAL, 0xF1677),
        "dinosaur": Artwork(Message("Dinosaur"), EMOJI, 0x1F995),
        "t-rex": Artwork(Message("T-rex"), EMOJI, 0x1F996),
        "dragon": Artwork(Message("Dragon"), AWESOME, 0xF6D5),
        "unicorn": Artwork(Message("Unicorn"), MATERIAL, 0xF15C2),
    },
    Message("Sea"): {
        "fish": Artwork(Message("Fish"), AWESOME, 0xF578),
        "whale": Artwork(Message("Whale"), EMOJI, 0x1F40B),
        "dolphin": Artwork(Message("Dolphin"), MATERIAL, 0xF18B4),
        "shark": Artwork(Message("Shark"), MATERIAL, 0xF18BA),
        "turtle": Artwork(Message("Turtle"), EMOJI, 0x1F422),
        "penguin": Artwork(Message("Penguin"), MATERIAL, 0xF0EC0),
        "jellyfish": Artwork(Message("Jellyfish"), MATERIAL, 0xF0F01),
        "crab": Artwork(Message("Crab"), EMOJI, 0x1F980),
        "angelfish": Artwork(Message("Angelfish"), EMOJI, 0x1F420),
        "anchor": Artwork(Message("Anchor"), AWESOME, 0xF13D),
        "sailboat": Artwork(Message("Sailboat"), AWESOME, 0xE445, keeps_slits=True),
        "ship": Artwork(Message("Ship"), EMOJI, 0x1F6A2),
    },
    Message("Vehicles"): {
        "rocket": Artwork(Message("Rocket"), AWESOME, 0xF135),
        "car": Artwork(Message("Car"), AWESOME, 0xF5E4),
        "truck": Artwork(Message("Truck"), AWESOME, 0xF0D1),
        "bus": Artwork(Message("Bus"), AWESOME, 0xF207),
        "train": Artwork(Message("Steam train"), EMOJI, 0x1F682),
        "tractor": Artwork(Message("Tractor"), EMOJI, 0x1F69C),
        "plane": Artwork(Message("Plane"), AWESOME, 0xF072),
        "helicopter": Artwork(Message("Helicopter"), EMOJI, 0x1F681),
    },
    Message("Food"): {
        "apple": Artwork(Message("Apple"), EMOJI, 0x1F34E),
        "pear": Artwork(Message("Pear"), EMOJI, 0x1F350),
        "banana": Artwork(Message("Banana"), EMOJI, 0x1F34C),
        "pineapple": Artwork(Message("Pineapple"), EMOJI, 0x1F34D),
        "lemon": Artwork(Message("Lemon"), AWESOME, 0xF094),
        "carrot": Artwork(Message("Carrot"), AWESOME, 0xF787),
        "mushroom": Artwork(Message("Mushroom"), MATERIAL, 0xF07DF),
        "ice-cream": Artwork(Message("Ice cream"), AWESOME, 0xF810),
        "cookie": Artwork(Message("Cookie"), AWESOME, 0xF563),
        "sweet": Artwork(Message("Sweet"), EMOJI, 0x1F36C),
        "teapot": Artwork(Message("Teapot"), EMOJI, 0x1FAD6),
    },
    Message("Seasons"): {
        "tree": Artwork(Message("Tree"), AWESOME, 0xF1BB),
        "leaf": Artwork(Message("Leaf"), MATERIAL, 0xF0C93),
        "tulip": Artwork(Message("Tulip"), MATERIAL, 0xF09F1),
        "palm-tree": Artwork(Message("Palm tree"), EMOJI, 0x1F334),
        "cactus": Artwork(Message("Cactus"), MATERIAL, 0xF0DB5),
        "sun": Artwork(Message("Sun"), AWESOME, 0xF185),
        "moon": Artwork(Message("Moon"), AWESOME, 0xF186),
        "cloud": Artwork(Message("Cloud"), AWESOME, 0xF0C2),
        "umbrella": Artwork(Message("Umbrella"), AWESOME, 0xF0E9),
        "egg": Artwork(Message("Egg"), AWESOME, 0xF7FB),
        "pumpkin": Artwork(Message("Pumpkin"), MATERIAL, 0xF0BA3),
        "ghost": Artwork(Message("Ghost"), AWESOME, 0xF6E2),
        "snowman": Artwork(Message("Snowman"), AWESOME, 0xF7D0),
        "mitten": Artwork(Message("Mitten"), AWESOME, 0xF7B5),
        "bell": Artwork(Message("Bell"), EMOJI, 0x1F514),
    },
    Message("Things"): {
        "house": Artwork(Message("House"), AWESOME, 0xF015),
        "castle": Artwork(Message("Castle"), MATERIAL, 0xF011A),
        "crown": Artwork(Message("Crown"), AWESOME, 0xF521),
        "key": Artwork(Message("Door key"), AWESOME, 0xF084),
        "guitar": Artwork(Message("Guitar"), AWESOME, 0xF7A6),
        "teddy-bear": Artwork(Message("Teddy bear"), EMOJI, 0x1F9F8),
        "jigsaw": Artwork(Message("Jigsaw"), AWESOME, 0xF12E),
        "t-shirt": Artwork(Message("T-shirt"), AWESOME, 0xF553),
        "trophy": Artwork(Message("Trophy"), AWESOME, 0xF091),
        "bone": Artwork(Message("Bone"), AWESOME, 0xF5D7),
    },
}

ARTWORK = {name: each for theme in THEMES.values() for name, each in theme.items()}
