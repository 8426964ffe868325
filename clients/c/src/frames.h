// Applies frames to a mirror, and lists the agents that each one removed, added or set acting.
#pragma once

#include "buffer.h"
#include "menace/client.h"
#include "motion.h"

// Zero to start.
typedef struct {
    MenaceMirror view;
    DrawClock clock;
    Buffer agents, director;
    Buffer changes; // of MenaceNews
    size_t changes_read;
} Mirror;

// False if the frame does not fit the mirror, or memory has run out. Changes must have been read.
bool menace_mirror_apply(Mirror *mirror, const MenaceValue *frame);
void menace_mirror_clear(Mirror *mirror);
// Once there are no more, it frees the agents that were removed.
bool menace_mirror_next_change(Mirror *mirror, MenaceNews *news);
void menace_mirror_free(Mirror *mirror);
