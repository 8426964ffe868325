// The sense phase. A filter finds candidates, and senses_judge.c has the last word.
// An agent attends to as many subjects as it can remember: those that matter most, nearest first.
#include "sim/perception/senses.h"

#include "base/text.h"
#include "sim/perception/memory.h"
#include "sim/perception/sense_types.h"
#include "sim/state/runtime.h"
#include "space/nearest.h"

// A candidate's sort key is its rank (2 bits), its squared distance (30) and its id (32). The bits
// of a positive float sort as the float does, and the id breaks ties the same way on every run.
enum { RANK_SHIFT = 62 };
static const float ECHO_WAITS_S = 1;
enum { THRONG_SPARE = 16 }; // beyond what it can remember, since some are behind it

typedef struct {
    const Presence *subject;
    float gain;
    Vec3 seems_at; // point_none() for where it is
} Contact;

static inline Sorted candidate_of(const uint8_t *ranks, const Presence *subject, Vec2 offset,
                                  uint32_t slot) {
    return (Sorted){(uint64_t)memory_rank_by_faction(ranks, subject) << RANK_SHIFT |
                        (uint64_t)(maths_bits(vec2_dot(offset, offset)) >> 1) << 32 | subject->id,
                    slot};
}

// Adds the subjects that pass the filter to the worker's candidates.
static void gather(Self *self, const Sense *sense, const PointFilterQuery *query,
                   const Points *points, const PointFilter *filter) {
    Worker *worker = self->worker;
    uint32_t *found = LIST_RESERVE(worker->found, points->sorted.count + POINT_FILTER_SPARE);
    uint32_t count = point_filter_find(filter, points, query, found);
    size_t kept = worker->candidates.count;
    Sorted *candidates = LIST_RESERVE(worker->candidates, kept + count + 1);
    const Point *sorted = points->sorted.items;
    const Presence *presences = self->world->presences;
    const uint8_t *ranks = self->kind->ranks;
    Vec3 centre = query->centre;
    for (uint32_t i = 0; i < count; i++) {
        const Point *point = &sorted[found[i]];
        const Presence *subject = &presences[point->item];
        candidates[kept] =
            candidate_of(ranks, subject, vec3_toward(centre, point->at), point->item);
        // Always written and only sometimes kept, which saves a branch that is hard to predict.
        kept += (point->item != self->slot) & senses_notices(self, sense, subject);
    }
    worker->candidates.count = kept;
}

static void consider(Self *self, const Sense *sense, const Presence *subject) {
    if (subject->handle && subject->handle != self->handle && senses_notices(self, sense, subject))
        LIST_PUSH(self->worker->candidates,
                  candidate_of(self->kind->ranks, subject, vec3_toward(self->pose->at, subject->at),
                               handle_slot(subject->handle)));
}

// In a throng it attends to those whom it has in mind, and to the nearest of each sort. So no press
// of friends hides an enemy.
static void gather_in_throng(Self *self, const Sense *sense, float range_m) {
    const World *world = self->world;
    uint32_t nearest[NEAREST_MOST], most = THRONG_SPARE + (uint32_t)self->kind->memory.size;
    most = most < NEAREST_MOST ? most : NEAREST_MOST;
    for (size_t i = 0; i < world->throngs.count; i++) {
        const Points *sort = &world->throngs.items[i].points;
        if (!(world->throngs.items[i].key & sense->groups))
            continue;
        for (uint32_t left = points_nearest(sort, self->pose->at, range_m, most, nearest);
             left--;) {
            const Presence *subject = &world->presences[sort->sorted.items[nearest[left]].item];
            if (!memory_find(&self->beliefs, subject->handle))
                consider(self, sense, subject);
        }
    }
    for (int32_t i = 0; i < self->kind->memory.size; i++) {
        const Presence *subject = world_presence(world, memory_percepts(&self->beliefs)[i].subject);
        if (subject && subject->kind->body.type == BODY_CREATURE)
            consider(self, sense, subject);
    }
}

