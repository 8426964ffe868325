# The experiments behind the figures in docs/director.md and docs/searching.md.
BENCHES += bench-horde bench-search

.PHONY: bench-horde bench-search

bench-horde: $(OUT)/menace
	$(PYTHON) tests/bench/horde.py $(OUT)/menace

bench-search: $(OUT)/menace
	$(PYTHON) tests/bench/search.py $(OUT)/menace
