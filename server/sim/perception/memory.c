#include "sim/perception/memory.h"

#include "sim/state/effects.h"

// A signal holds this long after its last contact, so that it builds between footsteps and
// glimpses.
static const float HOLD_S = 0.5f;
// A subject lost within FRESH_S keeps its place, unless a newcomer is NEARER times as near.
static const float FRESH_S = 2, NEARER = 1.25f;

inline Tags memory_seen_tags(const Self *self, const Presence *subject) {
    // Friends are taken to tell each other which doors they have opened.
    bool expected = subject->tags & TAG(changed) && subject->changer &&
                    (subject->changer == self->kind->index + 1 ||
                     defs_relation(self->defs, self->kind,
                                   &self->defs->kinds[subject->changer - 1]) == RELATION_FRIEND);
    return expected ? subject->tags & ~TAG(changed) : subject->tags;
}

static void observe(const Self *self, const Presence *subject, Percept *percept) {
    percept->tags = memory_seen_tags(self, subject);
    percept->at = subject->at;
    percept->velocity = subject->velocity;
    percept->facing_deg = subject->facing_deg;
    percept->health = subject->health;
}

bool memory_belief(const Self *self, Handle subject, Percept *belief) {
    const Presence *presence = world_presence(self->world, subject);
    if (!presence)
        return false;
    const Percept *percept = memory_find(self, subject);
    bool known = memory_knows_truth(self, presence);
    *belief = percept ? *percept : (Percept){.subject = subject};
    if (known)
        observe(self, presence, belief);
    if (subject == self->handle) {
        belief->at = self->pose->at;
        belief->tags = self->agent->tags | (presence->tags & TAG(changed));
    }
    return percept || known;
}

Vec3 memory_locate(const Self *self, Value place) {
    Percept scratch;
    const Percept *belief =
        place.type == VALUE_AGENT ? memory_believed(self, place.as.agent, &scratch) : NULL;
    return belief ? belief->at : place.type == VALUE_POINT ? place.as.point : point_none();
}

bool memory_has_aspect(const Self *self, Handle subject, Name aspect) {
    const Presence *presence = world_presence(self->world, subject);
    Percept scratch;
    const Percept *belief =
        defs_tag(self->defs, aspect) ? memory_believed(self, subject, &scratch) : NULL;
    return presence && defs_has_aspect(self->defs, self->kind, presence->kind,
                                       belief ? belief->tags : 0, aspect);
}

static float flat_squared(Vec3 a, Vec3 b) {
    return vec2_dot(vec3_toward(a, b), vec3_toward(a, b));
}

// An unused percept; or else the one that matters least, if the newcomer matters as much. One that
// it has only just lost stays unless the newcomer is clearly nearer, or a crowd would churn the
// memory.
static __attribute__((noinline)) Percept *make_room(const Self *self, const Presence *newcomer,
                                                    const Vec3 *at) {
    Percept *percepts = memory_percepts(self), *least = NULL;
    // A percept's grade is twice its rank, plus 1 if it need not stay. Only one graded above the
    // newcomer gives way. The first pass uses an upper bound on that, which is cheap and rules out
    // most.
    uint32_t bar = memory_rank(self, newcomer) * 2;
    uint64_t may_go = 0;
    for (int32_t i = 0; i < self->kind->memory.size; i++) {
        const Presence *subject = world_presence(self->world, percepts[i].subject);
        if (!subject)
            return &percepts[i];
        uint32_t at_most =
            memory_rank_by_faction(self->kind->ranks, subject) * 2 + !percepts[i].contacts;
        may_go |= (uint64_t)(at_most > bar) << i;
    }
    if (!may_go)
        return NULL;
    Tick fresh_since = self->mind.now - defs_ticks(self->defs, FRESH_S);
    float rival = flat_squared(self->pose->at, *at) * NEARER * NEARER;
    for (uint32_t least_rank = bar; may_go; may_go &= may_go - 1) {
        Percept *percept = &percepts[__builtin_ctzll(may_go)];
        const Presence *subject = &self->world->presences[handle_slot(percept->subject)];
        bool stays =
            (percept->contacts != 0) | ((percept->sensed_at > fresh_since) &
                                        (flat_squared(self->pose->at, percept->at) <= rival));
        if (memory_rank_by_faction(self->kind->ranks, subject) * 2 + !stays <= bar)
            continue;
        uint32_t rank = memory_rank(self, subject) * 2 + !stays;
        if (rank > least_rank ||
            (least && rank == least_rank && percept->sensed_at < least->sensed_at)) {
            least = percept;
            least_rank = rank;
        }
    }
    return least;
}

static Awareness awareness_at(const MemoryDef *memory, float level) {
    return level >= memory->seen         ? AWARE_SEEN
           : level >= memory->suspicious ? AWARE_SUSPICIOUS
                                         : AWARE_NOT;
}

