"""A class for each type of event. Written by `make events` from proto/schema. Do not edit."""

from typing import Any, cast

from .event import Event
from .motion import Point


class Branch(Event, name="branch"):
    """An agent's tree has gone over to another named branch."""

    @property
    def from_(self) -> str | None:
        """The branch that it left; empty at the start."""
        return cast("str | None", self.fields.get("from"))

    @property
    def to(self) -> str:
        """The innermost running node that has a name, or `idle`."""
        return cast("str", self.fields.get("to"))

    @property
    def reason(self) -> str | None:
        """The nearest condition that lets that branch run."""
        return cast("str | None", self.fields.get("reason"))


class Breath(Event, name="breath"):
    """An agent has begun or ceased to hold its breath."""

    @property
    def state(self) -> str:
        """A gasp is a noise too."""
        return cast("str", self.fields.get("state"))


class Cancelled(Event, name="cancelled"):
    """An ability that a client's `act` had begun has ended before its time."""

    @property
    def ability(self) -> str:
        """Which."""
        return cast("str", self.fields.get("ability"))

    @property
    def client(self) -> int:
        """Who asked for it."""
        return cast("int", self.fields.get("client"))

    @property
    def reason(self) -> str:
        """Why, in words for a player."""
        return cast("str", self.fields.get("reason"))


class Checkpoint(Event, name="checkpoint"):
    """The players have come farther than before."""

    @property
    def number(self) -> int:
        """The checkpoint, counting from 1."""
        return cast("int", self.fields.get("number"))


class CoverLost(Event, name="cover_lost"):
    """The cover that an agent was in has been flanked or destroyed."""

    @property
    def at(self) -> Point:
        """The cover point."""
        return cast("Point", self._point("at"))


class Damage(Event, name="damage"):
    """The agent has been hurt."""

    @property
    def amount(self) -> float:
        """By how much."""
        return cast("float", self.fields.get("amount"))

    @property
    def health(self) -> float:
        """What is left."""
        return cast("float", self.fields.get("health"))

    @property
    def cause(self) -> str:
        """With what."""
        return cast("str", self.fields.get("cause"))

    @property
    def by(self) -> int | None:
        """The attacker."""
        return cast("int | None", self.fields.get("by"))


class Death(Event, name="death"):
    """The agent has died, or the thing has broken."""

    @property
    def cause(self) -> str:
        """Of what."""
        return cast("str", self.fields.get("cause"))

    @property
    def kind(self) -> str:
        """Its kind."""
        return cast("str", self.fields.get("kind"))

    @property
    def at(self) -> Point:
        """Where."""
        return cast("Point", self._point("at"))

    @property
    def by(self) -> int | None:
        """The killer."""
        return cast("int | None", self.fields.get("by"))


class Despawn(Event, name="despawn"):
    """An agent has gone."""

    @property
    def cause(self) -> str:
        """despawned, left, expired or vanished."""
        return cast("str", self.fields.get("cause"))


class Encounter(Event, name="encounter"):
    """A stalker has come near a player or into view, or has been gone for 8 seconds."""

    @property
    def phase(self) -> str:
        """Which."""
        return cast("str", self.fields.get("phase"))


class Explosion(Event, name="explosion"):
    """An agent has exploded."""

    @property
    def at(self) -> Point:
        """The centre."""
        return cast("Point", self._point("at"))

    @property
    def radius(self) -> float:
        """Where its damage has fallen to nothing."""
        return cast("float", self.fields.get("radius"))

    @property
    def by(self) -> int | None:
        """Who is to blame."""
        return cast("int | None", self.fields.get("by"))


class Flushed(Event, name="flushed"):
    """An agent has been driven out of its hiding place."""

    @property
    def by(self) -> int | None:
        """Who opened it."""
        return cast("int | None", self.fields.get("by"))


