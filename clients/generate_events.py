"""Writes each client's typed events from proto/schema. With --check, only says if any is stale."""

import keyword
import sys
import textwrap
import zlib
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import yaml

CLIENTS = Path(__file__).resolve().parent
NOTICE = "Written by `make events` from proto/schema. Do not edit."
SCALARS = ("bool", "int", "id", "float", "text", "point")

# Names that a field cannot have: the language's own, and those that every event has.
C_TAKEN = set("""auto bool break case char class const continue default delete do double else enum
    explicit export extern far float for friend goto if inline int long namespace near new
    operator private protected public register return short signed static struct switch template
    this throw try union unsigned using virtual void volatile while and or not""".split())
CSHARP_TAKEN = {"Fields", "Tick", "Agent", "Type", "Any", "Raise"}
GODOT_TAKEN = set("""and as assert await break class const continue elif else enum extends for func
    if in is match not or pass return self signal static super var void when while yield
    fields range load script reference any dispatch fill free call get set""".split())


class Field(NamedTuple):
    name: str
    type: str  # one of SCALARS, or list, map or any
    item: str  # the type inside a list or map
    required: bool
    doc: str


class Event(NamedTuple):
    name: str
    doc: str
    fields: list[Field]


def read_field(name: str, spec: Any) -> Field:
    if isinstance(spec, str):
        declared, _, doc = spec.partition(" - ")
    else:
        declared, doc = spec["type"], spec.get("doc", "")
    words = declared.split()
    required = words[0] == "required"
    outer, inner = (word if word in (*SCALARS, "list", "any") else "any" if word == "bytes"
                    else "map" for word in (words[required], words[-1]))
    return Field(name, outer, inner if "of" in words else "any", required, " ".join(doc.split()))


def read_events() -> list[Event]:
    docs: dict[str, str] = {}
    fields: dict[str, dict[str, Field]] = {}
    for path in sorted((CLIENTS.parent / "proto/schema").glob("*.yaml")):
        # BaseLoader, so that a field named `on` or `no` stays text.
        schema = yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)
        for name, event in (schema.get("events") or {}).items():
            docs[name] = " ".join(event.get("doc", docs.get(name, "")).split())
            fields.setdefault(name, {}).update(
                (key, read_field(key, spec)) for key, spec in (event.get("fields") or {}).items()
                if key not in ("tick", "type", "agent"))
    return [Event(name, docs[name], list(fields[name].values())) for name in sorted(docs)]


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def spell(name: str, taken: set[str]) -> str:
    return name + "_" * (name in taken)


def comment(prefix: str, text: str) -> list[str]:
    return textwrap.wrap(text, 96, initial_indent=prefix, subsequent_indent=prefix)


def docstring(indent: str, text: str) -> list[str]:
    return comment(indent, '"""' + text.replace("\\", "\\\\").replace('"', "'") + '"""')


def python(events: list[Event]) -> Iterator[str]:
    types = {"bool": "bool", "int": "int", "id": "int", "float": "float", "text": "str",
             "point": "Point", "list": "list[Any]", "map": "dict[str, Any]", "any": "Any"}
    yield f'"""A class for each type of event. {NOTICE}"""\n'
    yield "from typing import Any, cast\n\nfrom .event import Event\nfrom .motion import Point"
    for event in events:
        yield f'\n\nclass {pascal(event.name)}(Event, name="{event.name}"):'
        yield from docstring("    ", event.doc)
        for field in event.fields:
            item = "list[float]" if field.item == "point" else types[field.item]
            hint = {"list": f"list[{item}]", "map": f"dict[str, {item}]"}.get(
                field.type, types[field.type]) + ("" if field.required else " | None")
            read = "_point" if field.type == "point" else "fields.get"
            name = spell(field.name, {*keyword.kwlist, "fields", "parse"})
            yield f"\n    @property\n    def {name}(self) -> {hint}:"
            yield from docstring("        ", field.doc)
            yield f'        return cast("{hint}", self.{read}("{field.name}"))'


