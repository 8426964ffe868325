// ASSERT states what must be true. Test builds define MENACE_ASSERTS, and abort where it is not.
// It is for the code's own mistakes: bad input gets an Error.
#pragma once

#ifdef MENACE_ASSERTS
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#define ASSERTING true
#else
// NOLINTNEXTLINE(bugprone-sizeof-expression): the condition may itself use sizeof.
#define ASSERT(condition) ((void)sizeof(!(condition)))
#define ASSERTING false
#endif
