"""Installing: from the Debian package, from a clone, and by the walk-through's own commands."""

import json
import os
import re
import shlex
import sys

import pytest

from clients_fixtures import run
from harness import ROOT

# A user's shell has none of the variables of the make that runs these tests.
USER_ENV = {name: value for name, value in os.environ.items()
            if not re.match("MAKE|MFLAGS|MENACE|PYTHON|VARIANT", name)}
JOBS = f"-j{os.cpu_count()}"


def make(*words, folder=ROOT):
    return run("make", "-s", JOBS, "-C", folder, *words, env=USER_ENV, timeout=1800)


def assert_serves(serve, menace, command, *words):
    """From a folder that has nothing in it."""
    menace.path = command
    client = serve(*words).connect()
    assert client.call("stats")["agents"] > 0


def test_the_package_has_all_that_a_game_needs(serve, menace, tmp_path):
    make("deb", f"DEB_FOLDER={tmp_path}")
    package, = tmp_path.glob("menace_*.deb")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root/usr"
    version = run("dpkg-deb", "--field", package, "Version").strip()
    assert run(usr / "bin/menace", "--version").split() == ["menace", version]
    assert "libuv1" in run("dpkg-deb", "--field", package, "Depends")
    assert not re.search(r"__pycache__|node_modules|/test/|^.{8}w",
                         run("dpkg-deb", "--contents", package), re.MULTILINE)

    clients = usr / "share/menace/clients"
    unity = json.loads((clients / "csharp/com.menace.client/package.json").read_text())
    assert unity["version"] == version
    for name in ("python/pyproject.toml", "godot/addons/menace/plugin.cfg",
                 "javascript/package.json"):
        assert f'"{version}"' in (clients / name).read_text()
    run(sys.executable, "-c", "import menace; menace.Lockstep('forest').close()", cwd=tmp_path,
        env={"PYTHONPATH": usr / "lib/python3/dist-packages", "PATH": usr / "bin"})

    run(sys.executable, "-c", "import menace; menace.Local('forest').call('stats')", cwd=tmp_path,
        env={"PYTHONPATH": usr / "lib/python3/dist-packages", "LD_LIBRARY_PATH": usr / "lib"})
    notices = (usr / "share/doc/menace/libmenace-NOTICES.txt").read_text()
    assert all(name in notices for name in ("Simonov", "Lehtinen", "Collet", "Thai Open Source"))

    manual = run("man", "--warnings", "--nj", "-l", usr / "share/man/man1/menace.1.gz")
    assert "menace init DIR" in manual and "--lockstep" in manual and "warning:" not in manual

    unit = (usr / "lib/systemd/system/menace.service").read_text()
    start = re.search("^ExecStart=(.*)", unit, re.MULTILINE)[1]
    command, verb, *words = shlex.split(run(
        "sh", "-c", f". root/etc/default/menace; echo {start}", cwd=tmp_path))
    assert (command, verb) == ("/usr/bin/menace", "serve")
    assert "--keep-sessions" in words and "\nRestartPreventExitStatus=2\n" in unit
    assert_serves(serve, menace, usr / "bin/menace", *words)


@pytest.mark.parametrize("compiler", ["cc", "c++ -x c++"])
def test_the_c_example_builds_by_pkg_config_and_is_hunted(serve, menace, tmp_path, compiler):
    make("install", f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/menace")
    prefix = tmp_path / "stage/opt/menace"
    run("sh", "-c", f"{compiler} -Wall -Werror {prefix}/share/menace/clients/c/examples/hunted.c "
        "-o hunted $(pkg-config --cflags --libs menace)", cwd=tmp_path,
        env={**USER_ENV, "PKG_CONFIG_PATH": prefix / "lib/pkgconfig"})
    make("uninstall", f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/menace")
    assert not [path for path in prefix.rglob("*") if path.is_file()]

    daemon = serve(menace.write("den.yaml", """
        format: 1
        level: {rows: ["##########", "#........#", "#........#", "#........#", "##########"]}
        spawn: [{kind: wolf, count: 3, area: [1, 1, 9, 4]}]
        """))
    daemon.connect().call("speed", factor=10)
    output = run(tmp_path / "hunted", daemon.port, timeout=120)
    assert "a wolf knows of you" in output and "you died" in output


@pytest.mark.parametrize("static", ["", "-static"])
def test_a_game_links_the_library_by_pkg_config(menace, tmp_path, static):
    make("install", f"PREFIX={tmp_path}/usr")
    page = (ROOT / "docs/library.md").read_text()
    menace.write("game.c", re.search(r"^```c\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1])
    menace("pack", "outpost", "--out", "ai.pack")
    env = {**USER_ENV, "PKG_CONFIG_PATH": tmp_path / "usr/lib/pkgconfig",
           "LD_LIBRARY_PATH": tmp_path / "usr/lib"}
    run("sh", "-c", f"cc -Wall -Werror {static} game.c -o game "
        "$(pkg-config --cflags --libs menace-local)", cwd=tmp_path, env=env)
    assert re.fullmatch(r"tick \d+ has \d\d+ agents\n", run("./game", cwd=tmp_path, env=env))


def test_a_clone_builds_installs_and_serves(serve, menace, tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run("git", "clone", "--quiet", "--depth=1", ROOT.as_uri(), tmp_path / "clone")
    make("install", "CFLAGS=-O0", "MESH=0", f"PREFIX={tmp_path}/my tools",
         folder=tmp_path / "clone")
    run("rm", "-rf", tmp_path / "clone")
    assert_serves(serve, menace, tmp_path / "my tools/bin/menace", "forest")


# `start` and `stop` stand for the reader's first terminal, on a free port in place of 7777.
TERMINALS = r"""
set -eu
server=
stop() { [ -z "$server" ] || { kill "$server"; wait "$server"; server=; }; }
start() {
    stop
    : >served
    "$@" --port 0 --http-port 0 >served & server=$!
    until grep -q '^viewer' served; do kill -0 "$server"; sleep 0.05; done
    port=$(sed -n 's/^listening on .*://p' served)
}
trap stop EXIT
"""


def test_the_walk_through_works_as_written(tmp_path):
    page = (ROOT / "docs/getting-started.md").read_text()
    install, *rest = re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    steps = re.sub("^menace serve", r"start \g<0>", "".join(rest), flags=re.MULTILINE)
    steps = re.sub("^menace replay", r"stop; \g<0>", steps, flags=re.MULTILINE)
    script = f"{TERMINALS}{install}cd ~\n{steps.replace('7777', '$port')}"
    # pip takes msgpack and its build tools from Debian here, and not from the network.
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0",
               "PYTHONPATH": "/usr/lib/python3/dist-packages"}
    output = run("bash", "-c", script, cwd=ROOT,
                 env={"HOME": tmp_path, "PATH": "/usr/bin:/bin", **offline})
    assert "Successfully installed menace-client" in output
    assert re.search("the guard at .* goes to .*chase", output) and "he has caught you" in output
    assert "range: 6," in (tmp_path / "my-world/kinds/guard.yaml").read_text()
    assert "2 players on one connection" in output