def c_header(events: list[Event]) -> Iterator[str]:
    types = {"bool": "bool ", "int": "int64_t ", "id": "MenaceId ", "float": "double ",
             "text": "const char *", "point": "MenacePoint "}
    yield f"// A struct for each type of event. {NOTICE}"
    yield '// clang-format off\n#pragma once\n\n#include "value.h"\n'
    yield "// Each number comes from the type's name, so it is the same in every release."
    yield "typedef enum {\n    MENACE_EVENT_UNKNOWN = 0,"
    for event in events:
        yield f"    MENACE_EVENT_{event.name.upper()} = {zlib.crc32(event.name.encode()) >> 1},"
    yield "} MenaceEventType;\n"
    for event in (event for event in events if event.fields):
        yield from comment("// ", event.doc)
        yield "typedef struct {"
        for field in event.fields:
            yield from comment("    // ", field.doc)
            yield f"    {types.get(field.type, 'const MenaceValue *')}{spell(field.name, C_TAKEN)};"
        yield f"}} Menace{pascal(event.name)}Event;\n"
    yield '// A field that is absent is 0, "" or a nil value.\ntypedef struct {'
    yield "    MenaceEventType type;\n    const char *name; // the type, as text"
    yield "    uint32_t tick;\n    MenaceId agent;"
    yield "    const MenaceValue *fields; // all of them, known or not\n    union {"
    for event in (event for event in events if event.fields):
        yield f"        Menace{pascal(event.name)}Event {spell(event.name, C_TAKEN)};"
    yield "    } as;\n} MenaceEvent;"


def c_table(events: list[Event]) -> Iterator[str]:
    yield f"// {NOTICE}"
    for event in events:
        yield f'EVENT(MENACE_EVENT_{event.name.upper()}, "{event.name}")'
        for field in event.fields:
            member = f"{spell(event.name, C_TAKEN)}.{spell(field.name, C_TAKEN)}"
            kind = field.type.upper() if field.type in SCALARS else "VALUE"
            yield f'FIELD(FIELD_{kind}, "{field.name}", {member})'


def summary(indent: str, text: str) -> list[str]:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return comment(indent + "/// ", f"<summary>{text}</summary>")


def csharp(events: list[Event]) -> Iterator[str]:
    types = {"bool": ("bool", ".Bool"), "int": ("long", ".Long"), "id": ("long", ".Long"),
             "float": ("float", ".Float"), "text": ("string", ".Text"),
             "point": ("Point", ".Point")}
    yield f"// <auto-generated>{NOTICE}</auto-generated>"
    yield "// clang-format off\n#nullable enable\nusing System;\n\nnamespace Menace\n{"
    yield from summary("    ", "The world's events. Each is valid only until its handler returns.")
    yield "    public sealed class Events\n    {"
    yield from summary("        ", "Every event, of a known type or not.")
    yield "        public event Action<Value>? Any;"
    for event in events:
        name = pascal(event.name)
        yield f"        public event Action<{name}Event>? {spell(name, {'Any', 'Raise'})};"
    yield "\n        internal void Raise(Value fields)\n        {\n            Any?.Invoke(fields);"
    yield '            switch (fields["type"].Text)\n            {'
    for event in events:
        name = pascal(event.name)
        yield (f'                case "{event.name}": {spell(name, {"Any", "Raise"})}'
               f"?.Invoke(new {name}Event(fields)); break;")
    yield "            }\n        }\n    }"
    for event in events:
        name = pascal(event.name) + "Event"
        yield ""
        yield from summary("    ", event.doc)
        yield f"    public struct {name}\n    {{\n        public readonly Value Fields;"
        yield f"        internal {name}(Value fields) {{ Fields = fields; }}"
        yield '        public int Tick => Fields["tick"].Int;'
        yield '        public long Agent => Fields["agent"].Long;'
        for field in event.fields:
            hint, read = types.get(field.type, ("Value", ""))
            yield from summary("        ", field.doc)
            yield (f"        public {hint} {spell(pascal(field.name), CSHARP_TAKEN)} => "
                   f'Fields["{field.name}"]{read};')
        yield "    }"
    yield "}"


