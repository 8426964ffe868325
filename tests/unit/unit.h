// Unit tests, run by Check. TEST(name) { ... } registers itself in a group named after its file.
#pragma once

#include <check.h>
#include <stdbool.h>

void unit_register(const TTest *test);

#define TEST(name) \
    static void name(void); \
    static void name##_run(int iteration) { \
        (void)iteration; \
        name(); \
    } \
    __attribute__((constructor)) static void name##_register(void) { \
        static const TTest test = {#name, name##_run, __FILE__, __LINE__}; \
        unit_register(&test); \
    } \
    static void name(void)
