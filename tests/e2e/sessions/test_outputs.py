"""What commands print and write: nothing is lost to a pipe, replaced by mistake, or forged."""

import json
import os
import shlex
import subprocess
import xml.dom.minidom

import pytest

FAILING = """
    name: "w\\uFFFE\\nPassed: <all>"
    level: {rows: ["#####", "#...#", "#####"]}
    spawn: [{kind: deer, name: "doe\\nEnded      fine\\uFFFF", at: [1.5, 1.5]}]
    expect: [{never: time > 0.2}]
"""


def shell(menace, line):
    return subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=menace.folder, text=True,
                          env={**menace.env, "M": str(menace.path)}, capture_output=True)


def test_a_closed_pipe_costs_no_recording(menace):
    done = shell(menace, "$M run forest --ticks 1500 --events --record piped.db | head -c1")
    assert (done.returncode, done.stderr) == (0, "")
    assert menace.json("info", "piped.db")["last_tick"] == 1500


def test_a_run_for_a_reader_that_has_gone_ends(menace):
    done = shell(menace, "timeout 100 $M run forest --ticks 1000000000 --events | head -c1")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("closing", [">&-", "<&- >&- 2>&-", "| true"])
def test_a_closed_stream_costs_no_report(menace, closing):
    done = shell(menace, f"$M soak starter --seeds 3 --ticks 20 --out mute {closing}")
    assert done.returncode == 0
    assert json.loads((menace.folder / "mute/report.json").read_text())["passed"]


@pytest.mark.parametrize("name", ["notes.xml", "out/report.json", "out/report.html"])
def test_a_report_replaces_only_a_report(menace, name):
    words = "soak", "starter", "--seeds", 1, "--ticks", 5, "--out", "out", "--junit", "notes.xml"
    mine = menace.write(name, "<notes>mine</notes>")
    assert "is left alone" in menace(*words, status=2).stderr
    assert mine.read_text() == "<notes>mine</notes>"
    mine.unlink()
    menace(*words)
    menace(*words)


def test_the_command_for_one_seed_leaves_the_report_and_its_sessions(menace):
    menace.write("w.yaml", FAILING)
    run = menace.json("soak", "w.yaml", "--seeds", "4..5", "--ticks", 9, status=1)["runs"][1]
    before = {path: path.read_bytes() for path in (menace.folder / "soak").iterdir()}
    again = menace.json(*shlex.split(run["reproduce"])[1:], status=1)
    assert [each["hash"] for each in again["runs"]] == [run["hash"]]
    assert before == {path: path.read_bytes() for path in before}


def test_a_replay_opens_on_an_agent(menace, serve):
    menace("run", "starter", "--ticks", 5, "--record", "s.db")
    assert serve("s.db", "--agent", 2, "--paused", command="replay").url.endswith("/#agent=2")


def test_no_name_forges_a_line_or_breaks_xml(menace, serve):
    menace.write("w.yaml", FAILING)
    soak = menace("soak", "w.yaml", "--seeds", 1, "--ticks", 9, "--junit", "j.xml", status=1)
    suite = xml.dom.minidom.parse(str(menace.folder / "j.xml")).getElementsByTagName("testsuite")
    assert suite[0].getAttribute("name").endswith("Passed: <all>")
    daemon = serve("w.yaml", "--lockstep")
    menace.write("w.yaml", FAILING + '    "x\\nEnded      fine": 1\n')
    daemon.connect().fails(4, "reload")
    texts = [soak.stdout, menace("info", "soak/seed-1.db").stdout, daemon.stop(),
             menace("why", "soak/seed-1.db", "--agent", 1).stdout]
    for text in texts:
        assert "\\x0a" in text
        assert not any(line.startswith(("Ended      fine", "Passed")) for line in text.splitlines())


@pytest.mark.parametrize("words", [
    "run starter --ticks 1 --record locked/a/b/s.db", "run starter --ticks 1 --record locked/s.db",
    "soak starter --seeds 1 --ticks 1 --out locked/a/b", "init locked/a/b"])
def test_a_read_only_folder_is_reported_as_that(menace, words):
    (menace.folder / "locked").mkdir(0o555)
    as_a_user = "setpriv --bounding-set -dac_override" if os.geteuid() == 0 else ""
    done = shell(menace, f"{as_a_user} $M {words}")
    assert done.returncode == 2 and "read-only" in done.stderr
