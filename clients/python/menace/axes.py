"""Conversion between Menace's axes and an engine's. None of them mirrors the level."""

from dataclasses import dataclass
from typing import Sequence

from .motion import Point


@dataclass(frozen=True)
class Axes:
    """An engine's axes. A yaw is its rotation about its up axis, in degrees from 0 to 360."""

    units_per_metre: float = 1.0
    y_up: bool = False
    y_sign: int = 1  # -1 where the engine's second level axis runs against Menace's y
    yaw_sign: int = 1
    yaw_offset: float = 0.0  # the yaw at facing 0

    def to_engine(self, at: Sequence[float]) -> tuple[float, float, float]:
        x, y, z = (part * self.units_per_metre for part in Point(*at))
        return (x, z, y * self.y_sign) if self.y_up else (x, y * self.y_sign, z)

    def from_engine(self, at: Sequence[float]) -> Point:
        x, y, z = (part / self.units_per_metre for part in Point(*at))
        return Point(x, z * self.y_sign, y) if self.y_up else Point(x, y * self.y_sign, z)

    def yaw(self, facing: float) -> float:
        return (self.yaw_offset + self.yaw_sign * facing) % 360

    def facing(self, yaw: float) -> float:
        return (yaw - self.yaw_offset) * self.yaw_sign % 360


UNITY = Axes(y_up=True, y_sign=-1, yaw_offset=90)
UNREAL = Axes(units_per_metre=100)
GODOT = Axes(y_up=True, yaw_sign=-1, yaw_offset=270)
BLENDER = Axes(y_sign=-1, yaw_sign=-1)


def pixels(pixels_per_metre: float) -> Axes:
    """A 2D engine whose y runs down the screen, such as pygame."""
    return Axes(units_per_metre=pixels_per_metre)
