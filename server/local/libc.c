#include "local/libc.h"

#include "base/sort.h"
#include "local/heap.h"

#include <string.h>

void *__wrap_malloc(size_t size) {
    return heap_allocate(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    if (size && count > SIZE_MAX / size)
        scope_fail(heap_exhausted);
    return memset(heap_allocate(count * size), 0, count * size);
}

void *__wrap_realloc(void *memory, size_t size) {
    void *moved = heap_allocate(size);
    if (memory) {
        memcpy(moved, memory, size < heap_size(memory) ? size : heap_size(memory));
        heap_release(memory);
    }
    return moved;
}

void __wrap_free(void *memory) {
    if (memory)
        heap_release(memory);
}

char *__wrap_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(heap_allocate(size), text, size);
}

char *__wrap__strdup(const char *text) {
    return __wrap_strdup(text);
}

typedef int (*Compare)(const void *, const void *);

static bool is_before(const void *a, const void *b, const void *compare) {
    return (*(const Compare *)compare)(a, b) < 0;
}

// glibc's own takes memory that the game cannot see.
void __wrap_qsort(void *items, size_t count, size_t size, Compare compare) {
    sort_stable(items, count, size, is_before, &compare);
}

// The real one rewrites a structure that the game may be reading.
struct lconv *__wrap_localeconv(void) {
    static struct lconv plain = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &plain;
}

void __wrap_abort(void) {
    scope_fail("the world has ended: it could not go on, most likely for lack of memory");
}

void __wrap___assert_fail(void) {
    scope_fail("the world has ended: one of Menace's own checks failed, which is a bug");
}

void __wrap__assert(void) {
    __wrap___assert_fail();
}

char *__wrap_getenv(const char *name) {
    (void)name;
    return NULL;
}

int __wrap_fprintf(void) {
    return 0;
}

int __wrap___fprintf_chk(void) {
    return 0;
}

int __wrap_fwrite(void) {
    return 0;
}

int __wrap_fputs(void) {
    return 0;
}

int __wrap_fputc(void) {
    return 0;
}

FILE *const no_stderr = NULL, *const no_stdin = NULL;
