// The part of the short answer that is about the agent as it stands.
#include "sim/action/action.h"
#include "sim/perception/memory.h"
#include "sim/view/answer.h"
#include "sim/view/answer_parts.h"

enum { FRESH_NOISE_S = 4 };

static const char *doing_words(Self *self, const Act *act, Arena *arena) {
    static const char *const gaits[] = {"sneaking", "walking", "running"};
    const ActionDef *action = action_of(self->defs, act);
    if (!action || !act->intent)
        return "";
    const char *target = act->target ? world_label(self->world, act->target, arena) : NULL;
    if (act->intent == INTENT_GO_TO)
        return arena_printf(arena, "it is %s to %s, with %.1f m to go%s", gaits[self->agent->gait],
                            target ? target
                                   : arena_printf(arena, "[%.1f, %.1f]", act->to.x, act->to.y),
                            crowd_remaining_m(self->walker, self->pose),
                            self->walker->partial ? ", though it cannot get all the way" : "");
    // The name of `animate` tells nothing, but that of its animation does.
    const char *name =
        strcmp(action->name, "animate") == 0 ? defs_text(self->defs, act->animation) : action->name;
    return arena_printf(arena, "it is %.1f s into '%s'%s%s",
                        world_age_s(self->world, act->intent_at), grounds_spoken(arena, name),
                        target ? ", at " : "", target ? target : "");
}

static const char *percept_words(Self *self, const Percept *percept, Arena *arena) {
    float metres = vec3_distance(percept->at, self->pose->at),
          age_s = world_age_s(self->world, percept->sensed_at);
    if (!percept->subject)
        return arena_printf(arena, "it heard a noise (%s) %.1f s ago, %.0f m away",
                            defs_text(self->defs, memory_attention(&self->beliefs)->noise_name),
                            age_s, metres);
    const char *who = world_label(self->world, percept->subject, arena),
               *sense = defs_text(self->defs, percept->sense);
    if (percept->visible)
        return arena_printf(arena, "it sees %s, %.0f m away", who, metres);
    return arena_printf(arena, "it last perceived %s %.1f s ago (%s), %.0f m away", who, age_s,
                        sense, metres);
}

// Its first target, or else a noise that it has just heard.
static const char *known_words(Self *self, Arena *arena) {
    Percept percepts[KIND_MAX_MEMORY + 1];
    size_t count = memory_list(self, percepts);
    for (size_t rule = 0; rule < self->kind->targets.count; rule++) {
        Handle target =
            *ROW_AT(Handle, self->mind.row, self->kind->targets.items[rule].slot->offset);
        for (size_t i = 0; target && i < count; i++)
            if (percepts[i].subject == target)
                return percept_words(self, &percepts[i], arena);
    }
    for (size_t i = 0; i < count; i++)
        if (!percepts[i].subject && world_age_s(self->world, percepts[i].sensed_at) < FRESH_NOISE_S)
            return percept_words(self, &percepts[i], arena);
    return "";
}

void answer_present(Self *self, Doc *answer) {
    Arena *arena = answer->arena;
    const char *parts[] = {doing_words(self, self_legs(self), arena),
                           doing_words(self, self_hands(self), arena), known_words(self, arena)};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text = arena_printf(arena, "%s%s%s", text, *text && *parts[i] ? "; " : "", parts[i]);
    if (*text)
        answer_line(answer, "now", NULL, text);
}

void answer_death(Self *self, const Doc *decision, Doc *answer) {
    Arena *arena = answer->arena;
    const Agent *agent = self->agent;
    bool killed = agent->hurt_by && agent->hurt_at == agent->decided_at;
    const char *text =
        arena_printf(arena, "%s died (%s%s%s)", world_label(self->world, self->handle, arena),
                     doc_text(doc_get(decision, "reason"), ""), killed ? ", from " : "",
                     killed ? world_label(self->world, agent->hurt_by, arena) : "");
    doc_add_copy(answer_line(answer, "died", NULL, text), "tick", doc_get(decision, "since"));
}
