"""The conformance script's driver for the Python client."""

import sys
from pathlib import Path
from typing import Any

from menace import Agent, Call, Client, Local, MenaceError, State, axes, events

ENGINES = {"unity": axes.UNITY, "unreal": axes.UNREAL, "godot": axes.GODOT,
           "blender": axes.BLENDER, "pixels": axes.pixels(32)}


def describe(agent: Agent) -> dict[str, Any]:
    names = "id at facing kind name alive health doing status decision percepts path".split()
    return {"action": agent.action.id if agent.action else 0,
            **{name: getattr(agent, name) for name in names}}


class Subject:
    def __init__(self, client: Client) -> None:
        self.log: list[list[Any]] = []
        self.calls: list[Call] = []
        self.client = client
        client.on_connected = lambda rejoined: self.log.append(["connected", rejoined])
        client.on_disconnected = lambda problem: self.log.append(["disconnected", problem])
        client.on_notification = lambda *parts: self.log.append(["notification", *parts])
        client.mirror.on_added = lambda agent: self.log.append(["added", agent.id])
        client.mirror.on_removed = lambda agent: self.log.append(["removed", agent.id])
        client.mirror.on_action = lambda agent: self.log.append(["action", agent.id])

    def poll(self) -> dict[str, Any]:
        for event in self.client.poll():
            self.log.append(["event", event.fields])
            if isinstance(event, events.State):
                self.log.append(["state", event.tick, event.agent, event.from_ or "", event.to])
        self.log += [["reply", call.error.code, call.error.message] if call.error
                     else ["reply", 0, call.result] for call in self.calls if call.done]
        self.calls = [call for call in self.calls if not call.done]
        log, self.log = self.log, []
        return {"connected": self.client.connected, "closed": self.client.state is State.CLOSED,
                "log": log}

    def obey(self, order: dict[str, Any]) -> dict[str, Any]:
        mirror = self.client.mirror
        match order["op"]:
            case "report":
                self.client.report({order["id"]: (order["at"], order["facing"])})
                return {"sent": True}
            case "call" if order["method"] in ("path", "line", "floor"):
                result = getattr(self.client, order["method"])(*order["args"].values())
                self.log.append(["reply", 0, {"at": result} if "at" in order["args"] else result])
            case "call":
                self.calls.append(self.client.request(order["method"], **order["args"]))
            case "notify":
                self.client.notify(order["method"], **order["args"])
            case "poll":
                return self.poll()
            case "mirror":
                return {"tick": mirror.tick, "director": mirror.director,
                        "agents": [describe(agent) for agent in mirror.agents.values()]}
            case "pose":
                return mirror.agents[order["id"]].pose_at(order["tick"])._asdict()
            case "log":
                Path(order["path"]).write_bytes(self.client.log())
            case "clock":
                return {"tick": mirror.clock.tick}
        return {}


def open_subject(order: dict[str, Any]) -> Subject:
    if "world" not in order:
        return Subject(Client(port=order["port"], token=order["token"]))
    try:
        return Subject(Local(order["world"], ticking=order["ticking"]))
    except MenaceError as error:
        # Python raises where the others report, so this stands in for a client that gave up.
        subject = Subject(Local("starter"))
        subject.client.close()
        subject.log = [["disconnected", error.message]]
        return subject


def convert(order: dict[str, Any]) -> dict[str, Any]:
    engine = ENGINES[order["engine"]]
    to, yaw = engine.to_engine(order["at"]), engine.yaw(order["facing"])
    return {"to": to, "yaw": yaw, "at": engine.from_engine(to), "facing": engine.facing(yaw)}


def main() -> None:
    orders: list[dict[str, Any]] = []
    control = Client(port=int(sys.argv[-1]))
    control.on_notification = lambda name, order: orders.append(order)
    subject: Subject | None = None
    while control.state is not State.RECONNECTING:
        control.poll(1)
        if not orders:
            continue
        order, answer = orders.pop(), {}
        if order["op"] == "quit":
            print("DRIVER DONE")
            return
        if order["op"] == "open":
            if subject:
                subject.client.close()
            subject = open_subject(order)
        elif order["op"] == "axes":
            answer = convert(order)
        elif subject:
            answer = subject.obey(order)
        control.notify("done", **answer)


main()
