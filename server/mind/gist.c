#include "mind/gist.h"

// Above what a planner can have, but a tree's loop could go on adding them, and answers pair them
// up.
enum { MOST_RIVALS = 2048 };

void gist_add(Mind *mind, Gist gist) {
    if (!gist_wanted(mind) || (gist.role == GIST_RIVAL && mind->gists->list.count >= MOST_RIVALS))
        return;
    Arena *arena = mind->trace->arena;
    gist.name = arena_text(arena, gist.name);
    gist.where.file = gist.where.file ? arena_text(arena, gist.where.file) : NULL;
    gist.lead = arena_text(arena, gist.lead ? gist.lead : "");
    LIST_PUSH_IN(arena, mind->gists->list, gist);
}

void gist_because(Mind *mind, Gist gist, const Expr *condition) {
    if (gist_wanted(mind) && condition)
        grounds_rerun(&gist.grounds, condition, mind);
    gist_add(mind, gist);
}

void gist_failure(Mind *mind, const char *name, Where where) {
    if (!gist_wanted(mind))
        return;
    Arena *arena = mind->trace->arena;
    Gist gist = {GIST_ENDED, name, where, "failed"};
    grounds_add(&gist.grounds, arena, NULL, arena_text(arena, mind_failure(mind)));
    gist_add(mind, gist);
}

const char *gist_words(const Gist *gist, Arena *arena) {
    const char *grounds = grounds_words(&gist->grounds, arena);
    return arena_printf(arena, "%s%s%s", gist->lead, *gist->lead && *grounds ? ": " : "", grounds);
}
