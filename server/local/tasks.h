// Shares a tick's work among the game's threads or the world's own, each piece in the world's
// scope.
#pragma once

#include "local/scope.h"

// In the scope: sets its `jobs`, if its options ask for more than one thread.
void tasks_start(Scope *scope);
// Stops any threads, whether or not the scope has failed.
void tasks_stop(Scope *scope);
// The Services' `new_jobs`: the current scope's, which the caller only borrows.
Jobs *tasks_lend(int workers);
