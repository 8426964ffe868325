// The senses: judging one subject, sweeping for all, and noises.
#pragma once

#include "sim/world.h"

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
    SpaceHit hit;
} Judgement;

// Changes nothing. The tick and `why` both use it.
Judgement senses_judge(const Self *self, const Sense *sense, const Presence *subject);
// Parts of that: whether the sense works now, looks for this subject, and hears a sound.
Verdict senses_readiness(const Self *self, const Sense *sense);
bool senses_notices(const Self *self, const Sense *sense, const Presence *subject);
Verdict senses_hear(const Self *self, const Sense *sense, Vec3 at, float radius_m, Judgement *out);
// Which way a cone points.
float senses_cone_deg(const Self *self, const Cone *cone);
// Runs the senses that are due.
bool senses_are_due(const World *world, uint32_t slot);
void senses_run(Self *self);
// `which` is a sense's name or type; none for all.
bool senses_is(const Defs *defs, const Sense *sense, const char *which);
void senses_knock_out(Self *self, const char *which, float seconds);

typedef struct {
    Vec3 at;
    float radius_m;
    float alarm; // the signal that it adds, close by
    Name name;
    Handle by; // if it is near, hearers learn where it is
} Noise;

// Serial. Whoever hears it is woken.
void world_noise(World *world, const Noise *noise);
void self_noise(Self *self, const Noise *noise);
