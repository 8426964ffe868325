"""Behaviour trees through `menace tree`: BehaviorTree.CPP's meanings, our own nodes, bad files."""

import json
import random
import re
from xml.etree import ElementTree

import pytest

from harness import ROOT


def document(body, **subtrees):
    trees = "".join(
        f'<BehaviorTree ID="{name}">{nodes}</BehaviorTree>\n'
        for name, nodes in {"Main": body, **subtrees}.items())
    return f'<root BTCPP_format="4" main_tree_to_execute="Main">\n{trees}</root>\n'


@pytest.fixture
def dry(menace):
    def run(xml, leaves, *options, **keywords):
        menace.write("tree.xml", xml if xml.lstrip().startswith("<root") else document(xml))
        menace.write("leaves.json", json.dumps(leaves))
        if keywords:
            return menace("tree", "tree.xml", "--leaves", "leaves.json", *options, **keywords)
        return menace.json("tree", "tree.xml", "--leaves", "leaves.json", *options)
    return run


def brief(ticks):
    """Each tick as its status's letter (K for skipped), its running leaves, and -halted ones."""
    return " ".join(
        ("K" if tick["status"] == "SKIPPED" else tick["status"][0])
        + "-".join(["".join(tick["running"]), *tick["halted"]]).lower() for tick in ticks)


def test_every_trace_from_behaviortree_cpp_matches(menace_fast, shared):
    for line in (shared / "trees/traces.jsonl").read_text().splitlines():
        case = json.loads(line)
        menace_fast.write("tree.xml", case["tree"])
        menace_fast.write("leaves.json", json.dumps(case["leaves"]))
        ticks = menace_fast.json("tree", "tree.xml", "--leaves", "leaves.json")
        assert ticks == case["ticks"], case["tree"]


def test_other_projects_files_parse_and_their_own_nodes_are_unknown(menace, shared):
    rows = (shared / "trees/nodes.tsv").read_text().splitlines()[1:]
    assert rows
    for row in rows:
        name, *_, with_children, leaves = row.split("\t")
        unknown = menace.json("tree", shared / "trees" / name)["unknown"]
        custom = {*with_children.split(), *leaves.split()}
        assert custom <= set(unknown)
        assert not set(row.split("\t")[4].split()) & set(unknown)


COUNT = '<RunOnce><Script code="n := 0"/></RunOnce><Script code="n += 1"/>'


def counting(body):
    """Ticks `body` with n as the number of the tick."""
    return f"<ReactiveSequence>{COUNT}{body}</ReactiveSequence>"


