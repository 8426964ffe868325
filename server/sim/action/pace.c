#include "sim/action/pace.h"

// The longest that a body goes without a look at what it follows.
static const float LONGEST_STRIDE_S = 0.34f;

static uint32_t until_beat(const Self *self, uint32_t period_ticks) {
    return period_ticks - ((uint32_t)self->mind.now + self->agent->id) % period_ticks;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t think_period(const Self *self) {
    return least((uint32_t)self->kind->think_ticks * beliefs_slower(&self->beliefs),
                 (uint32_t)self->defs->rate);
}

bool pace_thinks(const Self *self) {
    // The second test is for one whose period has just changed.
    return pace_on_beat(self->mind.now, self->agent->id, think_period(self)) ||
           (int64_t)self->mind.now - self->agent->thought_at >= self->defs->rate;
}

bool pace_is_unheard(const Self *self, float range_m) {
    if (!self->pace->slower)
        return false;
    POINTS_EACH(player, &self->world->foci, self->pose->at, range_m)
    if (vec3_distance(player->at, self->pose->at) <= range_m)
        return false;
    return true;
}

// One that only stands, or walks to a fixed place, sleeps until its senses or its brains are due.
static bool is_busy(const Self *self) {
    const Act *legs = self_legs(self);
    return legs->hands_busy || self->walker->status == WALK_DRIVEN ||
           (legs->intent != INTENT_NONE && legs->target);
}

// A crate or a desk has no cause for a turn at any level of detail, until something is done to it.
static bool is_inert(const Self *self) {
    const Kind *kind = self->kind;
    return kind->body.type == BODY_FIXTURE && !kind->brain_count && !kind->sense_count &&
           !kind->drives.count && !kind->thinkers && !kind->actors && !self_legs(self)->action &&
           !self_legs(self)->hands_busy;
}

uint8_t pace_end_turn(Self *self) {
    Pace *pace = self->pace;
    uint32_t slower = self->defs->slower ? self->defs->slower(self) : 1, due_in = pace->due_in;
    if (slower == 1) {
        *pace = (Pace){.woken = pace->woken};
        return is_inert(self) ? UINT8_MAX : 0;
    }
    bool was_slowed = pace->slower;
    pace->slower = (uint8_t)slower;
    pace->due_in = 0;
    // Its actions have not yet said when they are due.
    if (!was_slowed || pace->woken)
        return 1;
    uint32_t ticks = least(due_in ? due_in : UINT8_MAX, until_beat(self, think_period(self)));
    if (!self_alive(self))
        return (uint8_t)ticks;
    int64_t unthinking = (int64_t)self->mind.now - self->agent->thought_at;
    ticks =
        least(ticks, unthinking < self->defs->rate ? (uint32_t)(self->defs->rate - unthinking) : 1);
    if (self->kind->sense_count)
        ticks = least(ticks, until_beat(self, (uint32_t)self->kind->sense_ticks * slower));
    if (is_busy(self))
        ticks = least(ticks, least(slower, (uint32_t)defs_ticks(self->defs, LONGEST_STRIDE_S)));
    return (uint8_t)ticks;
}

uint32_t pace_coast(World *world, uint32_t first, uint32_t end) {
    float tick_s = 1 / (float)world->defs->rate;
    uint32_t moved = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        Pace *pace = &world->paces[slot];
        bool had_turn = pace_has_turn(pace);
        if (had_turn) {
            const CrowdStride *stride = &world->strides[slot];
            pace->rests = stride->ticks;
            pace->rested = 0;
            if (!stride->ticks)
                continue;
            pace->rise_m = stride->rise_m;
            pace->spin_deg = stride->spin_deg;
        }
        pace->rests--;
        pace->rested += !had_turn;
        Pose *pose = &world->poses[slot];
        bool moves = pose->velocity.x != 0 || pose->velocity.y != 0;
        if (moves) {
            pose->at =
                vec3_raise(vec3_shift(pose->at, vec2_scale(pose->velocity, tick_s)), pace->rise_m);
            world->presences[slot].at = pose->at;
        }
        if (pace->spin_deg != 0)
            world->presences[slot].facing_deg = pose->facing_deg =
                maths_wrap(pose->facing_deg + pace->spin_deg);
        moved += moves && !had_turn;
    }
    return moved;
}
