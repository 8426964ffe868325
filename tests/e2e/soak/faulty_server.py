"""Stands in for menace under `soak --clients --server`: the real server behind a proxy, with one
fault planted. Usage: faulty_server.py FAULT MENACE serve ..."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading

import msgpack

FAULT, *COMMAND = sys.argv[1:]
FROM_TICK = 10
once = threading.Lock()


def tamper(frame, near):
    """Changes a frame in place. False keeps it from the client."""
    events = frame.get("events", [])
    own = [event for event in events if near and event.get("agent") == near["id"]]
    if FAULT == "one_event" and not near and events and once.acquire(blocking=False):
        print(f"lost at tick {events.pop()['tick']}", file=sys.stderr, flush=True)
    elif FAULT == "own_event" and own:
        events.remove(own[0])
    elif FAULT == "order" and not near and len({event["tick"] for event in events}) == 1:
        events.reverse()
    elif FAULT == "hang_up" and once.acquire(blocking=False):
        raise ConnectionError
    elif FAULT == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    return FAULT != "no_frames"


def relay(source, sink, state):
    unpacker = msgpack.Unpacker()
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            unpacker.feed(data)
            for message in unpacker:
                if message[0] == 0 and message[2] == "subscribe":
                    state["near"] = message[3][0].get("near")
                late = message[1] == "frame" and message[2][0]["tick"] >= FROM_TICK
                if late and FAULT == "hang":
                    once.acquire(blocking=False)
                if (late and not tamper(message[2][0], state["near"])) or (
                        FAULT == "hang" and once.locked()):
                    continue
                sink.sendall(repack(message))
    for end in (source, sink):
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


def repack(value):
    """As the server packs: a float takes 32 bits where that loses nothing."""
    packer = msgpack.Packer()
    if isinstance(value, dict):
        return packer.pack_map_header(len(value)) + b"".join(
            repack(key) + repack(item) for key, item in value.items())
    if isinstance(value, list):
        return packer.pack_array_header(len(value)) + b"".join(map(repack, value))
    short = msgpack.packb(value, use_single_float=True)
    return short if msgpack.unpackb(short) == value else packer.pack(value)


def accept(listener, port):
    while True:
        client, state = listener.accept()[0], {}
        server = socket.create_connection(("127.0.0.1", port))
        for ends in ((client, server), (server, client)):
            threading.Thread(target=relay, args=(*ends, state), daemon=True).start()


def main():
    slow = ["--rate=3"] if FAULT == "slow" else []
    daemon = subprocess.Popen(COMMAND + slow, stdout=subprocess.PIPE, text=True)
    port = int(daemon.stdout.readline().rsplit(":", 1)[1])
    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=accept, args=(listener, port), daemon=True).start()
    print(f"listening on 127.0.0.1:{listener.getsockname()[1]}\n{daemon.stdout.readline()}",
          flush=True)
    return daemon.wait()


if __name__ == "__main__":
    sys.exit(main())
