#include "soak/checks.h"

#include "features/cover/cover.h"
#include "sim/state/snapshot.h"
#include "sim/view/agent_view.h"
#include "soak/failure.h"
#include "soak/hot_spots.h"

#include <string.h>
#include <uv.h>

enum {
    STUCK_S = 20,
    RESPITE_S = 3, // an agent that tries to go nowhere for this long is no longer stuck
    IN_WALL_S = 3, // longer than a vault through a window takes
    NO_PLAN_S = 30,
    FLAP_S = 5,
    FLAP_RETURNS = 15,
    GROWTH_SAMPLES = 8,
    STATE_SLACK_BYTES = 64 << 10,
    MEMORY_SLACK_BYTES = 128 << 20,
};
static const float STUCK_WITHIN_M = 1;

typedef struct {
    uint32_t id;
    Vec3 anchor;
    uint32_t trying_ticks, tried_tick;
    Name doing, before;
    uint32_t returns, in_wall_s, no_plan_s;
} Watched;

// Where the floats lie in the rows of one layout.
typedef struct {
    const char *name;
    uint32_t offset;
} Number;

typedef struct {
    const Layout *layout;
    LIST(Number) numbers;
} Numbers;

struct Checks {
    uint32_t ticks;
    Doc *failures, *stuck;
    LIST(Watched) watched; // by slot
    LIST(Handle) holders;  // by cover point
    size_t state_bytes[GROWTH_SAMPLES], memory_bytes[GROWTH_SAMPLES];
    int samples;
    uint64_t observed; // ticks so far
    Numbers table_numbers[TABLE_COUNT], *kind_numbers;
    Arena arena, scratch;
};

Checks *checks_new(uint32_t ticks, Doc *failures, Doc *stuck) {
    Checks *checks = memory_new(1, sizeof *checks);
    *checks = (Checks){ticks, failures, stuck};
    return checks;
}

static void add_kilobytes(Doc *list, const size_t *samples, int count) {
    for (int i = 0; i < count; i++)
        doc_add_int(list, NULL, (int64_t)(samples[i] >> 10));
}

void checks_add_memory(const Checks *checks, Doc *result) {
    add_kilobytes(doc_add_list(result, "state_kb"), checks->state_bytes, checks->samples);
    add_kilobytes(doc_add_list(result, "process_kb"), checks->memory_bytes, checks->samples);
}

void checks_free(Checks *checks) {
    LIST_FREE(checks->watched);
    LIST_FREE(checks->holders);
    arena_free(&checks->arena);
    arena_free(&checks->scratch);
    free(checks);
}

static void check_stuck(Checks *checks, const Self *self, Watched *watched) {
    uint32_t rate = (uint32_t)self->defs->rate, tick = self->world->tick;
    Vec3 at = self->pose->at, to = self->act->to;
    if (vec3_distance(at, watched->anchor) > STUCK_WITHIN_M ||
        tick - watched->tried_tick > RESPITE_S * rate) {
        watched->anchor = at;
        watched->trying_ticks = 0;
    }
    if (self->act->intent != INTENT_GO_TO || !point_is_set(to) ||
        vec3_distance(at, to) < self->walker->arrive_m + 2 * STUCK_WITHIN_M)
        return;
    watched->tried_tick = tick;
    if (++watched->trying_ticks != STUCK_S * rate)
        return;
    hot_spots_add(checks->stuck, at);
    failure_add(checks->failures, "stuck", self->world, self->handle,
                "it has tried for %d s to go to [%.1f, %.1f], and is still at [%.1f, %.1f]",
                STUCK_S, to.x, to.y, at.x, at.y);
}

// Dithering: an agent goes back to what it did just before, again and again.
static void check_flapping(Checks *checks, const Self *self, Watched *watched) {
    if (self->world->tick % (FLAP_S * (uint32_t)self->defs->rate) == 0)
        watched->returns = 0;
    Name doing = self->agent->doing;
    if (doing == watched->doing)
        return;
    if (doing == watched->before && ++watched->returns == FLAP_RETURNS)
        failure_add(checks->failures, "flapping", self->world, self->handle,
                    "it has turned back %d times within %d s, lately between '%s' and '%s'",
                    FLAP_RETURNS, FLAP_S, defs_text(self->defs, watched->doing),
                    defs_text(self->defs, doing));
    watched->before = watched->doing;
    watched->doing = doing;
}

