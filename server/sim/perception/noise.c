// A noise reaches its hearers within the tick. Footsteps are not noises: hearing sweeps for them.
#include "sim/perception/noise.h"

#include "sim/perception/hearing.h"
#include "sim/perception/memory.h"
#include "sim/state/ground.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "sim/state/scenery.h"

#include <string.h>

// A noise further than this from its maker does not give the maker away.
static const float MAKER_WITHIN_M = 2;
// A noise this soon after another is no surprise, and may wait for a think that is coming anyway.
static const float EXPECTED_WITHIN_S = 0.5f, MAY_WAIT_S = 0.1f;
// The quick tests of reach are a little generous, so that rounding never drops a true hearer.
static const float REACH_MARGIN = 1.001f;
enum { HEARERS_EACH_JOB = 256, NOISES_EACH_JOB = 4, LOOK_AHEAD = 16 };
enum { MOST_AT_ONCE = 16 }; // that one hearer listens to

static void attend(Self *self, const Sense *sense, const Noise *noise, float signal,
                   Vec3 seems_at) {
    const Presence *maker = world_presence(self->world, noise->by);
    // A grenade is heard to go off.
    if (noise->by && !maker)
        memory_learn_gone(self, noise->by);
    bool gives_maker_away = maker && vec3_distance(maker->at, noise->at) <= MAKER_WITHIN_M;
    if (gives_maker_away && senses_notices(self, sense, maker)) {
        Percept *known = memory_find(&self->beliefs, noise->by);
        memory_impress(self, known, maker,
                       &(Impression){.subject = noise->by,
                                     .sense = sense->name,
                                     .signal = signal,
                                     .at = known && known->visible ? noise->at : seems_at,
                                     .limit = sense->limit});
    }

    // Noises add up, but a faint one does not draw attention from a loud one.
    Attention *attention = memory_attention(&self->beliefs);
    float before = memory_noise_level(&self->beliefs);
    if (signal < before / 2 && vec3_distance(attention->noise_from, seems_at) > MAKER_WITHIN_M)
        return;
    bool alarms = self->pace->slower && before + signal >= NOISE_ALARMING;
    if (!self->pace->alarmed &&
        (alarms || world_age_s(self->world, attention->noise_at) > EXPECTED_WITHIN_S ||
         self->kind->think_ticks > defs_ticks(self->defs, MAY_WAIT_S)))
        self_wake(self);
    self->pace->alarmed |= alarms;
    memory_stir(self);
    attention->noise_level = maths_min(1, before + signal);
    attention->noise_at = self->mind.now;
    attention->noise_from = seems_at;
    attention->noise_came_round = vec3_distance(seems_at, noise->at) > 0;
    attention->noise_source = noise->at;
    attention->noise_radius_m = noise->radius_m;
    attention->noise_name = noise->name ? noise->name : WORD_noise;
    attention->noise_sense = sense->name;
    attention->noise_by = gives_maker_away ? noise->by : HANDLE_NONE;
}

static bool listen(Self *self, const Noise *noise) {
    float scale = maths_clamp(*ROW_AT(float, self->mind.row, self->kind->sense_scale), 0, 1000);
    const Sense *best = NULL;
    float loudest = 0;
    Vec3 seems_at = noise->at;
    for (uint32_t left = self->kind->hearing; left; left &= left - 1) {
        const Sense *sense = &self->kind->senses[__builtin_ctz(left)];
        Judgement heard;
        if (senses_readiness(self, sense) != VERDICT_PERCEIVED ||
            hearing_judge_sound(self, sense, &noise->at, noise->radius_m, &heard) !=
                VERDICT_PERCEIVED)
            continue;
        if (noise->alarm * heard.scale * scale > loudest) {
            loudest = noise->alarm * heard.scale * scale;
            best = sense;
            seems_at = heard.came_round ? heard.seems_at : noise->at;
        }
    }
    if (best)
        attend(self, best, noise, loudest, seems_at);
    return best != NULL;
}

