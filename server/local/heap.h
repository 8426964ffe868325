// A scope's memory, from the game's allocator.
#pragma once

#include "local/scope.h"

extern const char heap_exhausted[];

// Fills in the system's allocator, if the options have none.
void heap_choose_allocator(MenaceLocalOptions *options);
// In the current scope, which it fails rather than return NULL.
void *heap_allocate(size_t size);
size_t heap_size(const void *memory);
// On any thread, in a scope or not.
void heap_release(void *memory);
void heap_release_all(Scope *scope);
