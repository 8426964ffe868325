"""Runs small worlds, and reads what their agents did from the events."""

import re

import yaml

from harness import ROOT


def merged(base, change):
    """As `extends` does it: maps merge, and anything else replaces."""
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    return {**base, **{key: merged(base.get(key), value) for key, value in change.items()}}


def room(width, height):
    return {"rows": ["#" * width, *["#" + "." * (width - 2) + "#"] * (height - 2), "#" * width]}


def write_world(menace, world, name="world.yaml"):
    """`world` is YAML text, and its level is an empty room unless it gives one."""
    whole = {"format": 1, "level": room(40, 20), **yaml.safe_load(world)}
    return menace.write(name, yaml.safe_dump(whole, sort_keys=False))


def of_type(events, sort, **fields):
    return [event for event in events if event["type"] == sort
            and all(event.get(key) == value for key, value in fields.items())]


def states(events, agent, machine=None):
    """The states that an agent entered. Agents' ids count from 1, in the order of `spawn`."""
    return [event["to"] for event in of_type(events, "state", agent=agent)
            if event.get("to") and machine in (None, event["machine"])]


def yaml_blocks(page):
    return re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