static __attribute__((noinline)) void announce(Self *self, const Percept *percept,
                                               const Presence *subject) {
    bool friend = defs_relation(self->defs, self->kind, subject->kind) == RELATION_FRIEND;
    if (friend && !(percept->tags & TAG(dead)))
        return;
    self_wake(self);
    Doc *event = self_emit(self, "notice");
    doc_add_int(event, "subject", subject->id);
    doc_add_text(event, "sense", defs_text(self->defs, percept->sense));
    doc_add_text(event, "awareness", percept->awareness == AWARE_SEEN ? "seen" : "suspicious");
}

Percept *memory_note(Self *self, const Impression *impression) {
    const Presence *subject = world_presence(self->world, impression->subject);
    if (!subject || impression->subject == self->handle)
        return NULL;
    return memory_impress(self, memory_find(self, impression->subject), subject, impression);
}

Percept *memory_impress(Self *self, Percept *percept, const Presence *subject,
                        const Impression *impression) {
    ASSERT(subject->handle == impression->subject && subject->handle != self->handle);
    ASSERT(!percept || percept->subject == subject->handle);
    Tick when = impression->when ? impression->when : self->mind.now;
    if (!percept) {
        percept =
            make_room(self, subject, point_is_set(impression->at) ? &impression->at : &subject->at);
        if (!percept)
            return NULL;
        *percept = (Percept){.subject = impression->subject,
                             .tags = subject->tags & TAG(dead),
                             .health = subject->kind->body.health,
                             .sensed_at = when};
    }
    // Hearsay and echoes do not overrule what a sense has hold of.
    bool direct = !point_is_set(impression->at);
    if (direct || (when >= percept->sensed_at && !percept->contacts)) {
        if (direct) {
            observe(self, subject, percept);
        } else {
            percept->at = impression->at;
            percept->velocity = (Vec2){0, 0};
        }
        percept->sensed_at = when;
        if (!percept->visible)
            percept->sense = impression->sense;
    }
    float limit = impression->limit > 0 ? impression->limit : 1;
    percept->level =
        maths_max(percept->level, maths_min(percept->level + impression->signal, limit));
    Awareness before = percept->awareness;
    percept->awareness = awareness_at(&self->kind->memory, percept->level);
    if (percept->awareness > before)
        announce(self, percept, subject);
    return percept;
}

void memory_forget(Self *self, Handle subject) {
    Percept *percept = memory_find(self, subject);
    if (percept)
        *percept = (Percept){0};
}

// A death that it is watching leaves a corpse in mind, if corpses are something that it notices.
static bool watches_corpse(const Self *self, const Percept *percept) {
    for (uint32_t i = 0; i < self->kind->sense_count; i++)
        if (percept->contacts >> i & 1 && self->kind->senses[i].tags & TAG(dead))
            return true;
    return false;
}

void memory_fade(Self *self) {
    const MemoryDef *memory = &self->kind->memory;
    Attention *attention = memory_attention(self);
    if (!attention || attention->updated_at == self->mind.now)
        return;
    float elapsed_s = world_age_s(self->world, attention->updated_at);
    attention->updated_at = self->mind.now;
    Percept *percepts = memory_percepts(self);
    for (Percept *percept = percepts; percept != percepts + memory->size; percept++) {
        if (!percept->subject)
            continue;
        const Presence *subject = world_presence(self->world, percept->subject);
        bool died = subject && memory_witnessed_death(percept, subject);
        float age_s = percept->contacts ? 0 : world_age_s(self->world, percept->sensed_at);
        if (!subject || (died && !watches_corpse(self, percept)) || age_s > memory->keep_s) {
            *percept = (Percept){0};
        } else if (died) {
            percept->tags |= TAG(dead);
        } else if (age_s > HOLD_S) {
            percept->level =
                maths_max(0, percept->level - memory->decay * maths_min(elapsed_s, age_s - HOLD_S));
            percept->awareness = awareness_at(memory, percept->level);
        }
    }
}

float memory_noise_level(const Self *self) {
    const Attention *attention = memory_attention(self);
    if (!attention || !attention->noise_at)
        return 0;
    float fading_s = maths_max(0, world_age_s(self->world, attention->noise_at) - HOLD_S);
    return maths_max(0, attention->noise_level - self->kind->memory.decay * fading_s);
}

bool memory_recalls_noise(const Self *self) {
    const Attention *attention = memory_attention(self);
    return attention && attention->noise_at &&
           world_age_s(self->world, attention->noise_at) <= self->kind->memory.keep_s;
}

size_t memory_list(const Self *self, Percept out[KIND_MAX_MEMORY + 1]) {
    size_t count = 0;
    if (!self->kind->memory.size || !self_alive(self))
        return 0;
    const Percept *percepts = memory_percepts(self);
    for (int32_t i = 0; i < self->kind->memory.size; i++) {
        const Presence *subject = world_presence(self->world, percepts[i].subject);
        if (subject &&
            (!memory_witnessed_death(&percepts[i], subject) || watches_corpse(self, &percepts[i])))
            out[count++] = percepts[i];
    }
    const Attention *attention = memory_attention(self);
    if (memory_recalls_noise(self) && !memory_find(self, attention->noise_by))
        out[count++] = (Percept){.level = memory_noise_level(self),
                                 .at = attention->noise_from,
                                 .sensed_at = attention->noise_at,
                                 .sense = attention->noise_sense};
    return count;
}
