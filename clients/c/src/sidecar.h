// A `menace serve --embedded` of the client's own, and what it has printed.
#pragma once

#include "child.h"
#include "menace.h"

enum { SIDECAR_PROBLEM_BYTES = 4096, SIDECAR_LINE_BYTES = 1024 };

// Zero to start, and zero is a client with no sidecar.
typedef struct {
    Child child;
    double start_seconds;
    bool silent; // its outputs have closed
    int port;
    char token[64]; // empty until it listens

    char line[SIDECAR_LINE_BYTES]; // the one that is arriving
    size_t line_size;
    Buffer lines; // its latest, each with a NUL
    size_t told;  // bytes of those
} Sidecar;

bool menace_sidecar_start(Sidecar *sidecar, const MenaceSidecar *options,
                          char problem[SIDECAR_PROBLEM_BYTES]);
// Takes in what it has printed. False once it has ended.
bool menace_sidecar_read(Sidecar *sidecar);
// NULL if there is none. Those from before it listens are held back, for the problem.
const char *menace_sidecar_next_line(Sidecar *sidecar);
// For one that has ended, or has not started in time.
void menace_sidecar_give_up(Sidecar *sidecar, char problem[SIDECAR_PROBLEM_BYTES]);
void menace_sidecar_free(Sidecar *sidecar);