MEANINGS = {
    "sequence resumes": ("<Sequence><A/><B/></Sequence>", {"A": "SFF", "B": "RSS"}, "Rb S F"),
    "reactive halts": (
        "<ReactiveSequence><A/><B/></ReactiveSequence>", {"A": "SFS", "B": "R"}, "Rb F-b Rb"),
    "memory outlasts failure": (
        "<SequenceWithMemory><A/><B/></SequenceWithMemory>", {"A": "SFF", "B": "FSS"}, "F S F"),
    "higher branch takes over": (
        "<ReactiveFallback><A/><B/></ReactiveFallback>", {"A": "FRS", "B": "R"}, "Rb Ra-b S"),
    "async fallback": ("<AsyncFallback><A/><B/></AsyncFallback>", {"A": "F", "B": "RS"}, "Rb S"),
    "parallel": (
        '<Parallel success_count="1"><A/><B/></Parallel>', {"A": "RS", "B": "R"}, "Rab S-b"),
    "parallel all waits": (
        "<ParallelAll><A/><B/></ParallelAll>", {"A": "FSS", "B": "RRS"}, "Rb Rb F"),
    "if decides once": (
        "<IfThenElse><A/><B/><C/></IfThenElse>", {"A": "SFF", "B": "RSS", "C": "R"}, "Rb S Rc"),
    "while decides each tick": (
        counting('<WhileDoElse><ScriptCondition code="n < 2"/><B/><C/></WhileDoElse>'),
        {"B": "RR", "C": "R"}, "Rb Rc-b"),
    "switch on numbers": (
        counting('<Switch2 variable="{n}" case_1="1" case_2="3.0"><A/><B/><C/></Switch2>'),
        {"A": "RRR", "B": "R", "C": "R"}, "Ra Rc-a Rb-c"),
    "switch on words": (
        '<Sequence><SetBlackboard value="calm" output_key="mood"/>'
        '<Switch2 variable="{mood}" case_1="angry" case_2="calm"><A/><B/><C/></Switch2></Sequence>',
        {"A": "R", "B": "R", "C": "R"}, "Rb"),
    "try and catch": ("<TryCatch><A/><B/></TryCatch>", {"A": "SFF", "B": "RRS"}, "S Rb F"),
    "counted loop runs within a tick": (
        '<Sequence><Script code="n := 0"/><Repeat num_cycles="5"><Script code="n += 1"/></Repeat>'
        '<ScriptCondition code="n == 5"/></Sequence>', {}, "S"),
    "retry": (
        '<RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>', {"A": "RFS"},
        "Ra F S"),
    "endless repeat yields": ('<Repeat num_cycles="-1"><A/></Repeat>', {"A": "SSF"}, "R R F"),
    "endless retry yields": (
        '<RetryUntilSuccessful num_attempts="-1"><A/></RetryUntilSuccessful>', {"A": "FFS"},
        "R R S"),
    "huge loop yields": ('<Repeat num_cycles="2000000000"><A/></Repeat>', {"A": "SF"}, "R F"),
    "run once skips": ("<RunOnce><A/></RunOnce>", {"A": "RFS"}, "Ra F K"),
    "run once repeats": ('<RunOnce then_skip="false"><A/></RunOnce>', {"A": "FSS"}, "F F F"),
    "sleep": ('<Sequence><Sleep msec="100"/><A/></Sequence>', {"A": "SSSSS"}, "R R R S R"),
    "delay": ('<Delay delay_msec="50"><A/></Delay>', {"A": "SSRS"}, "R R Ra S"),
    "timeout": ('<Timeout msec="50"><A/></Timeout>', {"A": "RRRR"}, "Ra Ra F-a Ra"),
    "no timeout": ('<Timeout msec="0"><A/></Timeout>', {"A": "RR"}, "Ra Ra"),
    "precondition is checked at the start": (
        counting('<Precondition if="n == 2" else="SUCCESS"><A/></Precondition>'), {"A": "RRRF"},
        "S Ra Ra F"),
    "pre-conditions": (
        counting('<A _failureIf="n == 1" _successIf="n <= 2" _skipIf="n != 4"/>'),
        {"A": "RRRRR"}, "F S S Ra Ra"),
    "_while halts": (
        counting('<Fallback><A _while="n < 2"/><B/></Fallback>'), {"A": "RR", "B": "R"}, "Ra Rb-a"),
    "all skipped": ('<Sequence><A _skipIf="true"/></Sequence>', {"A": "S"}, "K"),
    "post-conditions": (
        '<Sequence><Script code="x := 0"/>'
        '<A _onSuccess="x += 1" _onFailure="x += 10" _post="x *= 2"/>'
        '<ScriptCondition code="x == 2"/></Sequence>', {"A": "S"}, "S"),
    "_onHalted": (
        '<Sequence><Script code="x := 0"/><ForceSuccess><Timeout msec="1"><A _onHalted="x += 1"/>'
        '</Timeout></ForceSuccess><ScriptCondition code="x == 1"/></Sequence>', {"A": "RR"},
        "Ra S-a"),
    "long forms and editor attributes": (
        '<Control ID="Sequence" _collapsed="true"><Decorator ID="Inverter"><Condition ID="A"/>'
        '</Decorator><Action ID="B" _description="walks"/></Control>', {"A": "F", "B": "R"}, "Rb"),
    "a condition's last statement decides": (
        '<ScriptCondition code="x := 2; x - 2"/>', {}, "F"),
    "raw && and <": ('<ScriptCondition code="1 < 2 && 2 &lt; 3 &amp;&amp; true"/>', {}, "S"),
    "cooldown": ('<Cooldown msec="100"><A/></Cooldown>', {"A": "FSSSSS"}, "F S F F S F"),
    "cooldown after a halt": (
        '<ReactiveFallback><A/><Cooldown msec="60"><B/></Cooldown></ReactiveFallback>',
        {"A": "FSFF", "B": "R"}, "Rb S-b F Rb"),
    "random selector tries the rest": (
        '<RandomSelector weights="1000; 0.001; 0"><A/><B/><C/></RandomSelector>',
        {"A": "F", "B": "RSF", "C": "S"}, "Rb S F"),
    "locked gate": ('<Gate branch="doors"><A/></Gate>', {"A": "S"}, "F"),
}


