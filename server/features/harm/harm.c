// Actions that hurt, heal and stun.
#include "base/sort.h"
#include "features/features.h"
#include "features/harm/attack.h"
#include "sim/life/damage.h"
#include "sim/life/life.h"
#include "sim/perception/memory.h"
#include "sim/perception/senses.h"
#include "sim/state/effects.h"
#include "sim/state/footing.h"
#include "sim/state/ground.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"

// An effect on one agent or, with a radius, on all that a burst from here can reach.
typedef struct {
    Handle source, who;
    Vec3 at;
    float radius_m, amount;
    Name name;
    void (*touch)(World *world, const void *burst, Handle victim);
    float facing_deg, angle_deg;
    const Kind *kind; // the source's, to which `spares` may be a relation
    Name spares;
} Burst;

static bool is_caught(const World *world, const Burst *burst, const Presence *victim) {
    Vec2 way = vec3_toward(burst->at, victim->at);
    return victim->handle != burst->source &&
           vec3_distance(victim->at, burst->at) <= burst->radius_m &&
           !(victim->tags & (TAG(away) | TAG(dead))) &&
           (vec2_length(way) == 0 ||
            fabsf(maths_turn(burst->facing_deg, vec2_angle(way))) <= burst->angle_deg / 2) &&
           !(burst->spares && defs_has_aspect(world->defs, burst->kind, victim->kind, victim->tags,
                                              burst->spares)) &&
           space_sight(world->space, vec3_raise(burst->at, 0.5f),
                       vec3_raise(victim->at, victim->top_m), NULL);
}

static void apply_burst(World *world, const void *data) {
    const Burst *burst = data;
    if (burst->radius_m <= 0) {
        if (world_presence(world, burst->who))
            burst->touch(world, burst, burst->who);
        return;
    }
    world_index(world);
    const Points *indices[] = {&world->creatures, &world->things};
    Arena *scratch = &world->runtime->workers[0].arena; // reset at each step
    LIST(Sorted) victims = {0};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        POINTS_EACH(point, indices[i], burst->at, burst->radius_m) {
            const Presence *victim = &world->presences[point->item];
            if (is_caught(world, burst, victim))
                LIST_PUSH_IN(scratch, victims, (Sorted){victim->id, victim->handle});
        }
    sort_by_key(victims.items, victims.count);
    for (size_t i = 0; i < victims.count; i++)
        if (world_presence(world, (Handle)victims.items[i].item))
            burst->touch(world, burst, (Handle)victims.items[i].item);
}

// A thing of no faction, such as a grenade, takes its maker's side.
static const Kind *side_of(const Self *self) {
    const Kind *maker = beliefs_kind(&self->beliefs, self->agent->maker);
    return maker && !self->kind->faction ? maker : self->kind;
}

static Status burst(Self *self, const Value *args, void (*touch)(World *, const void *, Handle)) {
    Burst queued = {self->handle,
                    args[1].type == VALUE_NONE ? self->handle : args[1].as.agent,
                    self->pose->at,
                    args[3].as.number,
                    args[0].as.number,
                    args[2].as.symbol,
                    touch,
                    self->pose->facing_deg,
                    args[4].as.number,
                    side_of(self),
                    args[5].type == VALUE_NONE ? NAME_NONE : args[5].as.symbol};
    if (args[6].type != VALUE_NONE &&
        !point_is_set(queued.at = memory_locate(&self->beliefs, args[6])))
        return action_fail(self, "it does not know where that is");
    self_queue(self, apply_burst, &queued, sizeof queued);
    return STATUS_SUCCESS;
}

static void touch_damage(World *world, const void *data, Handle victim) {
    const Burst *source = data;
    Damage damage = {victim, victim == source->source ? HANDLE_NONE : source->source,
                     source->amount, source->name, point_none()};
    if (damage.by)
        world_hit(world, &damage);
    else
        world_damage(world, &damage);
}

static void touch_knock_out(World *world, const void *data, Handle victim) {
    const Burst *source = data;
    Self self = world_self(world, handle_slot(victim));
    senses_knock_out(&self, defs_text(world->defs, source->name), source->amount);
}

static void touch_heal(World *world, const void *data, Handle victim) {
    Self self = world_self(world, handle_slot(victim));
    if (self_alive(&self))
        self.agent->health =
            maths_min(self.kind->body.health,
                      self.agent->health + maths_max(0, ((const Burst *)data)->amount));
}

static Status damage(Self *self, const Value *args) {
    return burst(self, args, touch_damage);
}

static Status knock_out(Self *self, const Value *args) {
    return burst(self, args, touch_knock_out);
}

static Status heal(Self *self, const Value *args) {
    return burst(self, (Value[MIND_MAX_PARAMS]){args[0], args[1]}, touch_heal);
}

static void touch_kill(World *world, const void *data, Handle victim) {
    world_kill(world, victim, HANDLE_NONE, ((const Burst *)data)->name);
}

static Status die(Self *self, const Value *args) {
    return burst(self, (Value[MIND_MAX_PARAMS]){{0}, {0}, args[0]}, touch_kill);
}

#define WHO \
    { "who", VALUE_AGENT, "", "By default, itself." }
