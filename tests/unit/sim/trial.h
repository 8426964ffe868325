// A small world to play a scene in, driven as a client would drive it. Arguments are YAML.
#pragma once

#include "sim/state/world.h"
#include "tests/unit/unit.h"

typedef struct {
    World *world;
    Arena arena;
    Doc *events; // all so far
} Trial;

// An open floor of 40 by 21 metres with a wall round it, for the start of a world file.
const char *trial_field(void);
Trial *trial_new(const char *format, ...) PRINTF_LIKE(1, 2);
void trial_free(Trial *trial);
// Asserts that the call is accepted, and returns its result.
const Doc *trial_call(Trial *trial, const char *method, const char *format, ...) PRINTF_LIKE(3, 4);
void trial_run(Trial *trial, int ticks);
Self trial_agent(Trial *trial, const char *name);
// All zero if the observer does not have the subject in mind.
Percept trial_percept(Trial *trial, const char *observer, const char *subject);
// How many events so far have all of these fields.
int trial_count(Trial *trial, const char *fields);
// Runs until there is one more such event, and returns how many ticks that took; -1 after `most`.
int trial_until(Trial *trial, const char *fields, int most);
