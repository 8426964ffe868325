# make windows         cross-build menace.exe, menace.dll and the C client, as build/menace-VERSION-windows.zip
# make windows-godot   the same, and the Godot add-on's extension for Windows
# make test-windows    run what is in that zip under Wine
# The libraries are built once, into build/windows/root. Remove build/windows to take newer sources.
WINDOWS := build/windows
MINGW := x86_64-w64-mingw32
WINDOWS_PACKAGES := g++-mingw-w64-x86-64-win32 cmake dpkg-dev patch tcl libutfcpp-dev zip
WINDOWS_SOURCES = $(if $(filter 0,$(MESH)),,assimp meshoptimizer recastnavigation) sqlite3 libuv1 \
	libwebsockets libzstd expat jansson libyaml msgpack-c xxhash zlib
WINDOWS_BUILT = $(WINDOWS_SOURCES:%=$(WINDOWS)/sources/%.built)
WINDOWS_ZIP = build/menace-$(VERSION)-windows.zip

.PHONY: windows windows-godot test-windows windows-libraries windows-zip windows-tests
.PRECIOUS: $(WINDOWS)/sources/%.version

windows:
	@.make/install-packages build-essential libjs-three $(WINDOWS_PACKAGES)
	+@$(AGAIN) windows-libraries
	+@$(AGAIN) VARIANT=windows windows-zip

windows-godot: windows
	+@$(AGAIN) godot-extension
	+@$(AGAIN) VARIANT=windows $(EXTENSION_BIN)/menace-godot.dll

test-windows: windows
	@.make/install-packages $(PACKAGES_BUILD) wine wine64 python3-pytest python3-msgpack \
		python3-websocket
	+@$(AGAIN) all
	+@$(AGAIN) VARIANT=windows windows-tests
	WINDOWS_ZIP=$(WINDOWS_ZIP) $(PYTHON) -m pytest -c tests/windows/pytest.ini -rP \
		$(if $(ONLY),-k '$(ONLY)') tests/windows

windows-libraries: $(WINDOWS_BUILT)

# One at a time, because they share apt's lists.
$(WINDOWS)/sources/%.version:
	@mkdir -p $(@D)
	@echo "  fetch $*"
	@flock $(@D) packaging/windows/fetch-source $(@D) $*

$(WINDOWS)/sources/libwebsockets.built: $(WINDOWS)/sources/libuv1.built
$(WINDOWS)/sources/%.built: $(WINDOWS)/sources/%.version
	@echo "  build $*"
	@packaging/windows/build-library $(WINDOWS) $*
	@touch $@

ifeq ($(VARIANT),windows)
CC := $(MINGW)-gcc-win32
CXX := $(MINGW)-g++-win32
AR := $(MINGW)-ar
# MinGW's printf and strtod follow the standard. Its gcc does not align the stack for AVX.
override LIBRARY_FLAGS := -isystem packaging/windows/include -isystem $(WINDOWS)/root/include \
	-D__USE_MINGW_ANSI_STDIO=1 -D_WIN32_WINNT=0x0602 -DYAML_DECLARE_STATIC -DXML_STATIC \
	-Wa,-muse-unaligned-vector-move
override ALL_LIBS = $(EXTRA_LIBS) -lwebsockets_static -luv -lsqlite3 -lzstd -lexpat -lz -ljansson \
	-lyaml -lmsgpackc -lxxhash -lpthread -lws2_32 -liphlpapi -lpsapi -luserenv -lwinmm
# Threads get as much stack as on Linux.
LINK = $(CC) -static -s -L$(WINDOWS)/root/lib -Wl,--stack,8388608,--no-insert-timestamp $(LDFLAGS)
PROGRAM := $(OUT)/menace.exe

$(PROGRAM): $(OUT)/resources.o

$(OUT)/resources.o: packaging/windows/menace.rc packaging/windows/menace.manifest server/cli/version.h
	@$(MINGW)-windres -I server -I packaging/windows -D NUMBERS=$(shell echo $(VERSION) | tr . ,) $< $@

$(OUT)/libmenace-client.a: $(CLIENT_OUT)/menace.c $(CLIENT_HEADERS)
	@echo "  cc $<"
	@$(CC) $(CLIENT_FLAGS) -O2 -c $< -o $(OUT)/client.o
	@$(AR) rcs $@ $(OUT)/client.o

$(OUT)/c-%.exe: clients/c/test/%.c $(OUT)/libmenace-client.a $(OUT)/menace.dll
	@echo "  cc $<"
	@$(CC) $(CLIENT_FLAGS) $^ -lws2_32 -o $@

# MinGW's own printf and strtod are linked only here, and they ask localeconv for the decimal point.
LINK_DLL = $(LINK) -shared -Wl,--wrap=localeconv $^ -lpthread -o $@

$(OUT)/menace.def: clients/c/include/menace/local.h
	@{ echo LIBRARY menace.dll; echo EXPORTS; sed -n 's/^[^/].*\(menace_local_\w*\)(.*/\1/p' $<; } >$@

$(OUT)/menace.dll: $(OUT)/library/whole.o $(OUT)/menace.def
	@echo "  link $@"
	@$(LINK_DLL) -Wl,--out-implib,$(OUT)/libmenace.dll.a

$(OUT)/menace-godot.def:
	@printf 'EXPORTS\nmenace_godot_start\n' >$@

$(EXTENSION_BIN)/menace-godot.dll: $(call objects,$(EXTENSION_SOURCES)) $(OUT)/library/whole.o \
		$(OUT)/menace-godot.def
	@echo "  link $@"
	@$(LINK_DLL)

windows-zip: $(OUT)/menace.dll $(PROGRAM) $(OUT)/libmenace-client.a
	@packaging/windows/package $(WINDOWS) $(WINDOWS_ZIP) $(WINDOWS_SOURCES)

windows-tests: $(OUT)/c-driver.exe $(OUT)/c-launcher.exe
endif
