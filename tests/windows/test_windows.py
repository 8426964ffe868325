"""menace.exe and the C client for Windows."""

import re
import signal
import statistics
import sys
import time
from contextlib import contextmanager

import pytest

import menace as library
from clients_fixtures import run
from harness import ROOT
from serve_fixtures import Daemon, wait_for
from sidecar_fixtures import Game, assert_whole, seconds_to_end, sidecars_naming
from web_client import WebClient

BUILT = ROOT / "build/windows"
WORLDS = sorted(path.parent.name for path in ROOT.glob("worlds/*/world.yaml"))
SYSTEM_LIBRARIES = {"advapi32", "iphlpapi", "kernel32", "msvcrt", "psapi", "shell32", "user32",
                    "userenv", "winmm", "ws2_32"}
AWKWARD = "Zoë's 游戏 50% #1"


def dos(path):
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def serving(menace, *words):
    """Stops it with SIGINT, which Wine turns into Ctrl-C, and asserts a clean end."""
    daemon = Daemon(menace, ["serve", *map(str, words), "--port", "0", "--http-port", "0"])
    try:
        daemon.wait_ready(viewer=True)
        yield daemon
        daemon.stop(signal.SIGINT)
    finally:
        daemon.stop(signal.SIGKILL)


def test_the_zip_needs_nothing_else_and_has_each_notice(unpacked, tmp_path):
    imports = run("x86_64-w64-mingw32-objdump", "-p", unpacked / "menace.exe").lower()
    assert {"kernel32"} <= set(re.findall(r"dll name: (\w+)", imports)) <= SYSTEM_LIBRARIES
    parts = re.split(r"======== (.+) ========", (unpacked / "NOTICES.txt").read_text())
    notices = {name.split()[0]: text for name, text in zip(parts[1::2], parts[2::2])}
    for built in BUILT.glob("sources/*.built"):
        assert re.search("copyright", notices[built.stem], re.IGNORECASE), built.stem
    client = unpacked / "c"
    run("x86_64-w64-mingw32-gcc-win32", "-I", client / "include", client / "examples/hunted.c",
        "-L", client / "lib", "-lmenace-client", "-lws2_32", "-o", tmp_path / "hunted.exe")


def test_it_serves_outpost_and_the_viewer_and_stops_on_ctrl_c(windows, linux):
    with serving(windows, "outpost", "--record", "played.db") as daemon:
        for client in (daemon.connect(), WebClient(daemon)):
            mirror = client.subscribe()
            at = next(iter(mirror.agents.values()))["at_cm"]
            me = client.call("spawn", kind="player", at=[at[0] / 100, at[1] / 100])["id"]
            client.until(lambda: me in mirror.agents and
                         any(agent["percepts"] for agent in mirror.agents.values()))
        assert client.call("why", id=min(mirror.agents))["kind"]
        assert daemon.fetch("/").body == (ROOT / "clients/web/index.html").read_bytes()
        assert b"menace_" in daemon.fetch("/metrics").body
        busy = windows("serve", "outpost", "--port", daemon.port, "--no-viewer", status=2)
        assert "address already in use" in busy.stderr
    assert_whole(linux, linux.folder / "played.db")


@pytest.mark.parametrize("driver", [["wine", BUILT / "c-driver.exe"],
                                    [sys.executable, ROOT / "clients/python/test/driver.py"]],
                         ids=["c", "python"])
def test_conformance(windows, driver):
    output = run(sys.executable, ROOT / "clients/conformance/conformance.py",
                 "--menace", windows.path, "--", *driver, env={
                     **windows.env, "PYTHONPATH": str(ROOT / "clients/python")})
    assert re.search(r"^(\d\d) of \1 checks hold$", output, re.MULTILINE)


def test_conformance_in_process(windows, linux):
    """menace.dll, against this machine's own server."""
    output = run(sys.executable, ROOT / "clients/conformance/conformance.py", "--local",
                 "--menace", linux.path, "--", "wine", BUILT / "c-driver.exe", env=windows.env)
    assert re.search(r"^(\d\d) of \1 checks hold$", output, re.MULTILINE)


@pytest.mark.parametrize("world", WORLDS)
def test_sessions_verify_on_the_other_system(windows, linux, world):
    hashes = []
    for name, here, there in (("windows.db", windows, linux), ("linux.db", linux, windows)):
        hashes.append(here.json("run", world, "--ticks", 1800, "--seed", 7, "--threads", 2,
                                "--record", name)["hash"])
        assert there.json("replay", name, "--verify")["same"]
    assert hashes[0] == hashes[1]


def test_an_obj_level_is_read_as_on_linux(windows, linux):
    linux.write("yard.obj", "v 0 0 0\nv 0 0 9.5\nv 9.5 1 9.5\nv 9.5 1 0\nf -4 -3 -2 -1\n")
    linux.write("yard.yaml", """
        format: 1
        level: {file: yard.obj}
        spawn: [{kind: wolf, at: [4, 4, 0.4]}]
        """)
    assert len({each.json("run", "yard.yaml", "--ticks", 600)["hash"]
                for each in (windows, linux)}) == 1


def test_output_is_the_same_bytes(windows, linux):
    for words in (["reference"], ["describe"], ["run", "office", "--ticks", 600, "--events"]):
        for name, menace in (("windows", windows), ("linux", linux)):
            run("sh", "-c", f'exec "$@" >{name} 2>/dev/null', "-", menace.path, *words,
                cwd=menace.folder, env=menace.env)
        assert (linux.folder / "windows").read_bytes() == (linux.folder / "linux").read_bytes()


