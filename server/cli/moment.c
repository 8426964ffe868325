#include "cli/moment.h"

#include "session/format/version.h"

#include <string.h>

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

// Negative if it is no time.
static double read_seconds(const char *text) {
    double seconds = 0;
    for (int parts = 1; parts <= 3; parts++) {
        size_t digits = strspn(text, "0123456789"), length = strspn(text, "0123456789.");
        char *end;
        double part = strtod(text, &end);
        if (!digits || end != text + length || (parts > 1 && part >= 60))
            return -1;
        seconds = 60 * seconds + part;
        if (*end != ':')
            return strcmp(end, parts > 1 ? "" : "s") == 0 ? seconds : -1;
        text = end + 1;
    }
    return -1;
}

bool moment_parse(const Session *session, const char *text, uint32_t *tick, Error *error) {
    if (*text && !text[strspn(text, "0123456789")]) {
        *tick = (uint32_t)fmin(strtod(text, NULL), FORMAT_MAX_TICK);
        return true;
    }
    double seconds = read_seconds(text);
    if (seconds < 0)
        return error_set(error, "'%s' is neither a tick nor a time such as 0:36 or 36s", text);
    // A search, since reloads may have changed what a tick is worth.
    uint32_t low = session->first_tick, high = FORMAT_MAX_TICK;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (session_seconds(session, middle) < seconds - 1e-6)
            low = middle + 1;
        else
            high = middle;
    }
    *tick = low;
    return true;
}
