// The two behaviours for a squad that is looking for someone: advance in file, and search in pairs.
#include "features/squad/squad.h"
#include "sim/state/ground.h"

enum { MAX_NEAR_ROOMS = 48 };

static const float WORTH_A_FILE_M = 12;
static const float STOP_SHORT_M = 5; // of the goal, where the search takes over
static const float SMALLEST_ROOM_M2 = 4;
static const float LOOK_M = 6;

// Negative if there is no way there.
static float walk_m(Self *self, Vec3 to) {
    SpacePath path;
    self_path(self, self->pose->at, to, &path);
    return path.status == SPACE_PATH_FOUND          ? path.length_m
           : path.status == SPACE_PATH_OUT_OF_STEPS ? vec3_distance(self->pose->at, to)
                                                    : -1;
}

// Whoever has least far to go heads the file.
bool orderly_advance_begin(Council *council) {
    Vec3 goal = council->squad->goal;
    uint32_t file[SQUAD_MAX_MEMBERS] = {0};
    float lengths_m[SQUAD_MAX_MEMBERS] = {0};
    for (uint32_t man = 0; man < council->count; man++) {
        uint32_t at = man;
        float length_m = walk_m(&council->men[man], goal);
        lengths_m[man] = length_m >= 0 ? length_m : vec3_distance(council->men[man].pose->at, goal);
        for (; at > 0 && lengths_m[file[at - 1]] > lengths_m[man]; at--)
            file[at] = file[at - 1];
        file[at] = man;
    }
    if (lengths_m[file[0]] < WORTH_A_FILE_M)
        return false;
    council_order(council, file[0], ORDER_LEAD, goal, HANDLE_NONE);
    for (uint32_t i = 1; i < council->count; i++)
        council_order(council, file[i], i + 1 == council->count ? ORDER_REAR : ORDER_FOLLOW, goal,
                      council->men[file[i - 1]].handle);
    return true;
}

// Away from the man ahead, or to one side of him.
static Vec3 look_from(const Council *council, uint32_t man, float turn_deg) {
    Vec3 at = council->men[man].pose->at;
    const Presence *ahead = world_presence(council->world, council->members[man]->behind);
    if (!ahead)
        return point_none();
    return vec3_shift(
        at, vec2_scale(vec2_heading(vec2_angle(vec3_toward(at, ahead->at)) + turn_deg), LOOK_M));
}

SquadOutcome orderly_advance_run(Council *council) {
    SquadOutcome outcome = OUTCOME_FAILED;
    for (uint32_t man = 0; man < council->count; man++) {
        Member *member = council->members[man];
        const Self *self = &council->men[man];
        if (member->order == ORDER_REAR) {
            const Presence *ahead = world_presence(council->world, member->behind);
            bool in_file = ahead && vec3_distance(self->pose->at, ahead->at) < LOOK_M;
            member->look = in_file ? look_from(council, man, 180) : point_none();
        }
        if (member->order != ORDER_LEAD)
            continue;
        Vec3 eye = vec3_raise(self->pose->at, self->kind->body.height_m);
        bool there = vec3_distance(self->pose->at, member->to) < STOP_SHORT_M &&
                     space_sight(council->world->space, eye,
                                 vec3_raise(member->to, self->kind->body.height_m), NULL);
        if (there || member->report == REPORT_DONE)
            outcome = OUTCOME_SUCCEEDED;
        else if (member->report == REPORT_NONE)
            outcome = OUTCOME_RUNNING;
    }
    return outcome;
}

static bool among(const uint32_t *rooms, uint32_t count, uint32_t room) {
    for (uint32_t i = 0; i < count; i++)
        if (rooms[i] == room)
            return true;
    return false;
}

