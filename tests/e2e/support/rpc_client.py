"""A plain MessagePack-RPC client, and a mirror written from the protocol's guide alone."""

import socket

import msgpack

UNKNOWN_METHOD, BAD_ARGUMENT, NOT_FOUND, REFUSED, UNAUTHORIZED = range(1, 6)
ALL_TOPICS = ["poses", "percepts", "decisions", "events", "director", "paths"]
TIMEOUT_S = 120


class RpcError(Exception):
    def __init__(self, code, message):
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message


class Mirror:
    """`agents` maps an id to {id, at_cm, facing, status, decision, percepts, path_cm}."""

    def __init__(self):
        self.tick, self.agents, self.director, self.events = None, {}, {}, []

    def apply(self, frame):
        self.tick = frame["tick"]
        if frame["full"]:
            self.agents, self.director = {}, {}
        for id in frame["gone"]:
            del self.agents[id]
        for id, status in frame.get("status", []):
            new = dict(id=id, at_cm=[0, 0, 0], facing=0, decision={}, percepts=[], path_cm=[])
            self.agents.setdefault(id, new)["status"] = status
        for id, move, facing in read_poses(frame.get("poses", b"")):
            agent = self.agents[id]
            agent.update(at_cm=[a + b for a, b in zip(agent["at_cm"], move)], facing=facing)
        for id, decision in frame.get("decisions", []):
            self.agents[id]["decision"] = decision
        for id, percepts in frame.get("percepts", []):
            self.agents[id]["percepts"] = percepts
        for id, path in frame.get("paths", []):
            self.agents[id]["path_cm"] = [path[i:i + 3] for i in range(0, len(path), 3)]
        self.director = frame.get("director", self.director)
        self.events += frame.get("events", [])


def read_poses(packed):
    """Yields (id, [dx, dy, dz], facing)."""
    stream = iter(packed)

    def varint(byte):
        return byte if byte < 128 else byte - 128 + 128 * varint(next(stream))

    def signed():
        bits = varint(next(stream))
        return -(bits + 1) // 2 if bits % 2 else bits // 2

    id = 0
    for first in stream:
        head = varint(first)
        id += head // 4
        move = [signed(), signed(), signed() if head & 2 else 0]
        yield id, move, next(stream) + 256 * (head & 1)


class Client:
    """Frames go to `mirror` and `frames`; other notifications to `notes`, as (name, fields)."""

    def __init__(self, port, receive_buffer=None):
        self.socket = socket.socket()
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(TIMEOUT_S)
        self.socket.connect(("127.0.0.1", port))
        self.start()

    def start(self):
        self.unpacker = msgpack.Unpacker(max_buffer_size=1 << 30)
        self.mirror, self.frames, self.notes, self.replies, self.number = Mirror(), [], [], {}, 0

    def write(self, data):
        self.socket.sendall(data)

    def read(self):
        return self.socket.recv(1 << 16)

    def close(self):
        self.socket.close()

    def send(self, method, /, **args):
        """Sends a call, and returns its number, for `reply`."""
        self.number += 1
        self.write(msgpack.packb([0, self.number, method, [args] if args else []]))
        return self.number

    def notify(self, method, /, **args):
        self.write(msgpack.packb([2, method, [args]]))

    def receive(self):
        """Handles one message. Raises ConnectionError once the server has hung up."""
        while (message := next(self.unpacker, None)) is None:
            data = self.read()
            if not data:
                raise ConnectionError("the server closed the connection")
            self.unpacker.feed(data)
        if message[0] == 1:
            self.replies[message[1]] = message[2:]
        elif message[1] == "frame":
            self.frames.append(message[2][0])
            self.mirror.apply(message[2][0])
        else:
            self.notes.append((message[1], message[2][0]))

    def until(self, condition):
        while not condition():
            self.receive()

    def reply(self, number):
        self.until(lambda: number in self.replies)
        error, result = self.replies.pop(number)
        if error is not None:
            raise RpcError(*error)
        return result

    def call(self, method, /, **args):
        return self.reply(self.send(method, **args))

    def fails(self, code, method, /, **args):
        """Asserts that a call fails with that code, and returns the message."""
        try:
            result = self.call(method, **args)
        except RpcError as error:
            assert error.code == code, error
            return error.message
        raise AssertionError(f"{method} gave {result}")

    def subscribe(self, topics=ALL_TOPICS, **args):
        """Returns the mirror, once it has had its full frame."""
        self.call("subscribe", topics=topics, **args)
        count = len(self.frames)
        self.until(lambda: len(self.frames) > count)
        return self.mirror

    def note(self, name):
        """Waits for a notification of that name, and takes its fields."""
        self.until(lambda: any(note[0] == name for note in self.notes))
        return self.notes.pop([note[0] for note in self.notes].index(name))[1]

    def wait_closed(self):
        """Reads on until the server hangs up."""
        try:
            self.until(lambda: False)
        except ConnectionError:
            pass
