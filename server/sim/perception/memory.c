#include "sim/perception/memory.h"

#include "sim/perception/senses_judge.h"
#include "sim/state/departures.h"
#include "sim/state/runtime.h"

#include <string.h>

// A subject lost within FRESH_S keeps its place, unless a newcomer is NEARER times as near.
static const float CORPSE_TOP_M = 0.27f;
static const float FRESH_S = 2, NEARER = 1.25f;

inline Tags memory_seen_tags(const Self *self, const Presence *subject) {
    // Friends are taken to tell each other which doors they have opened.
    bool expected = subject->tags & TAG(changed) && subject->changer &&
                    (subject->changer == self->kind->index + 1 ||
                     defs_relation(self->defs, self->kind,
                                   &self->defs->kinds[subject->changer - 1]) == RELATION_FRIEND);
    return expected ? subject->tags & ~TAG(changed) : subject->tags;
}

void memory_observe(const Self *self, const Presence *subject, Percept *percept) {
    percept->tags = memory_seen_tags(self, subject);
    percept->at = subject->at;
    percept->velocity = subject->velocity;
    percept->facing_deg = subject->facing_deg;
    percept->health = subject->health;
}

// A body that is as the percept has it, whatever has become of the real one. NULL if there is none.
static inline const Presence *as_believed(const Self *self, const Percept *percept,
                                          Presence *body) {
    const Kind *kind = world_kind_of(self->world, percept->subject);
    if (!kind)
        return NULL;
    *body = (Presence){.handle = percept->subject,
                       .kind = kind,
                       .tags = percept->tags,
                       .at = percept->at,
                       .top_m = percept->tags & TAG(dead) ? CORPSE_TOP_M : kind->body.size.z / 2,
                       .visibility = -1,
                       .faction = kind->faction};
    return body;
}

static float flat_squared(Vec3 a, Vec3 b) {
    return vec2_dot(vec3_toward(a, b), vec3_toward(a, b));
}

// How little the subject of a percept matters; 0 if it has none.
static inline uint32_t rank_of(const Self *self, const Percept *percept) {
    const Presence *subject = world_presence(self->world, percept->subject);
    const Kind *gone = subject ? NULL : world_kind_of(self->world, percept->subject);
    if (!subject && !gone)
        return 0;
    return self->kind->ranks[(subject ? subject->faction : gone->faction) * 2 +
                             ((percept->tags & TAG(dead)) != 0)];
}

