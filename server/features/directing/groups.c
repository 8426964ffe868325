#include "features/directing/groups.h"

#include "features/tactics/watched.h"
#include "sim/life/life.h"
#include "sim/perception/known.h"

enum { MAX_GROUP = 256, TRIES_EACH = 8 };
static const float ELBOW_M = 0.15f;

typedef struct {
    Vec3 places[MAX_GROUP];
    uint32_t count;
} Group;

static bool is_taken(const Group *group, Vec3 at, float room_m) {
    for (uint32_t i = 0; i < group->count; i++)
        if (vec3_distance(group->places[i], at) < room_m)
            return true;
    return false;
}

// Outwards along a sunflower's spiral, which packs evenly at any count.
static void place_group(Self *self, const Kind *kind, Vec3 centre, uint32_t wanted, Name unseen_by,
                        Group *group) {
    static const float GOLDEN_DEG = 137.50776f;
    float room_m = 2 * kind->body.radius_m + ELBOW_M;
    float first_deg = random_between(self->mind.random, 0, 360);
    for (uint32_t i = 0; i < wanted * TRIES_EACH && group->count < wanted; i++) {
        Vec3 at = vec3_shift(centre,
                             vec2_scale(vec2_heading(maths_wrap(first_deg + GOLDEN_DEG * (float)i)),
                                        room_m * 0.7f * sqrtf((float)i)));
        if (space_nearest(self->space, at, kind->body.radius_m, room_m / 2, &at) &&
            !is_taken(group, at, room_m) &&
            space_straight(self->space, centre, at, kind->body.radius_m / 2) &&
            !(unseen_by && tactics_watched(&self->beliefs, at, kind->body.height_m, unseen_by)))
            group->places[group->count++] = at;
    }
}

static Name symbol_given(Value value) {
    return value.type == VALUE_NONE ? NAME_NONE : value.as.symbol;
}

static Status spawn_group(Self *self, const Value *args) {
    const Kind *kind = defs_kind(self->defs, defs_text(self->defs, args[0].as.symbol), NULL);
    Vec3 centre =
        args[2].type == VALUE_NONE ? self->pose->at : memory_locate(&self->beliefs, args[2]);
    if (!kind)
        return action_fail(self, "there is no such kind");
    if (args[1].as.number > MAX_GROUP)
        return action_fail(self, "a group may have at most 256");
    if (!point_is_set(centre) ||
        !space_nearest(self->space, centre, kind->body.radius_m, 3, &centre))
        return action_fail(self, "it has no place for them");
    uint32_t wanted = (uint32_t)maths_round(maths_clamp(args[1].as.number, 0, MAX_GROUP));
    Group group;
    group.count = 0;
    place_group(self, kind, centre, wanted, symbol_given(args[3]), &group);
    for (uint32_t i = 0; i < group.count; i++)
        self_spawn(self, &(Birth){.kind = kind,
                                  .at = group.places[i],
                                  .facing_deg = random_between(self->mind.random, 0, 360)});
    return group.count || !wanted ? STATUS_SUCCESS
                                  : action_fail(self, "there is no room out of sight there");
}

typedef struct {
    Self *self;
    Name unseen_by;
    float beyond_m;
} Culling;

static void apply_vanish(World *world, const void *data) {
    if (world_presence(world, *(const Handle *)data))
        world_remove(world, *(const Handle *)data, "vanished");
}

static bool cull(void *context, const Known *known) {
    const Culling *culling = context;
    const Beliefs *self = &culling->self->beliefs;
    bool players = known->id >= FIRST_CLIENT_ID && !known->kind->brain_count &&
                   known->kind->body.type == BODY_CREATURE;
    bool near =
        culling->unseen_by
            ? known_nearest(self, &(Sought){culling->unseen_by, known->at, culling->beyond_m})
                      .handle != HANDLE_NONE
            : known->distance_m < culling->beyond_m;
    if (!players && !near &&
        !(culling->unseen_by &&
          tactics_watched(self, known->at, known->kind->body.height_m, culling->unseen_by)))
        self_queue(culling->self, apply_vanish, &known->handle, sizeof known->handle);
    return true;
}

static Status remove_group(Self *self, const Value *args) {
    Culling culling = {self, symbol_given(args[1]), args[2].as.number};
    known_each(&self->beliefs, &(Sought){args[0].as.symbol, self->pose->at, SIM_FAR}, cull,
               &culling);
    return STATUS_SUCCESS;
}

const ActionDef group_actions[] = {
    {"spawn_group",
     "Makes several agents close together, whose `maker` it is. It makes fewer if there is no room "
     "for all, and fails if there is none.",
     {{"kind", VALUE_SYMBOL, NULL, "What to make.", "kind"},
      {"count", VALUE_NUMBER, "1", "How many, up to 256."},
      {"at", VALUE_POINT, "", "Round where; by default, here."},
      {"unseen_by", VALUE_SYMBOL, "", "Places each where nobody with this aspect could see it.",
       "aspect"}},
     AT_ONCE(spawn_group)},
    {"remove_group",
     "Removes all whom it knows of that have an aspect, but for clients' players.",
     {{"aspect", VALUE_SYMBOL, NULL, "Whom.", "aspect"},
      {"unseen_by", VALUE_SYMBOL, "", "Spares any that someone with this aspect could see.",
       "aspect"},
      {"beyond", VALUE_NUMBER, "0",
       "Spares any within this many metres of such a one or, without `unseen_by`, of itself."}},
     AT_ONCE(remove_group)},
    {0},
};
