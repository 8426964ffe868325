# make godot-extension    libmenace for Godot 4, in the add-on's bin/. Godot gives its own header.
EXTENSION_SOURCES := $(call sources,clients/godot/extension,*.c)
EXTENSION_BIN := $(GODOT_PROJECT)/addons/menace/bin
GODOT_HEADER := $(GENERATED)/godot/gdextension_interface.h
EXTENSION_FLAGS := -Iclients/c/include -isystem $(dir $(GODOT_HEADER))

.PHONY: godot-extension
godot-extension: $(EXTENSION_BIN)/menace.gdextension $(EXTENSION_BIN)/menace-godot.so

ifeq ($(HOMEBREW),)
$(GODOT_READY): $(GODOT_PROJECT)/.godot/extension_list.cfg
godot: godot-extension
endif

# With no window, Godot crashes as it ends the import in which it finds an extension for itself.
$(GODOT_PROJECT)/.godot/extension_list.cfg: $(EXTENSION_BIN)/menace.gdextension
	@mkdir -p $(@D)
	@echo res://addons/menace/bin/menace.gdextension >$@

$(GODOT_HEADER): | $(filter $(abspath $(UNPACKED_GODOT)),$(GODOT))
	@mkdir -p $(@D)
	@cd $(@D) && $(GODOT) --headless --dump-gdextension-interface </dev/null >/dev/null

$(call objects,$(EXTENSION_SOURCES)) $(EXTENSION_SOURCES:%=build/tidy/%.ok): $(GODOT_HEADER)
$(call objects,$(EXTENSION_SOURCES)) $(EXTENSION_SOURCES:%=build/tidy/%.ok): \
	EXTRA_CPPFLAGS += $(EXTENSION_FLAGS)

$(EXTENSION_BIN)/menace.gdextension: clients/godot/extension/menace.gdextension | $(EXTENSION_BIN)/menace-godot.so
	@cp $< $@

$(EXTENSION_BIN)/menace-godot.so: $(call objects,$(EXTENSION_SOURCES)) $(OUT)/libmenace.a
	@echo "  link $@"
	@mkdir -p $(@D)
	@echo '{ global: menace_godot_start; local: *; };' >$(OUT)/library/godot.map
	@$(LINK) -shared -s -Wl,--version-script=$(OUT)/library/godot.map,--as-needed $^ $(LOCAL_LIBS) -o $@