@pytest.mark.parametrize("world", ["station", "villa", "crypt"])
@pytest.mark.parametrize("base", [lambda folder: AWKWARD, lambda folder: dos(folder / AWKWARD)],
                         ids=["relative", "absolute"])
def test_awkward_paths(windows, linux, world, base):
    base = base(windows.folder)
    windows("init", f"{base}\\my world", "--from", world)
    assert (windows.folder / AWKWARD / "my world/world.yaml").exists()
    session = f"{base}\\new folder\\é.db"
    windows("run", f"{base}\\my world\\", "--ticks", 60, "--record", session)
    assert windows.json("replay", session, "--verify")["same"]
    assert linux.json("replay", f"{AWKWARD}/new folder/é.db", "--verify")["same"]
    assert windows.json("info", session)["world"] == "my world"
    assert f"{base}\\no.db" in windows("info", f"{base}\\no.db", status=2).stderr


def test_saving_a_file_reloads_and_a_live_session_can_be_read(windows):
    world = windows.write(f"{AWKWARD}/world.yaml", "format: 1\nlevel: {rows: ['...']}\n")
    with serving(windows, dos(world), "--watch", "--record", "live.db") as daemon:
        client = daemon.connect()
        client.subscribe()
        windows.write("draft", "format: 1\r\nlevel: {rows: ['....']}\r\n").replace(world)
        client.until(lambda: any(frame.get("reloaded") for frame in client.frames))
        wait_for(lambda: windows.json("info", "live.db")["last_tick"] > 0)
    assert_whole(windows, windows.folder / "live.db")


def test_ctrl_c_ends_a_run_with_its_recording(windows, linux):
    daemon = Daemon(windows, ["run", "forest", "--ticks", "100000000", "--record", "cut.db"])
    try:
        wait_for(lambda: (windows.folder / "cut.db-wal").exists() and
                 (windows.folder / "cut.db-wal").stat().st_size)
        daemon.process.send_signal(signal.SIGINT)
        daemon.process.communicate(timeout=120)
    finally:
        daemon.stop(signal.SIGKILL)
    assert assert_whole(linux, linux.folder / "cut.db")["last_tick"] > 0


def test_soak_agrees_with_linux(windows, linux):
    for out, menace in ((f"{AWKWARD}\\out", windows), ("out", linux)):
        for _ in range(2):  # the second replaces the first's files
            menace("soak", "outpost", "--seeds", "1..3", "--ticks", 600, "--out", out)
    ours, theirs = ((linux.folder / out / "report.json").read_text()
                    for out in ("out", f"{AWKWARD}/out"))
    hashes = re.findall(r'"[0-9a-f]{16}"', ours)
    assert len(hashes) >= 3 and hashes == re.findall(r'"[0-9a-f]{16}"', theirs)


def test_a_soak_with_clients_passes(windows):
    report = windows.json("soak", "forest", "--clients", 12, "--misbehaving", 0.5, "--ticks", 150,
                          "--min-pace", 0, "--out", f"{AWKWARD}\\out")
    assert report["passed"] and report["runs"][0]["clients"]["events"] > 0


def windows_game(windows, unpacked, *words, program="menace.exe", **more):
    return Game(["wine", BUILT / "c-launcher.exe"], windows.folder, dos(unpacked / program), *words,
                **more)


def test_a_windows_game_launches_plays_and_closes(windows, linux, unpacked):
    linux("init", AWKWARD, "--from", "forest")
    session = windows.folder / AWKWARD / "a run.db"
    with windows_game(windows, unpacked, f"{AWKWARD}\\", "--record", dos(session),
                      ticks=20) as game:
        output = game.ending()
    assert f"joined {AWKWARD}\n" in output and "finished\n" in output, output
    assert_whole(linux, session)


def test_a_windows_game_is_told_why_its_sidecar_did_not_start(windows, unpacked):
    with windows_game(windows, unpacked, 'for\\"est') as game:
        assert "did not start: it ended with status 2\nmenace: 'for\\\"est' is not" in game.ending()
    with windows_game(windows, unpacked, "forest", program="absent.exe") as game:
        assert f"closed cannot run {dos(unpacked)}\\absent.exe: File not found" in game.ending()


def test_killing_a_windows_game_ends_its_sidecar(windows, linux, unpacked):
    session = windows.folder / "killed.db"
    with windows_game(windows, unpacked, "outpost", "--record", session) as game:
        game.await_line("joined outpost")
        [sidecar] = sidecars_naming(session)
        seconds = seconds_to_end(sidecar, game.process.kill)
    print(f"the sidecar ended {seconds:.3f} s after its game was killed")
    assert seconds < 9  # not by the last resort
    assert_whole(linux, session)


@pytest.mark.parametrize("rate", [30, 60, 240])
def test_the_tick_holds_its_rate(windows, rate):
    seen = []
    with library.Sidecar("forest", command=windows.path, options=[f"--rate={rate}"]) as client:
        client.on_frame = lambda frame: seen.append((time.monotonic(), frame["tick"]))
        client.subscribe("poses")
        while len(seen) < 2 or seen[-1][0] - seen[0][0] < 10:
            client.poll(1)
    measured = statistics.linear_regression(*zip(*seen)).slope
    gaps = sorted(b[0] - a[0] for a, b in zip(seen, seen[1:]))
    print(f"{measured:.2f} ticks a second for {rate}; the median gap is "
          f"{1000 * gaps[len(gaps) // 2]:.1f} ms")
    assert measured == pytest.approx(rate, rel=0.02)
