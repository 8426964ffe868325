# The experiments on the station, whose figures are in docs/alien.md.
BENCHES += bench-station

.PHONY: bench-station

bench-station: $(OUT)/menace
	$(PYTHON) tests/bench/station.py $(OUT)/menace
