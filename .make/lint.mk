# Formatters and linters. FILES=... narrows `format`, `lint-format` and `lint-tidy`.
PACKAGES_LINT += clang-format clang-tidy flake8 shellcheck
LINTS += lint-layers lint-format lint-shell lint-flake8 lint-tidy

.PHONY: format lint-layers lint-format lint-shell lint-flake8 lint-tidy

C_FOLDERS := proto server clients/c clients/godot/extension tests
FILES ?= $(call sources,$(C_FOLDERS),*.[ch]) $(call sources,$(C_FOLDERS),*.cpp)

format:
	@clang-format -i $(FILES)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

lint-layers:
	@.make/check-layers

lint-shell:
	shellcheck $(shell grep -rlIE '^#!/(usr/bin/env |bin/)(ba)?sh' .ci .make packaging clients tests --exclude-dir=node_modules)

lint-flake8:
	$(PYTHON) -m flake8

lint-tidy: $(patsubst %,build/tidy/%.ok,$(filter %.c,$(FILES)))

# The analyser's search is bounded, or it would take most of CI's time.
build/tidy/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(C_FLAGS) -MM -MP -MT $@ $< >$@.d
	@clang-tidy --quiet $< -- $(C_FLAGS) -Werror -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=6000
	@touch $@

-include $(call sources,build/tidy,*.d)
