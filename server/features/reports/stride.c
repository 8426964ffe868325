#include "features/reports/stride.h"

static const float WINDOW_S = 0.2f;
// A body sets off as if from this much rest, so that a first, uneven step is never too loud.
static const float REST_S = 0.1f;
// It has stopped once it is reported still for longer than a slow game's frame, or is not reported
// at all for longer than the slowest reports that are measured.
static const float STOP_S = 0.1f, LONGEST_GAP_S = 1.1f;
static const float STILL_MPS = 0.1f, FASTEST_MPS = 30;
static const float GAIT_MARGIN = 0.05f;

static Vec2 come_to_rest(Agent *agent, Tick moved_at) {
    agent->moved_at = moved_at;
    agent->stride_m = agent->stride_s = 0;
    return (Vec2){0, 0};
}

// A step that is far faster than both running and the step before it was not walked.
static bool is_teleport(const Self *self, float step_mps, float before_mps) {
    float likely_mps = maths_max(2 * self->kind->body.speed_mps[GAIT_RUN], 3 * before_mps);
    return step_mps > maths_min(likely_mps, FASTEST_MPS);
}

Vec2 stride_measure(Self *self, Vec3 at, bool teleport) {
    Agent *agent = self->agent;
    float tick_s = 1 / self->mind.rate_hz, since_s = world_age_s(self->world, agent->moved_at);
    Vec2 step = vec3_toward(agent->reported, at);
    float step_m = vec2_length(step), before_mps = agent->step_mps;
    if (step_m < STILL_MPS * tick_s && !teleport) {
        agent->reported.z = at.z;
        return since_s > STOP_S + tick_s ? come_to_rest(agent, 0) : self->pose->velocity;
    }
    agent->reported = at;
    agent->step_mps = step_m / (since_s + tick_s); // the least that it can have been
    // One step from rest is no walk until another follows it.
    bool first = since_s > LONGEST_GAP_S || (since_s == 0 && agent->stride_s == 0);
    if (first || teleport || is_teleport(self, agent->step_mps, before_mps))
        return come_to_rest(agent, self->mind.now);
    float kept = WINDOW_S / (WINDOW_S + since_s);
    agent->moved_at = self->mind.now;
    agent->stride_m = agent->stride_m * kept + step_m;
    agent->stride_s = (agent->stride_s > 0 ? agent->stride_s : REST_S) * kept + since_s;
    return vec2_scale(step, maths_min(agent->stride_m / agent->stride_s, FASTEST_MPS) / step_m);
}

Gait stride_gait(const Self *self, float speed_mps) {
    const float *speeds = self->kind->body.speed_mps;
    Gait gait = GAIT_SNEAK;
    for (; gait < GAIT_RUN; gait++) {
        float margin = self->agent->gait > gait ? -GAIT_MARGIN : GAIT_MARGIN;
        if (speed_mps < (speeds[gait] + speeds[gait + 1]) / 2 * (1 + margin))
            break;
    }
    return gait;
}
