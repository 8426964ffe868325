# Session files.
PACKAGES_BUILD += libsqlite3-dev libzstd-dev
LIBRARIES += sqlite3 libzstd
