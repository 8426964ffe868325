# The Godot 4 add-on and its game. GODOT=PATH uses your own Godot, in place of Debian's.
UNPACKED_GODOT := build/godot4/godot4
export GODOT ?= $(abspath $(UNPACKED_GODOT))
GODOT_PROJECT := clients/godot
GDSCRIPTS := $(call sources,$(GODOT_PROJECT),*.gd)
# Godot knows a script's class_name only once the project has been imported.
GODOT_READY := $(GODOT_PROJECT)/.godot/ready
GDLINT := build/clients/gdlint/node_modules

PACKAGES_LINT += $(if $(shell command -v npm),,npm)
LINTS += lint-gdscript
PACKAGES_BENCH += python3-msgpack
BENCHES += bench-godot

.PHONY: godot play bench-godot lint-gdscript

godot: $(GODOT_READY)
client-tests: godot

# OPTIONS go to the game's server, as in `make play OPTIONS="--record $PWD/run.menace"`.
play:
	@.make/install-packages $(PACKAGES_BUILD) libgl1-mesa-dri libglx-mesa0
	+@$(AGAIN) all godot
	MENACE=$(abspath $(PROGRAM)) $(GODOT) --path $(GODOT_PROJECT) -- $(OPTIONS)

bench-godot: $(PROGRAM) godot
	$(PYTHON) tests/bench/godot.py $(PROGRAM)

$(abspath $(UNPACKED_GODOT)):
	.make/unpack-godot $(@D)

$(GODOT_READY): $(GDSCRIPTS) | $(filter $(abspath $(UNPACKED_GODOT)),$(GODOT))
	@echo "  import $(GODOT_PROJECT)"
	@mkdir -p $(@D)
	@$(GODOT) --headless --path $(GODOT_PROJECT) --import </dev/null >$@.log 2>&1 || ! cat $@.log
	@touch $@

$(GDLINT): $(addprefix $(GODOT_PROJECT)/test/,package.json package-lock.json)
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

# A grammar checks the style, and Godot itself the types.
lint-gdscript: $(GODOT_READY) $(GDLINT)
	@NODE_PATH=$(GDLINT) node $(GODOT_PROJECT)/test/lint.cjs $(GDSCRIPTS)
	@$(GODOT) --headless --no-header --path $(GODOT_PROJECT) -s test/load_all.gd -- \
		$(GDSCRIPTS:$(GODOT_PROJECT)/%=res://%) </dev/null
