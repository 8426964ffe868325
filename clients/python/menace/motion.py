"""Smooth motion between ticks: each agent's recent poses, and the clock to draw them by."""

import math
from collections import deque
from typing import NamedTuple, Sequence

KEPT_POSES = 8
JUMP_M_PER_TICK = 3.0
# A pause counts as a few periods, and a burst of steps as no more than the fastest pace.
SAMPLE_WEIGHT, LONGEST_SAMPLE, FASTEST_PACE = 0.2, 4.0, 1000.0


class Point(NamedTuple):
    """Metres, with z up."""

    x: float
    y: float
    z: float = 0.0


class Pose(NamedTuple):
    """`facing` is in degrees: 0 is +x, and 90 is +y."""

    at: Point
    facing: float


def from_cm(cm: Sequence[int]) -> Point:
    return Point(cm[0] / 100, cm[1] / 100, cm[2] / 100)


class Track:
    """One agent's last few poses."""

    def __init__(self) -> None:
        self._poses: deque[tuple[int, Pose]] = deque(maxlen=KEPT_POSES)

    def add(self, previous_tick: int, tick: int, pose: Pose) -> None:
        """Frames leave out an agent that is still, so it was still until `previous_tick`."""
        if self._poses and self._poses[-1][0] < previous_tick:
            self._poses.append((previous_tick, self._poses[-1][1]))
        self._poses.append((tick, pose))

    def at(self, tick: float) -> Pose:
        if not self._poses:
            return Pose(Point(0, 0, 0), 0)
        end, after = self._poses[-1]
        for start, before in reversed(self._poses):
            if start <= tick:
                if end <= tick or math.dist(before.at, after.at) > JUMP_M_PER_TICK * (end - start):
                    return before
                return _blend(before, after, (tick - start) / (end - start))
            end, after = start, before
        return after


def _blend(before: Pose, after: Pose, share: float) -> Pose:
    turn = (after.facing - before.facing + 180) % 360 - 180
    at = Point(*(a + (b - a) * share for a, b in zip(before.at, after.at)))
    return Pose(at, (before.facing + turn * share) % 360)


class Clock:
    """A fractional tick that runs evenly, one frame and one tick behind the newest frame."""

    def __init__(self) -> None:
        self.tick = 0.0
        self._newest = 0
        self._gap = 1
        self._target = 0.0
        self._rate = self._pace = 0.0  # ticks a second: the world's own, and as it runs now
        self._stepped = self._lockstep = False
        self._waited = 0.0  # seconds since the last frame

    def on_hello(self, rate: float, speed: float, paused: bool, lockstep: bool) -> None:
        self._rate, self._lockstep = rate, lockstep
        self.on_clock(speed, paused)

    def on_clock(self, speed: float, paused: bool) -> None:
        self._pace = self._rate * speed
        self._stepped = paused or self._lockstep

    def on_frame(self, tick: int, full: bool) -> None:
        self._gap = 1 if full else max(1, tick - self._newest)
        if self._stepped and self._pace and not full:
            self._measure_pace()
        self._waited = 0.0
        self._newest = tick
        self._target = tick - self._gap - 1
        self.tick = self._target if full else max(self.tick, tick - 4 * self._gap)

    def advance(self, seconds: float) -> None:
        # Easing towards the target absorbs the network's jitter.
        drift = (self._target - self.tick) * min(1.0, 2 * seconds)
        self._waited += seconds
        self._target += seconds * self._pace
        self.tick = min(self._newest, self.tick + max(0.0, seconds * self._pace + drift))

    def _measure_pace(self) -> None:
        """A game that steps the world sets its pace, so only the frames can tell it."""
        period = 1 / self._pace
        sample = min(self._waited / self._gap, LONGEST_SAMPLE * period)
        self._pace = min(FASTEST_PACE, 1 / (period + SAMPLE_WEIGHT * (sample - period)))
