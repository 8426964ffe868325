# `make soak` is the long soak of every built-in world. A short one is among the end-to-end tests.
SOAK_SEEDS ?= 1..1000
SOAK_TICKS ?= 9000

.PHONY: soak
soak:
	@.make/install-packages $(PACKAGES_BUILD)
	+@$(AGAIN) all
	@status=0; for world in $(notdir $(patsubst %/world.yaml,%,$(wildcard worlds/*/world.yaml))); do \
		$(OUT)/menace soak $$world --seeds $(SOAK_SEEDS) --ticks $(SOAK_TICKS) \
			--out build/soak/$$world || status=1; \
	done; exit $$status
