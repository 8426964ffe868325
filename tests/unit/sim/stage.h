// A small world to play a scene in, driven as a client would drive it. Arguments are YAML.
#pragma once

#include "sim/world.h"
#include "tests/unit/unit.h"

typedef struct {
    World *world;
    Arena arena;
    Doc *events; // all so far
} Stage;

// An open floor of 40 by 21 metres with a wall round it, for the start of a world file.
const char *stage_field(void);
Stage *stage_new(const char *format, ...) PRINTF_LIKE(1, 2);
void stage_free(Stage *stage);
// Asserts that the call is accepted, and returns its result.
const Doc *stage_call(Stage *stage, const char *method, const char *format, ...) PRINTF_LIKE(3, 4);
void stage_run(Stage *stage, int ticks);
Self stage_agent(Stage *stage, const char *name);
// All zero if the observer does not have the subject in mind.
Percept stage_percept(Stage *stage, const char *observer, const char *subject);
// How many events so far have all of these fields.
int stage_count(Stage *stage, const char *fields);
// Runs until there is one more such event, and returns how many ticks that took; -1 after `most`.
int stage_until(Stage *stage, const char *fields, int most);
