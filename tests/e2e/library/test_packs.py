"""`menace pack`: one file that stands for a world."""

import shutil

import pytest

from harness import ROOT


@pytest.mark.parametrize("name", ["crypt", "villa"])
def test_a_pack_needs_no_other_file_and_no_bake(menace, name):
    shutil.copytree(ROOT / "worlds" / name, menace.folder / name)
    expected = menace.json("run", name, "--ticks", 30)
    level = menace.json("level", name)
    menace("pack", name, "--out", "out/ai.bytes")
    shutil.rmtree(menace.folder / name)
    shutil.rmtree(menace.folder / ".cache", ignore_errors=True)

    packed = menace.json("run", "out/ai.bytes", "--ticks", 30, "--record", "a.db")
    assert (packed["hash"], packed["events"]) == (expected["hash"], expected["events"])
    assert menace.json("level", "out/ai.bytes") == level
    assert not (menace.folder / ".cache").exists()
    menace("pack", "out/ai.bytes", "--out", "again.pack")
    assert (menace.folder / "again.pack").read_bytes() == (
        menace.folder / "out/ai.bytes").read_bytes()
    shutil.rmtree(menace.folder / "out")
    assert menace.json("replay", "a.db", "--verify")["same"]


def test_a_save_from_a_world_goes_on_exactly_in_its_pack(menace, serve):
    menace("pack", "ambush", "--out", "ambush.pack")
    first, second = (serve(world, "--lockstep").connect() for world in ("ambush", "ambush.pack"))
    for client in (first, second):
        client.call("step", ticks=50)
    state = first.call("save")["state"]
    for client in (first, second):
        client.call("load", state=state)
    assert first.call("step", ticks=50) == second.call("step", ticks=50)
    assert not second.call("reload")["changed"]


def test_settings_go_into_a_pack_but_cannot_change_its_level(menace):
    faster = "--set", "rate=60"
    menace("pack", "ambush", *faster, "--out", "a.pack")
    assert (menace.json("run", "a.pack", "--ticks", 20)["hash"]
            == menace.json("run", "ambush", *faster, "--ticks", 20)["hash"])
    assert "pack it again" in menace("run", "a.pack", "--ticks", 1, "--set", "level.light=0.2",
                                     status=2).stderr


def test_a_damaged_or_newer_pack_is_refused(menace):
    menace("pack", "starter", "--out", "a.pack")
    whole = (menace.folder / "a.pack").read_bytes()
    at = whole.index(b"pack") + 4
    for damaged, cause in [(whole[:-1], "damaged"), (whole[:at], "damaged"),
                           (whole + b"\0", "damaged"),
                           (whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:], "damaged"),
                           (whole.replace(b"\n", b"\r\n"), "damaged"),
                           (whole[:at] + b"\2" + whole[at + 1:], "format 2, from a newer")]:
        (menace.folder / "b.pack").write_bytes(damaged)
        error = menace("run", "b.pack", "--ticks", 1, status=2).stderr
        assert "b.pack" in error and cause in error


def test_nothing_is_written_for_a_broken_world_or_over_another_file(menace):
    path = menace.write("bad.yaml", "level: {rows: ['..']}\nspawn: [{kind: wofl}]\n")
    assert "wolf" in menace("pack", path, "--out", "a.pack", status=2).stderr
    assert not (menace.folder / "a.pack").exists()
    assert "left alone" in menace("pack", "starter", "--out", path, status=2).stderr
