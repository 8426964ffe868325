# Session files.
PACKAGES_BUILD += libsqlite3-dev libzstd-dev
LIBRARIES += sqlite3 libzstd

# Run it once for each release, last of all, and commit the folder that it writes.
.PHONY: session-fixtures
session-fixtures: all
	PYTHONPATH=tests/e2e/support $(PYTHON) tests/e2e/sessions/recordings/keep_release.py