// An unused percept; or else the one that matters least, if the newcomer matters as much. One that
// it has only just lost stays unless the newcomer is clearly nearer, or a crowd would churn the
// memory.
static __attribute__((noinline)) Percept *make_room(const Self *self, const Presence *newcomer,
                                                    const Vec3 *at) {
    Percept *percepts = memory_percepts(&self->beliefs), *least = NULL;
    // A percept's grade is twice its rank, plus 1 if it need not stay. Only one graded above the
    // newcomer gives way.
    uint32_t bar = memory_is_target(self, newcomer->handle)
                       ? 0
                       : memory_rank_by_faction(self->kind->ranks, newcomer) * 2;
    Tick fresh_since = self->mind.now - defs_ticks(self->defs, FRESH_S);
    Vec3 here = self->pose->at;
    float rival = flat_squared(here, *at) * NEARER * NEARER;
    uint32_t least_grade = bar;
    for (Percept *percept = percepts, *end = percept + self->kind->memory.size; percept != end;
         percept++) {
        uint32_t rank = rank_of(self, percept);
        if (!rank)
            return percept;
        bool stays = percept->contacts ||
                     (percept->sensed_at > fresh_since && flat_squared(here, percept->at) <= rival);
        uint32_t grade = rank * 2 + !stays;
        if (grade <= bar || grade < least_grade)
            continue;
        if (memory_is_target(self, percept->subject))
            grade = !stays;
        if (grade > least_grade ||
            (least && grade == least_grade && percept->sensed_at < least->sensed_at)) {
            least = percept;
            least_grade = grade;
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
    // Far from the players, one more subject can wait until it next thinks.
    if (!self->pace->slower || !self->pace->alarmed)
        self_wake(self);
    Doc *event = self_emit(self, "notice");
    doc_add_int(event, "subject", world_id_of(self->world, subject->handle));
    doc_add_text(event, "sense", defs_text(self->defs, percept->sense));
    doc_add_text(event, "awareness", percept->awareness == AWARE_SEEN ? "seen" : "suspicious");
}

Percept *memory_note(Self *self, const Impression *impression) {
    // Word of someone can arrive after he has gone.
    const Presence *subject = world_presence(self->world, impression->subject);
    Presence gone;
    if (!subject && point_is_set(impression->at))
        subject = as_believed(self, &(Percept){.subject = impression->subject}, &gone);
    if (!subject || impression->subject == self->handle)
        return NULL;
    return memory_impress(self, memory_find(&self->beliefs, impression->subject), subject,
                          impression);
}

Percept *memory_impress(Self *self, Percept *percept, const Presence *subject,
                        const Impression *impression) {
    ASSERT(subject->handle == impression->subject && subject->handle != self->handle);
    ASSERT(!percept || percept->subject == subject->handle);
    memory_stir(self);
    Tick when = impression->when ? impression->when : self->mind.now;
    if (!percept) {
        percept =
            make_room(self, subject, point_is_set(impression->at) ? &impression->at : &subject->at);
        if (!percept)
            return NULL;
        self->recalled = &self->worker->blank;
        *percept = (Percept){.subject = impression->subject,
                             .health = subject->kind->body.health,
                             .sensed_at = when};
    }
    // Hearsay and echoes do not overrule what a sense has hold of.
    bool direct = !point_is_set(impression->at);
    if (direct || (when >= percept->sensed_at && !percept->contacts)) {
        if (direct) {
            memory_observe(self, subject, percept);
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
    memory_stir(self);
    Percept *percept = memory_find(&self->beliefs, subject);
    if (percept)
        *percept = (Percept){0};
}

void memory_learn_gone(Self *self, Handle subject) {
    memory_forget(self, subject);
    for (size_t i = 0; i < self->kind->scope.slots.count; i++) {
        const Slot *slot = self->kind->scope.slots.items[i];
        if (slot->type == VALUE_AGENT && *ROW_AT(Handle, self->mind.row, slot->offset) == subject)
            *ROW_AT(Handle, self->mind.row, slot->offset) = HANDLE_NONE;
    }
    Attention none = {0},
              *attention = self->kind->memory.size ? memory_attention(&self->beliefs) : &none;
    Handle *others[] = {&self->agent->maker, &self->agent->hurt_by, &attention->noise_by,
                        &attention->message_from, &attention->message_about};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (*others[i] == subject)
            *others[i] = HANDLE_NONE;
}

void memory_learn_taken(Self *self, Handle thing) {
    Agent *agent = self->agent;
    memmove(agent->taken + 1, agent->taken, (AGENT_MAX_TAKEN - 1) * sizeof *agent->taken);
    memmove(agent->taken_at + 1, agent->taken_at, (AGENT_MAX_TAKEN - 1) * sizeof *agent->taken_at);
    agent->taken[0] = thing;
    agent->taken_at[0] = self->mind.now;
}

// Whether it can tell that a subject has left the world: it had hold of it then, or it sees the
// bare place where a thing or a corpse lay. A creature that is not where it was may have walked
// off.
static bool misses(const Self *self, const Percept *percept) {
    const Presence *body = as_believed(self, percept, &(Presence){0});
    return !body || percept->contacts ||
           ((body->kind->body.type != BODY_CREATURE || body->tags & TAG(dead)) &&
            senses_glimpse(self, body));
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
    Attention *attention = memory_attention(&self->beliefs);
    if (!attention || attention->updated_at == self->mind.now)
        return;
    float elapsed_s = world_age_s(self->world, attention->updated_at);
    attention->updated_at = self->mind.now;
    memory_stir(self);
    Percept *percepts = memory_percepts(&self->beliefs);
    for (Percept *percept = percepts; percept != percepts + memory->size; percept++) {
        if (!percept->subject)
            continue;
        const Presence *subject = world_presence(self->world, percept->subject);
        bool died = subject && memory_witnessed_death(percept, subject);
        float age_s = percept->contacts ? 0 : world_age_s(self->world, percept->sensed_at);
        if (!subject && misses(self, percept)) {
            memory_learn_gone(self, percept->subject);
        } else if ((died && !watches_corpse(self, percept)) || age_s > memory->keep_s) {
            *percept = (Percept){0};
        } else if (died) {
            percept->tags |= TAG(dead);
        } else if (age_s > MEMORY_HOLD_S) {
            percept->level = maths_max(
                0, percept->level - memory->decay * maths_min(elapsed_s, age_s - MEMORY_HOLD_S));
            percept->awareness = awareness_at(memory, percept->level);
        }
    }
}

bool memory_lists(const Self *self, const Percept *percept) {
    const Presence *subject = world_presence(self->world, percept->subject);
    return subject ? !memory_witnessed_death(percept, subject) || watches_corpse(self, percept)
                   : !percept->contacts && world_kind_of(self->world, percept->subject);
}

bool memory_lists_noise(const Self *self, Percept *noise) {
    const Attention *attention = memory_attention(&self->beliefs);
    if (!memory_recalls_noise(&self->beliefs) || memory_find(&self->beliefs, attention->noise_by))
        return false;
    *noise = (Percept){.level = memory_noise_level(&self->beliefs),
                       .at = attention->noise_from,
                       .sensed_at = attention->noise_at,
                       .sense = attention->noise_sense};
    return true;
}

size_t memory_list(const Self *self, Percept out[KIND_MAX_MEMORY + 1]) {
    size_t count = 0;
    if (!self->kind->memory.size || !self_alive(self))
        return 0;
    const Percept *percepts = memory_percepts(&self->beliefs);
    for (int32_t i = 0; i < self->kind->memory.size; i++)
        if (memory_lists(self, &percepts[i]))
            out[count++] = percepts[i];
    return count + memory_lists_noise(self, &out[count]);
}
