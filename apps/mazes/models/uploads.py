"""Pictures that were uploaded, to shape a maze or to be read as one."""

from django.db import models

from apps.library.models import Item
from apps.toolkit.drawing import Picture
from apps.toolkit.messages import Message

from ..engine.outline import Outline
from ..engine.stencils import stencil_picture


class MaskImage(Item):
    """An uploaded picture that recipes can name. It stays a draft: a saved maze has its shape."""

    greys = models.BinaryField()  # a PNG

    noun = Message("Mask")

    def thumbnail(self) -> Picture:
        return stencil_picture(Outline(shape="image", image=bytes(self.greys)).stencil())


class Photo(Item):
    """An uploaded picture of a maze. It stays a draft, and only its owner ever sees it."""

    image = models.BinaryField()  # a PNG or a JPEG
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    noun = Message("Picture")

    def forget_private(self) -> None:
        self.image = b""

    def thumbnail(self) -> Picture:
        return Picture(1, 1, [])
