"""A small world for the daemon's tests, with nothing in it that moves by itself."""

import pytest

YARD = """\
format: 1
level:
  rows:
    - "########################"
    - "#......................#"
    - "#......................#"
    - "#......................#"
    - "########################"
kinds:
  sentry:
    senses:
      eyes: {type: sight, notices: [player], cones: [{angle: 90, range: 10}]}
spawn:
  - {kind: sentry, name: post, at: [1.5, 1.5], facing: 0}
name: yard
"""


@pytest.fixture
def yard(menace):
    """The path of its world file, from the test's folder."""
    return menace.write("yard/world.yaml", YARD).relative_to(menace.folder)
