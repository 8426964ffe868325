"""Client for Menace, the headless game-AI server."""

from . import axes, events
from .client import Call, Client, State
from .errors import Code, MenaceError
from .event import Event
from .grid import Grid
from .local import Local, Ticking
from .lockstep import Lockstep
from .mirror import Action, Agent, Mirror, Percept
from .motion import Point, Pose
from .sidecar import Sidecar

__all__ = [
    "Action", "Agent", "Call", "Client", "Code", "Event", "Grid", "Local", "Lockstep",
    "MenaceError", "Mirror", "Percept", "Point", "Pose", "Sidecar", "State", "Ticking", "axes",
    "events",
]
