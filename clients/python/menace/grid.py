"""A grid level, as the `world` call describes it."""

import math
import re
from typing import Any, Sequence


class Grid:
    """`rows` has a letter for each cell: . floor, # wall, = glass and % low cover."""

    def __init__(self, level: dict[str, Any]) -> None:
        if level["type"] != "grid":
            raise ValueError(f"this level is a {level['type']}, not a grid")
        cells = "".join(letter * int(count or 1)
                        for count, letter in re.findall(r"(\d*)(\D)", level["cells"]))
        self.cell: float = level["cell"]  # metres
        self.width: int = level["width"]
        self.height: int = level["height"]
        self.rows = [cells[y * self.width:(y + 1) * self.width] for y in range(self.height)]

    def at(self, point: Sequence[float]) -> str:
        """The letter under a point. Outside the level is wall."""
        x, y = math.floor(point[0] / self.cell), math.floor(point[1] / self.cell)
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "#"
