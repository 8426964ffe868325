#include "api/past_events.h"

#include <string.h>

static void forget_oldest(PastEvents *past) {
    PastTick *oldest = &past->ticks.items[past->first++];
    past->from_tick = oldest->tick + 1;
    past->bytes -= oldest->bytes;
    event_batch_release(oldest->batch);
    free(oldest->places);
    if (2 * past->first < past->ticks.count)
        return;
    past->ticks.count -= past->first;
    memmove(past->ticks.items, past->ticks.items + past->first,
            past->ticks.count * sizeof(PastTick));
    past->first = 0;
}

void past_events_add(PastEvents *past, Overview *overview, uint32_t tick, size_t most_bytes) {
    if (!past->has_ticks || tick != past->until_tick + 1) {
        past_events_free(past);
        *past = (PastEvents){.from_tick = tick, .has_ticks = true};
    }
    past->until_tick = tick;
    size_t count;
    const EventPlace *places = overview_event_places(overview, &count);
    if (!count)
        return;
    PastTick added = {tick, event_batch_retain(overview_events(overview)),
                      memcpy(memory_new(count, sizeof *places), places, count * sizeof *places),
                      places[count - 1].end};
    LIST_PUSH(past->ticks, added);
    past->bytes += added.bytes;
    while (past->bytes > most_bytes)
        forget_oldest(past);
}

uint32_t past_events_reach(const PastEvents *past, uint32_t now) {
    return past->has_ticks && past->until_tick == now ? past->from_tick : now + 1;
}

// The circle is where it now is, so the events of the agent that it follows are added by name.
static bool concerns(const EventPlace *place, const OverviewWatcher *watcher,
                     uint32_t followed_agent) {
    return overview_concerns(place, watcher) || (place->agent && place->agent == followed_agent);
}

void past_events_hold(const PastEvents *past, uint32_t after_tick, const OverviewWatcher *watcher,
                      uint32_t followed_agent, HeldEvents *held) {
    for (size_t i = past->first; i < past->ticks.count; i++) {
        const PastTick *tick = &past->ticks.items[i];
        if (tick->tick <= after_tick)
            continue;
        if (!watcher) {
            held_events_share(held, tick->batch);
            continue;
        }
        const EventPlace *place = tick->places;
        for (size_t start = 0; start < tick->bytes; start = place++->end) {
            if (!concerns(place, watcher, followed_agent))
                continue;
            bytes_add(&held->own, event_batch_bytes(tick->batch) + start, place->end - start);
            held->count++;
        }
    }
}

void past_events_free(PastEvents *past) {
    while (past->first < past->ticks.count)
        forget_oldest(past);
    LIST_FREE(past->ticks);
    past->has_ticks = false;
}
