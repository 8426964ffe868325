"""The C client, as a C++ game meets it."""

import re

import pytest

from clients_fixtures import BUILT, run
from harness import ROOT

INCLUDE = ROOT / "clients/c/include"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused-variable", f"-I{INCLUDE}"]
# What the examples leave to the game.
GAME = """
#include <menace.h>
MenaceId me;
MenacePoint player_at;
double player_facing;
void *make_actor(const char *kind);
void destroy_actor(void *actor);
void place_actor(void *actor, MenacePoint at, double yaw);
void show_death(MenaceId agent, const char *cause);
void show_error(const char *text);
void log_line(const char *text);
extern MenaceClient *client;
extern const MenaceNews *news;
"""


@pytest.mark.parametrize("header", sorted(INCLUDE.rglob("*.h")), ids=lambda path: path.name)
def test_each_header_compiles_and_links_alone(header, tmp_path):
    code = re.sub("//.*", "", header.read_text())
    library = run("nm", "--defined-only", BUILT / "libmenace-client.a").split()
    names = [name for name in re.findall(r"\bmenace_\w+(?=\()", code) if name in library]
    uses = "".join(f"auto *volatile use_{name} = &{name};\n" for name in set(names))
    (tmp_path / "game.cpp").write_text(f'#include "{header}"\n{uses}int main() {{}}\n')
    run("c++", "-std=c++11", *STRICT, "game.cpp", BUILT / "libmenace-client.a", cwd=tmp_path)


@pytest.mark.parametrize("compiler", [["cc", "-std=c11"], ["c++", "-std=c++11", "-x", "c++"]],
                         ids=["c", "cpp"])
def test_the_manuals_examples_compile(compiler, tmp_path):
    page = (ROOT / "docs/client-c.md").read_text()
    blocks = re.findall(r"^```c\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(blocks) >= 2
    bodies = [re.sub("^#include.*", "", block, flags=re.MULTILINE) for block in blocks]
    (tmp_path / "game.c").write_text(GAME + "".join(
        f"void example_{i}(void) {{\n{body}}}\n" for i, body in enumerate(bodies)))
    run(*compiler, *STRICT, "-Wno-missing-field-initializers", "-fsyntax-only", "game.c",
        cwd=tmp_path)
