# make fuzz     run each of libFuzzer's targets for FUZZ_SECONDS of CPU, JOBS at a time; ONLY=word picks
# make threads  run every built-in world, and a recording daemon, under ThreadSanitizer
FUZZ_SECONDS ?= 60

ifeq ($(VARIANT),fuzz)
CC := clang
CXX := clang++
CFLAGS := -O1 -gline-tables-only
SANITIZE := -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
else ifeq ($(VARIANT),tsan)
CFLAGS := -O1 -g1
SANITIZE := -fsanitize=thread
endif

.PHONY: fuzz threads
FUZZ_PACKAGES := clang libclang-rt-dev
FUZZ_SOURCES := $(call sources,tests/fuzz,*.c) \
	$(addprefix clients/c/src/,buffer.c events.c mirror.c motion.c value.c)
$(call objects,$(FUZZ_SOURCES)) build/tidy/tests/fuzz/protocol.c.ok: \
	EXTRA_CPPFLAGS += -Iclients/c/include

$(OUT)/fuzz-targets: $(call objects,$(FUZZ_SOURCES)) $(OUT)/server.a
	@echo "  link $@"
	@$(CXX) $(SANITIZE) -fsanitize=fuzzer $(LDFLAGS) $^ $(ALL_LIBS) -o $@

fuzz:
	@.make/install-packages $(PACKAGES_BUILD) $(FUZZ_PACKAGES)
	+@$(AGAIN) VARIANT=fuzz build/fuzz/fuzz-targets
	@tests/fuzz/run $(FUZZ_SECONDS) $(JOBS) $(ONLY)

threads:
	@.make/install-packages $(PACKAGES_BUILD) $(PACKAGES_TEST)
	+@$(AGAIN) VARIANT=tsan all
	MENACE=build/tsan/menace $(PYTHON) -m pytest tests/e2e/worlds/test_threads.py
