# Unit tests, end-to-end tests and benchmarks. ONLY=word runs those whose names hold that word.
PACKAGES_TEST += check clang python3-pytest python3-pytest-xdist python3-msgpack
TESTS += test-unit test-e2e
BENCHES += bench-server
BENCH_LIBS += -lDetourCrowd -lDetour

.PHONY: test-unit test-e2e test-builds bench-server

$(OUT)/unit: $(call objects,$(call sources,tests/unit,*.c)) $(OUT)/server.a
	@echo "  link $@"
	@$(LINK) $^ $(ALL_LIBS) $(shell pkg-config --libs check) -o $@

$(OUT)/bench: $(call objects,$(call sources,tests/bench,*.c) tests/bench/detour_crowd.cpp) $(OUT)/server.a
	@echo "  link $@"
	@$(LINK) $^ $(ALL_LIBS) $(BENCH_LIBS) -o $@

test-unit:
	+@$(AGAIN) VARIANT=asan build/asan/unit
	build/asan/unit $(ONLY)

test-builds: all
	+@$(AGAIN) VARIANT=asan all
	+@$(AGAIN) VARIANT=clang all

test-e2e: test-builds
	$(PYTHON) -m pytest -n $(JOBS) $(if $(ONLY),-k '$(ONLY)') tests/e2e

bench-server: $(OUT)/bench $(OUT)/menace
	$(OUT)/bench $(ONLY)

# Rewrites the hashes that the built-in worlds must reach, once SIM_REVISION has been raised.
.PHONY: kept-hashes
kept-hashes: all
	PYTHONPATH=tests/e2e/support:clients/python $(PYTHON) tests/e2e/worlds/kept_hashes.py

# The experiment behind the table in docs/detail.md.
BENCHES += bench-far-world

.PHONY: bench-far-world
bench-far-world: $(OUT)/menace
	$(PYTHON) tests/bench/far_world.py $(OUT)/menace
