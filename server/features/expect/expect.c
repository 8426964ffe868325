#include "features/expect/assertion.h"
#include "features/features.h"
#include "sim/state/runtime.h"

#include <stdio.h>

QUERY(ask_population) {
    const World *world = self_of(&self->mind)->world;
    float count = 0;
    AGENT_EACH(slot, world) {
        const Presence *agent = &world->presences[slot];
        if ((!(agent->tags & TAG(dead)) || args[0].symbol == WORD_dead) &&
            defs_has_aspect(world->defs, self->kind, agent->kind, agent->tags, args[0].symbol))
            count++;
    }
    return cell_number(count);
}

QUERY(ask_alive) {
    const World *world = self_of(&self->mind)->world;
    const Presence *agent =
        world_presence(world, world_find_named(world, defs_text(world->defs, args[0].symbol)));
    return cell_bool(agent && !(agent->tags & TAG(dead)));
}

QUERY(ask_time) {
    return cell_number((float)self->mind.now / self->mind.rate_hz);
}

const QueryDef assertion_queries[] = {
    {"population",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_population,
     "How many living agents truly have an aspect; for `dead`, how many bodies there are.",
     "aspect",
     .symbols = "aspect"},
    {"alive",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_alive,
     "Whether the agent of that name is in the world and alive.",
     "name"},
    {"time", VALUE_NUMBER, {0}, ask_time, "Seconds on the world's clock."},
    {0},
};

const Assertion *assertion_at(const Defs *defs, size_t index) {
    const Assertions *assertions = defs->features[FEATURE_expect];
    return assertions && index < assertions->count ? assertions->items[index] : NULL;
}

// Random draws come from a copy of the stream, so the run is the same whether or not it is judged.
static bool decides(const Assertion *assertion, Self *self, Random random, AssertionFinding *out) {
    Random drawn = random;
    self->mind.random = &drawn;
    if (expr_holds(assertion->expr, &self->mind) == (assertion->mode == ASSERTION_ALWAYS))
        return false;
    drawn = random;
    Arena arena = {0};
    const char *values;
    expr_run_explained(assertion->expr, &self->mind, &arena, &values);
    out->agent = self->agent ? self->agent->id : 0;
    // Cut between characters, so that it stays UTF-8.
    size_t length = strlen(values) < sizeof out->values ? strlen(values) : sizeof out->values - 1;
    while (length && ((unsigned char)values[length] & 0xc0) == 0x80)
        length--;
    snprintf(out->values, sizeof out->values, "%.*s", (int)length, values);
    arena_free(&arena);
    return true;
}

bool assertion_decided(World *world, const Assertion *assertion, AssertionFinding *out) {
    const Defs *defs = world->defs;
    if (!assertion->kind) {
        Self nobody = {
            .mind = {.names = defs->names, .now = world->clock.now, .rate_hz = (float)defs->rate},
            .world = world,
            .defs = defs};
        return decides(assertion, &nobody, 0, out);
    }
    Handle named = assertion->agent ? world_find_named(world, assertion->agent) : HANDLE_NONE;
    AGENT_EACH(slot, world) {
        const Presence *agent = &world->presences[slot];
        if (agent->kind != assertion->kind || (assertion->agent && agent->handle != named))
            continue;
        Self self = world_self(world, slot);
        if (self_alive(&self) && decides(assertion, &self, self.agent->random, out))
            return true;
    }
    return false;
}

extern const LoadSection expect_section;

const Feature expect_feature = {.name = "expect", .keys = &expect_section};
