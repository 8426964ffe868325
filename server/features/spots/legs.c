#include "features/spots/legs.h"

enum { MOST_SEARCHES = 256 };

static void search_on(Legs *legs) {
    legs->path.cut = false;
    self_path(legs->self, legs->to, legs->goal, &legs->path);
    legs->corner = 0;
    legs->searches++;
}

void legs_begin(Legs *legs, Beliefs *self, Vec3 from, Vec3 goal) {
    legs->self = self;
    legs->to = from;
    legs->goal = goal;
    legs->searches = 0;
    search_on(legs);
}

static bool leads_anywhere(const SpacePath *path) {
    return path->status == SPACE_PATH_FOUND || path->status == SPACE_PATH_PARTIAL;
}

bool legs_next(Legs *legs) {
    SpacePath *path = &legs->path;
    if (leads_anywhere(path) && path->cut && legs->corner == path->count) {
        if (legs->searches < MOST_SEARCHES)
            search_on(legs);
        else
            path->status = SPACE_PATH_PARTIAL;
    }
    if (!leads_anywhere(path) || legs->corner == path->count)
        return false;
    legs->from = legs->to;
    legs->to = path->corners[legs->corner++];
    return true;
}
