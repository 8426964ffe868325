# `make install` honours PREFIX and DESTDIR. `make deb` builds build/menace_VERSION_ARCH.deb.
PREFIX ?= /usr/local
PACKAGES_TEST += git man-db python3-venv python3-wheel
VERSION := $(shell sed -n 's/.*MENACE_VERSION "\(.*\)"/\1/p' server/cli/version.h)

.PHONY: install uninstall deb packages

INSTALLED := $(OUT)/menace $(LIBRARY) build/menace.1 build/clients/libmenace-client.a

build/menace.1: packaging/unix/man-page $(OUT)/menace
	@$< $(OUT)/menace >$@

# Built before the tests, which install side by side.
test-builds: $(INSTALLED)

install: $(INSTALLED)
	@packaging/unix/install "$(DESTDIR)" "$(PREFIX)" $(OUT)/menace $(VERSION)

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/menace include/menace include/menace.h \
		lib/libmenace-client.a lib/pkgconfig/menace.pc lib/systemd/system/menace.service \
		lib/libmenace.so lib/libmenace.a lib/pkgconfig/menace-local.pc \
		share/menace share/doc/menace share/man/man1/menace.1

DEB_FOLDER ?= build
deb: $(INSTALLED)
	@packaging/debian/deb "$(DEB_FOLDER)" $(OUT)/menace $(VERSION)

packages:
	@.make/install-packages $(PACKAGES_BUILD)