class Hit(Event, name="hit"):
    """The agent's blow or shot has met its mark."""

    @property
    def target(self) -> int:
        """Whom it hit."""
        return cast("int", self.fields.get("target"))

    @property
    def amount(self) -> float:
        """The damage that it would do."""
        return cast("float", self.fields.get("amount"))

    @property
    def cause(self) -> str:
        """With what."""
        return cast("str", self.fields.get("cause"))

    @property
    def at(self) -> Point:
        """Where the target is."""
        return cast("Point", self._point("at"))

    @property
    def resolved(self) -> bool:
        """False where a game resolves hits, and should call `damage` if it agrees."""
        return cast("bool", self.fields.get("resolved"))


class Job(Event, name="job"):
    """A directed agent has a new job."""

    @property
    def task(self) -> str:
        """One of sweep, investigate, roam and ambush, or a task of the kind's own `jobs`."""
        return cast("str", self.fields.get("task"))

    @property
    def area(self) -> int:
        """An area of the level's fixed partition."""
        return cast("int", self.fields.get("area"))

    @property
    def priority(self) -> float:
        """The standard ones run from 1 (routine) to 3."""
        return cast("float", self.fields.get("priority"))

    @property
    def at(self) -> Point | None:
        """The middle of that area."""
        return cast("Point | None", self._point("at"))

    @property
    def cause(self) -> str | None:
        """Why, in words."""
        return cast("str | None", self.fields.get("cause"))


class JoinFailed(Event, name="join_failed"):
    """One of the agent's expressions has stopped, since `..` made a text that is too long, or
    that is not among the world's symbols. Its script or action fails."""

    @property
    def reason(self) -> str:
        """Which of those, with the text."""
        return cast("str", self.fields.get("reason"))

    @property
    def rule(self) -> str:
        """Where the join is written, as `file:line`."""
        return cast("str", self.fields.get("rule"))


class KnockedOut(Event, name="knocked_out"):
    """One of the agent's senses has been stopped."""

    @property
    def sense(self) -> str:
        """Which."""
        return cast("str", self.fields.get("sense"))

    @property
    def seconds(self) -> float:
        """For how long."""
        return cast("float", self.fields.get("seconds"))


class Learn(Event, name="learn"):
    """An agent has rewarded a choice, or shown a predictor a move."""

    @property
    def name(self) -> str:
        """The choice or predictor."""
        return cast("str", self.fields.get("name"))

    @property
    def option(self) -> str:
        """The option that was tried, or the move that was seen."""
        return cast("str", self.fields.get("option"))

    @property
    def reward(self) -> float | None:
        """For a choice, from 0 to 1."""
        return cast("float | None", self.fields.get("reward"))


class Link(Event, name="link"):
    """The agent has set off along a link."""

    @property
    def how(self) -> str:
        """`jump`, `drop`, `vault`, `ladder` or `lift`."""
        return cast("str", self.fields.get("how"))

    @property
    def from_(self) -> Point:
        """Where it starts."""
        return cast("Point", self._point("from"))

    @property
    def to(self) -> Point:
        """Where it will land."""
        return cast("Point", self._point("to"))

    @property
    def seconds(self) -> float:
        """How long that takes where the server times it."""
        return cast("float", self.fields.get("seconds"))


class LinkChanged(Event, name="link_changed"):
    """A client has added, changed or removed a link."""

    @property
    def link(self) -> dict[str, Any]:
        """As it is now."""
        return cast("dict[str, Any]", self.fields.get("link"))

    @property
    def removed(self) -> bool:
        """It is no more."""
        return cast("bool", self.fields.get("removed"))


class Loaded(Event, name="loaded"):
    """A save has replaced the world's state."""

    @property
    def saved_at(self) -> int:
        """The tick at which it was saved."""
        return cast("int", self.fields.get("saved_at"))


class Message(Event, name="message"):
    """The agent's message has arrived."""

    @property
    def name(self) -> str:
        """The message."""
        return cast("str", self.fields.get("name"))

    @property
    def heard(self) -> list[int]:
        """Who heard it."""
        return cast("list[int]", self.fields.get("heard"))

    @property
    def place(self) -> Point | None:
        """The place that it names."""
        return cast("Point | None", self._point("place"))

    @property
    def about(self) -> int | None:
        """Its subject."""
        return cast("int | None", self.fields.get("about"))

    @property
    def value(self) -> float:
        """Its number."""
        return cast("float", self.fields.get("value"))


