# The experiment behind the figures in docs/soldiers.md.
BENCHES += bench-squads

.PHONY: bench-squads

bench-squads: $(OUT)/menace
	$(PYTHON) tests/bench/squads.py $(OUT)/menace
