// A session file, open for reading. Nothing in it is trusted. Use one from one thread at a time.
#pragma once

#include "base/doc.h"

typedef struct Session Session;

// Refuses a file that is foreign, newer, or too damaged to start. It may still be growing.
Session *session_open(const char *path, Error *error);
void session_close(Session *session);
