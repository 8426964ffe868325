# The C and Python clients. `make events` rewrites every client's typed events from the schema.
PACKAGES_TEST += tmux
PACKAGES_LINT += mypy python3-yaml gcc-mingw-w64-x86-64-win32
PACKAGES_BENCH += python3-msgpack
BENCHES += bench-sidecar
LINTS += lint-events lint-clients-python lint-client-windows

.PHONY: client events client-tests lint-events lint-clients-python \
	lint-client-windows bench-sidecar

CLIENT_OUT := build/clients
CLIENT_FLAGS = -std=c11 -Iclients/c/include $(WARNINGS) -Wpedantic
CLIENT_HEADERS := $(call sources,clients/c/include,*.h)

client: $(CLIENT_OUT)/libmenace-client.a
test-builds: client-tests
client-tests: client $(CLIENT_OUT)/c-driver $(CLIENT_OUT)/c-launcher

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
		-fno-sanitize-recover=all $(filter %.c,$^) $(CLIENT_LIBS) -lm -o $@

build/tidy/clients/c/%.ok: EXTRA_CPPFLAGS += -Iclients/c/include

lint-events:
	$(PYTHON) clients/generate_events.py --check

lint-clients-python:
	$(PYTHON) -m mypy --config-file clients/mypy.ini

lint-client-windows: $(CLIENT_OUT)/menace.c
	x86_64-w64-mingw32-gcc-win32 $(CLIENT_FLAGS) -Werror $< clients/c/examples/hunted.c -lws2_32 \
		-o $(CLIENT_OUT)/hunted.exe
