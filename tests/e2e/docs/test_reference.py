"""The generated reference and JSON Schema, and `graph`."""

import json
import re
import subprocess

import jsonschema
import pytest
import yaml

from harness import ROOT
from stories import write_world


@pytest.mark.parametrize("page, options", [("reference.md", []), ("schema.json", ["--schema"])])
def test_the_saved_copy_is_current(menace, page, options):
    same = menace("reference", *options).stdout == (ROOT / "docs" / page).read_text()
    assert same, "run `make reference`"


def test_everything_has_a_meaning(menace):
    keys_to_functions = menace("reference").stdout.split("## Blackboards")[0]
    assert "| `distance(" in keys_to_functions and "### `go_to`" in keys_to_functions
    assert [line for line in keys_to_functions.splitlines() if line.endswith("| |")] == []


@pytest.fixture
def mistakes(menace):
    schema = json.loads(menace("reference", "--schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    return lambda text: [f"{error.json_path}: {error.message[:200]}"
                         for error in validator.iter_errors(yaml.safe_load(text))]


def test_every_shipped_world_and_kind_fits_the_schema(mistakes):
    files = [*ROOT.glob("worlds/**/world.yaml"), *ROOT.glob("worlds/**/kinds/*.yaml")]
    assert len(files) > 10
    assert [(file, found) for file in files if (found := mistakes(file.read_text()))] == []


@pytest.mark.parametrize("text", [
    "{level: {rows: ['.']}, spwan: []}",
    "{level: {rows: ['.']}, kinds: {k: {body: {radius: wide}}}}",
    "senses: {eyes: {type: smell}}",
    "senses: {eyes: {cones: [{angel: 90}]}}",
    "machines: {m: {states: {a: {states: {b: {exeute: stop}}}}}}",
    "machines: {m: {transitions: [{wen: x}]}}",
    "machines: {m: {execute: [{if: x, then: [{go_to: {too: home}}]}]}}",
    "machines: {m: {execute: [wadner]}}",
    "learning: {x: {explore: 2}}",
])
def test_the_schema_refuses_a_slip(mistakes, text):
    assert mistakes(text)


def drawn(menace, *args):
    """The texts in the picture that Graphviz makes."""
    picture = subprocess.run(["dot", "-Tjson"], input=menace("graph", *args).stdout,
                             capture_output=True, text=True, check=True)
    assert picture.stderr == ""
    return {json.loads(text) for text in re.findall(r'"text": (".*")', picture.stdout)}


@pytest.mark.parametrize("kind, words", [
    ("guard", {"duty", "alarmed", "stagger", "any state", "on hurt"}),
    ("android", {"tree"}),
    ("rat", {"planner", "goal: patrol"}),
])
def test_graph_draws_each_type_of_brain(menace, kind, words):
    assert words <= drawn(menace, kind)
    lines = menace("graph", kind, "--format", "mermaid").stdout.splitlines()
    nodes = {match[1] for line in lines if (match := re.match(r" *(\w+)[\[(]", line))}
    arrows = [line.split() for line in lines if re.match(r" *\w+ -", line)]
    assert lines[0] == "flowchart LR" and arrows
    assert {end for arrow in arrows for end in (arrow[0], arrow[-1])} <= nodes


def test_names_stay_text_in_a_graph(menace):
    name = 'a"]<b>\\n&lt;'
    world = write_world(menace, "kinds: {k: {machines: {m: {states: {'%s': {}}}}}}" % name)
    assert name in drawn(menace, "k", world)
    mermaid = menace("graph", "k", world, "--format", "mermaid").stdout
    assert '("a#34;]#60;b#62;#92;n#38;lt;")' in mermaid


def test_graph_explains_a_wrong_kind(menace):
    assert "did you mean 'guard'" in menace("graph", "gaurd", status=2).stderr
    assert "no machines" in menace("graph", "crate", status=2).stderr


def test_each_entry_of_the_reference_stands_alone(menace):
    """Queries are listed by name, so the entry before one is not the one that its writer saw."""
    page = menace("reference").stdout
    leans = re.compile(
        r"\| (The same\b|Likewise|Or |And |Otherwise)|of those\.|since then|that one (then|is)")
    assert [row for row in page.splitlines() if row.startswith("| `") and leans.search(row)] == []
    assert not re.findall(r"`\w+__\w+`", page)