void noise_follow(Self *self) {
    Attention *attention = memory_attention(&self->beliefs);
    if (!attention || !attention->noise_came_round || !memory_recalls_noise(&self->beliefs) ||
        vec3_distance(self->pose->at, attention->noise_from) > SPACE_AT_OPENING_M)
        return;
    SpaceSound way;
    Vec3 source = attention->noise_source;
    Vec3 next = space_sound_way(self->world->space, self_search(&self->beliefs), self->pose->at,
                                source, 2 * attention->noise_radius_m, &way)
                    ? way.opening
                    : source;
    memory_stir(self);
    Percept *maker = memory_find(&self->beliefs, attention->noise_by);
    if (maker && vec3_distance(maker->at, attention->noise_from) == 0) {
        maker->at = next;
        maker->sensed_at = self->mind.now;
    }
    attention->noise_from = next;
    attention->noise_came_round = vec3_distance(next, source) > 0;
    attention->noise_at = self->mind.now;
}

// Indexes the noises by place, for their hearers to look up.
static void index_sounds(World *world) {
    Runtime *runtime = world->runtime;
    points_clear(&runtime->sounds);
    runtime->loudest_m = 0;
    for (uint32_t i = 0; i < world->sounds.count; i++) {
        points_add(&runtime->sounds, world->sounds.items[i].noise.at, i);
        runtime->loudest_m = maths_max(runtime->loudest_m, world->sounds.items[i].noise.radius_m);
    }
    points_sort(&runtime->sounds, 2 * runtime->loudest_m);
    point_filter_resize(&runtime->sound_filter, world->sounds.count);
    for (uint32_t i = 0; i < world->sounds.count; i++) {
        const Noise *noise = &world->sounds.items[runtime->sounds.sorted.items[i].item].noise;
        point_filter_set(&runtime->sound_filter, i, noise->at, noise->radius_m, 1);
    }
}

// Lower for a noise that is nearer, as a share of its radius; and then for an earlier one.
static uint64_t faintness(const World *world, const Presence *hearer, uint32_t sound) {
    const Noise *noise = &world->sounds.items[sound].noise;
    Vec2 offset = vec3_toward(noise->at, hearer->at);
    float share = vec2_dot(offset, offset) / maths_max(noise->radius_m * noise->radius_m, 1e-6f);
    return (uint64_t)maths_bits(share) << 32 | sound;
}

// Leaves the clearest few.
static uint32_t keep_clearest(const World *world, const Presence *hearer, uint32_t *sounds,
                              uint32_t count) {
    uint64_t clearest[MOST_AT_ONCE];
    memset(clearest, 0xff, sizeof clearest);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = faintness(world, hearer, sounds[i]);
        if (key > clearest[MOST_AT_ONCE - 1])
            continue;
        int at = MOST_AT_ONCE - 1;
        for (; at > 0 && key < clearest[at - 1]; at--)
            clearest[at] = clearest[at - 1];
        clearest[at] = key;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (faintness(world, hearer, sounds[i]) <= clearest[MOST_AT_ONCE - 1])
            sounds[kept++] = sounds[i];
    return kept;
}

// Lists the noises within this hearer's reach, in the order in which they were made.
static uint32_t find_audible(const World *world, const Presence *hearer, uint32_t *audible) {
    const Runtime *runtime = world->runtime;
    float keenest = hearer->kind->keenest * REACH_MARGIN;
    if (keenest <= 0 || hearer->tags & TAG(dead))
        return 0;
    PointFilterQuery query = {hearer->at, runtime->loudest_m * keenest, 0, keenest, .groups = 1};
    uint32_t found = point_filter_find(&runtime->sound_filter, &runtime->sounds, &query, audible),
             count = 0;
    for (uint32_t i = 0; i < found; i++) {
        audible[count] = runtime->sounds.sorted.items[audible[i]].item;
        count += world->sounds.items[audible[count]].noise.by != hearer->handle;
    }
    count = count > MOST_AT_ONCE ? keep_clearest(world, hearer, audible, count) : count;
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t at = i, sound = audible[i]; at > 0 && audible[at - 1] > sound; at--) {
            audible[at] = audible[at - 1];
            audible[at - 1] = sound;
        }
    return count;
}

static void fetch_hearer(const World *world, uint32_t slot) {
    const MemoryDef *memory = &world->presences[slot].kind->memory;
    fetch_bytes(world->rows[slot], memory->percepts + (size_t)memory->size * sizeof(Percept));
    fetch_line(&world->poses[slot]);
}

typedef struct {
    uint32_t slot, sound;
} Hearing;

