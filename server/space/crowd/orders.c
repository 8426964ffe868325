// A walker's state, and the orders that change it.
#include "space/crowd/orders.h"

#include <string.h>

#define LEAST_ARRIVAL_M 0.05f
#define SAME_FLOOR_M 1.8f
#define DISPLACED_M 1.0f // further than this from where it finished, it has been moved

STATE_FIELDS(Pose, POSE_STATE, pose_fields);
STATE_FIELDS(Walker, WALKER_STATE, walker_fields);

bool walker_near_goal(const Walker *walker, Vec3 at) {
    return crowd_flat_distance(at, walker->goal) <= walker->arrive_m &&
           fabsf(at.z - walker->goal.z) <= maths_max(walker->arrive_m, SAME_FLOOR_M);
}

static void clear_walk(Walker *walker, WalkStatus status) {
    walker->status = (uint8_t)status;
    walker->next = walker->count = walker->retries = walker->gates_tried = 0;
    walker->cut = false;
    walker->asked_at = 0;
    walker->gate = 0;
    walker->turn = 0;
    walker->headway_m = walker->stalled_s = 0;
    walker_renew_patience(walker);
}

void walker_finish(Walker *walker, const Pose *pose, WalkStatus status) {
    ASSERT(status >= WALK_ARRIVED);
    clear_walk(walker, status);
    walker->settled = status == WALK_ARRIVED || status == WALK_NEAREST;
    walker->corners[0] = pose->at;
    walker->planned_goal = walker->goal;
}

void walker_drop_path(Walker *walker) {
    walker->status = WALK_WAITING;
    walker->next = walker->count = 0;
    walker->cut = walker->partial = false;
    walker->gate = 0;
    walker->turn = 0;
    walker_renew_patience(walker);
}

static bool stays_over(const Walker *walker, const Pose *pose, bool nearer_wanted) {
    float drift_m = vec3_distance(walker->goal, walker->planned_goal);
    if (walker->status != WALK_ARRIVED) {
        return drift_m < 0.5f && vec3_distance(pose->at, walker->corners[0]) < DISPLACED_M;
    }
    if (walker_near_goal(walker, pose->at)) {
        return drift_m < DISPLACED_M;
    }
    return !nearer_wanted && drift_m < LEAST_ARRIVAL_M &&
           vec3_distance(pose->at, walker->corners[0]) < DISPLACED_M;
}

void crowd_go(Walker *walker, const Pose *pose, Vec3 goal, float arrive_m) {
    arrive_m = maths_clamp(arrive_m, LEAST_ARRIVAL_M, 1e9f);
    bool nearer_wanted = arrive_m < walker->arrive_m;
    walker->goal = goal;
    walker->arrive_m = arrive_m;
    if (walker_under_way(walker) ||
        (crowd_walk_over(walker) && stays_over(walker, pose, nearer_wanted))) {
        return;
    }
    clear_walk(walker, WALK_WAITING);
    walker->partial = walker->settled = false;
}

void crowd_stop(Walker *walker) {
    clear_walk(walker, WALK_IDLE);
    walker->partial = false;
}

void crowd_drive(Walker *walker, Vec2 velocity) {
    if (walker->status != WALK_DRIVEN) {
        clear_walk(walker, WALK_DRIVEN);
        walker->partial = walker->settled = walker->yielding = false;
    }
    walker->drive = velocity;
}

void crowd_face(Walker *walker, float facing_deg) {
    walker->aiming = true;
    walker->aim_deg = maths_wrap(facing_deg);
}

void crowd_face_ahead(Walker *walker) {
    walker->aiming = false;
}

void crowd_shun(Walker *walker, uint32_t gate) {
    for (int i = 0; i < SPACE_MAX_SHUNNED; i++) {
        if (walker->shunned[i] == gate) {
            return;
        }
    }
    memmove(walker->shunned + 1, walker->shunned, sizeof walker->shunned - sizeof gate);
    walker->shunned[0] = gate;
    if (walker_under_way(walker)) {
        walker->gates_tried += walker->gates_tried < UINT8_MAX;
        walker_drop_path(walker);
    }
}

void crowd_forget_shunned(Walker *walker) {
    memset(walker->shunned, 0, sizeof walker->shunned);
}

void crowd_replan(Walker *walker) {
    if (walker_under_way(walker) && walker->count && !walker->asked_at) {
        walker->asked_at = 1; // the head of the queue
    }
}

float crowd_remaining_m(const Walker *walker, const Pose *pose) {
    if (!walker_under_way(walker)) {
        return 0;
    }
    float length_m = 0;
    Vec3 at = pose->at;
    for (int i = walker->next; i < walker->count; i++) {
        length_m += vec3_distance(at, walker->corners[i]);
        at = walker->corners[i];
    }
    return walker->cut || !walker->count ? length_m + vec3_distance(at, walker->goal) : length_m;
}

const char *crowd_status_name(WalkStatus status) {
    static const char *const names[WALK_STATUSES] = {"idle",    "waiting", "walking",
                                                     "at_gate", "driven",  "arrived",
                                                     "nearest", "stuck",   "bad_start"};
    return names[status];
}
