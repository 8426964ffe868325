#include "features/vents/vents.h"
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/perception/known.h"
#include "sim/perception/noise.h"
#include "sim/perception/senses.h"
#include "sim/state/effects.h"
#include "sim/state/tags.h"

enum { PHASE_TRAVEL, PHASE_CLIMB };
static const float REACH_M = 0.7f, ALARM = 0.25f, DROP_WITHIN_M = 100;

static const VentsDef *vents_of(const Beliefs *self) {
    return self->kind->features[FEATURE_vents];
}

static bool is_away(const Beliefs *self) {
    return self->agent->tags & TAG(away);
}

static void clatter(Self *self) {
    const VentsDef *def = vents_of(&self->beliefs);
    *ROW_AT(Tick, self->mind.row, def->offset) = world_after(self->world, def->noise_every_s);
    if (def->noise_m > 0)
        self_noise(self, &(Noise){.at = self->pose->at,
                                  .radius_m = def->noise_m,
                                  .alarm = ALARM,
                                  .name = def->noise,
                                  .by = self->handle});
}

static void pass_through(Self *self, Handle opening, bool inwards) {
    self_tag(self, self->handle, inwards ? TAG(away) : 0, inwards ? 0 : TAG(away));
    Doc *event = self_emit(self, "vent");
    doc_add_text(event, "way", inwards ? "in" : "out");
    world_add_id(self->world, event, "opening", opening);
    doc_add_point(event, "at", self->pose->at);
}

// Where there is no opening to use, as when an edit has taken them all away.
static void drop_to_floor(Self *self) {
    Vec3 floor = self->agent->home;
    space_nearest(self->world->space, self->pose->at, self->kind->body.radius_m, DROP_WITHIN_M,
                  &floor);
    body_place(self, floor);
    pass_through(self, HANDLE_NONE, false);
}

static Handle opening_near(const Beliefs *self, Vec3 at, uint32_t island) {
    Sought sought = {vents_of(self)->openings, at, SIM_FAR, .only_fixtures = true,
                     .island = island};
    return known_nearest(self, &sought).handle;
}

// The opening asked for, or else the nearest that it can get to; or none.
static Handle opening_for(const Beliefs *self, Value asked) {
    if (asked.type == VALUE_NONE)
        return opening_near(self, self->pose->at,
                            is_away(self) ? 0 : level_island(self->defs->level, self->pose->at));
    const Kind *kind = beliefs_kind(self, asked.as.agent);
    bool fits = kind && kind->body.type == BODY_FIXTURE &&
                memory_has_aspect(self, asked.as.agent, vents_of(self)->openings);
    return fits ? asked.as.agent : HANDLE_NONE;
}

// Keeps the opening's place and id in the act, and checks which side of the ceiling it is on.
static Status begin(Self *self, Value asked, bool inside) {
    if (!vents_of(&self->beliefs))
        return action_fail(self, "its kind has no `vents`");
    if (is_away(&self->beliefs) != inside)
        return action_fail(self, inside ? "it is not in the vents" : "it is already in the vents");
    const Presence *opening = world_presence(self->world, opening_for(&self->beliefs, asked));
    if (!opening)
        return action_fail(self, "there is no such opening");
    self->act->point = opening->at;
    return STATUS_RUNNING;
}

// A game that has the body is told to play `crawl` towards `to`, and says when it has arrived.
static Status crawl_on(Self *self) {
    const VentsDef *def = vents_of(&self->beliefs);
    Vec3 way = vec3_sub(self->act->point, self->pose->at);
    float left_m = vec3_length(way), step_m = def->speed_mps / self->mind.rate_hz;
    if (left_m < 0.01f)
        return STATUS_SUCCESS;
    bool driven = body_is_driven(self);
    float seconds = left_m / def->speed_mps;
    if (self->act->intent == INTENT_ANIMATE && self->act->animation == def->crawl)
        seconds = self->act->intent_s;
    Status shown = body_animate(self, def->crawl, driven ? seconds : seconds + 1, HANDLE_NONE);
    self->act->to = self->act->point;
    if (self->mind.now >= *ROW_AT(Tick, self->mind.row, def->offset))
        clatter(self);
    if (driven)
        return shown;
    bool arrives = left_m <= step_m;
    body_place(self, arrives ? self->act->point
                             : vec3_add(self->pose->at, vec3_scale(way, step_m / left_m)));
    self->pose->velocity = vec2_scale(vec3_flat(way), arrives ? 0 : def->speed_mps / left_m);
    if (vec2_length(vec3_flat(way)) > 0.01f)
        self->pose->facing_deg = vec2_angle(vec3_flat(way));
    return arrives ? STATUS_SUCCESS : STATUS_RUNNING;
}

