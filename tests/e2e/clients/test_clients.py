"""The client libraries and their examples, against the real server."""

import json
import math
import re
import shlex
import struct
import sys

import pytest

import menace as library
from clients_fixtures import BUILT, EXAMPLES, dotnet, godot, run
from harness import ROOT
from serve_fixtures import wait_for

WORLD = ROOT / "clients/conformance/world.yaml"
DRIVERS = {
    "c": [BUILT / "c-driver"],
    "python": [sys.executable, ROOT / "clients/python/test/driver.py"],
    "csharp": ["mono", BUILT / "Driver.exe"],
    "dotnet": dotnet("Driver.exe"),
    "gdscript": godot("test/driver.gd"),
}


@pytest.fixture
def field(menace):
    """A world where the only creature with a brain stands still, in the open."""
    return menace.write("field.yaml", """
        format: 1
        level:
          rows: ["##########", "#........#", "#........#", "#........#", "#........#",
                 "#........#", "#........#", "#........#", "##########"]
        kinds:
          statue:
            senses:
              eyes: {type: sight, notices: [player], cones: [{angle: 90, range: 10}]}
            machines:
              main: {start: still, states: {still: {}}}
        spawn:
          - {kind: statue, name: post, at: [3.5, 2.5], facing: 90}
        """)


@pytest.mark.parametrize("client", DRIVERS)
def test_conformance(menace_fast, client):
    output = run(sys.executable, ROOT / "clients/conformance/conformance.py",
                 "--menace", menace_fast.path, "--", *DRIVERS[client])
    assert re.search(r"^(\d\d) of \1 checks hold$", output, re.MULTILINE)


@pytest.mark.parametrize("client", DRIVERS)
def test_conformance_in_process(menace_fast, client):
    output = run(sys.executable, ROOT / "clients/conformance/conformance.py", "--local",
                 "--menace", menace_fast.path, "--", *DRIVERS[client])
    assert re.search(r"^(\d\d) of \1 checks hold$", output, re.MULTILINE)


def test_lockstep_gives_the_hash_of_run(menace, tmp_path):
    session = tmp_path / "bot.menace"
    with library.Lockstep(WORLD, seed=5, record=session, command=menace.path) as world:
        state = world.run_until("state")
        assert isinstance(state, library.events.State) and state.tick == world.mirror.tick
        assert world.mirror.agents[state.agent].doing
        world.step(100 - world.mirror.tick)
        assert world.hash == menace.json("run", WORLD, "--seed", 5, "--ticks", 100)["hash"]
        with pytest.raises(library.MenaceError, match="no such event in 3 ticks"):
            world.run_until(lambda event: False, ticks=3)
    assert menace.json("replay", session, "--verify")["same"]


def test_lockstep_says_why_a_server_did_not_start(menace):
    with pytest.raises(library.MenaceError, match="(?s)did not start.*forest"):
        library.Lockstep("forrest", command=menace.path)
    with pytest.raises(library.MenaceError, match="cannot run .*absent"):
        library.Lockstep("forest", command=menace.folder / "absent")


@pytest.mark.parametrize("speed, lockstep", [(1, False), (0.25, False), (0.25, True), (0.1, True)])
def test_the_draw_clock_runs_evenly_through_jitter(speed, lockstep):
    clock, steps, frame = library.Mirror().clock, [], 0
    clock.on_hello(30, 1 if lockstep else speed, False, lockstep)
    clock.on_frame(0, True)
    for draw in range(1, 1200):
        # Frames come at the world's pace, each up to one draw late; the game draws at 60.
        while 2 * (frame + 1) / speed + frame * 7 % 3 // 2 <= draw:
            frame += 1
            clock.on_frame(frame, False)
        before = clock.tick
        clock.advance(1 / 60)
        steps.append((clock.tick - before) * 2 / speed)
    assert all(0.9 < step < 1.1 for step in steps[600 if lockstep else 120:])
    assert frame - 2.5 < clock.tick <= frame


@pytest.mark.parametrize("program", [["mono", BUILT / "Garbage.exe"], dotnet("Garbage.exe")],
                         ids=["mono", "dotnet"])
