"""A copy of the world, kept from the server's frames."""

from typing import Any, Callable, Iterator, NamedTuple

from .event import Event
from .motion import Clock, Point, Pose, Track, from_cm


class Percept(NamedTuple):
    """Something that an agent has noticed. `at` is where it last perceived it."""

    id: int
    sense: str
    level: float
    visible: bool
    at: Point


class Action:
    """What an agent's body is to do. `body` is go_to, animate or use."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.id: int = fields.get("id", 0)
        self.name: str = fields.get("name", "")
        self.body: str = fields.get("body", "")
        self.target: int | None = fields.get("target")
        self.to = Point(*fields["to"]) if fields.get("to") else None
        self.ends_at = Point(*fields["ends_at"]) if fields.get("ends_at") else None
        self.animation: str = fields.get("animation", "")
        self.gait: str = fields.get("gait", "")
        self.seconds: float = fields.get("seconds", 0)  # what the server would give an animation
        self.path = [Point(*corner) for corner in fields.get("path", ())]  # for a body you hold

    def __repr__(self) -> str:
        return f"Action({self.fields!r})"


class Agent:
    """One agent, as of the last frame. The object lasts as long as the agent stays in view."""

    def __init__(self, id: int) -> None:
        self.id = id
        self._set_status({})
        self._reset()

    def __repr__(self) -> str:
        return f"<Agent {self.id} {self.name or self.kind} at {tuple(self.at)}>"

    def pose_at(self, tick: float) -> Pose:
        """Its pose at a recent tick, which may lie between frames."""
        return self._track.at(tick)

    def _reset(self) -> None:
        self.at = Point(0, 0, 0)
        self.facing = 0
        self.percepts: list[Percept] = []
        self.path: list[Point] = []
        self._at_cm = [0, 0, 0]
        self._track = Track()
        self._set_decision({})

    def _set_status(self, status: dict[str, Any]) -> None:
        self.status = status
        self.kind: str = status.get("kind", "")
        self.name: str = status.get("name") or ""
        self.alive: bool = status.get("alive", False)
        self.health: float = status.get("health", 0)
        self.gait: str = status.get("gait") or ""
        self.tags: list[str] = status.get("tags", [])
        self.owner: int = status.get("owner") or 0  # the client that spawned it
        self.driver: int = status.get("driver") or 0  # the client that holds its body

    def _set_decision(self, decision: dict[str, Any]) -> None:
        self.decision = decision
        self.doing: str = decision.get("doing") or ""
        self.reason: str = decision.get("reason") or ""
        self.action = Action(decision["action"]) if decision.get("action") else None
        # What its hands do meanwhile, such as shooting.
        self.hands = Action(decision["hands"]) if decision.get("hands") else None


class Mirror:
    """The callbacks run once a frame is applied, in the order in which they are declared."""

    def __init__(self) -> None:
        self.tick = 0
        self.agents: dict[int, Agent] = {}
        self.director: dict[str, Any] = {}
        self.clock = Clock()
        self.on_removed: Callable[[Agent], object] = lambda agent: None
        self.on_added: Callable[[Agent], object] = lambda agent: None
        self.on_action: Callable[[Agent], object] = lambda agent: None  # a new one, or none

    def find(self, name: str) -> Agent | None:
        return next((agent for agent in self.agents.values() if agent.name == name), None)

    def of_kind(self, kind: str) -> list[Agent]:
        return [agent for agent in self.agents.values() if agent.kind == kind]

    def pose(self, agent: Agent) -> Pose:
        """Where to draw the agent now."""
        return agent.pose_at(self.clock.tick)

    def clear(self) -> None:
        self.apply({"tick": 0, "full": True, "gone": []})

    def apply(self, frame: dict[str, Any]) -> list[Event]:
        """Applies one frame, and returns its events."""
        previous_tick, self.tick = self.tick, frame["tick"]
        self.clock.on_frame(self.tick, frame["full"])
        statuses = {row[0]: row[1] for row in frame.get("status", ())}
        decisions = {row[0]: row[1] for row in frame.get("decisions", ())}
        gone = sorted(self.agents.keys() - statuses.keys()) if frame["full"] else frame["gone"]
        removed = [self.agents.pop(id) for id in gone if id in self.agents]
        added = [Agent(id) for id in statuses if id not in self.agents]
        self.agents.update((agent.id, agent) for agent in added)
        deciding = self.agents if frame["full"] else decisions
        old_actions = {id: _action_id(self.agents[id]) for id in deciding}

        if frame["full"]:
            self.director = {}
            for agent in self.agents.values():
                agent._reset()
        for id, status in statuses.items():
            self.agents[id]._set_status(status)
        for id, decision in decisions.items():
            self.agents[id]._set_decision(decision)
        self._apply_poses(frame.get("poses", b""), previous_tick)
        self._apply_lists(frame)
        self.director = frame.get("director", self.director)

        acting = [self.agents[id] for id, old in old_actions.items()
                  if _action_id(self.agents[id]) != old]
        for callback, agents in ((self.on_removed, removed), (self.on_added, added),
                                 (self.on_action, acting)):
            for agent in agents:
                callback(agent)
        return [Event.parse(fields) for fields in frame.get("events", ())]

    def _apply_poses(self, records: bytes, previous_tick: int) -> None:
        data = iter(records)
        id = 0
        for first in data:
            head = _varint(first, data)
            id += head >> 2
            agent = self.agents[id]
            for axis in range(3 if head & 2 else 2):
                move = _varint(next(data), data)
                agent._at_cm[axis] += (move >> 1) ^ -(move & 1)
            agent.at = from_cm(agent._at_cm)
            agent.facing = next(data) + 256 * (head & 1)
            agent._track.add(previous_tick, self.tick, Pose(agent.at, agent.facing))

    def _apply_lists(self, frame: dict[str, Any]) -> None:
        for id, percepts, *_ in frame.get("percepts", ()):
            self.agents[id].percepts = [
                Percept(row[0], row[1], row[2] / 100, row[3], from_cm(row[4:7]))
                for row in percepts]
        for id, cm, *_ in frame.get("paths", ()):
            self.agents[id].path = [from_cm(cm[i:i + 3]) for i in range(0, len(cm), 3)]


def _action_id(agent: Agent) -> int:
    return agent.action.id if agent.action else 0


def _varint(byte: int, rest: Iterator[int]) -> int:
    value, shift = byte & 0x7F, 7
    while byte & 0x80:
        byte = next(rest)
        value |= (byte & 0x7F) << shift
        shift += 7
    return value
