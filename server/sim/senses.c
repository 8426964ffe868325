// The sense phase. The index and a rough test find candidates, and senses_judge has the last word.
// An agent attends to as many subjects as it can remember: those that matter most, nearest first.
#include "sim/senses.h"

#include "base/text.h"
#include "sim/memory.h"
#include "sim/runtime.h"

#include <string.h>

typedef struct {
    Self *self;
    const Sense *sense;
    float range_m;
    Vec2 headings[SENSE_MAX_CONES];
} Sweep;

typedef struct {
    Handle subject;
    float signal;
} Contact;

static float reach_m(const Self *self, const Sense *sense) {
    if (sense->type == SENSE_HEARING)
        return maths_min(sense->range_m, self->world->step_noise_m * sense->acuity);
    if (sense->type == SENSE_TOUCH)
        return sense->range_m + self->kind->body.radius_m + self->defs->largest_radius_m;
    return sense->range_m;
}

// Errs on the side of yes.
static bool might_perceive(const Sweep *sweep, const Presence *subject, Vec2 offset,
                           float distance_m) {
    const Sense *sense = sweep->sense;
    if (sense->type == SENSE_HEARING)
        return distance_m <= subject->noise_m * sense->acuity + 0.01f;
    for (uint32_t i = 0; i < sense->cone_count; i++)
        if (distance_m <= sense->cones[i].range_m + 0.01f &&
            vec2_dot(sweep->headings[i], offset) >= sense->cones[i].cos_half * distance_m - 0.01f)
            return true;
    return sense->type != SENSE_SIGHT;
}

static void gather(const Sweep *sweep, const Points *points) {
    Self *self = sweep->self;
    Vec3 at = self->pose->at;
    float furthest = (sweep->range_m + 0.01f) * (sweep->range_m + 0.01f);
    POINTS_EACH(point, points, at, sweep->range_m) {
        Vec2 offset = vec3_toward(at, point->at);
        float squared = vec2_dot(offset, offset);
        if (squared > furthest || point->item == self->slot)
            continue;
        const Presence *subject = &self->world->presences[point->item];
        if (!might_perceive(sweep, subject, offset, sqrtf(squared)) ||
            !senses_notices(self, sweep->sense, subject))
            continue;
        // A positive float's bits sort as it does.
        uint32_t bits;
        memcpy(&bits, &squared, sizeof bits);
        uint64_t key =
            (uint64_t)memory_rank(self, subject) << 62 | (uint64_t)(bits >> 1) << 32 | subject->id;
        LIST_PUSH(self->worker->candidates, (Sorted){key, point->item});
    }
}

static int32_t find_contacts(Self *self, const Sense *sense, Contact contacts[KIND_MAX_MEMORY]) {
    Sweep sweep;
    sweep.self = self;
    sweep.sense = sense;
    sweep.range_m = reach_m(self, sense);
    for (uint32_t i = 0; i < sense->cone_count; i++)
        sweep.headings[i] = vec2_heading(senses_cone_deg(self, &sense->cones[i]));
    Worker *worker = self->worker;
    worker->candidates.count = 0;
    gather(&sweep, &self->world->creatures);
    if (sense->notices_things)
        gather(&sweep, &self->world->things);
    sort_by_key(worker->candidates.items, worker->candidates.count);

    int32_t count = 0;
    float period_s = (float)sense->period_ticks / self->mind.rate_hz;
    for (size_t i = 0; i < worker->candidates.count && count < self->kind->memory.size; i++) {
        const Presence *subject = &self->world->presences[worker->candidates.items[i].item];
        Judgement judgement = senses_judge(self, sense, subject);
        if (judgement.verdict == VERDICT_PERCEIVED)
            contacts[count++] =
                (Contact){subject->handle, judgement.gain > 0 ? judgement.gain * period_s : 1};
    }
    return count;
}

static void set_contact(const Self *self, Percept *percept, uint32_t index, bool held) {
    percept->contacts = (uint16_t)((percept->contacts & ~(1u << index)) | (uint32_t)held << index);
    percept->visible = false;
    for (uint32_t i = 0; percept->contacts >> i && i < self->kind->sense_count; i++)
        percept->visible |= percept->contacts >> i & 1 && self->kind->senses[i].type == SENSE_SIGHT;
}

static void run_sense(Self *self, uint32_t index) {
    const Sense *sense = &self->kind->senses[index];
    Contact contacts[KIND_MAX_MEMORY];
    int32_t count = senses_readiness(self, sense) == VERDICT_PERCEIVED
                        ? find_contacts(self, sense, contacts)
                        : 0;
    // Those already in mind are marked first, so that no newcomer takes their place.
    Percept *percepts = memory_percepts(self);
    for (Percept *percept = percepts; percept != percepts + self->kind->memory.size; percept++) {
        bool held = false;
        for (int32_t i = 0; percept->subject && i < count; i++)
            held |= contacts[i].subject == percept->subject;
        if (percept->subject)
            set_contact(self, percept, index, held);
        if (held && sense->type == SENSE_SIGHT)
            percept->sense = sense->name;
    }
    for (int32_t i = 0; i < count; i++) {
        Impression impression = {.subject = contacts[i].subject,
                                 .sense = sense->name,
                                 .signal = contacts[i].signal,
                                 .at = point_none(),
                                 .limit = sense->limit};
        // A sense that does not look for the dead finds a body only to learn that it is one.
        if (world_presence(self->world, impression.subject)->tags & ~sense->tags & TAG(dead)) {
            memory_forget(self, impression.subject);
            continue;
        }
        Percept *percept = memory_note(self, &impression);
        if (percept)
            set_contact(self, percept, index, true);
    }
}

bool senses_are_due(const World *world, uint32_t slot) {
    const Presence *presence = &world->presences[slot];
    uint32_t beat = (uint32_t)world->clock.now + presence->id;
    for (uint32_t i = 0; i < presence->kind->sense_count; i++)
        if (beat % (uint32_t)presence->kind->senses[i].period_ticks == 0)
            return true;
    return false;
}

void senses_run(Self *self) {
    uint32_t beat = (uint32_t)self->mind.now + self->agent->id;
    for (uint32_t i = 0; i < self->kind->sense_count; i++) {
        if (beat % (uint32_t)self->kind->senses[i].period_ticks != 0)
            continue;
        memory_fade(self);
        run_sense(self, i);
    }
}

bool senses_is(const Defs *defs, const Sense *sense, const char *which) {
    return !which || !*which || text_same(which, defs_text(defs, sense->name)) ||
           text_same(which, sense_type_names[sense->type]);
}

void senses_knock_out(Self *self, const char *which, float seconds) {
    for (uint32_t i = 0; i < self->kind->sense_count; i++) {
        if (!senses_is(self->defs, &self->kind->senses[i], which))
            continue;
        Tick *until = ROW_AT(Tick, self->mind.row, self->kind->senses[i].offset),
             wanted = world_after(self->world, seconds);
        *until = wanted > *until ? wanted : *until;
        for (int32_t j = 0; j < self->kind->memory.size; j++)
            set_contact(self, &memory_percepts(self)[j], i, false);
        Doc *event = self_emit(self, "knocked_out");
        doc_add_text(event, "sense", defs_text(self->defs, self->kind->senses[i].name));
        doc_add_float(event, "seconds", seconds);
        self_wake(self);
    }
}
