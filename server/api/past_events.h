// The events of the last ticks, kept for clients that have dropped and may come back. One copy
// serves them all, and shares its bytes with what subscribers are still owed.
#pragma once

#include "api/overview.h"

typedef struct {
    uint32_t tick;
    EventBatch *batch;
    EventPlace *places; // of each event in it
    size_t bytes;
} PastTick;

// Zero to start.
typedef struct {
    LIST(PastTick) ticks; // those that had any events, from `first` on
    size_t first, bytes;
    uint32_t from_tick, until_tick; // it has all the events of these, and of those between
    bool has_ticks;
} PastEvents;

// Adds the events of the scene that the overview shows, and forgets the oldest past `most_bytes`.
void past_events_add(PastEvents *past, Overview *overview, uint32_t tick, size_t most_bytes);
// The first tick from which it has every event up to `now`; `now` + 1 if it has none.
uint32_t past_events_reach(const PastEvents *past, uint32_t now);
// Gives `held` those after a tick: all, or if there is a watcher those that would have concerned
// it.
void past_events_hold(const PastEvents *past, uint32_t after_tick, const OverviewWatcher *watcher,
                      uint32_t followed_agent, HeldEvents *held);
void past_events_free(PastEvents *past);
