# libmenace: the core and the C libraries that it uses, sealed into one object. The linker sends the
# object's allocations and aborts to server/local/libc.c, and all its names but menace_* are hidden.
LOCAL_SOURCES := $(call sources,server/local,*.c)
LOCAL_OBJECTS = $(call objects,$(LOCAL_SOURCES))
# The core without the bake, and with what reads a level drawn in rows and what runs a log again.
CORE_SOURCES = $(filter-out $(OMITTED_SOURCES) server/space/mesh/bake%, \
	$(call sources,proto $(addprefix server/,base space mind sim load features api),*.c)) \
	$(addprefix server/import/,level.c rows.c cells.c surfaces.c markup.c markup_meaning.c) \
	$(addprefix server/session/,format/input_log.c format/play_log.c format/play_log_file.c rerun/rerun.c) \
	$(GENERATED)/builtin_worlds.c $(GENERATED)/schema_files.c
THREAD_SOURCES := server/platform/thread.c server/platform/thread_pool.c
LOCAL_ARCHIVES := yaml expat jansson zstd xxhash
LOCAL_WRAPS := $(shell sed -n 's/^[^/].*__wrap_\(\w*\).*/--wrap=\1/p' server/local/libc.h)
LOCAL_LIBS = -lm -pthread
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
comma := ,

.PHONY: library
# The sealing needs GNU's linker, which macOS lacks.
LIBRARY := $(if $(HOMEBREW),,$(OUT)/libmenace.so $(OUT)/libmenace.a $(OUT)/libmenace-NOTICES.txt)
library: $(LIBRARY)
all: $(if $(VARIANT),,$(LIBRARY))

HOST_SOURCES := $(call sources,tests/library,*.c)
$(call objects,$(LOCAL_SOURCES) $(HOST_SOURCES)) \
$(patsubst %,build/tidy/%.ok,$(LOCAL_SOURCES) $(HOST_SOURCES)): EXTRA_CPPFLAGS += -Iclients/c/include

$(OUT)/library/core.a: $(OUT)/server.a .make/check-core
	@mkdir -p $(@D)
	@$(if $(VARIANT),,.make/check-core $(call objects,$(CORE_SOURCES)))
	@rm -f $@
	@$(AR) rcsT $@ $(call objects,$(CORE_SOURCES) $(THREAD_SOURCES))

$(OUT)/library/whole.o: $(LOCAL_OBJECTS) $(OUT)/library/core.a
	@echo "  link $@"
	@$(CC) -r -nostdlib $(addprefix -Wl$(comma),$(LOCAL_WRAPS)) -Wl,--force-group-allocation \
		$(filter -L%,$(LINK)) $^ $(LOCAL_ARCHIVES:%=-l:lib%.a) -o $@

$(OUT)/library/menace.o: $(OUT)/library/whole.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='menace_*' $< $@

$(OUT)/libmenace.a: $(OUT)/library/menace.o
	@rm -f $@
	@$(AR) rcs $@ $<

$(OUT)/libmenace.so: $(OUT)/library/menace.o
	@$(LINK) -shared -Wl,-soname,libmenace.so,--exclude-libs,ALL,--gc-sections,--as-needed \
		$(if $(SANITIZE),,-Wl$(comma)--no-undefined) $< $(LOCAL_LIBS) -o $@

$(OUT)/libmenace-NOTICES.txt: packaging/unix/notices LICENSE
	@$< >$@

# The clients' test programs find it here.
client-tests: library
build/clients/c-driver: build/libmenace.so
build/clients/c-driver: CLIENT_LIBS = -Lbuild -lmenace -Wl,-rpath,'$$ORIGIN/..'

PACKAGES_TEST += locales
test-builds: library-tests
.PHONY: library-tests
library-tests: $(OUT)/host
	+@$(AGAIN) VARIANT=asan all build/asan/host

$(OUT)/host: $(call objects,$(HOST_SOURCES) proto/wire.c) $(OUT)/libmenace.a
	@echo "  link $@"
	@$(LINK) $^ $(LOCAL_LIBS) -o $@

BENCHES += bench-library
.PHONY: bench-library
bench-library: all $(OUT)/host
	$(PYTHON) tests/bench/library.py $(OUT)
