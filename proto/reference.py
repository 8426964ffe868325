"""Writes docs/protocol.md and the fixture of `describe`. Usage: reference.py MENACE"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PROTO = Path(__file__).resolve().parent
PAGE = PROTO.parent / "docs" / "protocol.md"
FIXTURE = PROTO / "vectors" / "describe.json"
SECTIONS = {"methods": "Method", "events": "Event", "notifications": "Notification",
            "types": "Type"}
EVENT_FIELDS = ("tick", "type")
ROLES = ("observer", "game", "admin")

INTRODUCTION = """\
## Reference

The rest of this page is made from the schema in `proto/schema/`, as is the answer to `describe`.
A field that is not marked as required may be absent or nil. Every event has `tick` and `type`,
and has `agent`, an id, where one applies. A method needs a token of its role or a later one
(see [Access](access.md)).

In arguments, a `text` has at most 1,024 bytes unless it says otherwise, a `float` is finite and
within 10^9 of zero, a `point` is within 10^6 of zero, and an `id` is below 2^53.
"""


def promises(described: Json) -> Json:
    """What clients may rely on for ever: all but the words, and where they are filed."""
    def without(about: Json, *keys: str) -> Json:
        return {key: value for key, value in about.items() if key not in keys}

    def entry(about: Json) -> Json:
        return {key: {name: without(field, "doc") for name, field in value.items()}
                if isinstance(value, dict) else value
                for key, value in without(about, "doc", "area").items()}

    kept = {section: {name: entry(about) for name, about in described[section].items()}
            for section in SECTIONS}
    return {"errors": described["errors"], **kept}


def is_looser(path: tuple[str, ...], old: Any, new: Any) -> bool:
    """Whether an argument now allows all that it did, and more."""
    if path[2:3] != ("args",):
        return False
    return bool(new > old) if path[-1] == "max" else path[-1] == "required" and not new


def broken_promises(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """How `new` fails to be `old` with things added that no client has to know of."""
    place = ".".join(path)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key in new:
                yield from broken_promises(old[key], new[key], (*path, key))
            elif key != "choices":  # to allow any word is to add choices
                yield f"{place}.{key} was removed"
        for key in new.keys() - old.keys():
            holds_arguments = path[-1:] == ("args",) and len(path) == 3
            is_argument = path[2:3] == ("args",) and len(path) == 4
            if holds_arguments and new[key]["required"]:
                yield f"{place}.{key} is new, and required"
            elif is_argument and key != "default":
                yield f"{place} has a new limit, {key}"
    elif path[-1:] == ("choices",):
        yield from (f"{place} lost {choice}" for choice in old if choice not in new)
    elif old != new and not is_looser(path, old, new):
        yield f"{place} changed from {old} to {new}"


def link(section: str, name: str) -> str:
    return f"[`{name}`](#{SECTIONS[section].lower()}-{name})"


def number(value: float) -> str:
    return f"{int(value):,}" if value == int(value) else f"{value:g}"


def limits(field: Json) -> Iterator[str]:
    if "choices" in field:
        yield "One of " + ", ".join(f"`{choice}`" for choice in field["choices"]) + "."
    if "min" in field and "max" in field:
        yield f"From {number(field['min'])} to {number(field['max'])}."
    elif "min" in field:
        yield f"At least {number(field['min'])}."
    elif "max" in field:
        yield f"At most {number(field['max'])}."
    if "longest" in field:
        yield f"At most {number(field['longest'])} long."
    if "role" in field:
        yield f"Needs the role {field['role']}."
    if "default" in field:
        yield f"Default `{json.dumps(field['default'])}`."


def table(heading: str, fields: Json, types: Json) -> Iterator[str]:
    if not fields:
        return
    yield from (f"| {heading} | type | meaning |", "| --- | --- | --- |")
    for name, field in fields.items():
        words = [link("types", word) if word in types else word for word in field["type"].split()]
        kind = " ".join(words) + (", required" if field["required"] else "")
        meaning = " ".join([*field["doc"].split(), *limits(field)]).replace("|", "\\|")
        yield f"| `{name}` | {kind} | {meaning} |"
    yield ""


def method_lines(about: Json, types: Json) -> Iterator[str]:
    notes = [f"Role: {about['role']}."]
    if about.get("agent") == "required":
        notes.append("Give `id` or `name`.")
    if "limit_mb" in about:
        notes.append(f"The message may have up to {about['limit_mb']} MiB.")
    yield from (" ".join(notes), "")
    yield from table("argument", about["args"], types)
    yield from table("result", about["result"], types)


def entry_lines(section: str, name: str, described: Json) -> Iterator[str]:
    about = described[section][name]
    yield from (f"### {SECTIONS[section]} `{name}`", "", about["doc"], "")
    if section == "methods":
        yield from method_lines(about, described["types"])
        return
    fields = {name: field for name, field in about["fields"].items()
              if section != "events" or name not in EVENT_FIELDS}
    yield from table("field", fields, described["types"])


def page_lines(described: Json) -> Iterator[str]:
    def names(section: str, area: str) -> list[str]:
        return [name for name, about in described[section].items() if about["area"] == area]

    # The daemon's own calls come first, then the fullest areas.
    areas = sorted(described["areas"],
                   key=lambda area: (area != "daemon", -len(names("methods", area)), area))
    yield "<!-- Made by `make protocol` from proto/guide.md and proto/schema/. -->"
    yield (PROTO / "guide.md").read_text(encoding="utf-8")
    yield from (INTRODUCTION, "| area | methods | events |", "| --- | --- | --- |")
    for area in areas:
        cells = (", ".join(link(section, name) for name in names(section, area))
                 for section in ("methods", "events"))
        yield f"| {described['areas'][area]['title']} | {' | '.join(cells)} |"
    yield from ("", "| role | may also call |", "| --- | --- |")
    for role in ROLES:
        methods = [name for name, about in described["methods"].items() if about["role"] == role]
        yield f"| {role} | {', '.join(link('methods', name) for name in sorted(methods))} |"
    yield ""
    for area in areas:
        about = described["areas"][area]
        yield from (f"## {about['title']}", "")
        if about["doc"]:
            yield from (about["doc"], "")
        for section in SECTIONS:
            for name in names(section, area):
                yield from entry_lines(section, name, described)


def page(described: Json) -> str:
    return "\n".join(page_lines(described))


def fixture(described: Json) -> str:
    """JSON with a line for each entry, so that a diff names what grew."""
    sections = (f'"{section}": {{\n' + ",\n".join(f' "{name}": {json.dumps(about)}'
                                                  for name, about in sorted(entries.items()))
                + "\n}" for section, entries in promises(described).items())
    return "{\n" + ",\n".join(sections) + "\n}\n"


def main(menace: str) -> int:
    output = subprocess.run([menace, "describe"], check=True, stdout=subprocess.PIPE).stdout
    described = json.loads(output)
    PAGE.write_text(page(described), encoding="utf-8")
    old = json.loads(FIXTURE.read_bytes()) if FIXTURE.exists() else {}
    broken = list(broken_promises(old, promises(described)))
    if broken:
        print("The protocol may only grow, but:", *broken, sep="\n  ", file=sys.stderr)
        return 1
    FIXTURE.write_text(fixture(described), encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
