"""What the checks work with: a real server, a relay in front of it, and the driver."""

import contextlib
import json
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, Callable

import msgpack

HERE = Path(__file__).resolve().parent
PATIENCE_SECONDS = 60
TOKEN = "open-sesame"
Map = dict[str, Any]


class Peer:
    """A blocking MessagePack socket that shares no code with the clients."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.socket.settimeout(PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = msgpack.Unpacker()

    def send(self, *message: Any) -> None:
        self.socket.sendall(msgpack.packb(message))

    def receive(self) -> Any:
        while (message := next(self._reader, None)) is None:
            data = self.socket.recv(1 << 16)
            assert data, "the other end closed the connection"
            self._reader.feed(data)
        return message


class Server:
    """`menace serve` in lockstep, and the script's own connection to it."""

    def __init__(self, menace: str, folder: Path) -> None:
        (folder / "token").write_text(TOKEN)
        self._process = subprocess.Popen(
            [menace, "serve", str(HERE / "world.yaml"), "--lockstep", "--no-record", "--port", "0",
             "--http-port", "0", "--token-file", str(folder / "token"), "--until-stdin-closes"],
            cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout
        self.port = int(self._process.stdout.readline().rpartition(":")[2])
        self.http_port = int(self._process.stdout.readline().split(":")[2].partition("/")[0])
        self._peer = Peer(socket.create_connection(("127.0.0.1", self.port)))
        self.events: list[Map] = []  # those since it subscribed, if it has
        self.call("hello", token=TOKEN)

    def call(self, method: str, /, **args: Any) -> Map:
        self._peer.send(0, 1, method, [args])
        while (message := self._peer.receive())[0] != 1:
            if message[1] == "frame":
                self.events += message[2][0].get("events", [])
        assert not message[2], f"{method}: {message[2]}"
        return dict(message[3])

    def stop(self) -> None:
        self._peer.socket.close()
        self._process.communicate(timeout=PATIENCE_SECONDS)  # which closes its input


class Relay:
    """Carries a client's bytes to and from the server. With no `target` it hangs up on callers."""

    def __init__(self, websocket: bool) -> None:
        self.target: int | None = None
        self.flowing = threading.Event()  # clear it to hold back what the server sends
        self.flowing.set()
        self._websocket = websocket
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends: list[socket.socket] = []
        threading.Thread(target=self._accept, daemon=True).start()

    def aim(self, server: Server) -> None:
        self.target = server.http_port if self._websocket else server.port

    def wrap(self, message: bytes) -> bytes:
        """A message as the server would put it on this kind of connection."""
        if not self._websocket:
            return message
        size = len(message)
        return b"\x82" + (bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2, "big")
                          if size < 1 << 16 else b"\x7f" + size.to_bytes(8, "big")) + message

    def inject(self, data: bytes) -> None:
        """Sends bytes to the client as if from the server, which must be quiet."""
        self._ends[-2].sendall(data)

    def cut(self) -> None:
        ends, self._ends = self._ends, []
        for end in ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self.flowing.set()

    def _accept(self) -> None:
        while True:
            client = self._listener.accept()[0]
            target = self.target
            if target is None:
                client.close()
                continue
            server = socket.socket()
            server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)  # so a hold soon tells
            server.connect(("127.0.0.1", target))
            self._ends += [client, server]
            for source, sink in ((client, server), (server, client)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._carry, args=(source, sink, sink is client),
                                 daemon=True).start()

    def _carry(self, source: socket.socket, sink: socket.socket, can_hold: bool) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if can_hold:
                    self.flowing.wait()
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class Driver:
    """The program around the library under test. README.md gives its orders."""

    def __init__(self, command: list[str], stdio: bool) -> None:
        self.log: list[list[Any]] = []
        self._output = tempfile.TemporaryFile("w+", errors="replace")
        self._peer: Peer | None = None
        if stdio:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, text=True,
                                             stdout=subprocess.PIPE, stderr=self._output)
            return
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(PATIENCE_SECONDS)
        self._process = subprocess.Popen(
            [*command, str(self._listener.getsockname()[1])], stdin=subprocess.DEVNULL,
            stdout=self._output, stderr=self._output, text=True)

    def do(self, op: str, **fields: Any) -> Map:
        self._send({"op": op, **fields})
        if self._peer:
            return dict(self._peer.receive()[2][0])
        assert self._process.stdout
        watchdog = threading.Timer(PATIENCE_SECONDS, self._process.kill)
        watchdog.start()
        line = self._process.stdout.readline()
        watchdog.cancel()
        assert line, "the driver ended, or did not answer"
        return dict(json.loads(line))

    def poll(self) -> Map:
        state = self.do("poll")
        self.log += state["log"]
        return state

    def until(self, done: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            assert time.monotonic() < deadline, f"no {what}"
            if not self.poll()["log"]:
                time.sleep(0.002)

    def take(self, kind: str) -> list[list[Any]]:
        """Removes the log's entries of one kind, and returns them without it."""
        taken = [entry[1:] for entry in self.log if entry[0] == kind]
        self.log = [entry for entry in self.log if entry[0] != kind]
        return taken

    def expect(self, kind: str) -> list[Any]:
        """Polls until the log has an entry of that kind, and removes the first."""
        self.until(lambda: any(entry[0] == kind for entry in self.log), kind)
        return self.log.pop([entry[0] for entry in self.log].index(kind))[1:]

    def attempt(self, method: str, /, **args: Any) -> list[Any]:
        self.do("call", method=method, args=args)
        return self.expect("reply")

    def call(self, method: str, /, **args: Any) -> Map:
        code, result = self.attempt(method, **args)
        assert code == 0, f"{method}: {result}"
        return dict(result)

    def agents(self) -> dict[int, Map]:
        return {agent["id"]: agent for agent in self.do("mirror")["agents"]}

    def quit(self) -> tuple[bool, str]:
        """Whether it ended well, and what it printed. An engine may exit with 0 after an error."""
        said = ""
        try:
            self._send({"op": "quit"})
            said = self._process.communicate(timeout=PATIENCE_SECONDS)[0] or ""
        except (OSError, AssertionError, subprocess.TimeoutExpired):
            self._process.kill()
            self._process.wait()
        self._output.seek(0)
        said += self._output.read()
        fine = self._process.returncode == 0 and "DRIVER DONE" in said
        return fine and "SCRIPT ERROR" not in said, said

    def _send(self, order: Map) -> None:
        assert self._process.poll() is None, "the driver has ended"
        if self._process.stdin:
            print(json.dumps(order), file=self._process.stdin, flush=True)
            return
        if self._peer is None:
            self._peer = Peer(self._listener.accept()[0])
            hello = {"protocol": 1, "tick": 0, "rate": 30, "key": "-", "rejoined": False}
            self._peer.send(1, self._peer.receive()[1], None, hello)
        self._peer.send(2, "do", [order])


class Rig:
    """A fresh server for one check."""

    def __init__(self, menace: str, folder: Path, relay: Relay, driver: Driver) -> None:
        self._menace, self._folder = menace, folder
        self.relay, self.driver = relay, driver
        self.start_server()

    def start_server(self) -> None:
        self.server = Server(self._menace, self._folder)
        self.relay.aim(self.server)

    def stop_server(self) -> None:
        self.relay.target = None
        self.relay.cut()
        self.server.stop()

    def open(self, token: str = TOKEN) -> Driver:
        self.driver.do("open", port=self.relay.port, token=token)
        self.driver.log.clear()
        return self.driver

    def connect(self) -> Driver:
        assert self.open().expect("connected") == [False]
        return self.driver

    def feed(self, message: bytes) -> None:
        """Gives the client a message, and waits until it has read it."""
        self.relay.inject(self.relay.wrap(message))
        self.driver.call("stats")

    def feed_frame(self, tick: int, **keys: Any) -> None:
        self.feed(msgpack.packb([2, "frame", [{"tick": tick, "full": False, "gone": [], **keys}]]))
