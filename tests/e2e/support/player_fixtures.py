"""The `play` fixture: a world in lockstep, and a player whose game has frames of its own."""

import json

import pytest


def room(width, height, marks=()):
    """The rows of a walled room. `marks` gives the letters of other cells, by (x, y)."""
    marks = dict(marks)
    return ["".join("#" if x in (0, width - 1) or y in (0, height - 1) else marks.get((x, y), ".")
                    for x in range(width)) for y in range(height)]


def boxes(*solids):
    """An OBJ file of boxes, each (x0, y0, z0, x1, y1, z1) in Menace's axes."""
    lines = []
    for i, (x0, y0, z0, x1, y1, z1) in enumerate(solids):
        lines += [f"v {x} {z} {y}" for x in (x0, x1) for z in (z0, z1) for y in (y0, y1)]
        faces = ((1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4))
        lines += ["f " + " ".join(str(8 * i + corner) for corner in face) for face in faces]
    return "\n".join(lines) + "\n"


class Play:
    def __init__(self, client, rate):
        self.client, self.call, self.rate = client, client.call, rate
        self.mirror = client.subscribe(topics=["decisions", "events"])
        self.player = None

    def enter(self, at, kind="player", **more):
        self.player = self.call("spawn", kind=kind, name="you", at=at, **more)["id"]
        self.step()
        return self

    def step(self, ticks=1):
        self.call("step", ticks=ticks)

    def wait(self, seconds):
        self.step(round(seconds * self.rate))

    def see(self, name="you"):
        return self.call("inspect", name=name)

    def act(self, ability, **aim):
        self.call("act", name="you", ability=ability, **aim)

    def report(self, at, by="poses", **more):
        if by == "move":
            self.client.notify("move", name="you", to=at, **more)
        else:
            self.client.notify("poses", agents=[{"name": "you", "at": at, **more}])

    def ticks(self, seconds, place, frames=None, by="poses"):
        """Reports place(time) at each time in `frames`, or once a tick. Yields after each tick."""
        count = round(seconds * self.rate)
        frames = list(frames or ((tick + 1) / self.rate for tick in range(count)))
        for tick in range(1, count + 1):
            while frames and frames[0] <= tick / self.rate + 1e-9:
                self.report(place(frames.pop(0)), by)
            self.step()
            yield tick / self.rate

    def follow(self, seconds, place):
        for _ in self.ticks(seconds, place):
            pass

    def events(self, type, **fields):
        return [event for event in self.mirror.events if event["type"] == type
                and all(event.get(key) == value for key, value in fields.items())]


@pytest.fixture
def play(serve, menace):
    """play(ROWS or OBJ, SPAWNS, **KEYS) serves that world."""
    def start(level, spawn=(), rate=30, seed=1, **keys):
        level = ({"file": menace.write("level.obj", level).name} if isinstance(level, str)
                 else {"rows": level} if isinstance(level, list) else level)
        world = {"format": 1, "rate": rate, "level": level, "spawn": list(spawn), **keys}
        path = menace.write("play.yaml", json.dumps(world, indent=1))
        return Play(serve(path, "--lockstep", "--seed", seed).connect(), rate)
    return start