// Rooms are taken outwards from where the trail went cold, each ring before the next but for a
// room that is much nearer to hand. -1 if none is left.
static int32_t next_room(const Council *council, Vec3 from) {
    static const float RING_M = 8;
    const Level *level = council->world->defs->level;
    const Squad *squad = council->squad;
    Vec3 start = squad->goal;
    space_nearest(council->world->space, squad->goal, 0.3f, 4, &start);
    int32_t first = level_area_at(level, start), best = -1;
    if (first < 0 || squad->room_count >= council->rules->rooms)
        return -1;
    uint32_t rooms[MAX_NEAR_ROOMS] = {(uint32_t)first}, rings[MAX_NEAR_ROOMS] = {0}, count = 1;
    float least = SIM_FAR;
    for (uint32_t i = 0; i < count; i++) {
        const LevelArea *area = level_area(level, rooms[i]);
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

// Sends one man into the next room, and has the others of his team cover him. False if there is
// none.
static bool sweep_next(Council *council, uint32_t sweeper, const bool *team) {
    Squad *squad = council->squad;
    int32_t room = next_room(council, council->men[sweeper].pose->at);
    if (room < 0)
        return false;
    Vec3 to = squad->room_count ? level_area(council->world->defs->level, (uint32_t)room)->centre
                                : squad->goal;
    squad->rooms[squad->room_count++] = (uint32_t)room;
    council_order(council, sweeper, ORDER_SWEEP, to, HANDLE_NONE);
    for (uint32_t man = 0; man < council->count; man++)
        if (team[man] && man != sweeper)
            council_order(council, man, ORDER_WATCH, to, council->men[sweeper].handle);
    return true;
}

// The free man nearest to a place, who is then free no longer.
static uint32_t draft(const Council *council, bool *taken, Vec3 near) {
    uint32_t best = 0;
    float best_m = SIM_FAR * 10;
    for (uint32_t man = 0; man < council->count; man++) {
        float distance_m = vec3_distance(council->men[man].pose->at, near);
        if (!taken[man] && distance_m < best_m) {
            best = man;
            best_m = distance_m;
        }
    }
    taken[best] = true;
    return best;
}

// An odd man out makes the last pair a three.
bool search_begin(Council *council) {
    bool taken[SQUAD_MAX_MEMBERS] = {false}, sent = false;
    council->squad->room_count = 0;
    for (uint32_t left = council->count; left >= 2;) {
        bool team[SQUAD_MAX_MEMBERS] = {false};
        uint32_t sweeper = draft(council, taken, council->squad->goal);
        team[sweeper] = true;
        left--;
        do {
            team[draft(council, taken, council->men[sweeper].pose->at)] = true;
        } while (--left == 1);
        sent |= sweep_next(council, sweeper, team);
    }
    return sent;
}

// When a room is done, the man who covered goes into the next.
static void hand_over(Council *council, uint32_t sweeper) {
    bool team[SQUAD_MAX_MEMBERS] = {false};
    uint32_t next = sweeper;
    for (uint32_t man = 0; man < council->count; man++) {
        const Member *member = council->members[man];
        bool partner =
            member->order == ORDER_WATCH && member->behind == council->men[sweeper].handle;
        team[man] = partner || man == sweeper;
        if (partner && next == sweeper)
            next = man;
    }
    for (uint32_t man = 0; man < council->count; man++)
        if (team[man])
            council_release(council, man);
    sweep_next(council, next, team);
}

SquadOutcome search_run(Council *council) {
    bool sweeping = false;
    for (uint32_t man = 0; man < council->count; man++)
        if (council->members[man]->order == ORDER_SWEEP &&
            council->members[man]->report != REPORT_NONE)
            hand_over(council, man);
    for (uint32_t man = 0; man < council->count; man++) {
        sweeping |= council->members[man]->order == ORDER_SWEEP;
        if (council->members[man]->order == ORDER_WATCH)
            council->members[man]->look = look_from(council, man, man % 2 ? 30 : -30);
    }
    return sweeping ? OUTCOME_RUNNING : OUTCOME_SUCCEEDED;
}
