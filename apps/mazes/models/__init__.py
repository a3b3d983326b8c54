from .books import BOOK_FORMAT, Book
from .mazes import FORMAT_VERSION, MazeHolder, StoredMaze
from .uploads import MaskImage, Photo
from .walks import Walk
from .worksheets import WorksheetSet

__all__ = [
    "BOOK_FORMAT",
    "FORMAT_VERSION",
    "Book",
    "MaskImage",
    "MazeHolder",
    "Photo",
    "StoredMaze",
    "Walk",
    "WorksheetSet",
]