class MessageLost(Event, name="message_lost"):
    """The agent's message was dropped, since 1,048,576 were on their way already."""

    @property
    def name(self) -> str:
        """The message."""
        return cast("str", self.fields.get("name"))

    @property
    def addressee(self) -> int | None:
        """Whom it was for, unless it was a broadcast."""
        return cast("int | None", self.fields.get("addressee"))


class Noise(Event, name="noise"):
    """A noise, other than footsteps."""

    @property
    def name(self) -> str:
        """What it sounds like."""
        return cast("str", self.fields.get("name"))

    @property
    def at(self) -> Point:
        """Where."""
        return cast("Point", self._point("at"))

    @property
    def radius(self) -> float:
        """How far it carries in the open."""
        return cast("float", self.fields.get("radius"))

    @property
    def heard(self) -> list[int]:
        """Who heard it."""
        return cast("list[int]", self.fields.get("heard"))


class Notice(Event, name="notice"):
    """The agent's signal for a subject, other than a living friend, has risen past a
    threshold."""

    @property
    def subject(self) -> int:
        """Whom."""
        return cast("int", self.fields.get("subject"))

    @property
    def sense(self) -> str:
        """By which sense."""
        return cast("str", self.fields.get("sense"))

    @property
    def awareness(self) -> str:
        """The threshold."""
        return cast("str", self.fields.get("awareness"))


class OrderDone(Event, name="order_done"):
    """An order has ended."""

    @property
    def action(self) -> str:
        """Its action."""
        return cast("str", self.fields.get("action"))

    @property
    def ok(self) -> bool:
        """Whether it succeeded."""
        return cast("bool", self.fields.get("ok"))

    @property
    def reason(self) -> str | None:
        """Why not."""
        return cast("str | None", self.fields.get("reason"))


class Plan(Event, name="plan"):
    """An agent has a new plan. One that merely repeats its last is not sent."""

    @property
    def goal(self) -> str:
        """The goal that it serves."""
        return cast("str", self.fields.get("goal"))

    @property
    def actions(self) -> list[str]:
        """Its steps, in order."""
        return cast("list[str]", self.fields.get("actions"))

    @property
    def cost(self) -> float | None:
        """The sum of their costs."""
        return cast("float | None", self.fields.get("cost"))

    @property
    def previous(self) -> str | None:
        """How the plan before it ended, if that was in the same think."""
        return cast("str | None", self.fields.get("previous"))

    @property
    def during(self) -> str | None:
        """The step at which the plan before it failed, broke or was outranked."""
        return cast("str | None", self.fields.get("during"))


class Rejected(Event, name="rejected"):
    """A call that was accepted could not be carried out when its tick came."""

    @property
    def method(self) -> str:
        """The call."""
        return cast("str", self.fields.get("method"))

    @property
    def client(self) -> int:
        """Who made it."""
        return cast("int", self.fields.get("client"))

    @property
    def reason(self) -> str:
        """Why not."""
        return cast("str", self.fields.get("reason"))

    @property
    def ability(self) -> str | None:
        """For `act`, which ability."""
        return cast("str | None", self.fields.get("ability"))


class Reloading(Event, name="reloading"):
    """An agent has begun to reload."""

    @property
    def weapon(self) -> str:
        """The weapon's name."""
        return cast("str", self.fields.get("weapon"))

    @property
    def seconds(self) -> float:
        """How long it takes."""
        return cast("float", self.fields.get("seconds"))


class Runaway(Event, name="runaway"):
    """A machine made 16 transitions in one think and wanted another. It stays where it is, and
    tries no condition for a second."""

    @property
    def machine(self) -> str:
        """Its name."""
        return cast("str", self.fields.get("machine"))

    @property
    def trail(self) -> list[dict[str, Any]]:
        """The transitions, in order."""
        return cast("list[dict[str, Any]]", self.fields.get("trail"))


