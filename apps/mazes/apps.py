from typing import Any

from apps.common.tools import Tool, ToolConfig
from apps.toolkit.messages import Message


class MazesConfig(ToolConfig):
    default = True
    name = "apps.mazes"
    tools = (
        Tool(
            "mazes",
            Message("Mazes"),
            "mazes:maze",
            Message(
                "Generate a maze of any shape and difficulty, check your own file, or print a book."
            ),
            reads="maze",
        ),
    )

    def draft_of(self, data: bytes, title: str) -> Any:
        from .api import load
        from .models import StoredMaze

        return StoredMaze.from_result(load(data, title))
