# make cross    build for ARM64, and check under qemu that its hashes equal this machine's
# Only grids are promised to agree, so that build has MESH=0.
CROSS_ROOT := build/arm64/root
CROSS_LIBS := $(CROSS_ROOT)/usr/lib/aarch64-linux-gnu:$(CROSS_ROOT)/lib/aarch64-linux-gnu

ifeq ($(VARIANT),arm64)
CC := aarch64-linux-gnu-gcc
AR := aarch64-linux-gnu-ar
CPPFLAGS += -isystem $(CROSS_ROOT)/usr/include -isystem $(CROSS_ROOT)/usr/include/aarch64-linux-gnu
LDFLAGS += -L$(CROSS_ROOT)/usr/lib/aarch64-linux-gnu -Wl,-rpath-link,$(CROSS_LIBS)
endif

.PHONY: cross

cross:
	@.make/install-packages $(PACKAGES_BUILD) gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	+@$(AGAIN) all
	+@$(AGAIN) MESH=0 $(CROSS_ROOT)/unpacked
	+@$(AGAIN) MESH=0 VARIANT=arm64 all
	@tests/same-hashes build/menace \
		qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(CROSS_LIBS) build/arm64/menace

$(CROSS_ROOT)/unpacked:
	.make/unpack-packages arm64 $(CROSS_ROOT) $(filter lib%-dev zlib%-dev,$(PACKAGES_BUILD))
	@touch $@
