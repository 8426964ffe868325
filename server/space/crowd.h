// The move phase: finds paths, steers bodies along them and round each other, and turns them.
//
// All state is the caller's: a Pose and a Walker for each slot, which start zeroed. The orders
// below write only their own Walker, so any thread may give them. crowd_step carries them out,
// with the same result on any number of threads. A Crowd is scratch, and holds no state.
#pragma once

#include "base/jobs.h"
#include "base/layout.h"

#include "space/space.h"

#define POSE_STATE(FIELD, ARRAY) \
    FIELD(vec3, at, 0) \
    FIELD(vec2, velocity, 0) \
    FIELD(f32, facing_deg, 0)
STATE_STRUCT(Pose, POSE_STATE);
Fields pose_fields(void);

typedef enum {
    WALK_IDLE,
    WALK_WAITING, // for a path
    WALK_WALKING,
    WALK_AT_GATE, // waits before the closed `gate`, until it opens or is shunned
    WALK_DRIVEN,
    // From here on the walk is over.
    WALK_ARRIVED,   // within its arrival distance, or as near as the bodies at its goal allow
    WALK_NEAREST,   // the goal cannot be reached; it stands at the nearest point that can
    WALK_STUCK,     // it has made no headway for several seconds
    WALK_BAD_START, // it stands deep in a wall
    WALK_STATUSES
} WalkStatus;

// Callers set `gates`, and may read the fields down to `count`, the path and the link. The rest is
// the crowd's own.
#define WALKER_STATE(FIELD, ARRAY) \
    FIELD(u8, status, WALK_STATUSES) \
    FIELD(u8, gates, 0)     /* the SpaceGate bits that it may plan through */ \
    FIELD(flag, partial, 0) /* its path ends short of the goal */ \
    FIELD(flag, aiming, 0) \
    FIELD(f32, aim_deg, 0) \
    FIELD(vec3, goal, 0) \
    FIELD(f32, arrive_m, 0) \
    FIELD(u32, gate, 0)        /* the closed gate within reach ahead, by obstacle id; or 0 */ \
    FIELD(u32, link_intent, 0) /* the caller's own number for the crossing of a link */ \
    FIELD(u8, link_type, LINK_TYPES)   /* of the link that it is on, whatever its status */ \
    FIELD(flag, has_links, 0)          /* its path may have some */ \
    FIELD(u8, turn, 3)                 /* at a ladder */ \
    FIELD(u8, next, SPACE_MAX_CORNERS) /* corners[next..count) are still to come */ \
    FIELD(u8, count, SPACE_MAX_CORNERS + 1) \
    FIELD(flag, cut, 0) /* more corners follow those */ \
    FIELD(u8, retries, 0) \
    FIELD(u8, gates_tried, 0) /* those that it has shunned in this walk */ \
    FIELD(tick, asked_at, 0)  /* when it began to wait for a search; 0 if it does not */ \
    FIELD(vec3, planned_goal, 0) \
    FIELD(vec2, drive, 0) \
    FIELD(u32, feet_hash, 0) /* of the obstacles that its path was checked against */ \
    FIELD(flag, settled, 0)  /* it got where it last went, and stood at corners[0] */ \
    FIELD(flag, yielding, 0) \
    FIELD(u8, claim, 0) /* how far it would have to back up to let another by */ \
    FIELD(f32, claim_s, 0) \
    FIELD(f32, headway_m, 0) \
    FIELD(f32, stalled_s, 0) /* since it last made headway */ \
    FIELD(f32, squeeze, 0)   /* how far it may overlap other bodies, from 0 to 1 */ \
    FIELD(f32, wedged_s, 0)  /* for how long it has stood overlapping another */ \
    FIELD(vec2, yield_way, 0) \
    FIELD(f32, rank_s, 0) \
    FIELD(u64, rank, 0) /* a right of way borrowed from another, for `rank_s` */ \
    ARRAY(u32, shunned, SPACE_MAX_SHUNNED, 0) \
    FIELD(u32, ways_hash, 0) /* of the links and marks that its path was found among */ \
    FIELD(f32, record_m, 0)  /* the least that it has had left to go; 0 before it starts */ \
    FIELD(f32, baulked_s, 0) /* since it last bettered that */ \
    ARRAY(vec3, corners, SPACE_MAX_CORNERS, 0) \
    ARRAY(u8, link_types, SPACE_MAX_CORNERS, LINK_TYPES) /* as in a SpacePath, if `has_links` */ \
    ARRAY(u16, link_ids, SPACE_MAX_CORNERS, 0) \
    /* The link that it is on, or queues for. */ \
    FIELD(u16, link_id, 0) \
    FIELD(vec3, link_from, 0) \
    FIELD(vec3, link_to, 0) \
    FIELD(f32, link_s, 0) \
    FIELD(f32, link_gone_s, 0)
