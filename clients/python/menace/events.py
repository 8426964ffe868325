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
