#include "session/rerun/parting.h"

#include "session/read/playback.h"
#include "session/rerun/compare.h"

enum { MOST_COMPARISONS = 2000000 };

// Both scenes are in id order, so the first place at which their ids differ has a missing agent.
static const char *first_difference(const Scene *a, const Scene *b, Arena *arena, uint32_t *agent) {
    for (uint32_t i = 0; i < a->count || i < b->count; i++) {
        uint32_t own = i < a->count ? a->agents[i].id : UINT32_MAX,
                 other = i < b->count ? b->agents[i].id : UINT32_MAX;
        *agent = own < other ? own : other;
        const char *difference = own < other ? "it is not in the second session"
                                 : own > other
                                     ? "it is only in the second session"
                                     : compare_agents(arena, &a->agents[i], &b->agents[i]);
        if (difference)
            return difference;
    }
    return NULL;
}

bool parting_find(Session *first, Session *second, uint32_t from, Doc *result, Error *error) {
    uint32_t tick = first->first_tick > second->first_tick ? first->first_tick : second->first_tick;
    uint32_t last = first->last_tick < second->last_tick ? first->last_tick : second->last_tick;
    tick = from > tick ? from : tick;
    Playback *playbacks[] = {playback_new(first), playback_new(second)};
    Arena arena = {0};
    const char *difference = NULL;
    bool sound = true;
    for (size_t work = 0; sound && !difference && tick <= last && work < MOST_COMPARISONS; tick++) {
        const Scene *a = playback_seek(playbacks[0], tick, error),
                    *b = a ? playback_seek(playbacks[1], tick, error) : NULL;
        uint32_t agent = 0;
        arena_reset(&arena);
        sound = b != NULL;
        difference = sound ? first_difference(a, b, &arena, &agent) : NULL;
        work += sound ? a->count + 1 : 0;
        if (difference) {
            doc_add_int(result, "tick", tick);
            doc_add_int(result, "agent", agent);
            doc_add_text(result, "difference", difference);
        }
    }
    if (!difference)
        doc_add_int(result, "next", tick);
    arena_free(&arena);
    playback_free(playbacks[0]);
    playback_free(playbacks[1]);
    return sound;
}
