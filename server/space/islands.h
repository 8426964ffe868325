// Which islands a body can get to by links, obstacles aside. It spares a search from flooding the
// whole level to learn that its goal is on a roof.
#pragma once

#include "base/list.h"
#include "space/links.h"

// A hop that changes island.
typedef struct {
    uint32_t islands[2]; // from, and to
    Hop hop;
} Crossing;

// Zero to start, push crossings, and index them.
typedef struct {
    LIST(Crossing) crossings;
    uint32_t count; // islands are numbered below this
    // Crossings by the island that they leave ([0]) and enter ([1]), as chains of 1 + an index.
    LIST(uint32_t) first[2], next[2];
} Islands;

void islands_index(Islands *islands, uint32_t count);
void islands_free(Islands *islands);

enum { ISLAND_REACHED = 1, ISLAND_LEADS_BACK = 2, ISLAND_ROUND_TRIP = 3 };

// Scratch for one thread. Zero to start.
typedef struct {
    LIST(uint8_t) flags; // by island
    LIST(uint32_t) waiting;
} IslandSurvey;

// Fills in the flags of each island as seen from `start`, and returns the steps that this took.
uint32_t islands_survey(const Islands *islands, const Agility *agility, uint32_t start,
                        IslandSurvey *survey);
void islands_survey_free(IslandSurvey *survey);