// Gives its current targets rank 0, so that a crowd cannot push them out of its attention.
static void put_targets_first(const Self *self, Sorted *candidates, size_t count) {
    uint64_t hints = 0; // a bit for each target's slot, which rules out most candidates
    for (size_t i = 0; i < self->kind->targets.count; i++) {
        Handle target = *ROW_AT(Handle, self->mind.row, self->kind->targets.items[i].slot->offset);
        hints |= (uint64_t)(target != HANDLE_NONE) << target % 64;
    }
    for (Sorted *candidate = candidates; candidate != candidates + count; candidate++)
        if (hints >> candidate->item % 64 & 1 &&
            memory_is_target(self, self->world->presences[candidate->item].handle))
            candidate->key &= ~((uint64_t)3 << RANK_SHIFT);
}

static int32_t find_contacts(Self *self, const Sense *sense, Contact contacts[KIND_MAX_MEMORY]) {
    const World *world = self->world;
    Worker *worker = self->worker;
    Viewpoint view;
    senses_viewpoint(&view, self, sense, false);
    bool hears = sense->type->hears; // then each subject has its own range: its steps' reach
    PointFilterQuery query = {.centre = self->pose->at,
                              .range_m = sense->type->sweep_m ? sense->type->sweep_m(self, sense)
                                                              : sense->range_m,
                              .base_m = hears ? 0 : INFINITY,
                              .per_reach = hears ? sense->acuity : 0,
                              .groups = sense->groups,
                              .cone_count = sense->cone_count,
                              .cones = view.cones};
    worker->candidates.count = 0;
    if (points_throng(&world->creatures, query.centre, query.range_m, NEAREST_THRONG))
        gather_in_throng(self, sense, query.range_m);
    else
        gather(self, sense, &query, &world->creatures, &world->creature_filter);
    if (sense->notices_things && world->things.sorted.count)
        gather(self, sense, &query, &world->things, &world->thing_filter);
    if (worker->candidates.count > (size_t)self->kind->memory.size)
        put_targets_first(self, worker->candidates.items, worker->candidates.count);
    sort_by_key(worker->candidates.items, worker->candidates.count);

    int32_t count = 0;
    for (size_t i = 0; i < worker->candidates.count && count < self->kind->memory.size; i++) {
        const Presence *subject = &world->presences[worker->candidates.items[i].item];
        Judgement judgement;
        bool perceived = senses_weigh(&view, subject, &judgement) == VERDICT_PERCEIVED;
        contacts[count] = (Contact){subject, judgement.gain,
                                    judgement.came_round ? judgement.seems_at : point_none()};
        count += perceived;
    }
    return count;
}

static inline void set_contact(const Self *self, Percept *percept, uint32_t index, bool held) {
    ASSERT(index < self->kind->sense_count);
    percept->contacts = (uint16_t)((percept->contacts & ~(1u << index)) | (uint32_t)held << index);
    percept->visible = percept->contacts & self->kind->seeing;
}

static void run_sense(Self *self, uint32_t index, float period_s) {
    const Sense *sense = &self->kind->senses[index];
    ASSERT(self->kind->memory.size > 0 && self->kind->memory.size <= KIND_MAX_MEMORY);
    Contact contacts[KIND_MAX_MEMORY];
    int32_t count = senses_readiness(self, sense) == VERDICT_PERCEIVED
                        ? find_contacts(self, sense, contacts)
                        : 0;
    Percept *percepts = memory_percepts(&self->beliefs), *known[KIND_MAX_MEMORY];
    for (int32_t i = 0; i < self->kind->memory.size; i++)
        set_contact(self, &percepts[i], index, false);
    // Those already in mind are marked first, so that no newcomer takes their place.
    for (int32_t i = 0; i < count; i++) {
        known[i] = memory_find(&self->beliefs, contacts[i].subject->handle);
        if (!known[i])
            continue;
        set_contact(self, known[i], index, true);
        if (sense->type->sees)
            known[i]->sense = sense->name;
    }
    bool full = false; // once one finds no room, those that matter less will not
    for (int32_t i = 0; i < count; i++) {
        const Presence *subject = contacts[i].subject;
        // A sense that does not look for the dead finds a body only to learn that it is one.
        if (subject->tags & ~sense->tags & TAG(dead)) {
            memory_forget(self, subject->handle);
            continue;
        }
        bool still_known = known[i] && known[i]->subject == subject->handle;
        if (full && !still_known)
            continue;
        Impression impression = {.subject = subject->handle,
                                 .sense = sense->name,
                                 .signal = contacts[i].gain > 0 ? contacts[i].gain * period_s : 1,
                                 .at = still_known && known[i]->visible ? point_none()
                                                                        : contacts[i].seems_at,
                                 .limit = sense->limit};
        // What it hears round a corner gives way only to another sense's hold, or to fresher news.
        if (still_known && point_is_set(impression.at) &&
            world_age_s(self->world, known[i]->sensed_at) > ECHO_WAITS_S)
            set_contact(self, known[i], index, false);
        Percept *percept =
            memory_impress(self, still_known ? known[i] : NULL, subject, &impression);
        if (percept)
            set_contact(self, percept, index, true);
        full |= !percept;
    }
}

