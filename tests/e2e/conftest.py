"""Fixtures that every end-to-end test can use. Helpers that are not fixtures are in support/."""

import pytest

from harness import ROOT, SHARED, Menace

pytest_plugins = sorted(path.stem for path in (ROOT / "tests/e2e/support").glob("*_fixtures.py"))


@pytest.fixture
def menace(tmp_path):
    """The command, built with ASan and UBSan, run in an empty folder."""
    return Menace("asan", tmp_path)


@pytest.fixture
def menace_fast(tmp_path):
    """The optimised command, for long runs."""
    return Menace("", tmp_path)


@pytest.fixture
def shared():
    """The folder of outside test inputs; skips the test if it is absent."""
    if not SHARED.is_dir():
        pytest.skip("there is no ../shared/data")
    return SHARED
