// Whether one sense perceives one subject, how strongly, and if not, why. Nothing here changes
// state, so the tick and `why` share it and cannot disagree.
#pragma once

#include "sim/state/world.h"

typedef enum {
    VERDICT_PERCEIVED,
    VERDICT_STARTING,
    VERDICT_KNOCKED_OUT,
    VERDICT_IGNORED, // it has no aspect that the sense looks for
    VERDICT_CONCEALED,
    VERDICT_OUT_OF_RANGE,
    VERDICT_OUT_OF_ANGLE,
    VERDICT_BLOCKED,
    VERDICT_TOO_FAINT,
    VERDICT_STILL,
} Verdict;

// One sense's view of one subject. The figures are set as far as the verdict needed them.
typedef struct {
    Verdict verdict;
    float gain; // signal a second; 0 for at once
    float distance_m, range_m;
    const Cone *cone;          // the one that perceived it, or came nearest to
    float light, smoke, scale; // the light on it, the share left by smoke, and all modifiers
    int barriers;
    bool came_round; // a sound took the way through openings,
    Vec3 seems_at;   // and seems to come from here; otherwise unset
    SpaceHit hit;
} Judgement;

// What a sense's view of every subject has in common.
typedef struct {
    const Self *self;
    const Sense *sense;
    bool explains; // a Judgement is to say what came nearest, and what was in the way
    Vec3 eye;
    float strength;
    PointFilterCone cones[SENSE_MAX_CONES];
} Viewpoint;

void senses_viewpoint(Viewpoint *view, const Self *self, const Sense *sense, bool explains);
// For a sense that is ready, and a subject that it notices.
Verdict senses_weigh(const Viewpoint *view, const Presence *subject, Judgement *out);
// All the steps, for an explanation.
Judgement senses_judge(const Self *self, const Sense *sense, const Presence *subject);
// Whether a body is in plain view, though it may be of a sort that no sense looks for.
bool senses_glimpse(const Self *self, const Presence *subject);
// VERDICT_PERCEIVED if the sense works now, and otherwise why it does not.
static inline Verdict senses_readiness(const Self *self, const Sense *sense) {
    if (sense->delay_s > 0 &&
        (int64_t)self->mind.now - self->agent->born_at <= defs_ticks(self->defs, sense->delay_s))
        return VERDICT_STARTING;
    return self->mind.now < *ROW_AT(Tick, self->mind.row, sense->offset) ? VERDICT_KNOCKED_OUT
                                                                         : VERDICT_PERCEIVED;
}
// Whether the sense looks for this subject. Only one with a tag that matters needs the slow path.
bool senses_notices_tagged(const Self *self, const Sense *sense, const Presence *subject);
static inline bool senses_notices(const Self *self, const Sense *sense, const Presence *subject) {
    return subject->tags & (sense->tags | TAG(dead)) ? senses_notices_tagged(self, sense, subject)
                                                     : sense->kinds[subject->kind->index];
}
// The last step of judging, for a sense that has one `gain` and no cones.
static inline Verdict senses_apply_strength(const Sense *sense, Verdict verdict, float strength,
                                            Judgement *out) {
    out->scale *= strength;
    out->gain = sense->gain * out->scale;
    return verdict == VERDICT_PERCEIVED && strength <= 0 ? VERDICT_TOO_FAINT : verdict;
}
// Which way a cone points.
float senses_cone_deg(const Self *self, const Cone *cone);
