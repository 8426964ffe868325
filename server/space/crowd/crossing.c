#include "space/crowd/crossing.h"

#include "base/sort.h"
#include "space/crowd/orders.h"

#define QUEUE_M 1.2f     // beyond its radius: where a body waits, so that another can step off
#define CARRIED_M 0.6f   // a game's own steering gets a body only about this near to a point
#define DISPLACED_M 0.5f // further than this from its arc, a body has been put somewhere else
#define FOOTING_M 0.6f
#define RESCUE_M 10.0f

static void begin(const CrowdSelf *self, LinkType type, const SpaceLink *placed, Vec3 to) {
    Walker *walker = self->walker;
    walker->link_type = (uint8_t)type;
    walker->link_id = placed ? placed->id : 0;
    walker->link_from = self->pose->at;
    walker->link_to = to;
    walker->link_gone_s = 0;
    walker->link_s = placed && placed->seconds > 0
                         ? placed->seconds
                         : link_seconds(type, self->pose->at, to, self->body->speed_mps);
    walker->turn = TURN_NONE;
    walker->yielding = false;
    walker->headway_m = walker->stalled_s = 0;
    walker_renew_patience(walker);
}

// A placed link may have been closed or moved since the path was found.
static bool still_leads(const CrowdSelf *self, const SpaceLink *link, Vec3 to) {
    float within_m = SPACE_LINK_REACH_M + self->body->radius_m;
    bool storeys = level_has_storeys(space_level(self->space));
    for (int back = 0; link && back <= !link->one_way; back++) {
        Vec3 end = back ? link->from : link->to;
        if (crowd_flat_distance(end, to) <= within_m &&
            (!storeys || fabsf(end.z - to.z) <= SPACE_LINK_REACH_M + 0.3f))
            return true;
    }
    return false;
}

void crossing_approach(const CrowdSelf *self) {
    Walker *walker = self->walker;
    const CrowdBody *body = self->body;
    int landing = walker->next + 1;
    LinkType type = walker->link_types[landing];
    Vec3 start = walker->corners[walker->next], to = walker->corners[landing];
    float away_m = fabsf(start.z - self->pose->at.z) < 1
                       ? crowd_flat_distance(self->pose->at, start)
                       : INFINITY;
    if (type != LINK_LADDER || away_m > QUEUE_M + body->radius_m + (walker->turn ? 2 : 0)) {
        walker->turn = TURN_NONE;
    } else {
        walker->link_gone_s = walker->turn ? walker->link_gone_s + self->tick->tick_s : 0;
        walker->link_id = walker->link_ids[landing];
        walker->turn = walker->turn ? walker->turn : TURN_WAITS;
    }
    if (walker->turn == TURN_WAITS) {
        walker->stalled_s = 0;
        walker_renew_patience(walker);
        return;
    }
    float reach_m = body->carried                         ? CARRIED_M
                    : walker->stalled_s > CROWD_STALLED_S ? 2.5f * body->radius_m
                                                          : 0.15f;
    if (away_m > maths_max(reach_m, body->speed_mps * self->tick->tick_s))
        return;
    const SpaceLink *placed = space_link(self->space, walker->link_ids[landing]);
    if (walker->link_ids[landing] && !still_leads(self, placed, to)) {
        walker_drop_path(walker);
        return;
    }
    begin(self, type, placed, to);
    walker->next += 2;
    if (walker->next >= walker->count)
        walker_drop_path(walker);
}

void crossing_keep_footing(const CrowdSelf *self) {
    Vec3 at = self->pose->at, floor;
    bool stands = space_floor(self->space, at, false, &floor);
    // It rides a platform that rises or sinks.
    if (stands && self->body->role != CROWD_FIXED && !self->body->carried &&
        fabsf(floor.z - at.z) <= FOOTING_M)
        self->pose->at.z = floor.z;
    // One that is inside an obstacle is eased out of it instead.
    if (self->body->carried || (stands && floor.z > at.z - FOOTING_M) ||
        (!stands && level_island(space_level(self->space), at)) ||
        !space_nearest(self->space, stands ? floor : at, self->body->radius_m, RESCUE_M, &floor))
        return;
    begin(self, floor.z < at.z - FOOTING_M ? LINK_DROP : LINK_JUMP, NULL, floor);
    if (walker_under_way(self->walker))
        walker_drop_path(self->walker);
}

// A game says when its animation is over. In case it never does, the crossing ends a while after
// the body is there, or at last wherever the body is.
static bool game_is_late(const Walker *walker, const Pose *pose) {
    bool there = vec3_distance(pose->at, walker->link_to) < CARRIED_M;
    return walker->link_gone_s > (there ? walker->link_s + 2 : 3 * walker->link_s + 10);
}

void crossing_move(const CrowdSelf *self) {
    Walker *walker = self->walker;
    Pose *pose = self->pose;
    float tick_s = self->tick->tick_s, whole_s = maths_max(walker->link_s, 1e-3f);
    Vec3 was = link_point(walker->link_type, walker->link_from, walker->link_to,
                          walker->link_gone_s / whole_s);
    walker->link_gone_s += tick_s;
    bool over = walker->link_gone_s >= whole_s;
    if (self->body->carried) {
        over = self->body->timed ? over : game_is_late(walker, pose);
    } else if (vec3_distance(pose->at, was) > DISPLACED_M) {
        over = true;
    } else {
        pose->at = link_point(walker->link_type, walker->link_from, walker->link_to,
                              walker->link_gone_s / whole_s);
        Vec2 velocity = vec2_scale(vec3_toward(was, pose->at), 1 / tick_s);
        float speed_mps = vec2_length(velocity), most_mps = over ? self->body->speed_mps : INFINITY;
        pose->velocity =
            speed_mps > most_mps ? vec2_scale(velocity, most_mps / speed_mps) : velocity;
    }
    if (over)
        crowd_end_link(walker);
}

void crowd_end_link(Walker *walker) {
    walker->link_type = LINK_NONE;
}

uint16_t crossing_ladder(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    return walker->link_type == LINK_LADDER || walker->turn ? walker->link_id : 0;
}

static bool climbs_first(const void *a, const void *b, const void *context) {
    const CrowdTick *tick = context;
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    const Walker *one = &tick->walkers[first], *other = &tick->walkers[second];
    if (one->link_id != other->link_id)
        return one->link_id < other->link_id;
    if (one->link_type != other->link_type)
        return one->link_type == LINK_LADDER;
    if (one->link_gone_s != other->link_gone_s)
        return one->link_gone_s > other->link_gone_s;
    return tick->bodies[first].id != tick->bodies[second].id
               ? tick->bodies[first].id < tick->bodies[second].id
               : first < second;
}

void crossing_grant_ladders(const CrowdTick *tick, uint32_t *slots, size_t count) {
    SORT(slots, count, climbs_first, tick);
    for (size_t i = 0; i < count; i++) {
        Walker *walker = &tick->walkers[slots[i]];
        if (walker->turn)
            walker->turn = i && tick->walkers[slots[i - 1]].link_id == walker->link_id
                               ? TURN_WAITS
                               : TURN_GRANTED;
    }
}
