#include "cli/moment.h"

const char *moment_clock(Arena *arena, const Session *session, uint32_t tick) {
    long long tenths = llround(session_seconds(session, tick) * 10);
    long long hours = tenths / 36000, minutes = tenths / 600 % 60;
    double seconds = (double)(tenths % 600) / 10;
    return hours ? arena_printf(arena, "%lld:%02lld:%04.1f", hours, minutes, seconds)
                 : arena_printf(arena, "%lld:%04.1f", minutes, seconds);
}

const char *moment_words(Arena *arena, const Session *session, uint32_t tick) {
    if (tick < session->first_tick)
        return arena_printf(arena, "tick %u", tick);
    return arena_printf(arena, "tick %u (%s)", tick, moment_clock(arena, session, tick));
}
