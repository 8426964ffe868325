"""The manual as a whole: its links, and the commands and files that it names."""

import re
import subprocess

import pytest

from harness import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```.*?^```", re.S | re.M)


def prose(page):
    return FENCE.sub("", page.read_text())


def code(page):
    """Each span, and each line of a block."""
    blocks = "\n".join(FENCE.findall(page.read_text())).splitlines()
    return blocks + re.findall(r"`([^`]+)`", prose(page).replace("\n", " "))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [link for link, target, anchor in links(page)
            if not target.exists() or (anchor and anchor not in anchors(target))] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [PAGES[0]]
    for page in reached:
        reached += {target for _, target, _ in links(page) if target in PAGES} - set(reached)
    assert set(PAGES) == set(reached)


def test_the_files_that_it_names_exist():
    named = {(page.name, word) for page in PAGES for word in code(page)
             if re.fullmatch(r"(server|proto|worlds|clients|tests|docs)/[\w./-]*", word)}
    assert named
    assert [(page, word) for page, word in named
            if "NAME" not in word and not (ROOT / word).exists()] == []


def test_its_commands_have_the_options_that_it_gives_them(menace_fast):
    commands = re.findall(r"^  (\w+)  ", menace_fast("--help").stdout, re.M)
    helps = {command: menace_fast(command, "--help").stdout for command in commands}
    uses = [(page.name, *use) for page in PAGES for text in code(page)
            for use in re.findall(r"^(?:\$ |build/)?menace ([a-z]+)\b([^|#;&]*)", text)]
    assert len(uses) > 50
    for page, command, rest in uses:
        assert command in helps, page
        for option in re.findall(r"--[a-z-]+", rest):
            assert re.search(option + r"(?![\w-])", helps[command]), (page, command, option)


def test_its_make_targets_exist():
    # With -q, the status says only whether the goal is up to date.
    rules = subprocess.run(["make", "-qp", "Makefile"], cwd=ROOT, capture_output=True, text=True)
    targets = set(re.findall(r"^([\w-]+):", rules.stdout, re.M))
    named = {(page.name, target) for page in PAGES for text in code(page)
             for target in re.findall(r"^(?:sudo )?make (?:-\S+ )*([a-z][a-z0-9-]+)", text)}
    assert named and [pair for pair in named if pair[1] not in targets] == []
