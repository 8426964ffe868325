// The parts of the C library that a game must not have the core call. When libmenace is put
// together, the linker sends each call of NAME to __wrap_NAME: the core's, and those of libyaml,
// expat, jansson and zstd. .make/library.mk takes the list from this file.
#pragma once

#include <locale.h>
#include <stddef.h>
#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
void *__real_malloc(size_t size);
void __real_free(void *memory);

void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);
char *__wrap_strdup(const char *text);
char *__wrap__strdup(const char *text);
void __wrap_qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *));
struct lconv *__wrap_localeconv(void);

_Noreturn void __wrap_abort(void);
_Noreturn void __wrap___assert_fail(void);
_Noreturn void __wrap__assert(void);

// expat prints what it is doing if the environment asks.
char *__wrap_getenv(const char *name);
int __wrap_fprintf(void);
int __wrap___fprintf_chk(void);
int __wrap_fwrite(void);
int __wrap_fputc(void);
int __wrap_fputs(void);
// The linker cannot wrap a variable. jansson compares files with `stdin`, but is given none.
extern FILE *const no_stderr __asm__("stderr"), *const no_stdin __asm__("stdin");
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
