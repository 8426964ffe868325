// `why --instead`: why an agent is not doing something.
#include "base/text.h"
#include "sim/view/answer.h"
#include "sim/view/answer_parts.h"

// People type "take cover" for take_cover, and "dragout" for DragOut.
static bool is_named(Arena *arena, const char *own, const char *typed) {
    char *name = arena_text(arena, typed);
    for (char *c = name; (c = strchr(c, ' '));)
        *c = '_';
    return scope_same_name(own, name);
}

// Whether a brain's description has an option of that name, wherever in it.
static bool is_described(const Doc *doc, Spelling *spelling) {
    const char *name = doc_is(doc, DOC_MAP) ? doc_text(doc_get(doc, "name"), NULL) : NULL;
    if (name && is_named(doc->arena, name, spelling->typed))
        return true;
    if (name)
        spelling_offer(spelling, name);
    DOC_EACH(part, doc)
        if (is_described(part, spelling))
            return true;
    return false;
}

static const Gist *find(const Gists *gists, const char *name, Arena *arena) {
    const Gist *found = NULL;
    for (size_t i = 0; i < gists->list.count; i++) {
        const Gist *gist = &gists->list.items[i];
        if (gist->role != GIST_ENDED && is_named(arena, gist->name, name) &&
            (!found || found->role != GIST_CHOSEN))
            found = gist;
    }
    return found;
}

bool answer_instead(Self *self, const Watch *watch, const char *name, Doc *answer, Error *error) {
    Arena *arena = answer->arena;
    const Gist *gist = watch ? find(&watch->last.gists, name, arena) : NULL;
    Gists unconsidered = {0};
    Spelling spelling = {.typed = name};
    bool known = gist != NULL;
    self->mind.gists = &unconsidered;
    for (uint32_t i = 0; !gist && i < self->kind->brain_count; i++) {
        const Brain *brain = &self->kind->brains[i];
        Doc *description = doc_new(arena, DOC_MAP);
        brain->type->describe(brain->def, self->mind.names, description);
        known |= is_described(description, &spelling);
        if (brain->type->unconsidered && self_alive(self) && !self->agent->carried)
            brain->type->unconsidered(brain->def, &self->mind);
        gist = find(&unconsidered, name, arena);
    }
    self->mind.gists = NULL;
    if (!known && !gist)
        return error_set(error, "a %s has no goal, state, action or node called '%s'%s",
                         self->kind->text, name, spelling_hint(&spelling));
    const char *text =
        !gist ? arena_printf(arena, "'%s' was not considered, since %s", name,
                             self_alive(self) ? "its brain did not think" : "it is dead")
        : gist->role == GIST_CHOSEN
            ? arena_printf(arena, "'%s' is %s", grounds_spoken(arena, gist->name),
                           strcmp(gist->lead, GIST_LATER) ? "what it is doing"
                                                          : "later in its plan")
            : answer_gist(arena, gist);
    answer_line(answer, "instead", gist ? answer_rule(arena, gist->where) : NULL, text);
    return true;
}
