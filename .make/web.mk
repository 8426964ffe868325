# The viewer's and the JavaScript client's tests, linters and benchmark. Building the server and
# running the viewer need none of this.
PACKAGES_TEST += chromium firefox-esr fonts-liberation python3-msgpack
PACKAGES_BENCH += chromium fonts-liberation
TESTS += test-web
LINTS += lint-web
BENCHES += bench-viewer

WEB := clients/web
WEB_TOOLS := $(WEB)/node_modules/.package-lock.json

.PHONY: test-web lint-web bench-viewer

# Debian's Node.js only where there is no other: its packages conflict with NodeSource's.
$(WEB_TOOLS): $(WEB)/package-lock.json
	@command -v npm >/dev/null || .make/install-packages nodejs npm
	cd $(WEB) && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

test-web: $(WEB_TOOLS) $(OUT)/menace
	cd $(WEB) && MENACE=$(OUT)/menace PYTHON=$(PYTHON) node --test --test-concurrency=1 test/*.test.js

lint-web: $(WEB_TOOLS)
	cd $(WEB) && node_modules/.bin/eslint --max-warnings 0 . && node_modules/.bin/tsc

bench-viewer: $(WEB_TOOLS) $(OUT)/menace
	MENACE=$(OUT)/menace node $(WEB)/test/bench.js
