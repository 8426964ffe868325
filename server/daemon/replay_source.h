// A session file as something to serve.
#pragma once

#include "api/source.h"

// `overlay_path` is a second session, or NULL.
Source *replay_source_new(const char *path, const char *overlay_path, Error *error);
void replay_source_free(Source *source);
