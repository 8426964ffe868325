# macOS, with Homebrew's libraries. HOMEBREW is their prefix, and RECAST is Recast's.
ifeq ($(shell uname),Darwin)
HOMEBREW ?= $(shell brew --prefix 2>/dev/null)
endif

ifneq ($(HOMEBREW),)
# Homebrew does not link these into its prefix. libwebsockets' header includes OpenSSL's.
KEGS := $(addprefix $(HOMEBREW)/opt/,sqlite expat zlib openssl@3)
PKG_CONFIG := PKG_CONFIG_PATH="$(subst $() ,:,$(KEGS:%=%/lib/pkgconfig) $(HOMEBREW)/lib/pkgconfig):$$PKG_CONFIG_PATH" \
	pkg-config
LIBRARIES += openssl
CXX_LIBS := -lc++

# Homebrew has no three.js, so the viewer's 3D view waits until THREE_JS names a three.min.js.
THREE_JS ?=

# Homebrew has no Recast, so 3D levels wait until someone has installed it.
RECAST ?= $(HOMEBREW)
MESH ?= $(if $(wildcard $(RECAST)/include/recastnavigation/Recast.h),1,0)
EXTRA_CPPFLAGS += -isystem $(RECAST)/include -isystem $(HOMEBREW)/include
EXTRA_LIBS += -L$(RECAST)/lib -L$(HOMEBREW)/lib -Wl,-rpath,$(RECAST)/lib
endif
