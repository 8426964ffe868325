"""Text that 0.1.0 guessed at: refused in files today, and still read from its sessions."""

import shutil

import pytest

from harness import ROOT
from session_fixtures import FARM

# Its world is Windows-1252 and ends in Ctrl-Z. Its map and its lax XML tree are UTF-16.
SESSION = FARM.parent / "release-0.1.0" / "old-encodings.db"


def test_a_session_with_such_files_opens_whole_and_so_does_its_sequel(menace, serve):
    shutil.copy(SESSION, menace.folder / "old.db")
    assert "à & fro" in menace("why", "old.db", "--agent", "Zoë").stdout
    for source, sequel in (("old.db", "next.db"), ("next.db", "last.db")):
        daemon = serve("--resume", source, "--lockstep", "--record", sequel)
        client = daemon.connect()
        client.call("step", ticks=5)
        assert client.call("inspect", name="Bête€")["kind"] == "wolf"
        assert client.call("inspect", name="Zoë")["at"] == pytest.approx([1.5, 1.5, 0])
        daemon.stop()
        menace("replay", sequel, "--verify")


def test_a_world_in_a_code_page_is_refused_at_its_place(menace):
    (menace.folder / "w.yaml").write_bytes("format: 1\nspawn: [{name: Иван}]\n".encode("cp1251"))
    said = menace("check", "w.yaml", status=2).stdout
    assert "w.yaml:2:16" in said and "save the file as UTF-8" in said


def test_xml_may_be_utf16_whatever_it_declares(menace):
    shutil.copytree(ROOT / "worlds" / "crypt", menace.folder / "w")
    menace.write("w/world.yaml", (menace.folder / "w/world.yaml").read_text()
                 + "kinds: {pacer: {extends: human, tree: {file: t.xml}}}\n")
    menace.write("w/t.xml", '<root><BehaviorTree ID="m"><AlwaysSuccess/></BehaviorTree></root>')
    clean = menace.json("run", "w", "--ticks", 30)["hash"]
    for name, encoding in (("crypt.tmx", "utf-16-le"), ("t.xml", "utf-16-be")):
        path = menace.folder / "w" / name
        path.write_bytes(("\ufeff" + path.read_text()).encode(encoding))
    assert menace.json("run", "w", "--ticks", 30)["hash"] == clean