def godot(events: list[Event]) -> Iterator[str]:
    types = {"bool": ("bool", "false"), "int": ("int", "0"), "id": ("int", "0"),
             "float": ("float", "0.0"), "text": ("String", '""'), "list": ("Array", "[]"),
             "map": ("Dictionary", "{}"), "point": ("Vector3", "Vector3.ZERO"),
             "any": ("Variant", "null")}
    yield f"class_name MenaceEvents\nextends RefCounted\n## A signal for each event. {NOTICE}\n"
    yield "## Every event, of a known type or not.\nsignal any(event: MenaceEvent)"
    for event in events:
        yield from comment("## ", event.doc)
        yield f"signal {spell(event.name, GODOT_TAKEN)}(event: {pascal(event.name)}Event)"
    for event in events:
        yield f"\n\nclass {pascal(event.name)}Event:\n\textends MenaceEvent"
        for field in event.fields:
            yield from comment("\t## ", field.doc)
            yield f"\tvar {spell(field.name, GODOT_TAKEN)}: {' = '.join(types[field.type])}"
        if event.fields:
            yield "\n\tfunc _read() -> void:"
        for field in event.fields:
            name = spell(field.name, GODOT_TAKEN)
            yield (f'\t\t{name} = MenaceAxes.point(fields.get("{field.name}"))'
                   if field.type == "point" else f'\t\t{name} = _field("{field.name}", {name})')
    yield '\n\nfunc dispatch(fields: Dictionary) -> void:\n\tmatch fields["type"]:'
    for event in events:
        yield (f'\t\t"{event.name}":\n\t\t\t{spell(event.name, GODOT_TAKEN)}'
               f".emit(_announce({pascal(event.name)}Event.new(), fields))")
    yield "\t\t_:\n\t\t\t_announce(MenaceEvent.new(), fields)\n\n"
    yield "func _announce(event: MenaceEvent, fields: Dictionary) -> MenaceEvent:"
    yield "\tevent.fill(fields)\n\tany.emit(event)\n\treturn event"


def typescript(events: list[Event]) -> Iterator[str]:
    types = {"bool": "boolean", "int": "number", "id": "number", "float": "number",
             "text": "string", "point": "[number, number, number]", "any": "unknown",
             "list": "unknown[]", "map": "Record<string, unknown>"}
    yield f"// {NOTICE}\n\n// prettier-ignore\nexport interface EventMap {{"
    for event in events:
        yield f"  /** {event.doc} */\n  {event.name}: {{"
        yield f'    type: "{event.name}";\n    tick: number;\n    agent?: number;'
        for field in event.fields:
            item = types[field.item]
            hint = {"list": f"{item}[]", "map": f"Record<string, {item}>"}.get(
                field.type, types[field.type])
            yield f"    /** {field.doc} */\n    {field.name}{'?' * (not field.required)}: {hint};"
        yield "  };"
    yield "}\n\nexport type MenaceEvent = EventMap[keyof EventMap];"


OUTPUTS = {
    "python/menace/events.py": python,
    "c/include/menace/events.h": c_header,
    "c/src/events.def": c_table,
    "csharp/com.menace.client/Runtime/Core/Events.cs": csharp,
    "godot/addons/menace/events.gd": godot,
    "web/client/events.d.ts": typescript,
}


def main() -> int:
    events = read_events()
    status = 0
    for name, write in OUTPUTS.items():
        path, text = CLIENTS / name, "\n".join(write(events)) + "\n"
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if "--check" in sys.argv:
            print(f"clients/{name} is out of date: run `make events`", file=sys.stderr)
            status = 1
        else:
            path.write_text(text, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main())
