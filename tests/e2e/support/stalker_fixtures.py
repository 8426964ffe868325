"""The `hunt` fixture: a small world in lockstep, with a stalker and a player to move about."""

import json
import math

import pytest

RATE = 30
LEGEND = {
    "V": {"kind": "vent"}, "L": {"kind": "locker"}, "A": {"kind": "air_control"},
    "i": {"place": "interest"},
}
# A player with the kit but no gun.
PERSON = {"extends": ["human", "survivor"], "aspects": ["player"], "faction": "players"}


def hall(width, height, **marks):
    """The rows of an empty hall, with each mark's letter at its cells."""
    cells = [["#" if x in (0, width - 1) or y in (0, height - 1) else "." for x in range(width)]
             for y in range(height)]
    for letter, places in marks.items():
        for x, y in places:
            cells[y][x] = "#" if letter == "wall" else "=" if letter == "glass" else letter
    return ["".join(row) for row in cells]


class Hunt:
    def __init__(self, client):
        self.client = client
        self.call = client.call
        self.mirror = client.subscribe(["events", "director", "decisions"])

    @property
    def now(self):
        return self.mirror.tick / RATE

    def spawn(self, at, name="you", kind="person", **args):
        return self.call("spawn", kind=kind, name=name, at=at, **args)["id"]

    def act(self, ability, name="you", **args):
        self.call("act", name=name, ability=ability, **args)

    def look(self, name="alien"):
        return self.call("inspect", name=name)

    def distance(self, to, name="alien"):
        return math.dist(self.look(name)["at"][:2], to[:2])

    def wait(self, seconds):
        self.call("step", ticks=max(1, round(seconds * RATE)))

    def until(self, condition, seconds, every=0.1):
        """Steps until the condition gives something true, and returns that."""
        deadline = self.now + seconds
        while not (value := condition()):
            assert self.now < deadline, f"not within {seconds} s; it did {self.branches()}"
            self.wait(every)
        return value

    def events(self, type, **fields):
        return [event for event in self.mirror.events if event["type"] == type
                and all(event.get(key) == value for key, value in fields.items())]

    def await_event(self, type, seconds, **fields):
        """The next such event."""
        seen = len(self.events(type, **fields))
        return self.until(lambda: self.events(type, **fields)[seen:], seconds)[0]

    def await_branch(self, name, seconds):
        return self.await_event("branch", seconds, to=name)

    def branches(self):
        return [event["to"] for event in self.events("branch")]


@pytest.fixture
def hunt(menace, serve):
    """hunt(rows, at, ...) serves a world with an agent named `alien`, and no director unless told.

    `alien` edits that kind; `still` roots it to the spot.
    """
    def start(rows, at, facing=0, director=None, alien=None, still=False, kind="alien", seed=1,
              level=None, kinds=None, **keys):
        edits = {"extends": kind, **({"tree": None} if still else {}), **(alien or {})}
        menace.write("hunt.yaml", json.dumps({
            "format": 1, "level": {"rows": rows, "legend": LEGEND, **(level or {})},
            "director": {"enabled": False} if director is None else director,
            "kinds": {"person": PERSON, "hunter_under_test": edits, **(kinds or {})},
            "spawn": [{"kind": "hunter_under_test", "name": "alien", "at": at, "facing": facing}],
            **keys}))
        return Hunt(serve("hunt.yaml", "--lockstep", "--seed", seed).connect())
    return start