class Say(Event, name="say"):
    """An agent has begun to say a line."""

    @property
    def line(self) -> str:
        """The words, with names filled in."""
        return cast("str", self.fields.get("line"))

    @property
    def seconds(self) -> float:
        """About how long they take."""
        return cast("float", self.fields.get("seconds"))

    @property
    def to(self) -> int | None:
        """Whom they are for."""
        return cast("int | None", self.fields.get("to"))

    @property
    def topic(self) -> str | None:
        """The topic of its `dialogue` that they came from."""
        return cast("str | None", self.fields.get("topic"))


class Shot(Event, name="shot"):
    """A round, or one pellet of it, has been fired."""

    @property
    def weapon(self) -> str:
        """The weapon's name."""
        return cast("str", self.fields.get("weapon"))

    @property
    def from_(self) -> Point:
        """The muzzle."""
        return cast("Point", self._point("from"))

    @property
    def to(self) -> Point:
        """Where it ended, on a body, on a wall or at its range."""
        return cast("Point", self._point("to"))

    @property
    def target(self) -> int | None:
        """Whom it was meant for."""
        return cast("int | None", self.fields.get("target"))

    @property
    def cone(self) -> float | None:
        """For a weapon such as a flamethrower, the full angle that it covers."""
        return cast("float | None", self.fields.get("cone"))


class Signal(Event, name="signal"):
    """A brain has run the `signal` action."""

    @property
    def name(self) -> str:
        """What has happened."""
        return cast("str", self.fields.get("name"))

    @property
    def value(self) -> float:
        """A number."""
        return cast("float", self.fields.get("value"))


class Spawn(Event, name="spawn"):
    """An agent has come into the world."""

    @property
    def kind(self) -> str:
        """Its kind."""
        return cast("str", self.fields.get("kind"))

    @property
    def at(self) -> Point:
        """Where."""
        return cast("Point", self._point("at"))

    @property
    def name(self) -> str | None:
        """Its name."""
        return cast("str | None", self.fields.get("name"))

    @property
    def by(self) -> int | None:
        """The agent that made it."""
        return cast("int | None", self.fields.get("by"))


class Squad(Event, name="squad"):
    """A squad has begun a behaviour. The agent is its leader."""

    @property
    def behaviour(self) -> str:
        """Which, by its name in the kind's file, such as get_to_cover, advance_cover,
        orderly_advance or search."""
        return cast("str", self.fields.get("behaviour"))

    @property
    def members(self) -> list[int]:
        """All of them, the leader first."""
        return cast("list[int]", self.fields.get("members"))


class SquadEnd(Event, name="squad_end"):
    """A squad's behaviour has ended. The agent is its leader."""

    @property
    def behaviour(self) -> str:
        """As in `squad`."""
        return cast("str", self.fields.get("behaviour"))

    @property
    def outcome(self) -> str:
        """How."""
        return cast("str", self.fields.get("outcome"))


class SquadFormed(Event, name="squad_formed"):
    """A squad's members have changed. The agent is its leader."""

    @property
    def members(self) -> list[int]:
        """All of them, the leader first. Each has left any other squad."""
        return cast("list[int]", self.fields.get("members"))


class SquadOrder(Event, name="squad_order"):
    """An agent's squad has given it an order."""

    @property
    def order(self) -> str:
        """What to do, by its name in the kind's file, such as fire, cover, advance, sweep,
        watch, hunt or storm."""
        return cast("str", self.fields.get("order"))

    @property
    def at(self) -> Point:
        """Where to go or, for `fire`, what to fire at."""
        return cast("Point", self._point("at"))

    @property
    def behind(self) -> int | None:
        """Whom to stay behind."""
        return cast("int | None", self.fields.get("behind"))


class SquadReport(Event, name="squad_report"):
    """An agent has told its squad how its order ended."""

    @property
    def order(self) -> str:
        """As in `squad_order`."""
        return cast("str", self.fields.get("order"))

    @property
    def result(self) -> str:
        """How."""
        return cast("str", self.fields.get("result"))


class Stage(Event, name="stage"):
    """The director has sent a stalker backstage, or has it back."""

    @property
    def to(self) -> str:
        """Where."""
        return cast("str", self.fields.get("to"))

    @property
    def cause(self) -> str | None:
        """Why, in words."""
        return cast("str | None", self.fields.get("cause"))


