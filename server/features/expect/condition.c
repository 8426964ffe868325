#include "features/expect/condition.h"

#include "base/text.h"
#include "sim/state/world.h"

#include <stdio.h>

typedef struct {
    const Condition *condition;
    bool wanted;
    ConditionFinding *finding;
    double sum, count;
} Visit;

// Random draws come from a copy of the stream, so the run is the same whether or not it is judged.
static bool find_in(Visit *visit, Self *self, Random random) {
    if (self->agent && !self_alive(self))
        return false;
    visit->finding->judged = true;
    Random drawn = random;
    self->mind.random = &drawn;
    self->mind.rehearsing = true;
    if (expr_holds(visit->condition->expr, &self->mind) != visit->wanted)
        return false;
    drawn = random;
    Arena arena = {0};
    const char *values;
    expr_run_explained(visit->condition->expr, &self->mind, &arena, &values);
    visit->finding->agent = self->agent ? self->agent->id : 0;
    snprintf(visit->finding->values, sizeof visit->finding->values, "%s", values);
    text_mend_utf8(visit->finding->values);
    arena_free(&arena);
    return true;
}

static bool add_value(Visit *visit, Self *self, Random random) {
    self->mind.random = &random;
    self->mind.rehearsing = true;
    visit->sum += expr_run(visit->condition->expr, &self->mind).number;
    visit->count++;
    return false;
}

// Stops at the first for which `step` is true.
static bool visit_subjects(World *world, Visit *visit, bool (*step)(Visit *, Self *, Random)) {
    const Defs *defs = world->defs;
    const Condition *condition = visit->condition;
    if (!condition->kind) {
        Self nobody = {.mind = {.names = defs->names,
                                .now = world->clock.now,
                                .rate_hz = (float)defs->rate,
                                .now_s = (float)world->clock.now / (float)defs->rate},
                       .world = world,
                       .defs = defs};
        return step(visit, &nobody, 0);
    }
    Handle named = condition->agent ? world_find_named(world, condition->agent->text) : HANDLE_NONE;
    AGENT_EACH(slot, world) {
        const Presence *agent = &world->presences[slot];
        if (agent->kind != condition->kind || (condition->agent && agent->handle != named))
            continue;
        Self self = world_self(world, slot);
        if (step(visit, &self, self.agent->random))
            return true;
    }
    return false;
}

bool condition_find(World *world, const Condition *condition, bool wanted, ConditionFinding *out) {
    out->judged = false;
    return visit_subjects(world, &(Visit){condition, wanted, out}, find_in);
}

bool condition_value(World *world, const Condition *condition, double *value) {
    Visit visit = {condition};
    visit_subjects(world, &visit, add_value);
    *value = visit.count > 0 ? visit.sum / visit.count : 0;
    return visit.count > 0;
}
