# Compilers and flags. VARIANT=name builds into build/name: `asan` has the sanitizers, and `clang`
# is another compiler without optimisation or SIMD, for the determinism tests. Both check ASSERTs.
VARIANT ?=
OUT := build$(if $(VARIANT),/$(VARIANT))
PROGRAM := $(OUT)/menace
# Variants embed different files, so each has its own lists, and none makes another relink.
GENERATED := $(OUT)/generated

ifeq ($(VARIANT),asan)
CFLAGS ?= -O1 -g1 -DMENACE_ASSERTS
SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
else ifeq ($(VARIANT),clang)
CC := clang
CFLAGS := -O0 -DMENACE_SCALAR -DMENACE_ASSERTS
endif
CFLAGS ?= -O2 -g1
CXXFLAGS ?= $(CFLAGS)

CCACHE := $(shell command -v ccache)
WARNINGS := -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wno-format-nonliteral \
	-Wno-missing-field-initializers $(if $(CI),-Werror)

# Areas add pkg-config names to LIBRARIES, and anything else to EXTRA_CPPFLAGS and EXTRA_LIBS.
LIBRARIES :=
EXTRA_CPPFLAGS :=
EXTRA_LIBS :=
PKG_CONFIG ?= pkg-config
CXX_LIBS := -lstdc++
# Each runs pkg-config once, on first use.
LIBRARY_FLAGS = $(eval LIBRARY_FLAGS := $$(patsubst -I%,-isystem %,\
	$$(shell $$(PKG_CONFIG) --cflags $(LIBRARIES))))$(LIBRARY_FLAGS)
LIBRARY_LIBS = $(eval LIBRARY_LIBS := $$(shell $$(PKG_CONFIG) --libs $(LIBRARIES)))$(LIBRARY_LIBS)

# Fused multiply-adds would make results depend on the CPU. libuv's header needs POSIX's types.
# The program's objects also go into libmenace.so.
COMMON_FLAGS = -I. -Iserver -D_DEFAULT_SOURCE -fPIC -fno-semantic-interposition -ffp-contract=off -fno-math-errno \
	$(LIBRARY_FLAGS) $(EXTRA_CPPFLAGS) $(CPPFLAGS) $(WARNINGS)
C_FLAGS = -std=c17 -Wstrict-prototypes -Wmissing-prototypes $(COMMON_FLAGS)
ALL_LIBS = $(LIBRARY_LIBS) $(EXTRA_LIBS) -lm -pthread
LINK = $(CC) $(SANITIZE) $(LDFLAGS)

objects = $(patsubst %,$(OUT)/objects/%.o,$(1))
sources = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))

# $(call registry,NAME,WORDS) keeps generated/NAME.def as one ENTRY(word) for each word, so that
# adding a file is enough to register it. It is rewritten only when the words change.
registry = $(shell mkdir -p $(GENERATED); text='$(foreach word,$(2),ENTRY($(word)))'; \
	[ "$$text" = "$$(cat $(GENERATED)/$(1).def 2>/dev/null || echo -)" ] || \
	echo "$$text" >$(GENERATED)/$(1).def)

$(OUT)/objects/%.c.o: %.c
	@mkdir -p $(@D)
	@echo "  cc $<"
	@$(CCACHE) $(CC) $(C_FLAGS) $(CFLAGS) $(SANITIZE) -MMD -MP -c $< -o $@

$(OUT)/objects/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	@echo "  c++ $<"
	@$(CCACHE) $(CXX) -std=c++17 $(COMMON_FLAGS) $(CXXFLAGS) $(SANITIZE) -MMD -MP -c $< -o $@

-include $(call sources,$(OUT)/objects,*.d)

# Areas add C++ files to EXTRA_SOURCES, and name in OMITTED_SOURCES what this build leaves out.
EXTRA_SOURCES :=
OMITTED_SOURCES :=
