"""What every event has. The classes for each type are in `events`."""

from typing import Any, ClassVar

from .motion import Point


class Event:
    """An event of a type that this package does not know is an instance of this class itself."""

    _classes: ClassVar[dict[str, "type[Event]"]] = {}

    def __init_subclass__(cls, name: str) -> None:
        Event._classes[name] = cls

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields  # all of them, known or not
        self.type: str = fields["type"]
        self.tick: int = fields["tick"]
        self.agent: int | None = fields.get("agent")

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({self.fields!r})"

    def _point(self, name: str) -> Any:
        at = self.fields.get(name)
        return None if at is None else Point(*at)

    @staticmethod
    def parse(fields: dict[str, Any]) -> "Event":
        return Event._classes.get(fields["type"], Event)(fields)