bool senses_run(Self *self) {
    // Adding the id spreads the agents' sweeps evenly over the ticks.
    uint32_t beat = (uint32_t)self->mind.now + self->agent->id,
             slower = beliefs_slower(&self->beliefs);
    bool any = false;
    for (uint32_t i = 0; i < self->kind->sense_count; i++) {
        uint64_t period_ticks = (uint64_t)self->kind->senses[i].period_ticks * slower;
        if (beat % period_ticks != 0)
            continue;
        if (!any)
            memory_fade(self);
        any = true;
        run_sense(self, i, (float)period_ticks / self->mind.rate_hz);
    }
    return any;
}

void senses_track(Self *self) {
    for (size_t i = 0; i < self->kind->targets.count; i++) {
        Handle target = *ROW_AT(Handle, self->mind.row, self->kind->targets.items[i].slot->offset);
        Percept *percept = memory_find(&self->beliefs, target);
        const Presence *subject =
            percept && percept->contacts ? world_presence(self->world, target) : NULL;
        if (!subject || percept->sensed_at == self->mind.now ||
            subject->tags & (TAG(dead) | TAG(hidden) | TAG(away)))
            continue;
        memory_stir(self);
        memory_observe(self, subject, percept);
        percept->sensed_at = self->mind.now;
    }
}

static int32_t common_divisor(int32_t a, int32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

void senses_finish(const Defs *defs, Kind *kind) {
    for (uint32_t other = 0; other < defs->kind_count; other++)
        kind->related[defs_relation(defs, kind, &defs->kinds[other])] |= senses_groups(other, 0);
    kind->sense_ticks = kind->sense_count ? 0 : 1; // every number divides 0
    for (uint32_t i = 0; i < kind->sense_count; i++) {
        Sense *sense = (Sense *)&kind->senses[i];
        kind->sense_ticks = common_divisor(kind->sense_ticks, sense->period_ticks);
        kind->seeing |= (uint16_t)(sense->type->sees << i);
        kind->hearing |= (uint16_t)(sense->type->hears << i);
        // The tags' bits alone: senses_groups always adds a kind's.
        sense->groups = senses_groups(0, sense->tags) & ~senses_groups(0, 0);
        for (uint32_t other = 0; other < defs->kind_count; other++)
            sense->groups |= sense->kinds[other] ? senses_groups(other, 0) : 0;
    }
}

bool senses_is(const Defs *defs, const Sense *sense, const char *which) {
    return !which || !*which || text_same(which, defs_text(defs, sense->name)) ||
           text_same(which, sense->type->name);
}

void senses_knock_out(Self *self, const char *which, float seconds) {
    memory_stir(self);
    for (uint32_t i = 0; i < self->kind->sense_count; i++) {
        if (!senses_is(self->defs, &self->kind->senses[i], which))
            continue;
        Tick *until = ROW_AT(Tick, self->mind.row, self->kind->senses[i].offset),
             wanted = world_after(self->world, seconds);
        *until = wanted > *until ? wanted : *until;
        for (int32_t j = 0; j < self->kind->memory.size; j++)
            set_contact(self, &memory_percepts(&self->beliefs)[j], i, false);
        Doc *event = self_emit(self, "knocked_out");
        doc_add_text(event, "sense", defs_text(self->defs, self->kind->senses[i].name));
        doc_add_float(event, "seconds", seconds);
        self_wake(self);
    }
}
