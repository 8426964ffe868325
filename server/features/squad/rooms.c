// The order in which a squad sweeps rooms.
#include "features/squad/squad.h"

enum { MAX_NEAR_ROOMS = 48 };

static const float SMALLEST_ROOM_M2 = 4;

static bool among(const uint32_t *rooms, uint32_t count, uint32_t room) {
    for (uint32_t i = 0; i < count; i++)
        if (rooms[i] == room)
            return true;
    return false;
}

// Rooms are taken outwards from where the trail went cold, each ring before the next but for a
// room that is much nearer to hand.
int32_t squad_next_room(const SquadView *view, Vec3 from) {
    static const float RING_M = 8;
    const Level *level = view->world->defs->level;
    const Squad *squad = view->squad;
    Vec3 start = squad->goal;
    space_nearest(view->world->space, squad->goal, 0.3f, 4, &start);
    int32_t first = level_area_at(level, start), best = -1;
    if (first < 0 || squad->room_count >= view->rules->rooms)
        return -1;
    uint32_t rooms[MAX_NEAR_ROOMS] = {(uint32_t)first}, rings[MAX_NEAR_ROOMS] = {0}, count = 1;
    float least = SIM_FAR;
    for (uint32_t i = 0; i < count; i++) {
        const LevelArea *area = space_area(view->world->space, rooms[i]);
        bool room = area->floor_m2 >= SMALLEST_ROOM_M2;
        float score = (float)rings[i] * RING_M + (i ? vec3_distance(from, area->centre) : 0);
        if ((room || !i) && score < least && !among(squad->rooms, squad->room_count, rooms[i])) {
            least = score;
            best = (int32_t)rooms[i];
        }
        for (uint32_t n = 0; n < area->neighbour_count && count < MAX_NEAR_ROOMS; n++) {
            if (!among(rooms, count, area->neighbours[n])) {
                rings[count] = rings[i] + room;
                rooms[count++] = area->neighbours[n];
            }
        }
    }
    return best;
}
