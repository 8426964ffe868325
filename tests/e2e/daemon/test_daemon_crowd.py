"""Many clients at once, most of them misbehaving, from one seed."""

import random
import socket
import struct

import msgpack

from rpc_client import ALL_TOPICS
from web_client import WebClient

ODD_VALUES = [None, True, 0, 1, 2, 30, -1, 0.5, 1e9, -1e9, 2**53, float("nan"), "", "wolf",
              "player", b"\xff", [], {}, [5, 5], [30, 30, 0], ALL_TOPICS, {"id": 1, "radius": 9},
              [[]] * 3]
# These would only stop the clock, or end the run that is being compared.
LEFT_OUT = {"step", "pause", "load_world", "speed"}


def odd_call(chance, methods):
    name = chance.choice(sorted(methods.keys() - LEFT_OUT))
    fitting = dict(id=[1, 2, 3, 20, 99], point=[[30, 30], [12, 40]], float=[0, 1, 50],
                   int=[0, 1, 9], text=["wolf", "player", "deer", "walk"], bool=[True, False])
    args = {key: chance.choice(fitting.get(field["type"], ODD_VALUES) if chance.random() < 0.9
                               else ODD_VALUES)
            for key, field in methods[name]["args"].items()
            if field["required"] or key == "id" or (key != "name" and chance.random() < 0.3)}
    return msgpack.packb([0, 0, name, [args]])


def misbehave(chance, daemon, methods):
    client = WebClient(daemon) if chance.random() < 0.3 else daemon.connect()
    data = bytearray(b"".join(odd_call(chance, methods) for _ in range(chance.randrange(1, 30))))
    if chance.random() < 0.5:
        data[:0] = msgpack.packb([2, "subscribe", [{"topics": ALL_TOPICS}]])
    if chance.random() < 0.3:
        data[chance.randrange(len(data))] = chance.randrange(256)
    client.write(bytes(data[:chance.choice([len(data), chance.randrange(len(data))])]))
    return client


def vanish(chance, client):
    if isinstance(client.socket, socket.socket) and chance.random() < 0.5:
        client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()


def test_a_good_client_loses_nothing_among_bad_ones(serve, menace):
    chance = random.Random(1)
    daemon = serve("forest", "--lockstep", "--record", "run.db")
    good = daemon.connect()
    methods = good.call("describe")["methods"]
    mirror = good.subscribe()
    crowd = []
    for _ in range(150):
        crowd.append(misbehave(chance, daemon, methods))
        if chance.random() < 0.7:
            vanish(chance, crowd.pop(chance.randrange(len(crowd))))
        last = good.call("step", ticks=2)
    assert good.call("stats")["clients_dropped"] > 0
    assert any(event["type"] == "spawn" for event in mirror.events)
    assert mirror.agents == daemon.connect().subscribe().agents
    daemon.stop()

    assert menace.json("replay", "run.db", "--verify")["hash"] == last["hash"]
    replay = serve("run.db", "--lockstep", command="replay").connect()
    again = replay.subscribe(["events"])
    replay.call("step", ticks=last["tick"])
    assert again.events == mirror.events
