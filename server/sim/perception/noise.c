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
enum { HEARERS_EACH_JOB = 64, NOISES_EACH_JOB = 4 };
enum { MOST_AT_ONCE = 16 }; // that one hearer listens to

static void attend(Self *self, const Sense *sense, const Noise *noise, float signal,
                   Vec3 seems_at) {
    const Presence *maker = world_presence(self->world, noise->by);
    // A grenade is heard to go off.
    if (noise->by && !maker)
        memory_learn_gone(self, noise->by);
    bool gives_maker_away = maker && vec3_distance(maker->at, noise->at) <= MAKER_WITHIN_M;
    const Percept *known = memory_find(&self->beliefs, noise->by);
    if (gives_maker_away && senses_notices(self, sense, maker))
        memory_note(self, &(Impression){.subject = noise->by,
                                        .sense = sense->name,
                                        .signal = signal,
                                        .at = known && known->visible ? noise->at : seems_at,
                                        .limit = sense->limit});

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

// Lists the noises that may reach any of these hearers.
static void find_near(World *world, const uint32_t *hearers, uint32_t hearer_count,
                      Worker *worker) {
    Vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    float keenest = 0;
    for (uint32_t i = 0; i < hearer_count; i++) {
        const Presence *hearer = &world->presences[hearers[i]];
        keenest = maths_max(keenest, hearer->kind->keenest);
        low = (Vec2){maths_min(low.x, hearer->at.x), maths_min(low.y, hearer->at.y)};
        high = (Vec2){maths_max(high.x, hearer->at.x), maths_max(high.y, hearer->at.y)};
    }
    uint32_t *near = LIST_RESERVE(worker->found, world->sounds.count), count = 0;
    for (uint32_t i = 0; i < world->sounds.count; i++) {
        const Noise *noise = &world->sounds.items[i].noise;
        Vec2 gap = {noise->at.x - maths_clamp(noise->at.x, low.x, high.x),
                    noise->at.y - maths_clamp(noise->at.y, low.y, high.y)};
        float reach_m = noise->radius_m * keenest * REACH_MARGIN;
        near[count] = i;
        count += vec2_dot(gap, gap) <= reach_m * reach_m;
    }
    worker->found.count = count;
}

// Lower for a noise that is nearer, as a share of its radius; and then for an earlier one.
static uint64_t faintness(const World *world, const Presence *hearer, uint32_t sound) {
    const Noise *noise = &world->sounds.items[sound].noise;
    Vec2 offset = vec3_toward(noise->at, hearer->at);
    float share = vec2_dot(offset, offset) / maths_max(noise->radius_m * noise->radius_m, 1e-6f);
    return (uint64_t)maths_bits(share) << 32 | sound;
}

// Leaves the clearest few, in the order in which they were made.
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

// Lists, after the near noises, those within this hearer's reach. Returns how many.
static uint32_t find_audible(const World *world, const Presence *hearer, Worker *worker) {
    uint32_t *near = worker->found.items, *audible = near + worker->found.count, count = 0;
    float keenest = hearer->tags & TAG(dead) ? 0 : hearer->kind->keenest * REACH_MARGIN;
    for (uint32_t i = 0; keenest > 0 && i < worker->found.count; i++) {
        const Noise *noise = &world->sounds.items[near[i]].noise;
        Vec2 offset = vec3_toward(noise->at, hearer->at);
        float reach_m = noise->radius_m * keenest;
        audible[count] = near[i];
        count += (vec2_dot(offset, offset) <= reach_m * reach_m) & (hearer->handle != noise->by);
    }
    return count > MOST_AT_ONCE ? keep_clearest(world, hearer, audible, count) : count;
}

static void fetch_hearer(const World *world, uint32_t slot) {
    const MemoryDef *memory = &world->presences[slot].kind->memory;
    fetch_bytes(world->rows[slot], memory->percepts + (size_t)memory->size * sizeof(Percept));
    fetch_line(&world->poses[slot]);
}

static void hear_batch(World *world, const uint32_t *hearers, uint32_t end, Worker *worker) {
    Self self;
    self_begin(&self, world, worker->index);
    find_near(world, hearers, end, worker);
    LIST_RESERVE(worker->found, 2 * worker->found.count + 1);
    for (uint32_t i = 0; worker->found.count && i < end; i++) {
        if (i + 3 < end)
            fetch_hearer(world, hearers[i + 3]);
        uint32_t slot = hearers[i];
        uint32_t count = find_audible(world, &world->presences[slot], worker);
        if (!count)
            continue;
        self_become(&self, slot);
        for (const uint32_t *sound = worker->found.items + worker->found.count; count--; sound++)
            if (listen(&self, &world->sounds.items[*sound].noise))
                LIST_PUSH(worker->heard, (Sorted){world->presences[slot].id, *sound});
    }
}

static void hear_all(void *context, uint32_t first, uint32_t end, int worker) {
    World *world = context;
    uint32_t hearers[HEARERS_EACH_JOB], count = 0;
    for (uint32_t i = first; i < end; i++) {
        hearers[count] = world_nth(world, i)->item;
        const Pace *pace = &world->paces[hearers[count]];
        count += !pace->alarmed | pace_has_turn(pace);
        if (count == HEARERS_EACH_JOB || (count && i + 1 == end)) {
            hear_batch(world, hearers, count, &world->runtime->workers[worker]);
            count = 0;
        }
    }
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
            sounds[worker->heard.items[i].item].count++;
    for (size_t i = 0; i < world->sounds.count; i++)
        sounds[i].first = total += sounds[i].count;
    LIST_RESERVE(runtime->hearers, total + 1);
    for (Worker *worker = runtime->workers; worker != end; worker++) {
        for (size_t i = 0; i < worker->heard.count; i++)
            runtime->hearers.items[--sounds[worker->heard.items[i].item].first] =
                worker->heard.items[i];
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
    world_share(world, (uint32_t)world->order.count, 4 * HEARERS_EACH_JOB, hear_all, world);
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