class State(Event, name="state"):
    """A state machine has made a transition."""

    @property
    def machine(self) -> str:
        """Its name."""
        return cast("str", self.fields.get("machine"))

    @property
    def from_(self) -> str | None:
        """The innermost state that it left; nil if it was in none."""
        return cast("str | None", self.fields.get("from"))

    @property
    def to(self) -> str | None:
        """The innermost state that it entered; nil for none, as when the agent dies."""
        return cast("str | None", self.fields.get("to"))

    @property
    def reason(self) -> str:
        """The rule's reason, or else its condition."""
        return cast("str", self.fields.get("reason"))

    @property
    def rule(self) -> str | None:
        """Where that is written, as `file:line`; nil when the agent dies or leaves."""
        return cast("str | None", self.fields.get("rule"))


class Tags(Event, name="tags"):
    """The agent's tags have changed."""

    @property
    def added(self) -> list[str]:
        """Those set."""
        return cast("list[str]", self.fields.get("added"))

    @property
    def removed(self) -> list[str]:
        """Those cleared."""
        return cast("list[str]", self.fields.get("removed"))

    @property
    def by(self) -> int | None:
        """Whose doing it was."""
        return cast("int | None", self.fields.get("by"))


class Throw(Event, name="throw"):
    """A thing has left an agent's hand. It is an agent itself, and its pose follows its
    flight."""

    @property
    def thing(self) -> int:
        """What was thrown."""
        return cast("int", self.fields.get("thing"))

    @property
    def weapon(self) -> str | None:
        """The weapon's name, if it was one."""
        return cast("str | None", self.fields.get("weapon"))

    @property
    def from_(self) -> Point:
        """Where the thrower stood."""
        return cast("Point", self._point("from"))

    @property
    def to(self) -> Point:
        """Where it will land."""
        return cast("Point", self._point("to"))

    @property
    def seconds(self) -> float:
        """Until it does."""
        return cast("float", self.fields.get("seconds"))


class Token(Event, name="token"):
    """An agent's turn with a token has begun or ended."""

    @property
    def name(self) -> str:
        """The token."""
        return cast("str", self.fields.get("name"))

    @property
    def held(self) -> bool:
        """Whether it has it now."""
        return cast("bool", self.fields.get("held"))

    @property
    def target(self) -> int | None:
        """When it is taken, whom it is attached to."""
        return cast("int | None", self.fields.get("target"))

    @property
    def cause(self) -> str | None:
        """Why the turn ended."""
        return cast("str | None", self.fields.get("cause"))


class Tracker(Event, name="tracker"):
    """An agent's motion tracker has beeped."""

    @property
    def blips(self) -> list[list[float]]:
        """Each movement in range, nearest first."""
        return cast("list[list[float]]", self.fields.get("blips"))


class Unlock(Event, name="unlock"):
    """One of an agent's branches has opened."""

    @property
    def branch(self) -> str:
        """Its name."""
        return cast("str", self.fields.get("branch"))

    @property
    def cause(self) -> str:
        """What opened it."""
        return cast("str", self.fields.get("cause"))


class Unreachable(Event, name="unreachable"):
    """The agent cannot get to its goal, and stands at the nearest point that it can."""

    @property
    def goal(self) -> Point:
        """Where it wanted to go."""
        return cast("Point", self._point("goal"))

    @property
    def at(self) -> Point:
        """Where it stands."""
        return cast("Point", self._point("at"))


class Use(Event, name="use"):
    """The agent has used a thing."""

    @property
    def thing(self) -> int:
        """Which."""
        return cast("int", self.fields.get("thing"))


class Vent(Event, name="vent"):
    """An agent has climbed into the vents or dropped out."""

    @property
    def way(self) -> str:
        """Which."""
        return cast("str", self.fields.get("way"))

    @property
    def opening(self) -> int | None:
        """The vent."""
        return cast("int | None", self.fields.get("opening"))

    @property
    def at(self) -> Point | None:
        """Where."""
        return cast("Point | None", self._point("at"))