@pytest.mark.parametrize("name", MEANINGS)
def test_meaning(dry, name):
    xml, leaves, expected = MEANINGS[name]
    assert brief(dry(xml, leaves)) == expected


def test_a_gate_opens_when_unlocked(dry):
    assert brief(dry('<Gate branch="doors"><A/></Gate>', {"A": "S"}, "--unlock", "doors")) == "S"


def test_an_interrupt_restarts_the_tree_only_while_it_listens(dry):
    xml = '<Sequence><A/><Interrupt on="hit; bang"><B/></Interrupt></Sequence>'
    messages = [f"--message={message}" for message in ("2:bang", "4:other", "5:bang")]
    assert brief(dry(xml, {"A": "RRSRR", "B": "R"}, *messages)) == "Ra Ra Rb Rb Ra-b"


def test_a_random_selector_follows_its_weights(dry):
    xml = '<RandomSelector weights="3; 1"><A/><ForceSuccess><B/></ForceSuccess></RandomSelector>'
    xml = f'<Timeout msec="1">{xml}</Timeout>'
    picks = brief(dry(xml, {"A": "R", "B": "R"}, "--ticks", 4000)).split()[::2]
    assert picks.count("Ra") / len(picks) == pytest.approx(0.75, abs=0.03)


def test_subtrees_have_their_own_entries_and_share_through_ports(dry):
    xml = document(
        '<Sequence><Script code="n := 1; step := 100"/>'
        '<SubTree ID="Add" value="{n}" amount="2" out="{first}"/>'
        '<SubTree ID="Add" value="{first}" amount="{step}" out="{second}"/>'
        '<SubTree ID="Double" _autoremap="true"/>'
        '<ScriptCondition code="first == 3 && second == 103 && step == 100 && n == 2 && made"/>'
        "</Sequence>",
        Add='<Script code="step := amount; out := value + step; @n = @n"/>',
        Double='<Script code="n *= 2; made := true"/>')
    assert brief(dry(xml, {})) == "S"


def test_includes_are_relative_and_may_be_circular(menace, dry):
    menace.write("parts/walk.xml", """
        <root BTCPP_format="4"><include path="../tree.xml"/><include path="step.xml"/>
        <BehaviorTree ID="Walk"><SubTree ID="Step"/></BehaviorTree></root>""")
    menace.write("parts/step.xml", '<root><BehaviorTree ID="Step"><A/></BehaviorTree></root>')
    xml = """<root BTCPP_format="4"><include path="parts/walk.xml"/>
        <BehaviorTree ID="Main"><SubTree ID="Walk"/></BehaviorTree></root>"""
    assert brief(dry(xml, {"A": "RS"})) == "Ra S"


