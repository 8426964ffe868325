#include "soak/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Doc *failure_add(Doc *failures, const char *check, const World *world, Handle agent,
                 const char *format, ...) {
    DOC_EACH(earlier, failures)
        if (strcmp(doc_text(doc_get(earlier, "check"), ""), check) == 0)
            return NULL;
    Doc *failure = doc_add_map(failures, NULL);
    doc_add_text(failure, "check", check);
    char text[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    doc_add_text(failure, "text", text);
    if (!world)
        return failure;
    doc_add_int(failure, "tick", world->tick);
    const Presence *presence = world_presence(world, agent);
    if (presence) {
        doc_add_int(failure, "agent", presence->id);
        doc_add_text(failure, "name", world_label(world, agent, failures->arena));
        doc_add_point(failure, "at", presence->at);
    }
    return failure;
}

const char *failure_words(Arena *arena, const Doc *failure) {
    const Doc *tick = doc_get(failure, "tick"), *seed = doc_get(failure, "seed");
    const char *name = doc_text(doc_get(failure, "name"), NULL);
    return arena_printf(arena, "%s%s%s%s%s: %s",
                        seed ? arena_printf(arena, "seed %.0f, ", doc_number(seed, 0)) : "",
                        doc_text(doc_get(failure, "check"), ""),
                        tick ? arena_printf(arena, " at tick %.0f", doc_number(tick, 0)) : "",
                        name ? ", " : "", name ? name : "", doc_text(doc_get(failure, "text"), ""));
}
