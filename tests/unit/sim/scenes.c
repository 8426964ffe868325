// The scene looks only at what it takes to have changed. It must agree with a plain look at it all.
#include "base/doc_pack.h"
#include "sim/perception/memory.h"
#include "sim/state/departures.h"
#include "sim/view/agent_view.h"
#include "sim/view/scene.h"
#include "tests/unit/sim/each_world.h"

static bool shows(Span shown, const Self *self, void (*view)(const Self *, Doc *)) {
    Arena arena = {0};
    Doc *doc = doc_new(&arena, DOC_MAP);
    view(self, doc);
    bool same = doc_equal(doc, doc_unpack(&arena, shown, NULL));
    arena_free(&arena);
    return same;
}

static bool shows_percepts(const SceneAgent *shown, const Self *self) {
    Percept percepts[KIND_MAX_MEMORY + 1];
    bool same = memory_list(self, percepts) == shown->percept_count;
    for (uint32_t i = 0; same && i < shown->percept_count; i++) {
        const ScenePercept *it = &shown->percepts[i];
        const Percept *known = &percepts[i];
        same = it->id == world_id_of(self->world, known->subject) &&
               it->level == lrintf(known->level * 100) && it->visible == known->visible &&
               it->at_cm[0] == lrintf(known->at.x * 100) &&
               it->at_cm[1] == lrintf(known->at.y * 100) &&
               it->at_cm[2] == lrintf(known->at.z * 100) &&
               it->sense == defs_text(self->defs, known->sense);
    }
    return same;
}

static void check_scenes(World *world, const char *name) {
    Random random = 1;
    for (int step = 0; step < 400; step++) {
        sim_step(world);
        // Clients come and go, so each part is sometimes left for several ticks.
        uint32_t parts = step < 200 ? SCENE_ALL : random_below(&random, SCENE_ALL + 1);
        const Scene *scene = sim_scene_with(world, parts);
        bool same = scene->count == world->order.count;
        AGENT_EACH(slot, world) {
            Self self = world_self(world, slot);
            const SceneAgent *shown = &scene->agents[slot_index];
            same = same && shown->id == self.agent->id &&
                   (!(parts & SCENE_STATUS) || shows(shown->status, &self, agent_view_status)) &&
                   (!(parts & SCENE_PERCEPTS) || shows_percepts(shown, &self)) &&
                   (!(parts & SCENE_DECISIONS) || !self.kind->brain_count ||
                    shows(shown->decision, &self, agent_view_decision));
        }
        ck_assert_msg(same, "%s: the scene is out of date at tick %u", name, sim_tick(world));
    }
}

TEST(a_scene_is_what_a_fresh_look_would_give) {
    for_each_world(check_scenes);
}
