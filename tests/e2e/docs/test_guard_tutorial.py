"""Follows docs/guard-tutorial.md step by step, and loads the examples of the pages beside it."""

import re
import subprocess

import pytest
import yaml

from harness import ROOT
from stories import merged, states, write_world, yaml_blocks

SECTIONS = (ROOT / "docs/guard-tutorial.md").read_text().split("\n## ")[1:]


def follow(menace, sections):
    files = {}
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", "".join(sections), re.DOTALL):
        files[name] = merged(files.get(name), yaml.safe_load(text))
        menace.write(name, yaml.safe_dump(files[name], sort_keys=False))
    return [spawn.get("name") for spawn in files["yard/world.yaml"]["spawn"]]


@pytest.mark.parametrize("step", range(1, len(SECTIONS)))
def test_each_step_does_what_it_says(menace, step):
    names = follow(menace, SECTIONS[:step])
    assert "warning" not in menace("check", "yard").stderr
    events = menace.events("yard", 1800)
    claims = re.findall(r"^(\w+) goes through (.*)\.$", SECTIONS[step - 1], re.MULTILINE)
    assert claims
    for name, path in claims:
        assert states(events, names.index(name.lower()) + 1) == re.findall(r"`(\w+)`", path)


def test_the_closing_commands_work(menace):
    follow(menace, SECTIONS)
    script = re.search(r"```sh\n(.*?)```", SECTIONS[-1], re.DOTALL)[1]
    path = f"{menace.path.parent}:{menace.env['PATH']}"
    result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=menace.folder,
                            env={**menace.env, "PATH": path}, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "'examine' does not apply: it has no body" in result.stdout
    assert "taken_down" in (menace.folder / "watchman.svg").read_text()


@pytest.mark.parametrize("page", ["state-machines.md", "learning.md"])
def test_the_kinds_in_a_page_run(menace, page):
    blocks = [block for block in yaml_blocks(page) if block.startswith("kinds:")]
    assert blocks
    for block in blocks:
        kind = next(iter(yaml.safe_load(block)["kinds"]))
        world = write_world(menace, block + f"spawn: [{{kind: {kind}, at: [5, 5]}}]")
        assert "warning" not in menace("check", world).stderr
        assert states(menace.events(world, 300), 1)
