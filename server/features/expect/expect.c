#include "features/expect/scenario.h"
#include "features/features.h"
#include "sim/state/runtime.h"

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
     .symbols = "aspect",
     .words = "# agents are '$1'"},
    {"alive",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_alive,
     "Whether the agent of that name is in the world and alive.",
     "name",
     .symbols = "agent",
     .words = "$1 is alive|$1 is not alive"},
    {"time",
     VALUE_NUMBER,
     {0},
     ask_time,
     "Seconds on the world's clock.",
     .words = "the world's clock is at # s"},
    {0},
};

extern const LoadSection expect_section;

const Feature expect_feature = {.name = "expect", .keys = &expect_section};
