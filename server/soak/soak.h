// Runs many seeds of a world, each in a process of its own, and gathers them in a report.
#pragma once

#include "load/loader.h"

enum { SOAK_MAX_SEEDS = 100000 };

typedef struct {
    const char *world;   // as the user named it
    const Doc *settings; // each --set, or NULL
    bool strict;         // a run that leaves an expectation unjudged fails
    const uint64_t *seeds;
    size_t seed_count, jobs;
    uint32_t ticks, bots;
    uint32_t replay_every; // of so many seeds, one is recorded as it runs, and then verified
    const char *bot_kind;  // may be NULL
    const char *folder;    // for the sessions
    double timeout_s;
    LoadProgress progress;
} SoakOptions;

// Whether a seed is recorded even if it does not fail: 1, 1 + replay_every, and so on.
bool soak_replays(const SoakOptions *options, uint64_t seed);
// Where a seed's session goes. Any that an earlier soak left there is removed.
const char *soak_clear_session(Arena *arena, const char *folder, uint64_t seed);
// A command's words, ended by NULL, with each --set added.
const char **soak_with_settings(Arena *arena, const SoakOptions *options, const char *const *words);
// A word as a POSIX shell would need it.
const char *soak_quoted(Arena *arena, const char *word);
// Gives a failed run the commands that repeat and show it. `words`, ended by NULL, follow `menace`.
void soak_add_commands(Doc *run, const char *const *words, const char *session);
// False if the seeds could not be run at all; a crash or a hang is only a failure in the report.
bool soak_run(const SoakOptions *options, Doc *report, Error *error);
// For a report that has been judged: runs again the seed that each failed rate gives as its
// `example`, and keeps that session.
bool soak_record_examples(const SoakOptions *options, Doc *report, Error *error);