def test_csharp_makes_no_garbage_once_warm(serve, program):
    daemon = serve(WORLD, "--lockstep", fast=True)
    lines = run(*program, daemon.port).splitlines()
    frames = [tuple(map(int, line.split())) for line in lines]
    assert frames[0][0] > 0, "allocations are not being counted"
    warm = frames[len(frames) // 2:]
    assert sum(events for _, events in warm) > 0
    # A new agent, a word not seen before or a longer path than ever still takes memory, once.
    assert sum(size > 0 for size, _ in warm) <= len(warm) // 100


def test_unity_exporter_writes_a_world_that_plays(menace):
    assert "exported 26 triangles" in run("mono", BUILT / "UnityScenes.exe", "export",
                                          cwd=menace.folder)
    path = menace.folder / "exported/world.yaml"
    path.write_text(path.read_text() + "rate: 20\n")
    edited = path.read_text()
    run("mono", BUILT / "UnityScenes.exe", "export", cwd=menace.folder)
    assert path.read_text() == edited

    with library.Lockstep(path, command=menace.path) as world:
        guard = world.mirror.find("Zoë: #1")
        assert (*guard.at, guard.facing) == pytest.approx((4.5, -2, 0, 90), abs=0.1)
        assert world.call("world")["zones"]["yard"][0][:2] == [3, -7]
        trail = []
        while guard.at.x < 24 and len(trail) < 300:
            world.step(10)
            trail.append(guard.at)
        assert min(at.y for at in trail) < -16, "it must go round the wall's end"
        assert guard.at.x >= 24 and guard.at.z == pytest.approx(0.9, abs=0.25)


def test_unity_exporter_keeps_each_colliders_shape(menace):
    run("mono", BUILT / "UnityScenes.exe", "shapes", cwd=menace.folder)
    with library.Lockstep(menace.folder / "exported", command=menace.path) as world:
        def clear(start, end):
            """Each point is Unity's x and z, and a height."""
            return world.call("line", **{"from": [start[0], -start[1], start[2]],
                                         "to": [end[0], -end[1], end[2]]})["clear"]

        def top(x, z):
            """The height of whatever is highest there."""
            met = world.call("line", **{"from": [x, -z, 20], "to": [x, -z, -5]}).get("at")
            return met and pytest.approx(met[2], abs=0.08)

        assert [top(10, 10), top(12.4, 10), top(13.5, 13.5)] == [5, 4.2, 0], "the ball"
        assert [top(14, 34), top(6, 26), top(14, 26)] == [2, 2, 0], "the log"
        assert [top(31.5, 30.2), top(30.2, 28.5)] == [3, 3], "the convex rock"
        assert [top(42, 10), top(10, 42)] == [None, 0], "the hole"
        assert top(32, 48) == 8 and not clear([28, 48.8, 3], [36, 48.8, 3]), "the tree"
        assert not clear([48, 5, 2], [52, 5, 2]) and clear([48, 15, 2], [52, 15, 2]), "the ridge"
    # Every closed shape faces outwards: it has a volume, and not the negative of one.
    lines = [line.split() for line in (menace.folder / "exported/level.obj").open()]
    points = [list(map(float, line[1:])) for line in lines if line[0] == "v"]
    faces = [[points[int(i) - 1] for i in line[1:]] for line in lines if line[0] == "f"]
    for (x, z), volume in ((10, 10), 268), ((10, 30), 48), ((30, 30), 72):
        near = [face for face in faces if any(at[1] > 0.001 or at[1] < -0.001 for at in face)
                and all(math.dist([at[0], -at[2]], [x, z]) < 9 for at in face)]
        assert sum((a[1] + b[1] + c[1]) / 6 * ((b[2] - a[2]) * (c[0] - a[0])
                                               - (b[0] - a[0]) * (c[2] - a[2]))
                   for a, b, c in near) == pytest.approx(volume, rel=0.07)


def test_a_gltf_level_from_unity_lines_up_with_its_agents(menace, serve):
    # The scene's floor is x and z from 0 to 10. An exporter negates x.
    corners = [(0, 0), (-10, 0), (-10, 10), (0, 0), (-10, 10), (0, 10)]
    data = b"".join(struct.pack("<3f", x, 0, z) for x, z in corners)
    (menace.folder / "floor.bin").write_bytes(data)
    menace.write("scene.gltf", json.dumps({
        "asset": {"version": "2.0", "generator": "UnityGLTF"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"name": "locker:mark", "translation": [-8, 0, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": "floor.bin", "byteLength": len(data)}]}))
    daemon = serve(menace.write("w.yaml", "format: 1\nlevel: scene.gltf\n"))
    output = run("mono", BUILT / "UnityScenes.exe", "gltf", daemon.port)
    assert "mark 8 2 270\n" in output and "me 4 7 " in output


def test_unity_sample_walks_and_draws_gizmos(serve, field):
    output = run("mono", BUILT / "UnityScenes.exe", "play", serve(field).port, timeout=120)
    assert "walls 34" in output and "warning" not in output
    # Facing 90 is Unity's -Z, so a right-angled cone starts between +X and -Z.
    assert re.search(r"^arc \S+ \S+ \S+ 0.71 0.00 -0.71 90 10$", output, re.MULTILINE)
    assert "\nline " in output


def test_godot_example_walks(serve, field):
    output = run(*godot("test/play_example.gd"), serve(field).port, timeout=120)
    assert "EXAMPLE WALKED" in output and "SCRIPT ERROR" not in output


def test_terminal_example_draws_and_walks(serve, field, tmp_path):
    def tmux(*words):
        return run("tmux", "-f", "/dev/null", "-S", tmp_path / "tmux", *words)

    def screen():
        return tmux("capture-pane", "-p")

    daemon = serve(field)
    tmux("new-session", "-d", "-x", 80, "-y", 20, shlex.join(
        [sys.executable, str(EXAMPLES / "terminal.py"), "--port", str(daemon.port)]))
    try:
        wait_for(lambda: "@" in screen() and "S" in screen())
        assert screen().startswith("#" * 20)
        tmux("send-keys", "Right")
        wait_for(lambda: "at 8." in screen())
        watcher = daemon.connect()
        tmux("send-keys", "q")
        wait_for(lambda: watcher.call("stats")["clients"] == 1)
    finally:
        run("sh", "-c", 'tmux -S "$0" kill-session || true', tmp_path / "tmux")