static Status climb(Self *self, bool inwards) {
    const VentsDef *def = vents_of(&self->beliefs);
    Handle opening = opening_near(&self->beliefs, self->act->point, 0);
    if (self->act->phase == PHASE_TRAVEL)
        clatter(self);
    self->act->phase = PHASE_CLIMB;
    Status status = body_use(self, opening, inwards ? def->climb_in : def->climb_out, def->climb_s);
    if (status == STATUS_SUCCESS) {
        body_place(self, self->act->point);
        pass_through(self, opening, inwards);
    }
    return status;
}

static Status start_enter(Self *self, const Value *args) {
    return begin(self, args[0], false);
}

static Status step_enter(Self *self, const Value *args) {
    if (!vents_of(&self->beliefs))
        return STATUS_FAILURE;
    Status status = STATUS_SUCCESS;
    if (self->act->phase == PHASE_TRAVEL)
        status = body_go_to(self, &(Walk){self->act->point, REACH_M, gait_of(args[1].as.symbol)});
    return status == STATUS_SUCCESS ? climb(self, true) : status;
}

static Status start_crawl(Self *self, const Value *args) {
    return begin(self, args[0], true);
}

static Status step_crawl(Self *self, const Value *args) {
    (void)args;
    return vents_of(&self->beliefs) ? crawl_on(self) : STATUS_FAILURE;
}

static void end_crawl(Self *self, const Value *args) {
    (void)args;
    if (is_away(&self->beliefs))
        self->pose->velocity = (Vec2){0, 0};
}

static Status start_leave(Self *self, const Value *args) {
    if (vents_of(&self->beliefs) && is_away(&self->beliefs) &&
        !opening_for(&self->beliefs, (Value){VALUE_NONE}))
        drop_to_floor(self);
    return is_away(&self->beliefs) ? begin(self, args[0], true) : STATUS_SUCCESS;
}

static Status step_leave(Self *self, const Value *args) {
    Status status = self->act->phase == PHASE_TRAVEL ? step_crawl(self, args) : STATUS_SUCCESS;
    return status == STATUS_SUCCESS && vents_of(&self->beliefs) ? climb(self, false) : status;
}

QUERY(ask_nearest_vent) {
    return cell_agent(vents_of(self) ? opening_for(self, (Value){VALUE_NONE}) : HANDLE_NONE);
}

#define OPENING \
    { "vent", VALUE_AGENT, "", "The opening; the nearest if left out." }

static const ActionDef actions[] = {
    {"enter_vent",
     "Walks to an opening and climbs in.",
     {OPENING, {"gait", VALUE_SYMBOL, "'walk'", "How it gets there.", "gait"}},
     LASTING(start_enter, step_enter, .carries = true)},
    {"crawl",
     "Crawls through the vents, in a straight line, to an opening.",
     {OPENING},
     LASTING(start_crawl, step_crawl, end_crawl, .carries = true)},
    {"leave_vent",
     "Crawls to an opening and drops out. Succeeds at once if it is out.",
     {OPENING},
     LASTING(start_leave, step_leave, end_crawl, .carries = true)},
    {0},
};

static const QueryDef queries[] = {
    {"nearest_vent",
     VALUE_AGENT,
     {0},
     ask_nearest_vent,
     "The nearest opening of the vents that it can get to.",
     .words = "it can get to #|it can get to no vent"},
    {0},
};

extern const LoadSection vents_section;

const Feature vents_feature = {
    .name = "vents", .keys = &vents_section, .actions = actions, .queries = queries};
