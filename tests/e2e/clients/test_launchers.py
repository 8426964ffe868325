"""Each client's launcher, by way of a small game that sidecar_fixtures.Game describes."""

import os
import signal
import sys
import textwrap
import time

import pytest

from clients_fixtures import BUILT, run
from sidecar_fixtures import GAMES, Game, assert_whole, seconds_to_end, sidecars_naming


@pytest.fixture(params=GAMES)
def game(request, menace_fast):
    def start(world, *options, program=menace_fast.path, env=None, **more):
        env = {"XDG_CACHE_HOME": menace_fast.env["XDG_CACHE_HOME"], **(env or {})}
        return Game(GAMES[request.param], menace_fast.folder, program, world, *options, env=env,
                    **more)
    return start


def script(menace, name, text):
    path = menace.write(name, "#!/bin/sh\n" + text)
    path.chmod(0o755)
    return path


def test_a_game_plays_and_closes_with_awkward_paths(game, menace_fast):
    folder = menace_fast.folder / "Zoë's \"best\" $game"
    menace_fast("init", folder, "--from", "forest")
    (folder / "the server").symlink_to(menace_fast.path)
    session = folder / "a run.db"
    with game(folder, "--record", session, program=folder / "the server", ticks=20) as playing:
        output = playing.ending()
    assert f"joined {folder.name}\n" in output and "finished\n" in output, output
    assert f"log menace: recording to {session}\n" in output and "token" not in output
    assert assert_whole(menace_fast, session)["last_tick"] >= 20
    assert not sidecars_naming(session)


def test_the_program_comes_from_the_environment_or_the_path(game, menace_fast):
    on_path = {"MENACE": "", "PATH": f"{menace_fast.path.parent}:{os.environ['PATH']}"}
    for env in ({"MENACE": str(menace_fast.path)}, on_path):
        with game("forest", program="", ticks=2, env=env) as playing:
            assert "joined forest\n" in playing.ending()


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_killing_a_game_ends_its_sidecar_and_leaves_the_recording_whole(game, menace_fast, kill):
    session = menace_fast.folder / "killed.db"
    with game("outpost", "--record", session) as playing:
        playing.await_line("joined outpost")
        [sidecar] = sidecars_naming(session)
        seconds = seconds_to_end(sidecar, lambda: kill(playing.process.pid, signal.SIGKILL))
    # Not by the last resort, which is after 10 s. `make bench` holds it to one second.
    assert seconds < 9
    assert_whole(menace_fast, session)


@pytest.mark.parametrize("options, waits", [([], True), (["--run-on"], False)])
def test_the_world_waits_for_a_game_that_stalls(game, menace_fast, options, waits):
    session = menace_fast.folder / "stalled.db"
    with game("forest", "--record", session, *options) as playing:
        playing.await_line("joined")
        [sidecar] = sidecars_naming(session)
        playing.process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        seconds_to_end(sidecar, playing.process.kill)
    assert (assert_whole(menace_fast, session)["last_tick"] < 40) == waits


def test_a_failure_to_start_is_told_in_plain_words(game, menace_fast):
    broken = menace_fast.write("broken.yaml", "format: 1\nlevle: {}\n")
    absent = menace_fast.folder / "absent"
    stuck = script(menace_fast, "stuck", "exec sleep 100")
    chatty = script(menace_fast, "chatty", "seq 100000 >&2; echo it is all too much >&2; exit 3")
    for words, more, *told in [
        (["forrest"], {}, "closed Menace did not start: it ended", "did you mean 'forest'?"),
        ([broken], {}, "closed Menace did not start", f"{broken}:2:", "levle"),
        (["forest", "--sead", 1], {}, "closed Menace did not start", "has no option --sead"),
        (["forest"], {"program": absent}, f"closed cannot run {absent}: "),
        (["forest"], {"program": stuck, "seconds": 0.5}, "closed Menace did not start in 0.5 s"),
        (["forest"], {"program": chatty}, "closed Menace did not start", "it is all too much"),
    ]:
        with game(*words, **more) as playing:
            output = playing.ending()
        assert all(part in output for part in told) and "joined" not in output, output
        assert len(output) < 5000


def test_a_game_is_told_when_its_sidecar_dies(game, menace_fast):
    session = menace_fast.folder / "orphan.db"
    with game("forest", "--record", session) as playing:
        playing.await_line("joined")
        [sidecar] = sidecars_naming(session)
        os.kill(sidecar, signal.SIGKILL)
        assert "closed Menace has stopped: it ended" in playing.ending()


def test_a_log_that_is_larger_than_a_pipe_all_arrives(game, menace_fast):
    wrapper = script(menace_fast, "wrapper", f"""
        '{menace_fast.path}' "$@" | (head -n 2; stdbuf -oL seq -f '%0100g' 900 >&2; cat)""")
    with game("forest", program=wrapper) as playing:
        playing.await_line(f"log {900:0100}")
        playing.await_line("joined forest")
    assert playing.output.count("log 000") == 900


def test_a_forked_python_worker_does_not_keep_the_sidecar(menace_fast):
    session = menace_fast.folder / "forked.db"
    run(sys.executable, "-c", textwrap.dedent("""
        import menace, multiprocessing, sys, time
        with menace.Sidecar("forest", command=sys.argv[1], record=sys.argv[2]):
            multiprocessing.get_context("fork").Process(
                target=time.sleep, args=[100], daemon=True).start()
        """), menace_fast.path, session)
    assert_whole(menace_fast, session)


def test_unity_launches_from_streaming_assets(menace_fast):
    assets = menace_fast.folder / "StreamingAssets"
    menace_fast("init", assets / "my world", "--from", "forest")
    (assets / "menace").mkdir()
    (assets / "menace/menace").symlink_to(menace_fast.path)
    session = menace_fast.folder / "unity.db"
    output = run("mono", BUILT / "UnityScenes.exe", "launch", "my world", session,
                 cwd=menace_fast.folder, timeout=120)
    assert "described my world" in output and "log menace: recording to" in output
    assert "clock 0.25 False\nclock 0.25 True\nclock 1 True\nclock 1 False\n" in output
    assert_whole(menace_fast, session)
