"""Derives a Godot 3 project from the Godot 4 one, line for line: to_godot3.py FOLDER.

Godot 3 is the engine that Debian has. Each rule is a change of spelling alone, but for those that
put pipes.gd in place of the functions for child processes, which Godot 3 lacks.
"""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]

NAMES = {
    "RefCounted": "Reference", "Node3D": "Spatial", "PackedByteArray": "PoolByteArray",
    "TYPE_FLOAT": "TYPE_REAL", "TYPE_PACKED_BYTE_ARRAY": "TYPE_RAW_ARRAY", "Time": "OS",
    "deg_to_rad": "deg2rad", "rad_to_deg": "rad2deg",
    "minf": "min", "maxf": "max", "mini": "min", "maxi": "max",
    "is_empty": "empty", "lerp": "linear_interpolate", "to_utf8_buffer": "to_utf8",
    "process_mode": "pause_mode", "PROCESS_MODE_ALWAYS": "PAUSE_MODE_PROCESS",
    "queue_redraw": "update", "can_instantiate": "can_instance",
    "PackedStringArray": "PoolStringArray", "TCPServer": "TCP_Server",
    "_enable_plugin": "enable_plugin", "_disable_plugin": "disable_plugin",
}

RULES = [
    (r"^@(tool|export)", r"\1"),
    (r"(: | -> )Variant\b", ""),
    (r"\bArray\[\w+\]", "Array"),
    (r"^(signal \w+)\((.*)\)", lambda m: f"{m[1]}({re.sub(r': [A-Za-z.]+', '', m[2])})"),
    (r"(\w+)\.emit\(", r'emit_signal("\1", '),
    (r"\.(\w+)\.connect\((\w+)\)", r'.connect("\1", self, "\2")'),
    (r"await (.*)\.(\w+)$", r'yield(\1, "\2")'),
    (r"\.slice\(([^(),]*)\)", r".subarray(\1, -1)"),
    (r"_peer\.poll\(\)", "pass"),  # get_status polls in Godot 3
    (r'Input\.get_vector\((".*"), (".*"), (".*"), (".*")\)',
     r"Vector2(Input.get_action_strength(\2) - Input.get_action_strength(\1), "
     r"Input.get_action_strength(\4) - Input.get_action_strength(\3))"),
    (r'OS\.call\("execute_with_pipe", ', "MenaceTestPipes.execute_with_pipe("),
    (r"OS\.is_process_running", "MenaceTestPipes.is_process_running"),
    (r"FileAccess\.file_exists", "File.new().file_exists"),
    (r"Color\.from_hsv", "Color().from_hsv"),
    (r"\b(" + "|".join(NAMES) + r")\b", lambda m: NAMES[m[1]]),
]


def translate(text: str) -> str:
    for pattern, replacement in RULES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def main(target: Path) -> None:
    classes = []
    for path in sorted(SOURCE.rglob("*.gd")):
        name, text = path.relative_to(SOURCE), translate(path.read_text(encoding="utf-8"))
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_text(text, encoding="utf-8")
        if head := re.match(r"class_name (\w+)\nextends (\w+)", text):
            classes.append(f'{{"class": "{head[1]}", "base": "{head[2]}", '
                           f'"language": "GDScript", "path": "res://{name.as_posix()}"}}')
    # The editor would write the list of classes. With no window, only the limit paces frames.
    (target / "project.godot").write_text(
        f"config_version=4\n_global_script_classes=[{', '.join(classes)}]\n"
        "[application]\nrun/low_processor_mode_sleep_usec=1000\n"
        "[logging]\nfile_logging/enable_file_logging=false\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
