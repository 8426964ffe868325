#include "features/tactics/watched.h"

#include "sim/perception/known.h"

// A watcher is tried at this step to either side, and the body at its two edges.
static const float STEP_M = 0.25f, EDGE_M = 0.35f;
enum { STEPS_ASIDE = 2 };

typedef struct {
    const Space *space;
    Vec3 head;
    bool seen;
} Watchers;

static bool check_watcher(void *context, const Known *known) {
    Watchers *watchers = context;
    Vec3 eyes = vec3_raise(known->at, known->kind->body.height_m * 0.9f);
    Vec2 way = vec2_unit(vec3_toward(eyes, watchers->head)), across = {-way.y, way.x};
    // From the middle outwards, since the plain line settles most cases.
    for (int i = 0; i <= 2 * STEPS_ASIDE && !watchers->seen; i++) {
        int step = i % 2 ? (i + 1) / 2 : -i / 2;
        Vec3 from = vec3_shift(eyes, vec2_scale(across, STEP_M * (float)step));
        for (int edge = 0; edge < 3 && !watchers->seen; edge++)
            watchers->seen = space_sight(
                watchers->space, from,
                vec3_shift(watchers->head,
                           vec2_scale(across, edge == 2 ? -EDGE_M : EDGE_M * (float)edge)),
                NULL);
    }
    return !watchers->seen;
}

bool tactics_watched(const Beliefs *self, Vec3 at, float height_m, Name aspect) {
    Watchers watchers = {self->space, vec3_raise(at, height_m * 0.9f)};
    known_each(self, &(Sought){aspect, at, SIM_FAR}, check_watcher, &watchers);
    return watchers.seen;
}
