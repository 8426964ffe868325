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


class Death(Event, name="death"):
    """x"""

    @property
    def cause(self) -> str | None:
        """y"""
        return cast("str | None", self.fields.get("cause"))


class Plan(Event, name="plan"):
    """An agent has a new plan. One that merely repeats the plan it has just finished is not
    sent."""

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
