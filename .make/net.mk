# The daemon, with the protocol's schema and the viewer's files compiled in.
# `make protocol` rewrites docs/protocol.md and the fixture of `describe` from the schema.
PACKAGES_BUILD += libwebsockets-dev libwebsockets-evlib-uv libjs-three
PACKAGES_TEST += neovim python3-websocket python3-prometheus-client
PACKAGES_LINT += mypy
PACKAGES_BENCH += python3-pytest python3-msgpack
LINTS += lint-reference
BENCHES += bench-daemon bench-limits
LIBRARIES += libwebsockets

SCHEMA_FILES := $(call sources,proto/schema,*.yaml)
VIEWER_FILES := $(shell find clients/web \( -name node_modules -o -name 'test*' -o -name '.?*' \
	-o -name '*.config.js' \) -prune -o -type f -print 2>/dev/null | \
	grep -E '\.(html|js|css|svg|png)$$' | LC_ALL=C sort)
# The 3D view's library, which is served beside the page.
THREE_JS ?= /usr/share/javascript/three/build/three.min.js
VIEWER_FILES += $(THREE_JS)
$(call registry,schema_files,$(SCHEMA_FILES))
$(call registry,viewer_files,$(VIEWER_FILES))
EXTRA_SOURCES += $(GENERATED)/schema_files.c $(GENERATED)/viewer_files.c

$(GENERATED)/schema_files.c: .make/embed $(SCHEMA_FILES) $(GENERATED)/schema_files.def
	@.make/embed schema_files proto/schema/ $(SCHEMA_FILES) >$@

$(GENERATED)/viewer_files.c: .make/embed $(VIEWER_FILES) $(GENERATED)/viewer_files.def
	@.make/embed viewer_files clients/web/ $(VIEWER_FILES) >$@

.PHONY: protocol lint-reference bench-daemon bench-limits soak-clients

protocol: $(OUT)/menace
	$(PYTHON) proto/reference.py $(OUT)/menace

lint-reference:
	$(PYTHON) -m mypy --strict --cache-dir build/mypy proto/reference.py

bench-daemon: $(OUT)/menace
	$(PYTHON) tests/bench/daemon.py $(OUT)/menace $(ONLY)

bench-limits: $(OUT)/menace
	$(PYTHON) tests/bench/limits/main.py $(OUT)/menace '$(ONLY)'

# Ten minutes, in real time.
SOAK_CLIENTS ?= 500
SOAK_CLIENT_TICKS ?= 18000

soak: soak-clients
soak-clients:
	@.make/install-packages $(PACKAGES_BUILD)
	+@$(AGAIN) all
	$(OUT)/menace soak forest --clients $(SOAK_CLIENTS) --ticks $(SOAK_CLIENT_TICKS) \
		--out build/soak/clients
