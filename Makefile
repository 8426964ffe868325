# make          build build/menace
# make run      install what is missing, build, and serve a world
# make test     install what is missing, and run every test
# make lint     install what is missing, and run the formatters' checks and the linters
# make bench    install what is missing, and measure the speed targets
# make windows  install what is missing, and cross-build a zip for Windows
# make format   rewrite the C in the project's style
#
# Each file in .make/ adds one area's packages, sources, tests and linters to these lists.
PACKAGES_BUILD := build-essential pkg-config
PACKAGES_TEST :=
PACKAGES_LINT :=
PACKAGES_BENCH :=
TESTS :=
LINTS :=
BENCHES :=

WORLD ?= outpost
PYTHON ?= /usr/bin/python3
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# A second make, so that it sees the packages that the first one installed.
AGAIN = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

.PHONY: all run test lint bench clean
.DELETE_ON_ERROR:
all:

include .make/flags.mk
include packaging/homebrew/homebrew.mk
include $(filter-out .make/flags.mk .make/server.mk,$(sort $(wildcard .make/*.mk)))
include packaging/unix/install.mk packaging/windows/windows.mk
include .make/server.mk

run:
	@.make/install-packages $(PACKAGES_BUILD)
	+@$(AGAIN) all
	$(OUT)/menace serve $(WORLD)

test:
	@.make/install-packages $(PACKAGES_BUILD) $(PACKAGES_TEST)
	+@set -e; for target in $(TESTS); do $(AGAIN) $$target; done

lint:
	@.make/install-packages $(PACKAGES_BUILD) $(PACKAGES_TEST) $(PACKAGES_BENCH) $(PACKAGES_LINT)
	+@$(AGAIN) --keep-going $(LINTS)

bench:
	@.make/install-packages $(PACKAGES_BUILD) $(PACKAGES_BENCH)
	+@set -e; for target in $(BENCHES); do $(AGAIN) $$target; done

clean:
	rm -rf build
