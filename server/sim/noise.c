// A noise reaches its hearers at once. Footsteps are not noises: hearing sweeps for them.
#include "sim/memory.h"
#include "sim/runtime.h"
#include "sim/scenery.h"
#include "sim/senses.h"

// A noise further than this from its maker does not give the maker away.
static const float MAKER_WITHIN_M = 2;

static void attend(Self *self, const Sense *sense, const Noise *noise, float signal) {
    const Presence *maker = world_presence(self->world, noise->by);
    bool placed = maker && vec3_distance(maker->at, noise->at) <= MAKER_WITHIN_M;
    if (placed && senses_notices(self, sense, maker))
        memory_note(self, &(Impression){.subject = noise->by,
                                        .sense = sense->name,
                                        .signal = signal,
                                        .at = noise->at,
                                        .limit = sense->limit});

    // Noises add up, but a faint one does not draw attention from a loud one.
    Attention *attention = memory_attention(self);
    float before = memory_noise_level(self);
    if (signal < before / 2 && vec3_distance(attention->noise_from, noise->at) > MAKER_WITHIN_M)
        return;
    attention->noise_level = maths_min(1, before + signal);
    attention->noise_at = self->mind.now;
    attention->noise_from = noise->at;
    attention->noise_radius_m = noise->radius_m;
    attention->noise_name = noise->name ? noise->name : WORD_noise;
    attention->noise_sense = sense->name;
    attention->noise_by = placed ? noise->by : HANDLE_NONE;
    self_wake(self);
}

static bool listen(World *world, uint32_t slot, const Noise *noise) {
    Self self = world_self(world, slot);
    float scale = maths_clamp(*ROW_AT(float, self.mind.row, self.kind->sense_scale), 0, 1000);
    const Sense *best = NULL;
    float loudest = 0;
    for (uint32_t i = 0; i < self.kind->sense_count; i++) {
        const Sense *sense = &self.kind->senses[i];
        Judgement heard = {0};
        if (sense->type != SENSE_HEARING || senses_readiness(&self, sense) != VERDICT_PERCEIVED ||
            senses_hear(&self, sense, noise->at, noise->radius_m, &heard) != VERDICT_PERCEIVED)
            continue;
        if (noise->alarm * heard.scale * scale > loudest) {
            loudest = noise->alarm * heard.scale * scale;
            best = sense;
        }
    }
    if (best)
        attend(&self, best, noise, loudest);
    return best != NULL;
}

static void find_hearers(const World *world, const Points *points, const Noise *noise,
                         Worker *worker) {
    POINTS_EACH(point, points, noise->at, noise->radius_m * world->defs->keenest) {
        const Presence *hearer = &world->presences[point->item];
        float reach_m = noise->radius_m * hearer->kind->keenest * 1.001f;
        Vec3 offset = vec3_sub(point->at, noise->at);
        if (vec3_dot(offset, offset) <= reach_m * reach_m && hearer->handle != noise->by &&
            !(hearer->tags & TAG(dead)))
            LIST_PUSH(worker->candidates, (Sorted){hearer->id, point->item});
    }
}

void world_noise(World *world, const Noise *noise) {
    Doc *event = world_emit(world, "noise", noise->by);
    doc_add_text(event, "name", defs_text(world->defs, noise->name ? noise->name : WORD_noise));
    doc_add_point(event, "at", noise->at);
    doc_add_float(event, "radius", noise->radius_m);
    Doc *heard = doc_add_list(event, "heard");
    Worker *worker = &world->runtime->workers[0];
    worker->candidates.count = 0;
    world_index(world);
    find_hearers(world, &world->creatures, noise, worker);
    find_hearers(world, &world->things, noise, worker);
    sort_by_key(worker->candidates.items, worker->candidates.count);
    for (size_t i = 0; i < worker->candidates.count; i++)
        if (listen(world, (uint32_t)worker->candidates.items[i].item, noise))
            doc_add_int(heard, NULL, (int64_t)worker->candidates.items[i].key);
}

static void apply_noise(World *world, const void *data) {
    world_noise(world, data);
}

void self_noise(Self *self, const Noise *noise) {
    self_queue(self, apply_noise, noise, sizeof *noise);
}
