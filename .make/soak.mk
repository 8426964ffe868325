# `make soak` is the long soak of every built-in world. A short one is among the end-to-end tests.
SOAK_SEEDS ?= 1..1000
SOAK_TICKS ?= 9000
SOAK_REPLAY_EVERY ?= 1
PACKAGES_LINT += mypy
LINTS += lint-soak

.PHONY: soak lint-soak
soak:
	@.make/install-packages $(PACKAGES_BUILD) python3
	+@$(AGAIN) all
	@$(PYTHON) tests/soak/all_worlds.py $(OUT)/menace build/soak --seeds $(SOAK_SEEDS) \
		--ticks $(SOAK_TICKS) --replay-every $(SOAK_REPLAY_EVERY)

lint-soak:
	$(PYTHON) -m mypy --strict --cache-dir build/mypy tests/soak

# The experiment behind the table in docs/exploits.md.
BENCHES += bench-tricks

.PHONY: bench-tricks
bench-tricks: $(OUT)/menace
	$(PYTHON) tests/bench/tricks.py $(OUT)/menace
