// Slots round a target. The holders keep their order round it, and are spread evenly over the
// directions that are open, turned so that together they have least far to go.
#include "base/sort.h"
#include "features/tokens/tokens.h"
#include "sim/perception/beliefs.h"

enum { DIRECTIONS = 24 };
static const float STEP_DEG = 360.0f / DIRECTIONS;
static const float ELBOW_M = 0.2f;
// What moving a slot counts for, beside moving its holder. Without it the slots would creep.
static const float SETTLED_SHARE = 0.5f;

typedef struct {
    float degrees[DIRECTIONS];
    uint32_t count;
} Openings;

static Openings find_openings(const Self *self, Vec3 centre, float radius_m) {
    Openings open = {.count = 0};
    float body_m = self->kind->body.radius_m;
    space_nearest(self->space, centre, body_m, 1, &centre);
    for (int i = 0; i < DIRECTIONS; i++)
        if (space_straight(
                self->space, centre,
                vec3_shift(centre, vec2_scale(vec2_heading(STEP_DEG * (float)i), radius_m)),
                body_m))
            open.degrees[open.count++] = STEP_DEG * (float)i;
    return open;
}

typedef struct {
    const Openings *open;
    const TokenBid *holders;
    Sorted order[TOKEN_MAX_COUNT]; // by bearing from the target
    float bearings[TOKEN_MAX_COUNT];
    float slots_deg[TOKEN_MAX_COUNT]; // of the slots that they have so far
    uint32_t count;
} Circle;

static float direction_of(const Circle *circle, uint32_t nth, uint32_t turn) {
    return circle->open
        ->degrees[(turn + nth * circle->open->count / circle->count) % circle->open->count];
}

static uint32_t best_turn(const Circle *circle) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t turn = 0; turn < circle->open->count; turn++) {
        float total = 0;
        for (uint32_t nth = 0; nth < circle->count && total < least; nth++) {
            uint64_t holder = circle->order[nth].item;
            float degrees = direction_of(circle, nth, turn);
            Vec2 before = circle->holders[holder].state->slot;
            total += fabsf(maths_turn(circle->bearings[holder], degrees));
            total += vec2_dot(before, before) > 0
                         ? SETTLED_SHARE * fabsf(maths_turn(circle->slots_deg[holder], degrees))
                         : 0;
        }
        best = total < least ? turn : best;
        least = maths_min(least, total);
    }
    return best;
}

void tokens_surround(World *world, const TokenBid *holders, uint32_t count) {
    Self first = world_self(world, holders[0].slot);
    Vec3 centre =
        memory_locate(&first.beliefs, (Value){VALUE_AGENT, cell_agent(holders[0].state->target)});
    if (!holders[0].rule->radius || !point_is_set(centre))
        return;
    Openings open = find_openings(&first, centre, holders[0].state->radius_m);
    Circle circle = {&open, holders, .count = count < TOKEN_MAX_COUNT ? count : TOKEN_MAX_COUNT};
    for (uint32_t i = 0; i < circle.count; i++) {
        circle.bearings[i] = vec2_angle(vec3_toward(centre, world->poses[holders[i].slot].at));
        circle.slots_deg[i] = vec2_angle(holders[i].state->slot);
        circle.order[i] = (Sorted){sort_float_key(circle.bearings[i], i), i};
    }
    sort_by_key(circle.order, circle.count);
    uint32_t turn = best_turn(&circle);
    float room_m = 2 * first.kind->body.radius_m + ELBOW_M;
    for (uint32_t nth = 0; nth < circle.count; nth++) {
        uint64_t holder = circle.order[nth].item;
        TokenState *state = holders[holder].state;
        Vec2 way =
            vec2_heading(open.count ? direction_of(&circle, nth, turn) : circle.bearings[holder]);
        // Where there is no room side by side, as in a corridor, it stands behind the others.
        float radius_m = state->radius_m;
        for (uint32_t other = 0; other < nth; other++)
            if (vec2_length(vec2_sub(holders[circle.order[other].item].state->slot,
                                     vec2_scale(way, radius_m))) < room_m)
                radius_m += room_m;
        state->slot = vec2_scale(way, radius_m);
    }
}
