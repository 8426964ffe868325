# The C, Python, C# and GDScript clients. `make events` rewrites their typed events from the schema.
PACKAGES_TEST += mono-mcs godot3-server tmux
PACKAGES_LINT += mypy python3-yaml gcc-mingw-w64-x86-64-win32 $(if $(shell command -v npm),,npm)
PACKAGES_BENCH += mono-mcs godot3-server python3-msgpack
BENCHES += bench-sidecar
LINTS += lint-events lint-clients-python lint-csharp lint-gdscript lint-client-windows

.PHONY: client events client-tests lint-events lint-clients-python lint-csharp lint-gdscript \
	lint-client-windows bench-sidecar

CLIENT_OUT := build/clients
CLIENT_FLAGS = -std=c11 -Iclients/c/include $(WARNINGS) -Wpedantic
CLIENT_HEADERS := $(call sources,clients/c/include,*.h)
UNITY_PACKAGE := clients/csharp/com.menace.client
CSHARP_CORE := $(call sources,$(UNITY_PACKAGE)/Runtime/Core,*.cs)
CSHARP_UNITY := $(filter-out $(CSHARP_CORE),$(call sources,$(UNITY_PACKAGE),*.cs))
CSHARP_TESTS := $(addprefix $(CLIENT_OUT)/,Driver.exe Garbage.exe Launcher.exe UnityScenes.exe)
MCS := mcs -langversion:6 -warn:4 -warnaserror -optimize
GDSCRIPTS := $(call sources,clients/godot,*.gd)

client: $(CLIENT_OUT)/libmenace-client.a
test-builds: client-tests
client-tests: client $(CLIENT_OUT)/c-driver $(CLIENT_OUT)/c-launcher $(CSHARP_TESTS) \
	$(CLIENT_OUT)/godot3/project.godot

bench-sidecar: $(OUT)/menace client-tests
	$(PYTHON) tests/bench/sidecar.py $(OUT)/menace

events:
	$(PYTHON) clients/generate_events.py

$(CLIENT_OUT)/menace.c: clients/c/amalgamate $(wildcard clients/c/src/* proto/*.[ch])
	@mkdir -p $(@D)
	@clients/c/amalgamate >$@

# Position-independent, because an engine's plug-in is a shared library.
$(CLIENT_OUT)/libmenace-client.a: $(CLIENT_OUT)/menace.c $(CLIENT_HEADERS)
	@echo "  cc $<"
	@$(CCACHE) $(CC) $(CLIENT_FLAGS) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $(CLIENT_OUT)/menace.o
	@$(AR) rcs $@ $(CLIENT_OUT)/menace.o

$(CLIENT_OUT)/c-%: clients/c/test/%.c $(CLIENT_OUT)/menace.c $(CLIENT_HEADERS)
	@echo "  cc $<"
	@$(CC) $(CLIENT_FLAGS) -g -fsanitize=address,undefined,float-cast-overflow \
		-fno-sanitize-recover=all $(filter %.c,$^) -lm -o $@

$(CLIENT_OUT)/Menace.Core.dll: $(CSHARP_CORE)
	@mkdir -p $(@D)
	$(MCS) -target:library -out:$@ $(UNITY_PACKAGE)/Runtime/Core/*.cs

$(CLIENT_OUT)/UnityScenes.exe: $(CSHARP_UNITY) clients/csharp/test/FakeUnity.cs
$(CLIENT_OUT)/%.exe: clients/csharp/test/%.cs $(CLIENT_OUT)/Menace.Core.dll
	@echo "  mcs $<"
	@$(MCS) -r:$(CLIENT_OUT)/Menace.Core.dll -out:$@ $(filter %.cs,$^)

$(CLIENT_OUT)/godot3/project.godot: clients/godot/test/to_godot3.py $(GDSCRIPTS)
	$(PYTHON) $< $(@D)

build/tidy/clients/c/%.ok: EXTRA_CPPFLAGS += -Iclients/c/include

lint-events:
	$(PYTHON) clients/generate_events.py --check

lint-clients-python:
	$(PYTHON) -m mypy --config-file clients/mypy.ini

lint-csharp: $(CSHARP_TESTS)
	@clang-format --dry-run --Werror $(call sources,clients/csharp,*.cs)

lint-client-windows: $(CLIENT_OUT)/menace.c
	x86_64-w64-mingw32-gcc-win32 $(CLIENT_FLAGS) -Werror $< clients/c/examples/hunted.c -lws2_32 \
		-o $(CLIENT_OUT)/hunted.exe

$(CLIENT_OUT)/gdlint/node_modules: $(addprefix clients/godot/test/,package.json package-lock.json)
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

# Godot 4's syntax is checked by a grammar for it, and the types by Godot 3, which exits with 0
# whatever it finds.
lint-gdscript: $(CLIENT_OUT)/godot3/project.godot $(CLIENT_OUT)/gdlint/node_modules
	@NODE_PATH=$(CLIENT_OUT)/gdlint/node_modules node clients/godot/test/lint.cjs $(GDSCRIPTS)
	@LC_ALL=en_US timeout 120 godot3-server --path $(<D) -s test/load_all.gd \
		$(GDSCRIPTS:clients/godot/%=res://%) </dev/null >$(<D)/log 2>&1; \
		grep -q 'ALL COMPILE' $(<D)/log && ! grep -q 'SCRIPT ERROR' $(<D)/log || ! cat $(<D)/log