def random_tree(rng, leaves, depth):
    if depth == 0 or rng.random() < 0.2:
        name = f"L{len(leaves)}x"
        leaves[name] = "".join(rng.choices("RRSF", k=30))
        return f"<{name}/>"
    tag, count = rng.choice([
        ("Sequence", 3), ("ReactiveSequence", 3), ("ReactiveFallback", 3), ("Fallback", 2),
        ("SequenceWithMemory", 2), ('Parallel success_count="2"', 3), ("ParallelAll", 2),
        ("WhileDoElse", 3), ("IfThenElse", 3), ("RandomSelector", 3), ("TryCatch", 2),
        ('Timeout msec="70"', 1), ('Cooldown msec="70"', 1), ('Delay delay_msec="30"', 1)])
    inside = "".join(random_tree(rng, leaves, depth - 1) for _ in range(count))
    return f"<{tag}>{inside}</{tag.split()[0]}>"


def test_a_running_leaf_ends_or_is_halted_once_and_nothing_runs_under_an_ended_root(dry):
    rng = random.Random(6)
    halts = 0
    for _ in range(40):
        leaves = {}
        running = set()
        for number, tick in enumerate(dry(random_tree(rng, leaves, 4), leaves)):
            for leaf, letters in leaves.items():
                halted, resumes = tick["halted"].count(leaf), letters[number] == "R"
                assert tick["running"].count(leaf) <= 1
                assert not halted or leaf in running or resumes
                if leaf in running and leaf not in tick["running"] and resumes:
                    assert halted
                assert resumes or halted <= 1
            assert tick["status"] == "RUNNING" or not tick["running"]
            running = set(tick["running"])
            halts += len(tick["halted"])
    assert halts > 100


def test_why_shows_each_node_tried_and_the_values_that_failed_it(dry):
    xml = ('<Sequence><Script code="ammo := 0"/><Fallback>\n'
           '<ScriptCondition name="armed" code="ammo > 0"/><A/></Fallback></Sequence>')
    lines = dry(xml, {"A": "R"}, "--why")[0]["why"]
    assert [line["depth"] for line in lines] == [0, 1, 1, 2, 2]
    assert lines[3]["text"] == "armed (ScriptCondition) failed: ammo > 0 is false (ammo is 0)"
    assert lines[3]["line"] == 3
    assert lines[4]["text"] == "A is running"


MISTAKES = [
    ("<Sequense><A/></Sequense>", "2:25: there is no node or action 'Sequense'", "'Sequence'"),
    ('<Repeat num_cycle="2"><A/></Repeat>', "2:33: Repeat has no port", "'num_cycles'"),
    ("<Inverter><A/><A/></Inverter>", "2:25: Inverter takes 1 child", "has 2"),
    ('<Script code="x := 1; x = true && y"/>', "2:59:", "'y'"),
    ('<Sleep msec="[1, 2]"/>', "2:38:", "number"),
    ('<SubTree ID="Main"/>', "2:38:", "would hold itself"),
    ('<SubTree ID="Mian"/>', "2:38:", "did you mean 'Main'"),
    ('<Parallel success_count="3"><A/></Parallel>', "2:50:", "only 1 children"),
    ('<RandomSelector weights="1"><A/><A/></RandomSelector>', "2:50:", "1 weights for 2"),
    ("<Sequence><A/></Fallback>", "2:41:", "expected </Sequence>"),
    ("<Inverter>" * 220 + "<A/>" + "</Inverter>" * 220, "2:", "at most 200 deep"),
]


