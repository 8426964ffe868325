#include "sim/perception/beliefs.h"

#include "sim/perception/memory.h"
#include "sim/perception/senses_judge.h"
#include "sim/state/departures.h"
#include "sim/state/runtime.h"
#include "sim/state/scenery.h"

static const float LEAST_TAKEN_S = 3, MOST_TAKEN_S = 30;

static inline const World *truth(const Beliefs *self) {
    return self_of(&self->mind)->world;
}

static inline bool knows_truth(const Beliefs *self, const Presence *subject) {
    return (subject->handle == self->handle) | beliefs_know_all(self) | self->ordering |
           subject->fixture;
}

const Percept *memory_believed_afresh(const Beliefs *self, Handle subject, Percept *scratch) {
    const Presence *presence = world_presence(truth(self), subject);
    Percept *percept = memory_find(self, subject);
    if (!presence)
        return percept && beliefs_kind(self, subject) ? percept : NULL;
    if (!knows_truth(self, presence)) {
        if (percept)
            ((Beliefs *)self)->recalled = percept;
        return percept;
    }
    *scratch = percept ? *percept : (Percept){.subject = subject};
    memory_observe(self_of(&self->mind), presence, scratch);
    if (subject == self->handle) {
        scratch->at = self->pose->at;
        scratch->tags = self->agent->tags | (presence->tags & TAG(changed));
    }
    return scratch;
}

bool memory_belief(const Beliefs *self, Handle subject, Percept *belief) {
    const Percept *found = memory_believed(self, subject, belief);
    if (found != belief)
        *belief = found ? *found : (Percept){.subject = subject};
    return found;
}

Vec3 memory_locate(const Beliefs *self, Value place) {
    Percept scratch;
    const Percept *belief =
        place.type == VALUE_AGENT ? memory_believed(self, place.as.agent, &scratch) : NULL;
    return belief ? belief->at : place.type == VALUE_POINT ? place.as.point : point_none();
}

bool memory_has_aspect(const Beliefs *self, Handle subject, Name aspect) {
    const Kind *kind = beliefs_kind(self, subject);
    Percept scratch;
    const Percept *belief =
        defs_tag(self->defs, aspect) ? memory_believed(self, subject, &scratch) : NULL;
    return kind && defs_has_aspect(self->defs, self->kind, kind, belief ? belief->tags : 0, aspect);
}

float memory_noise_level(const Beliefs *self) {
    const Attention *attention = memory_attention(self);
    if (!attention || !attention->noise_at)
        return 0;
    float fading_s = maths_max(0, beliefs_age_s(self, attention->noise_at) - MEMORY_HOLD_S);
    return maths_max(0, attention->noise_level - self->kind->memory.decay * fading_s);
}

bool memory_recalls_noise(const Beliefs *self) {
    const Attention *attention = memory_attention(self);
    return attention && attention->noise_at &&
           beliefs_age_s(self, attention->noise_at) <= self->kind->memory.keep_s;
}

const Kind *beliefs_kind(const Beliefs *self, Handle subject) {
    const Presence *presence = world_presence(truth(self), subject);
    if (presence)
        return presence->kind;
    return beliefs_know_all(self) || self->ordering ? NULL : world_kind_of(truth(self), subject);
}

// A creature knows of those who were there before it, and of a newcomer only by some sign of him.
// Things run a world's story, and have no senses to learn by.
static bool has_heard_of(const Beliefs *self, Handle subject) {
    if (!subject || self->mind.addressing || self->kind->body.type != BODY_CREATURE)
        return true;
    const Presence *presence = world_presence(truth(self), subject);
    const Attention *attention = memory_attention(self);
    // A birth is never rewritten, so any thread may read it.
    Tick born_at = presence ? truth(self)->agents[handle_slot(subject)].born_at
                            : departures_find(truth(self), subject)->born_at;
    return born_at <= self->agent->born_at || (presence && knows_truth(self, presence)) ||
           memory_find(self, subject) || self->agent->hurt_by == subject ||
           (attention && (attention->message_from == subject || attention->noise_by == subject));
}

Handle beliefs_named(const Beliefs *self, Name name) {
    Handle present = world_find_named(truth(self), defs_text(self->defs, name));
    if (present && has_heard_of(self, present))
        return present;
    Handle gone = beliefs_agent(self, departures_named(truth(self), name));
    return has_heard_of(self, gone) ? gone : HANDLE_NONE;
}

const char *beliefs_label(const Beliefs *self, Handle subject, Arena *arena) {
    return world_label(truth(self), subject, arena);
}

float beliefs_extent_m(const Beliefs *self, Handle subject) {
    const Kind *kind = beliefs_kind(self, subject);
    if (kind && kind->body.type == BODY_CREATURE)
        return kind->body.radius_m;
    if (!kind || !kind->obstacle || !world_presence(truth(self), subject))
        return 0;
    // A thing's size is set at its birth, so any thread may read it.
    return vec2_length(vec3_flat(truth(self)->agents[handle_slot(subject)].size)) / 2;
}

static bool perceives(const Beliefs *self, const Presence *subject) {
    const Percept *percept = memory_find(self, subject->handle);
    return beliefs_know_all(self) || (percept && percept->contacts) ||
           senses_glimpse(self_of(&self->mind), subject);
}

// A thing that was found claimed is thought still to be for as long as a use of it takes.
static bool recalls_taken(const Beliefs *self, const Presence *thing) {
    float use_s = thing->kind->usable ? thing->kind->usable->seconds : 0;
    float keep_s = use_s > 0 ? maths_clamp(use_s, LEAST_TAKEN_S, MOST_TAKEN_S) : MOST_TAKEN_S;
    for (int i = 0; i < AGENT_MAX_TAKEN; i++)
        if (self->agent->taken[i] == thing->handle)
            return beliefs_age_s(self, self->agent->taken_at[i]) < keep_s;
    return false;
}

bool beliefs_taken(const Beliefs *self, Handle thing) {
    const Presence *presence = world_presence(truth(self), thing);
    if (!presence)
        return false;
    const Presence *user = world_presence(truth(self), presence->user);
    if (user && user->handle == self->handle)
        return false;
    if (recalls_taken(self, presence))
        return user || !perceives(self, presence);
    return user && perceives(self, user);
}

float beliefs_eye_m(const Beliefs *self) {
    return truth(self)->presences[handle_slot(self->handle)].top_m;
}

float beliefs_own_light(const Beliefs *self) {
    return scenery_light(truth(self), self->pose->at);
}

static bool knows_of_lamp(const void *context, Handle bearer) {
    const Beliefs *self = context;
    const Presence *presence = world_presence(truth(self), bearer);
    return presence && (bearer == self->handle || perceives(self, presence));
}

float beliefs_light(const Beliefs *self, Vec3 at) {
    return scenery_light_of(truth(self), at, knows_of_lamp, self);
}

const uint8_t *beliefs_group_row(const Beliefs *self, Handle leader) {
    return world_presence(truth(self), leader) ? truth(self)->rows[handle_slot(leader)] : NULL;
}

void beliefs_queue(Beliefs *self, EffectApply apply, const void *data, size_t size) {
    self_queue(self_of(&self->mind), apply, data, size);
}
