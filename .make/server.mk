# The server: all but the command line is an archive, which tests, benchmarks and libmenace use too.
PACKAGES_BUILD += libuv1-dev libmsgpack-dev libyaml-dev libjansson-dev libxxhash-dev
LIBRARIES += libuv yaml-0.1 jansson libxxhash \
	$(shell $(PKG_CONFIG) --exists msgpack-c 2>/dev/null && echo msgpack-c || echo msgpack)

CLI_SOURCES := $(call sources,server/cli,*.c)
LIBRARY_SOURCES := $(filter-out $(CLI_SOURCES) $(LOCAL_SOURCES) $(OMITTED_SOURCES),\
	$(call sources,proto server,*.c) $(EXTRA_SOURCES)) $(GENERATED)/builtin_worlds.c
WORLD_FILES := $(shell find worlds -type f ! -name '*.py' ! -name '*.md' ! -name '*.pyc' | LC_ALL=C sort)

$(call registry,world_files,$(WORLD_FILES))

all: $(PROGRAM)

$(GENERATED)/builtin_worlds.c: .make/embed $(WORLD_FILES) $(GENERATED)/world_files.def
	@.make/embed builtin_worlds worlds/ $(WORLD_FILES) >$@

$(OUT)/server.a: $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(PROGRAM): $(call objects,$(CLI_SOURCES)) $(OUT)/server.a
	@echo "  link $@"
	@$(LINK) $^ $(ALL_LIBS) -o $@