@pytest.mark.parametrize("xml, place, words", MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_named_with_its_place(dry, xml, place, words):
    message = dry(xml, {"A": "S"}, status=2).stderr
    assert f"tree.xml:{place}" in message and words in message


def test_subtrees_that_multiply_are_refused(dry):
    levels = {f"T{n}": f'<Sequence><SubTree ID="T{n + 1}"/><SubTree ID="T{n + 1}"/></Sequence>'
              for n in range(40)}
    xml = document('<SubTree ID="T0"/>', T40="<A/>", **levels)
    assert "at most 20000 nodes" in dry(xml, {"A": "S"}, status=2).stderr


def test_without_leaves_it_lists_what_is_missing_and_checks_only_syntax(menace):
    body = '<Sequence _skipIf="undeclared"><Wave/><SubTree ID="Elsewhere"/><Wave/></Sequence>'
    menace.write("tree.xml", "\ufeff\r\n<?xml version='1.0'?><!-- a -- b -->" + document(body))
    assert menace.json("tree", "tree.xml") == {"nodes": 4, "unknown": ["Elsewhere", "Wave"]}
    menace.write("tree.xml", document('<Script code="x := (1"/>'))
    assert "tree.xml:2:" in menace("tree", "tree.xml", status=2).stderr


def test_the_palette_has_our_nodes_and_actions(menace):
    models = {model.get("ID"): model for model in ElementTree.fromstring(
        menace("tree", "--palette").stdout).find("TreeNodesModel")}
    assert models["RandomSelector"].tag == "Control"
    assert [port.get("name") for port in models["Gate"].findall("input_port")] == ["branch"]
    assert "Sequence" not in models
    assert models["GoTo"].find("input_port[@name='gait']").get("default") == "walk"


def test_explaining_changes_nothing(dry):
    xml = counting(
        '<RandomSelector><Sequence><ScriptCondition code="n > 2"/><ScriptCondition code="n % 2"/>'
        '<A/></Sequence><Fallback><ScriptCondition code="n > 9"/><B/></Fallback></RandomSelector>')
    leaves = {"A": "RSRF" * 4, "B": "FRSS" * 4}
    assert brief(dry(xml, leaves)) == brief(dry(xml, leaves, "--why"))


def test_the_manuals_example_runs_and_binding_checks_actions(menace):
    manual = (ROOT / "docs/trees.md").read_text()
    kinds, xml = (re.search(f"```{form}\n(.*?)```", manual, re.S)[1] for form in ("yaml", "xml"))
    menace.write("yard.yaml", kinds + """format: 1
level: {rows: ["########", "#......#", "#......#", "########"]}
spawn: [{kind: watchdog, at: [1.5, 1.5]}]
""")
    menace.write("watchdog.xml", xml)
    assert [e["to"] for e in menace.events("yard.yaml", 30) if e["type"] == "branch"][0] == (
        "sniff_about")
    menace.write("watchdog.xml", xml.replace('"run"', '"rnu"').replace("{patience}", "{patiense}")
                 .replace("radius=", "radios="))
    result = menace("check", "yard.yaml", status=None)
    for line, right in ((6, "run"), (7, "patience"), (9, "radius")):
        assert re.search(f"watchdog.xml:{line}:.*'{right}'", result.stdout + result.stderr)


@pytest.mark.parametrize("outer, inner, reason", [
    ("", "", "mood == 'calm'"),
    ('_description="all is well"', "", "all is well"),
    ('_description="all is well"', '_description="it is tired"', "it is tired"),
])
def test_a_reason_is_the_nearest_description_or_else_condition(menace, outer, inner, reason):
    menace.write("dog.xml", document(f"""
        <Sequence {outer}>
          <Switch2 variable="{{mood}}" case_1="calm" case_2="cross">
            <Wait name="doze" seconds="5" {inner}/> <AlwaysFailure/> <AlwaysFailure/>
          </Switch2>
        </Sequence>"""))
    world = menace.write("yard.yaml", """
        level: {rows: ["..."]}
        kinds: {dog: {body: {}, blackboard: {mood: calm}, tree: dog.xml}}
        spawn: [{kind: dog}]""")
    branches = [event for event in menace.events(world, 10) if event["type"] == "branch"]
    assert [(event["to"], event["reason"]) for event in branches] == [("doze", reason)]
