// Opens one file of a session, which may be anyone's.
#pragma once

#include "session/format/db.h"

// Refuses a file that is foreign, newer, or lacks a table.
Db *session_file_open(const char *path, Error *error);
// Whether it is of format 2 or later.
bool session_file_has_shapes(Db *db);