static void check_floor(Checks *checks, const Self *self, Watched *watched) {
    Vec3 at = self->pose->at, floor;
    bool stands = self->agent->tags & (TAG(hidden) | TAG(away)) || self->walker->link_type ||
                  (space_floor(self->world->space, at, false, &floor) && fabsf(floor.z - at.z) < 1);
    watched->in_wall_s = stands ? 0 : watched->in_wall_s + 1;
    if (watched->in_wall_s == IN_WALL_S)
        failure_add(checks->failures, "in_wall", self->world, self->handle,
                    "it has been in a wall or off the mesh for %d s, at [%.1f, %.1f, %.1f]",
                    IN_WALL_S, at.x, at.y, at.z);
}

static bool has_planner(const Kind *kind) {
    for (uint32_t i = 0; i < kind->brain_count; i++)
        if (strcmp(kind->brains[i].type->type, "planner") == 0)
            return true;
    return false;
}

static void check_plan(Checks *checks, Self *self, Watched *watched) {
    if (!has_planner(self->kind))
        return;
    Doc *portrait = doc_new(&checks->scratch, DOC_MAP);
    agent_view_brains(self, portrait);
    const Doc *planner = doc_get(doc_get(portrait, "brains"), "planner"), *wanted = NULL;
    DOC_EACH(goal, doc_get(planner, "goal") ? NULL : doc_get(planner, "goals"))
        if (!wanted && strcmp(doc_text(doc_get(goal, "status"), ""), "no_plan") == 0)
            wanted = goal;
    watched->no_plan_s = wanted ? watched->no_plan_s + 1 : 0;
    if (watched->no_plan_s == NO_PLAN_S)
        failure_add(checks->failures, "no_plan", self->world, self->handle,
                    "it has had no plan for %d s, though it wants '%s'", NO_PLAN_S,
                    doc_text(doc_get(wanted, "name"), ""));
}

static void check_cover(Checks *checks, const Self *self) {
    const CoverState *state = cover_state(&self->beliefs);
    if (!state || !state->point)
        return;
    while (checks->holders.count <= state->point)
        LIST_PUSH(checks->holders, HANDLE_NONE);
    Handle *holder = &checks->holders.items[state->point];
    if (*holder != self->handle && world_presence(self->world, *holder)) {
        Self other = world_self(self->world, handle_slot(*holder));
        if (self_alive(&other) && cover_state(&other.beliefs)->point == state->point)
            failure_add(checks->failures, "shared_cover", self->world, self->handle,
                        "it holds the same cover point as %s",
                        world_label(self->world, *holder, &checks->scratch));
    }
    *holder = self->handle;
}

static const Numbers *numbers_of(Checks *checks, Numbers *kept, const Layout *layout) {
    for (size_t i = 0; !kept->layout && i < layout->fields.count; i++) {
        const Field *field = &layout->fields.items[i];
        if (field->type != FIELD_f32 && field->type != FIELD_vec2 && field->type != FIELD_vec3)
            continue;
        for (uint32_t at = 0; at < field->count * field_size(field->type); at += sizeof(float))
            LIST_PUSH_IN(&checks->arena, kept->numbers, (Number){field->name, field->offset + at});
    }
    kept->layout = layout;
    return kept;
}

static void check_numbers(Checks *checks, const World *world, Handle agent, const Numbers *numbers,
                          const uint8_t *row) {
    for (size_t i = 0; i < numbers->numbers.count; i++) {
        const Number *number = &numbers->numbers.items[i];
        float value = *ROW_AT(const float, row, number->offset);
        if (!isfinite(value))
            failure_add(checks->failures, "not_finite", world, agent, "'%s' is %f", number->name,
                        value);
    }
}

