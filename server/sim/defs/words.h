// The names and tags that the engine itself gives a meaning to.
#pragma once

#include <stdint.h>

// Words that the engine itself uses. Every world interns them first, so each is its own Name.
// The tags come last, and the world's own tags follow them.
// clang-format off
#define WORDS(WORD) \
    WORD(neutral) WORD(friend) WORD(enemy) WORD(prey) WORD(sneak) WORD(walk) WORD(run) \
    WORD(hurt) WORD(used) WORD(told) WORD(pain) WORD(stimulus) WORD(idle) WORD(wounds) \
    WORD(noise) WORD(open_door) WORD(order) WORD(dead) WORD(hidden) WORD(away) WORD(crouching) \
    WORD(torch) WORD(open) WORD(locked) WORD(blocked) WORD(off) WORD(changed)
// clang-format on

enum {
    WORD_NONE,
#define WORD(text) WORD_##text,
    WORDS(WORD)
#undef WORD
        WORD_END,
    WORD_FIRST_TAG = WORD_dead
};

// A set of tags. `hidden` (in a locker) and `away` (in the ceiling) take a body out of the crowd.
// `changed` is worked out: a thing's `open` or `off` is not as it began.
typedef uint64_t Tags;
#define TAG(word) ((Tags)1 << (WORD_##word - WORD_FIRST_TAG))

enum { DEFS_MAX_TAGS = 64 };
