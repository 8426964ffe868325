#include "features/ways/costs.h"

#include "base/text.h"
#include "sim/action/action.h"
#include "sim/state/runtime.h"
#include "sim/state/scenery.h"

#include <xxhash.h>

#define HALF_LIT 0.5f

int costs_mark(const Defs *defs, const char *name) {
    for (uint32_t i = 0; name && i < ways_defs(defs)->mark_count; i++)
        if (text_same(ways_defs(defs)->marks[i], name))
            return (int)i;
    return -1;
}

bool costs_read_price(const Doc *doc, float *price) {
    bool forbidden = text_same(doc_text(doc, ""), "forbidden");
    *price = forbidden ? SPACE_FORBIDDEN : (float)doc_number(doc, 0);
    return forbidden || (*price >= SPACE_LEAST_PRICE && *price <= SPACE_MOST_PRICE);
}

// The floor that a fixed lamp lights at least half. One that is carried about does not count.
static bool lamp_patch(const World *world, uint32_t slot, SpaceObstacle *patch) {
    const Presence *lamp = &world->presences[slot];
    const LampDef *def = lamp->kind->lamp;
    if (!def || lamp->tags & TAG(hidden) || (lamp->tags & def->needs) != def->needs)
        return false;
    float level = *ROW_AT(float, world->rows[slot], def->level);
    float reach_m = maths_clamp(*ROW_AT(float, world->rows[slot], def->range_m), 0, 1000) *
                    (1 - HALF_LIT / (2 * level));
    Vec3 centre = vec3_raise(lamp->at, lamp->top_m),
         half = {reach_m, reach_m, maths_max(reach_m, lamp->top_m)};
    patch->box = (Box){vec3_sub(centre, half), vec3_add(centre, half)};
    patch->marks = ways_defs(world->defs)->lit;
    patch->patch = SPACE_PATCH_LAMP;
    return patch->marks && level >= HALF_LIT && reach_m > 0.1f;
}

// Appends the patches of lamps and things, and returns their hash.
static uint64_t add_changing(World *world) {
    const WaysDefs *ways = ways_defs(world->defs);
    uint64_t hash = 1;
    AGENT_EACH(slot, world) {
        const Presence *thing = &world->presences[slot];
        if (thing->kind->body.type == BODY_CREATURE || thing->tags & (TAG(off) | TAG(dead)))
            continue;
        SpaceObstacle patch = {(uint32_t)ways->patches.count + thing->id, world_box(world, slot),
                               .marks =
                                   ways->kind_marks ? ways->kind_marks[thing->kind->index] : 0};
        if (!patch.marks && !lamp_patch(world, slot, &patch))
            continue;
        LIST_PUSH(world->runtime->obstacles, patch);
        hash = XXH3_64bits_withSeed(&patch.box, sizeof patch.box, hash + patch.id);
    }
    return hash;
}

void costs_lay(World *world) {
    const WaysDefs *ways = ways_defs(world->defs);
    Runtime *runtime = world->runtime;
    if (!ways->mark_count)
        return;
    size_t fixed = runtime->obstacles.count = ways->patches.count;
    LIST_RESERVE(runtime->obstacles, fixed + 1);
    uint64_t hash = ways->lit || ways->kind_marks ? add_changing(world) : 1;
    if (hash == world->patches_laid)
        return;
    world->patches_laid = hash;
    for (size_t i = 0; i < fixed; i++)
        runtime->obstacles.items[i] = ways->patches.items[i];
    space_set_patches(world->space, runtime->obstacles.items, runtime->obstacles.count);
}

static void set_price(Self *self, int mark, float price) {
    float *own = ROW_AT(float, self->mind.row, self->kind->body.prices) + mark;
    if (*own != price)
        crowd_replan(self->walker);
    *own = price;
}

static Status change(Self *self, Name name, float price) {
    int mark = costs_mark(self->defs, defs_text(self->defs, name));
    if (mark < 0 || !self->kind->body.priced)
        return action_fail(self, mark < 0 ? "no kind's `costs` has that name" : "it does not walk");
    set_price(self, mark, price);
    return STATUS_SUCCESS;
}

Status costs_set(Self *self, const Value *args) {
    return change(self, args[0].as.symbol,
                  maths_clamp(args[1].as.number, SPACE_LEAST_PRICE, SPACE_MOST_PRICE));
}

Status costs_forbid(Self *self, const Value *args) {
    return change(self, args[0].as.symbol, SPACE_FORBIDDEN);
}

float costs_price(const Beliefs *self, Name name) {
    int mark = costs_mark(self->defs, defs_text(self->defs, name));
    return mark >= 0 && self->kind->body.priced
               ? ROW_AT(float, self->mind.row, self->kind->body.prices)[mark]
               : 1;
}

SimResult costs_check(const Request *request) {
    const Defs *defs = request->world->defs;
    const Doc *args = request->args, *kind = doc_get(args, "kind");
    bool agent = doc_get(args, "id") || doc_get(args, "name");
    if (!kind == !agent)
        return request_fail(request, SIM_BAD_ARGUMENT, "give an agent or a `kind`");
    if (kind && !defs_kind(defs, doc_text(kind, ""), request->error))
        return SIM_BAD_ARGUMENT;
    if (agent && !inputs_find(request->world, args, request->error) &&
        (request->applying || !sim_find(request->world, args)))
        return SIM_NOT_FOUND;
    DOC_EACH(value, doc_get(args, "values")) {
        float price;
        if (costs_mark(defs, value->key) < 0)
            return request_fail(request, SIM_BAD_ARGUMENT,
                                "no kind's `costs` has '%.60s'; give some kind a cost of 1 for it",
                                value->key ? value->key : "");
        if (!costs_read_price(value, &price))
            return request_fail(request, SIM_BAD_ARGUMENT,
                                "a cost is a number from %g to %g, or \"forbidden\"",
                                SPACE_LEAST_PRICE, SPACE_MOST_PRICE);
    }
    return SIM_OK;
}

void costs_apply(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    const Doc *named = doc_get(request->args, "kind");
    const Kind *kind = named ? defs_kind(world->defs, doc_text(named, ""), NULL) : NULL;
    Handle one = named ? HANDLE_NONE : inputs_find(world, request->args, NULL);
    AGENT_EACH(slot, world) {
        const Presence *presence = &world->presences[slot];
        if (!presence->kind->body.priced || (presence->kind != kind && presence->handle != one))
            continue;
        Self self = world_self(world, slot);
        DOC_EACH(value, doc_get(request->args, "values")) {
            float price;
            if (costs_read_price(value, &price))
                set_price(&self, costs_mark(world->defs, value->key), price);
        }
    }
}

void costs_inspect(Self *self, Doc *out) {
    const float *prices = body_prices(&self->kind->body, self->mind.row);
    Doc *costs = prices ? doc_add_map(out, "costs") : NULL;
    for (uint32_t i = 0; prices && i < ways_defs(self->defs)->mark_count; i++) {
        const char *name = arena_text(out->arena, ways_defs(self->defs)->marks[i]);
        if (prices[i] >= SPACE_FORBIDDEN)
            doc_add_text(costs, name, "forbidden");
        else
            doc_add_float(costs, name, prices[i]);
    }
}