static void check_all_numbers(Checks *checks, const World *world) {
    const Defs *defs = world->defs;
    for (int index = 0; index < TABLE_COUNT; index++) {
        StateTable table = snapshot_table(world, index);
        const Numbers *numbers = numbers_of(checks, &checks->table_numbers[index], table.layout);
        bool shared = index == TABLE_WORLD || index == TABLE_POOL;
        for (size_t row = 0; row < table.count; row++) {
            Handle agent = index >= TABLE_AGENTS ? world->presences[row].handle : HANDLE_NONE;
            if (shared || agent)
                check_numbers(checks, world, agent, numbers,
                              (const uint8_t *)table.rows + row * table.stride);
        }
    }
    if (!checks->kind_numbers)
        checks->kind_numbers = ARENA_NEW(&checks->arena, Numbers, defs->kind_count);
    AGENT_EACH(slot, world) {
        const Kind *kind = world->presences[slot].kind;
        check_numbers(checks, world, world->presences[slot].handle,
                      numbers_of(checks, &checks->kind_numbers[kind->index], &kind->layout),
                      world->rows[slot]);
    }
}

// Memory also grows while a run warms up, but then levels off. Only steady growth is a leak.
static bool keeps_growing(const size_t *samples, size_t slack) {
    for (int i = 1; i < GROWTH_SAMPLES; i++)
        if (samples[i] <= samples[i - 1])
            return false;
    return samples[GROWTH_SAMPLES - 1] > 2 * samples[0] + slack;
}

static void check_growth(Checks *checks, const World *world) {
    Bytes snapshot = {0};
    sim_snapshot(world, &snapshot);
    checks->state_bytes[checks->samples] = snapshot.size;
    bytes_free(&snapshot);
#ifndef __SANITIZE_ADDRESS__ // which holds on to freed memory
    uv_resident_set_memory(&checks->memory_bytes[checks->samples]);
#endif
    if (++checks->samples < GROWTH_SAMPLES)
        return;
    if (keeps_growing(checks->state_bytes, STATE_SLACK_BYTES))
        failure_add(checks->failures, "growing", world, HANDLE_NONE,
                    "the state grew throughout, from %zu to %zu KB; there are now %u agents",
                    checks->state_bytes[0] >> 10, checks->state_bytes[GROWTH_SAMPLES - 1] >> 10,
                    sim_agent_count(world));
    if (keeps_growing(checks->memory_bytes, MEMORY_SLACK_BYTES))
        failure_add(checks->failures, "growing", world, HANDLE_NONE,
                    "the process grew throughout, from %zu to %zu MB",
                    checks->memory_bytes[0] >> 20, checks->memory_bytes[GROWTH_SAMPLES - 1] >> 20);
}

static void check_creature(Checks *checks, Self *self, bool new_second) {
    Watched *watched = &checks->watched.items[self->slot];
    if (watched->id != self->agent->id)
        *watched = (Watched){.id = self->agent->id};
    check_stuck(checks, self, watched);
    check_flapping(checks, self, watched);
    check_cover(checks, self);
    if (new_second) {
        check_floor(checks, self, watched);
        check_plan(checks, self, watched);
    }
}

static void check_event(Checks *checks, const World *world, const Doc *event) {
    const char *type = doc_text(doc_get(event, "type"), "");
    bool runaway = strcmp(type, "runaway") == 0;
    if (!runaway && strcmp(type, "join_failed") != 0)
        return;
    Handle agent = world_find(world, (uint32_t)doc_number(doc_get(event, "agent"), 0));
    if (runaway)
        failure_add(checks->failures, "flapping", world, agent,
                    "its states lead to each other without end, within one think");
    else
        failure_add(checks->failures, "join_failed", world, agent, "%s: %s",
                    doc_text(doc_get(event, "rule"), ""), doc_text(doc_get(event, "reason"), ""));
}

void checks_observe(Checks *checks, World *world) {
    bool new_second = world->tick % (uint32_t)world->defs->rate == 0;
    arena_reset(&checks->scratch);
    while (checks->watched.count < world->slots)
        LIST_PUSH(checks->watched, (Watched){0});
    AGENT_EACH(slot, world) {
        if (world->presences[slot].kind->body.type != BODY_CREATURE)
            continue;
        Self self = world_self(world, slot);
        if (self_alive(&self))
            check_creature(checks, &self, new_second);
    }
    DOC_EACH(event, sim_events(world))
        check_event(checks, world, event);
    if (new_second)
        check_all_numbers(checks, world);
    checks->observed++;
    if (checks->samples < GROWTH_SAMPLES &&
        checks->observed >=
            (uint64_t)checks->ticks * (uint64_t)(checks->samples + 1) / GROWTH_SAMPLES)
        check_growth(checks, world);
}
