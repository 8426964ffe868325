// The conditions under which the core runs inside a game: its own heap, the C locale, the default
// floating-point mode, and a way out.
//
// The core's allocations never return NULL. One that fails jumps out of the scope instead, leaving
// the world half changed. That is safe because nothing runs in a scope that has failed, and the
// heap knows every block, so it can all be freed without being looked at.
#pragma once

#include "base/jobs.h"

#include <menace/local.h>
#include <pthread.h>
#include <stdatomic.h>

// Blocks are sized in steps, and those of the first few sizes are kept for use again.
enum { HEAP_STEP_BYTES = 256, HEAP_SPARE_SIZES = 40 };

typedef struct HeapBlock HeapBlock;

typedef struct {
    MenaceLocalOptions options;
    pthread_mutex_t lock; // of the next three
    HeapBlock *blocks, *spares[HEAP_SPARE_SIZES];
    size_t spare_bytes;
    _Atomic(const char *) failure;
    Jobs *jobs; // NULL for one thread
} Scope;

// Runs `work` in the scope, on this thread. False if the scope has failed, before or during it.
bool scope_run(Scope *scope, void (*work)(void *context), void *context);
// The one that this thread is in.
Scope *scope_current(void);
// Fails the current scope. `cause` must last.
_Noreturn void scope_fail(const char *cause);
// Calls the game's code in the game's own locale and floating-point mode.
void scope_call_out(void (*work)(void *context), void *context);
