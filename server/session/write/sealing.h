// Closing a session so that its own file holds all of it, with nothing left in SQLite's log.
#pragma once

#include "session/format/db.h"

// Notes why it ended, and closes it. False, with the Db left open, if part of it is still in the
// log, as while a reader has a transaction open.
bool sealing_close(Db *db, const char *why);
// For one of those: tries again, and failing that puts a whole copy in its place. It closes the Db.
bool sealing_force(Db *db, const char *path, int (*progress)(void *context), void *context,
                   Error *error);