// clang-format off
#define AREA \
    {"radius", VALUE_NUMBER, "0", \
     "If above 0: instead, all others within this many metres and in its sight line."}, \
    {"angle", VALUE_NUMBER, "360", "With a radius: the whole of a cone, the way that it faces."}, \
    {"spares", VALUE_SYMBOL, "", "With a radius: not those with this aspect, such as `friend`. " \
     "One of no faction goes by its maker's.", "aspect"}, \
    {"at", VALUE_POINT, "", "With a radius: the centre, if that is not where it stands."}
// clang-format on

static const ActionDef actions[] = {
    {"attack",
     "Strikes a target that is at most a lunge of 1.5 m out of reach. It lunges after the target "
     "until the blow lands, half-way through, and hits if the target is then in reach. A miss "
     "still succeeds.",
     {{"target", VALUE_AGENT, NULL, "Whom."},
      {"damage", VALUE_NUMBER, "10", "In health."},
      {"reach", VALUE_NUMBER, "0.8", "Between their edges, in metres."},
      {"seconds", VALUE_NUMBER, "0.8", "How long it takes."},
      {"animation", VALUE_SYMBOL, "attack", "What the game should play."},
      {"cause", VALUE_SYMBOL, "wounds", "For `damage` and `death` events."}},
     LASTING(.start = attack_start, .step = attack_step, .end = attack_end, .carries = true)},
    {"damage",
     "Hurts at once, at any distance.",
     {{"amount", VALUE_NUMBER, NULL, "In health."},
      WHO,
      {"cause", VALUE_SYMBOL, "wounds", "For `damage` and `death` events."},
      AREA},
     AT_ONCE(damage)},
    {"knock_out",
     "Stops senses for a time, as a flash does.",
     {{"seconds", VALUE_NUMBER, NULL, "For how long."},
      WHO,
      {"sense", VALUE_SYMBOL, "", "A sense's name or type; by default, all.", "sense"},
      AREA},
     AT_ONCE(knock_out)},
    {"heal",
     "Gives health back to the living.",
     {{"amount", VALUE_NUMBER, NULL, "In health."}, WHO},
     AT_ONCE(heal)},
    {"die", "Dies.", {{"cause", VALUE_SYMBOL, "wounds", "For the `death` event."}}, AT_ONCE(die)},
    {0},
};

QUERY(ask_health) {
    return cell_number(self->agent->health);
}
QUERY(ask_health_share) {
    return cell_number(self->kind->body.health > 0 ? self->agent->health / self->kind->body.health
                                                   : 1);
}
QUERY(ask_health_of) {
    Percept belief;
    return cell_number(memory_belief(self, args[0].agent, &belief) ? belief.health : 0);
}
QUERY(ask_hurt_age) {
    return cell_number(beliefs_age_s(self, self->agent->hurt_at));
}
QUERY(ask_hurt_by) {
    return cell_agent(beliefs_agent(self, self->agent->hurt_by));
}
QUERY(ask_hurt_from) {
    return cell_point(self->agent->hurt_at ? self->agent->hurt_from : point_none());
}
QUERY(ask_hurt_cause) {
    return cell_symbol(self->agent->hurt_cause);
}

QUERY(ask_shortfall) {
    Vec3 goal = args[0].point, floor = goal;
    if (!point_is_set(goal))
        return cell_number(SIM_FAR);
    footing_near(self->space, goal, self->kind->body.radius_m, 1, &floor);
    SpacePath path;
    path.status = SPACE_PATH_FOUND;
    if (!self_plainly_reaches(self, floor))
        self_path(self, self->pose->at, floor, &path);
    // A search that gave up has not shown that there is no way.
    Vec3 end = path.status == SPACE_PATH_PARTIAL ? path.end : floor;
    float rise_m = fabsf(goal.z - end.z) - self->kind->body.height_m;
    return cell_number(
        vec2_length((Vec2){vec2_length(vec3_toward(end, goal)), maths_max(rise_m, 0)}));
}

static const QueryDef queries[] = {
    {"shortfall",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_shortfall,
     "Metres by which it would fall short of touching someone at a point, once it had walked as "
     "near as it can: 0 if there is a way. It takes a search, unless open floor plainly joins the "
     "two.",
     "point",
     .words = "it can get to within # m of $1",
     .effort = EFFORT_PATH},
    {"health", VALUE_NUMBER, {0}, ask_health, "Its own health.", .words = "its health is #"},
    {"health",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_health_of,
     "An agent's health, when last perceived.",
     "agent",
     .words = "$1's health was #"},
    {"health_share",
     VALUE_NUMBER,
     {0},
     ask_health_share,
     "Its own health, from 0 to 1.",
     .words = "it has #% of its health",
     .range = {0, 1}},
    {"hurt.age",
     VALUE_NUMBER,
     {0},
     ask_hurt_age,
     "Seconds since it was last hurt; a million if never.",
     .words = "it was hurt # s ago|it has never been hurt"},
    {"hurt.by",
     VALUE_AGENT,
     {0},
     ask_hurt_by,
     "Who last hurt it.",
     .words = "it was last hurt by #|nobody has hurt it"},
    {"hurt.from",
     VALUE_POINT,
     {0},
     ask_hurt_from,
     "Where its last hurt came from.",
     .words =
         "it was last hurt from #|it does not know where it was hurt from|where it was hurt from"},
    {"hurt.cause",
     VALUE_SYMBOL,
     {0},
     ask_hurt_cause,
     "The cause of its last hurt.",
     .words = "it was last hurt by #|it has never been hurt"},
    {0},
};

const Feature harm_feature = {.name = "harm", .actions = actions, .queries = queries};
