"""The connection to a server: calls, the mirror, and coming back after a break."""

import logging
import socket
import struct
import time
from enum import Enum
from typing import Any, Callable, Mapping, Sequence, TypeVar

import msgpack

from .errors import Code, MenaceError
from .event import Event
from .link import Link, Messages
from .mirror import Mirror
from .motion import Point, Pose

PROTOCOL = 1
HELLO_SECONDS = 5.0
FIRST_RETRY_SECONDS = 0.1
LAST_RETRY_SECONDS = 2.0
LONGEST_STEP_SECONDS = 0.25
ALIVE_EVERY_SECONDS = 0.05

_log = logging.getLogger("menace")
_Self = TypeVar("_Self", bound="Client")


class State(Enum):
    CONNECTING = "connecting"  # the first attempt: calls wait for it
    CONNECTED = "connected"
    RECONNECTING = "reconnecting"  # calls fail, and notifications are dropped
    CLOSED = "closed"  # by `close`, a refused `hello`, or the end of its own world


class Call:
    """A call that may not have been answered yet."""

    def __init__(self) -> None:
        self.done = False
        self.error: MenaceError | None = None
        self.result: dict[str, Any] = {}


class Client:
    """Use it from one thread. Only the constructor (to look up `host`) and `call` ever block."""

    def __init__(self, host: str = "127.0.0.1", port: int = 7777, *, token: str | None = None,
                 key: str | None = None, timeout: float = 30.0) -> None:
        self.mirror = Mirror()
        self.state = State.CONNECTING
        self.hello: dict[str, Any] = {}  # the server's last answer to `hello`
        self.key = key
        self.problem = ""  # why it is not connected
        self.timeout = timeout  # seconds that `call` waits
        # Its argument says whether the server knew the key, and so kept this client's agents.
        self.on_connected: Callable[[bool], object] = lambda rejoined: None
        self.on_disconnected: Callable[[str], object] = lambda problem: None
        self.on_frame: Callable[[dict[str, Any]], object] = lambda frame: None
        self.on_notification: Callable[[str, dict[str, Any]], object] = _log_notice

        self._token = token
        self._calls: dict[int, Call] = {}
        self._last_number = 0
        self._events: list[Event] = []
        self._subscription: dict[str, Any] | None = None
        self._attempts = 0
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._seconds_left = 0.0  # until this attempt is given up, or the next is made
        self._polled_at = time.monotonic()
        self._alive_at = 0.0
        self._link: Messages | None = None
        self._find_server(host, port)
        self._connect()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def connected(self) -> bool:
        return self.state is State.CONNECTED

    def close(self) -> None:
        self._drop("the client is closed", State.CLOSED)

    def poll(self, timeout: float = 0.0) -> list[Event]:
        """Handles what has arrived, waiting up to `timeout` seconds if nothing has. Returns every
        event since the last poll."""
        self._pump(0.0 if self._events else timeout)
        events, self._events = self._events, []
        return events

    def request(self, method: str, /, **args: Any) -> Call:
        """Sends a call. A later poll fills in the answer."""
        call = Call()
        self._last_number = self._last_number % 0x7FFFFFFF + 1
        if self._send([0, self._last_number], method, args):
            self._calls[self._last_number] = call
        else:
            call.done, call.error = True, MenaceError(Code.DISCONNECTED, self.problem)
        return call

    def notify(self, method: str, /, **args: Any) -> None:
        """Sends a call that has no reply. If it fails, the server sends a `notice`."""
        self._send([2], method, args)

    def call(self, method: str, /, **args: Any) -> dict[str, Any]:
        """Sends a call, and waits for its result. Raises MenaceError."""
        call = self.request(method, **args)
        deadline = time.monotonic() + self.timeout
        while not call.done:
            left = deadline - time.monotonic()
            if left <= 0:
                raise MenaceError(Code.TIMED_OUT, f"no reply to {method} in {self.timeout:g} s")
            self._pump(left)
        if call.error:
            raise call.error
        return call.result

    def subscribe(self, *topics: str, **options: Any) -> None:
        """Starts the frames that fill the mirror, now and after each reconnection. With no
        topics, it asks for poses, decisions and events."""
        self.notify("subscribe", topics=topics or ("poses", "decisions", "events"), **options)

    def report(self, poses: Mapping[int, Pose]) -> None:
        """Says where the game has its bodies, by id. Call it once a frame. A z of NaN is the
        floor, and a facing of NaN is the way that the body goes."""
        self.notify("poses", ids=struct.pack(f"<{len(poses)}I", *poses), packed=b"".join(
            struct.pack("<4f", *Point(*at), facing) for at, facing in poses.values()))

    def path(self, start: Sequence[float], goal: Sequence[float],
             kind: str | None = None) -> dict[str, Any]:
        """Waits for `points`, `reached` and `length`."""
        return self.call("path", kind=kind, to=goal, **{"from": start})

    def line(self, start: Sequence[float], end: Sequence[float]) -> dict[str, Any]:
        """Waits for `clear` and, where sight is blocked, `at`."""
        return self.call("line", to=end, **{"from": start})

    def floor(self, at: Sequence[float]) -> Point:
        """Waits for the nearest place to stand."""
        return Point(*self.call("floor", at=at)["at"])

    def _send(self, head: list[int], method: str, args: dict[str, Any]) -> bool:
        message = msgpack.packb([*head, method, [args]])
        if method in ("subscribe", "unsubscribe"):
            self._subscription = args if method == "subscribe" else None
        if self._link is None or self.state is State.RECONNECTING:
            return False
        self._link.send(message)
        return True

    def _find_server(self, host: str, port: int) -> None:
        self._place = f"{host}:{port}"
        try:
            # Sorted to try IPv4 first, because that is where a server listens unless told.
            self._addresses = sorted(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        except OSError as error:
            raise MenaceError(Code.DISCONNECTED, f"cannot find {host}: {error.strerror}") from None

    def _open_link(self) -> Messages:
        family, *_, address = self._addresses[self._attempts % len(self._addresses)]
        return Link(family, address)

    def _connect(self) -> None:
        self._seconds_left = HELLO_SECONDS
        try:
            self._link = self._open_link()
        except OSError as error:
            self._lose(error.strerror)
            return
        hello = {"protocol": PROTOCOL, "token": self._token, "key": self.key,
                 "seen": self.mirror.tick or None}
        self._link.send(msgpack.packb([0, 0, "hello", [hello]]))

    def _lose(self, cause: str) -> None:
        if self.connected:
            self._drop(f"lost {self._place}: {cause}", State.RECONNECTING)
        else:
            self._attempts += 1
            self._drop(f"cannot connect to {self._place}: {cause}", State.RECONNECTING)

    def _drop(self, problem: str, state: State) -> None:
        if self._link:
            self._link.close()
        news = state is not self.state
        self._link, self.state, self.problem = None, state, problem
        self._seconds_left = self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, LAST_RETRY_SECONDS)
        for call in self._calls.values():
            call.done, call.error = True, MenaceError(Code.DISCONNECTED, problem)
        self._calls.clear()
        if news:
            self.on_disconnected(problem)

    def _pump(self, timeout: float) -> None:
        if self.connected and self.hello.get("waits"):
            self._say_alive()
            timeout = min(timeout, ALIVE_EVERY_SECONDS)
        self._receive(timeout if self.connected else min(timeout, LONGEST_STEP_SECONDS))
        now = time.monotonic()
        elapsed, self._polled_at = now - self._polled_at, now
        self.mirror.clock.advance(elapsed)
        while message := self._next_message():
            if message[0] == 1:
                self._on_reply(*message[1:])
            else:
                self._on_notification(message[1], message[2][0] if message[2] else {})
        if self.state in (State.CONNECTING, State.RECONNECTING):
            # A game that stalls while it loads must not blame the server for that time.
            self._seconds_left -= min(elapsed, LONGEST_STEP_SECONDS)
            if self._seconds_left <= 0 and self._link:
                self._lose("no answer")
            elif self._seconds_left <= 0:
                self._connect()

    def _say_alive(self) -> None:
        if (now := time.monotonic()) >= self._alive_at + ALIVE_EVERY_SECONDS:
            self._alive_at = now
            self.notify("alive")

    def _receive(self, timeout: float) -> None:
        if self._link is None:
            if timeout > 0:
                time.sleep(timeout)
            return
        try:
            self._link.receive(timeout)
        except OSError as error:
            self._lose(error.strerror or str(error))

    def _next_message(self) -> list[Any] | None:
        try:
            return self._link.next_message() if self._link else None
        except OSError as error:
            self._lose(str(error))
            return None

    def _on_reply(self, number: int, error: list[Any] | None, result: dict[str, Any]) -> None:
        if number == 0 and error:
            self._drop(f"{self._place} refused hello: {error[1]}", State.CLOSED)
        elif number == 0:
            self._on_hello(result)
        elif call := self._calls.pop(number, None):
            call.done, call.result = True, result or {}
            call.error = MenaceError(error[0], error[1]) if error else None

    def _on_hello(self, hello: dict[str, Any]) -> None:
        again = self.state is State.RECONNECTING
        self.state, self.problem, self.hello, self.key = State.CONNECTED, "", hello, hello["key"]
        self._retry_seconds = FIRST_RETRY_SECONDS
        self.mirror.clock.on_hello(hello["rate"], hello.get("speed", 1), hello.get("paused", False),
                                   hello.get("lockstep", False))
        if again and self._subscription is not None:
            self.notify("subscribe", **self._subscription)
        if not hello["rejoined"]:
            self.mirror.clear()  # another server's ids mean other agents
        self.on_connected(hello["rejoined"])

    def _on_notification(self, name: str, fields: dict[str, Any]) -> None:
        if name == "frame":
            self._events += self.mirror.apply(fields)
            self.on_frame(fields)
            return
        if name == "clock":
            self.mirror.clock.on_clock(fields["speed"], fields["paused"])
        self.on_notification(name, fields)


def _log_notice(name: str, fields: dict[str, Any]) -> None:
    if name == "notice":
        _log.warning("menace: %s", fields["text"])
