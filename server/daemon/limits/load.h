// How hard the server is working, as everything that restrains greedy clients sees it.
#pragma once

#include "api/source.h"

enum { LOAD_RECENT_TICKS = 7 };
// An event rate at which `--max-backlog` would fill in this long is a load of 1.
enum { LOAD_BACKLOG_S = 15 };

// Zero to start.
typedef struct {
    double recent_s[LOAD_RECENT_TICKS];
    uint64_t ticks;
    double usual_tick_s;
    double event_bytes; // in a tick, smoothed
} Load;

// `seconds` is what the tick would have taken with every frame that was owed.
void load_add_tick(Load *load, double seconds, size_t event_bytes);

// The share of its period that a tick has lately taken; 0 unless the clock is running.
double load_of_ticks(const Server *server);
// The same, for the quicker of the last two ticks alone.
double load_of_last_ticks(const Server *server);
// Whether several clients of the role `game` are subscribed.
bool load_is_shared(const Server *server);
// The load of the flow of events; 0 unless it is shared, since it measures how soon one game's
// doings would have another cut off.
double load_of_events(const Server *server);
// Whether the ticks are well behind the clock.
bool load_is_late(const Server *server);