STATE_STRUCT(Walker, WALKER_STATE);
Fields walker_fields(void);

typedef enum {
    CROWD_ABSENT, // an empty slot, a thing, a corpse: neither moved, turned nor avoided
    CROWD_YIELDS, // walks, and steps aside for others even when idle
    CROWD_FIRM,   // walks, but holds its ground when it has nowhere to go: a sentry, one at a desk
    CROWD_FIXED,  // placed by someone else: avoided, and never moved. It turns only to aim.
    CROWD_ALONE,  // walks as if no other body were there, and none avoids it
} CrowdRole;

// What a body is like in this tick. It is not state: fill it in from the kind and the gait.
typedef struct {
    uint64_t id; // breaks ties
    float radius_m, height_m;
    float speed_mps; // what it walks at now; also how fast it steps aside, so not 0 when idle
    float turn_dps;  // 0 turns at once
    CrowdRole role;
    bool carried;           // a game moves it, along links too, and calls crowd_end_link
    bool timed;             // its links end when their time is up, though it is carried
    const Agility *agility; // NULL for none
    const float *prices;    // as in a SpaceRoute
} CrowdBody;

// Walks to within `arrive_m` of a goal. Call it every tick for a goal that moves: it searches again
// only when it must. A walk that is over stays so while the goal stays put; crowd_stop clears that.
void crowd_go(Walker *walker, const Pose *pose, Vec3 goal, float arrive_m);
// Slows to a halt.
void crowd_stop(Walker *walker);
// Keeps this velocity until told otherwise, sliding along walls and bodies, whatever `speed_mps`.
void crowd_drive(Walker *walker, Vec2 velocity);
// Turns to face this way, whichever way it travels, until crowd_face_ahead.
void crowd_face(Walker *walker, float facing_deg);
void crowd_face_ahead(Walker *walker);
// Plans round this gate from now on. The oldest of more than SPACE_MAX_SHUNNED is forgotten, and
// a walk that has tried so many gives up on every gate, or it would go round them for ever.
void crowd_shun(Walker *walker, uint32_t gate);
void crowd_forget_shunned(Walker *walker);
// Has it search again, as after its prices have changed. It walks on meanwhile.
void crowd_replan(Walker *walker);
// It is no longer on its link, wherever its body is.
void crowd_end_link(Walker *walker);
// The length of its known corners and, if those were cut, of a straight line on to the goal.
float crowd_remaining_m(const Walker *walker, const Pose *pose);
// "idle", "walking", "at_gate" and so on.
const char *crowd_status_name(WalkStatus status);

static inline bool crowd_walk_over(const Walker *walker) {
    return walker->status >= WALK_ARRIVED;
}

// A long step, for a body that nobody is near enough to watch closely. It avoids no other body, and
// the crowd does not move it: it sets the body's velocity, for the caller to apply in each tick.
typedef struct {
    uint8_t ticks; // given: the most that it may take, or 0. Returned: those taken, or 0 if it was
                   // moved as usual
    float rise_m, spin_deg; // in each of them
} CrowdStride;

typedef struct {
    Pose *poses;
    Walker *walkers;
    const CrowdBody *bodies;
    uint32_t count; // slots
    Tick tick;
    float tick_s;
    uint32_t path_steps; // shared by this tick's searches; 0 for a default that grows with `count`
    const uint32_t *active; // the slots that take part, in order; NULL for all
    uint32_t active_count;
    CrowdStride *strides; // by slot; may be NULL. A body that is given one must be CROWD_ALONE.
} CrowdTick;

typedef struct {
    uint32_t moved, searches, waiting;
    uint64_t path_steps;
    // The slots that began a link, in order of id. They last until the next step.
    const uint32_t *began;
    size_t began_count;
} CrowdStats;

typedef struct Crowd Crowd;

// Both must outlive it.
Crowd *crowd_new(const Space *space, Jobs *jobs);
void crowd_free(Crowd *crowd);
// A body that is moved from outside (placed, rolled) needs no notice: it finds its way again.
CrowdStats crowd_step(Crowd *crowd, const CrowdTick *tick);
