"""A private server that ticks only when told, for tests and bots."""

from typing import Callable, Sequence

from .errors import Code, MenaceError
from .event import Event
from .sidecar import Path, Sidecar


class Lockstep(Sidecar):
    """A Sidecar with `--lockstep`, which mirrors all of its world."""

    def __init__(self, world: Path, *, seed: int = 1, record: Path | None = None,
                 command: Path | None = None, options: Sequence[str] = (),
                 timeout: float = 120.0) -> None:
        self.hash = ""  # the world's, after the last step
        super().__init__(world, record=record, command=command, timeout=timeout,
                         start_seconds=timeout,
                         options=["--lockstep", "--seed", str(seed), *options])
        try:
            self.subscribe("poses", "percepts", "decisions", "events", "director", "paths")
            self.step(0)
        except BaseException:
            self.close()
            raise

    def step(self, ticks: int = 1) -> list[Event]:
        """Runs that many ticks, and returns their events. The mirror is then up to date."""
        self.hash = self.call("step", ticks=ticks)["hash"]
        return self.poll()

    def run_until(self, wanted: str | Callable[[Event], bool], ticks: int = 10_000) -> Event:
        """Steps to the first event of that type, or that passes that test, and returns it."""
        for _ in range(ticks):
            for event in self.step():
                if event.type == wanted if isinstance(wanted, str) else wanted(event):
                    return event
        raise MenaceError(Code.TIMED_OUT, f"no such event in {ticks} ticks: {wanted}")
