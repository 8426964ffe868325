// Notices when a world's files change. It polls, off the loop, rather than ask the system for
// events: those miss saves by rename, and shared or container-mounted folders altogether.
#pragma once

#include "load/bundle.h"

#include <uv.h>

typedef struct Watch Watch;

// `changed` is called once a change has been still for a moment.
Watch *watch_new(uv_loop_t *loop, const Bundle *bundle, void (*changed)(void *context),
                 void *context);
// Watches that bundle's files and its kinds/ folder, in place of those so far or beside them.
// If these are other files than before, that counts as a change.
void watch_bundle(Watch *watch, const Bundle *bundle, bool keep_earlier);
// It frees itself once the loop has run. It may be NULL.
void watch_stop(Watch *watch);
