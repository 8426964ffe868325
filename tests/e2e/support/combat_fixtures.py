"""The `scene` fixture: a small world from scenes/, stepped by a client that plays the intruder."""

import math

import pytest

from harness import ROOT

RATE = 30


class Scene:
    def __init__(self, client):
        self.client = client
        self.mirror = client.subscribe(topics=["poses", "decisions", "events"])
        self.call = client.call

    def run(self, seconds):
        self.call("step", ticks=max(1, round(seconds * RATE)))

    def until(self, condition, seconds, every=0.1):
        """Steps until the condition gives something true, and returns that."""
        for _ in range(round(seconds / every)):
            if found := condition():
                return found
            self.run(every)
        raise AssertionError(f"not within {seconds} s; the plans were {self.plans()}")

    def inspect(self, name):
        return self.call("inspect", name=name)

    def id(self, name):
        return self.inspect(name)["id"]

    def at(self, agent):
        """Where an agent is, by name or id."""
        at_cm = self.mirror.agents[self.id(agent) if isinstance(agent, str) else agent]["at_cm"]
        return [at_cm[0] / 100, at_cm[1] / 100]

    def apart(self, a, b):
        """The distance between two points or agents."""
        return math.dist(*(x[:2] if isinstance(x, list) else self.at(x) for x in (a, b)))

    def action(self, name):
        """What a game is told that the agent's body is doing."""
        return self.mirror.agents[self.id(name)]["decision"]["action"]

    def events(self, type, by=None, **fields):
        if by:
            fields["agent"] = self.id(by)
        return [event for event in self.mirror.events if event["type"] == type
                and all(event.get(key) == value for key, value in fields.items())]

    def plans(self, by=None):
        return [(event["goal"], *event["actions"]) for event in self.events("plan", by)]

    def did(self, by, action):
        return any(action in plan[1:] for plan in self.plans(by))

    def forget(self):
        """Drops the events so far."""
        self.mirror.events.clear()

    def act(self, ability, at, name="target"):
        self.call("act", name=name, ability=ability, at=self.at(at) if isinstance(at, str) else at)


@pytest.fixture(params=range(1, 4), ids="seed{}".format)
def scene(request, serve, menace):
    """scene(NAME, {OLD: NEW}) serves scenes/NAME.yaml in lockstep, after those replacements. Each
    test is run on three seeds."""
    def start(name, edits=()):
        text = (ROOT / "tests/e2e/kinds/scenes" / f"{name}.yaml").read_text()
        for old, new in dict(edits).items():
            assert old in text
            text = text.replace(old, new)
        path = menace.write(f"{name}.yaml", text)
        return Scene(serve(path, "--lockstep", "--seed", request.param).connect())
    return start
