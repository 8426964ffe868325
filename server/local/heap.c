#include "local/heap.h"

#include "local/libc.h"

#include <stdalign.h>

// Reading a world's YAML takes tens of thousands of tiny allocations, few of them at once. Those
// are kept for use again, so that the game's allocator sees a small part of them.
enum { SMALL_BYTES = 256 };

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

static HeapBlock *take_spare(Scope *scope) {
    pthread_mutex_lock(&scope->lock);
    HeapBlock *block = scope->spares;
    if (block)
        scope->spares = block->next_spare;
    pthread_mutex_unlock(&scope->lock);
    return block;
}

static HeapBlock *new_block(Scope *scope, size_t size) {
    HeapBlock *block = size < SIZE_MAX / 2
                           ? scope->options.allocate(scope->options.context, sizeof *block + size)
                           : NULL;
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
    HeapBlock *block = size <= SMALL_BYTES ? take_spare(scope) : NULL;
    return (block ? block : new_block(scope, size < SMALL_BYTES ? SMALL_BYTES : size))->data;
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
    bool small = block->size == SMALL_BYTES;
    pthread_mutex_lock(&scope->lock);
    if (small) {
        block->next_spare = scope->spares;
        scope->spares = block;
    } else if ((*block->link = block->next)) {
        block->next->link = block->link;
    }
    pthread_mutex_unlock(&scope->lock);
    if (!small)
        give_back(block);
}

void heap_release_all(Scope *scope) {
    for (HeapBlock *block; (block = scope->blocks);) {
        scope->blocks = block->next;
        give_back(block);
    }
}
