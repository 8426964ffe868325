#include "local/heap.h"

#include "local/libc.h"

#include <stdalign.h>

// Loading a world takes tens of thousands of small allocations, few of them at once. Keeping this
// much for use again spares the game's allocator nearly all of them.
enum { MOST_SPARE_BYTES = 256 << 10 };

struct HeapBlock {
    HeapBlock *next, **link; // `link` is the pointer to this block
    HeapBlock *next_spare;
    Scope *scope;
    size_t size;
    alignas(max_align_t) unsigned char data[];
};

const char heap_exhausted[] = "the world has ended: it ran out of memory";

static void *system_allocate(void *context, size_t size) {
    (void)context;
    return __real_malloc(size);
}

static void system_release(void *context, void *memory, size_t size) {
    (void)context, (void)size;
    __real_free(memory);
}

void heap_choose_allocator(MenaceLocalOptions *options) {
    if (options->allocate)
        return;
    options->allocate = system_allocate;
    options->release = system_release;
}

static HeapBlock *take_spare(Scope *scope, size_t steps) {
    pthread_mutex_lock(&scope->lock);
    HeapBlock *block = scope->spares[steps];
    if (block) {
        scope->spares[steps] = block->next_spare;
        scope->spare_bytes -= block->size;
    }
    pthread_mutex_unlock(&scope->lock);
    return block;
}

static HeapBlock *new_block(Scope *scope, size_t size) {
    HeapBlock *block = scope->options.allocate(scope->options.context, sizeof *block + size);
    if (!block)
        scope_fail(heap_exhausted);
    pthread_mutex_lock(&scope->lock);
    *block = (HeapBlock){scope->blocks, &scope->blocks, NULL, scope, size};
    if (block->next)
        block->next->link = &block->next;
    scope->blocks = block;
    pthread_mutex_unlock(&scope->lock);
    return block;
}

void *heap_allocate(size_t size) {
    Scope *scope = scope_current();
    if (size > SIZE_MAX / 2)
        scope_fail(heap_exhausted);
    size_t steps = size / HEAP_STEP_BYTES + 1;
    HeapBlock *block = steps < HEAP_SPARE_SIZES ? take_spare(scope, steps) : NULL;
    return (block ? block : new_block(scope, steps * HEAP_STEP_BYTES))->data;
}

static HeapBlock *block_of(const void *memory) {
    return (HeapBlock *)((const char *)memory - offsetof(HeapBlock, data));
}

size_t heap_size(const void *memory) {
    return block_of(memory)->size;
}

static void give_back(HeapBlock *block) {
    const MenaceLocalOptions *options = &block->scope->options;
    options->release(options->context, block, sizeof *block + block->size);
}

void heap_release(void *memory) {
    HeapBlock *block = block_of(memory);
    Scope *scope = block->scope;
    size_t steps = block->size / HEAP_STEP_BYTES;
    pthread_mutex_lock(&scope->lock);
    bool kept = steps < HEAP_SPARE_SIZES && scope->spare_bytes < MOST_SPARE_BYTES;
    if (kept) {
        block->next_spare = scope->spares[steps];
        scope->spares[steps] = block;
        scope->spare_bytes += block->size;
    } else if ((*block->link = block->next)) {
        block->next->link = block->link;
    }
    pthread_mutex_unlock(&scope->lock);
    if (!kept)
        give_back(block);
}

void heap_release_all(Scope *scope) {
    for (HeapBlock *block; (block = scope->blocks);) {
        scope->blocks = block->next;
        give_back(block);
    }
}
