#include "local/heap.h"

#include "local/libc.h"

#include <stdalign.h>

struct HeapBlock {
    HeapBlock *next, **link; // `link` is the pointer to this block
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

void *heap_allocate(size_t size) {
    Scope *scope = scope_current();
    HeapBlock *block = size < SIZE_MAX / 2
                           ? scope->options.allocate(scope->options.context, sizeof *block + size)
                           : NULL;
    if (!block)
        scope_fail(heap_exhausted);
    pthread_mutex_lock(&scope->lock);
    *block = (HeapBlock){scope->blocks, &scope->blocks, scope, size};
    if (block->next)
        block->next->link = &block->next;
    scope->blocks = block;
    pthread_mutex_unlock(&scope->lock);
    return block->data;
}

static HeapBlock *block_of(const void *memory) {
    return (HeapBlock *)((const char *)memory - offsetof(HeapBlock, data));
}

size_t heap_size(const void *memory) {
    return block_of(memory)->size;
}

void heap_release(void *memory) {
    HeapBlock *block = block_of(memory);
    Scope *scope = block->scope;
    pthread_mutex_lock(&scope->lock);
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    pthread_mutex_unlock(&scope->lock);
    scope->options.release(scope->options.context, block, sizeof *block + block->size);
}

void heap_release_all(Scope *scope) {
    while (scope->blocks)
        heap_release(scope->blocks->data);
}