static void listen_all(Self *self, const Hearing *hearings, uint32_t count) {
    enum { FETCH_AHEAD = 4 };
    const World *world = self->world;
    for (uint32_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count &&
            hearings[i + FETCH_AHEAD].slot != hearings[i + FETCH_AHEAD - 1].slot)
            fetch_hearer(world, hearings[i + FETCH_AHEAD].slot);
        self_become(self, hearings[i].slot);
        if (listen(self, &world->sounds.items[hearings[i].sound].noise))
            LIST_PUSH(self->worker->heard,
                      (Heard){world->presences[self->slot].id, hearings[i].sound});
    }
}

static void hear_all(void *context, uint32_t first, uint32_t end, int worker) {
    World *world = context;
    Self self;
    self_begin(&self, world, worker);
    uint32_t *audible = LIST_RESERVE(self.worker->found, world->sounds.count + POINT_FILTER_SPARE);
    Hearing hearings[HEARERS_EACH_JOB + MOST_AT_ONCE];
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = world_nth(world, i)->item;
        world_look_ahead(world, i + LOOK_AHEAD);
        const Pace *pace = &world->paces[slot];
        if (pace->alarmed && !pace_has_turn(pace))
            continue;
        uint32_t sounds = find_audible(world, &world->presences[slot], audible);
        for (uint32_t k = 0; k < sounds; k++)
            hearings[count++] = (Hearing){slot, audible[k]};
        if (count >= HEARERS_EACH_JOB) {
            listen_all(&self, hearings, count);
            count = 0;
        }
    }
    listen_all(&self, hearings, count);
}

// A counting sort of every worker's hearers by sound. name_hearers then orders each run by id, so
// the result does not depend on which worker found whom.
static void group_hearers(World *world) {
    Runtime *runtime = world->runtime;
    Sound *sounds = world->sounds.items;
    const Worker *end = runtime->workers + jobs_workers(runtime->jobs);
    uint32_t total = 0;
    for (const Worker *worker = runtime->workers; worker != end; worker++)
        for (size_t i = 0; i < worker->heard.count; i++)
            sounds[worker->heard.items[i].sound].count++;
    for (size_t i = 0; i < world->sounds.count; i++)
        sounds[i].first = total += sounds[i].count;
    LIST_RESERVE(runtime->hearers, total + 1);
    for (Worker *worker = runtime->workers; worker != end; worker++) {
        for (size_t i = 0; i < worker->heard.count; i++)
            runtime->hearers.items[--sounds[worker->heard.items[i].sound].first] =
                (Sorted){worker->heard.items[i].id};
        worker->heard.count = 0;
    }
}

static void name_hearers(void *context, uint32_t first, uint32_t end, int worker) {
    World *world = context;
    for (Sound *sound = world->sounds.items + first; sound != world->sounds.items + end; sound++) {
        Sorted *hearers = world->runtime->hearers.items + sound->first;
        sort_by_key(hearers, sound->count);
        sound->heard->arena = &world->runtime->workers[worker].arena;
        for (uint32_t i = 0; i < sound->count; i++)
            doc_add_int(sound->heard, NULL, (int64_t)hearers[i].key);
    }
}

void world_hear(World *world) {
    if (!world->sounds.count)
        return;
    scenery_update(world);
    world_index(world);
    index_sounds(world);
    world_share(world, (uint32_t)world->order.count, HEARERS_EACH_JOB, hear_all, world);
    group_hearers(world);
    jobs_for(world->runtime->jobs, (uint32_t)world->sounds.count, NOISES_EACH_JOB, name_hearers,
             world);
    world->sounds.count = 0;
}

void world_noise(World *world, const Noise *noise) {
    Doc *event = world_emit(world, "noise", noise->by);
    doc_add_text(event, "name", defs_text(world->defs, noise->name ? noise->name : WORD_noise));
    doc_add_point(event, "at", noise->at);
    doc_add_float(event, "radius", noise->radius_m);
    LIST_PUSH(world->sounds, (Sound){*noise, doc_add_list(event, "heard")});
}

static void apply_noise(World *world, const void *data) {
    world_noise(world, data);
}

void self_noise(Self *self, const Noise *noise) {
    self_queue(self, apply_noise, noise, sizeof *noise);
}
