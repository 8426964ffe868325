// The two behaviours for a squad that is looking for someone: advance in file, and search in pairs.
#include "base/sort.h"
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
    self_path(&self->beliefs, self->pose->at, to, &path);
    return path.status == SPACE_PATH_FOUND          ? path.length_m
           : path.status == SPACE_PATH_OUT_OF_STEPS ? vec3_distance(self->pose->at, to)
                                                    : -1;
}

static bool is_shorter(const void *a, const void *b, const void *context) {
    const float *lengths_m = context;
    return lengths_m[*(const uint32_t *)a] < lengths_m[*(const uint32_t *)b];
}

// Whoever has least far to go heads the file.
bool orderly_advance_begin(SquadView *view) {
    Vec3 goal = view->squad->goal;
    uint32_t file[SQUAD_MAX_MEMBERS] = {0};
    float lengths_m[SQUAD_MAX_MEMBERS] = {0};
    for (uint32_t man = 0; man < view->count; man++) {
        float length_m = walk_m(&view->men[man], goal);
        lengths_m[man] = length_m >= 0 ? length_m : vec3_distance(view->men[man].pose->at, goal);
        file[man] = man;
    }
    SORT(file, view->count, is_shorter, lengths_m);
    if (lengths_m[file[0]] < WORTH_A_FILE_M)
        return false;
    squad_order(view, file[0], ORDER_LEAD, goal, HANDLE_NONE);
    for (uint32_t i = 1; i < view->count; i++)
        squad_order(view, file[i], i + 1 == view->count ? ORDER_REAR : ORDER_FOLLOW, goal,
                    view->men[file[i - 1]].handle);
    return true;
}

// Away from the man ahead, or to one side of him.
static Vec3 look_from(const SquadView *view, uint32_t man, float turn_deg) {
    Vec3 at = view->men[man].pose->at;
    const Presence *ahead = world_presence(view->world, view->members[man]->behind);
    if (!ahead)
        return point_none();
    return vec3_shift(
        at, vec2_scale(vec2_heading(vec2_angle(vec3_toward(at, ahead->at)) + turn_deg), LOOK_M));
}

SquadOutcome orderly_advance_run(SquadView *view) {
    SquadOutcome outcome = OUTCOME_FAILED;
    for (uint32_t man = 0; man < view->count; man++) {
        Member *member = view->members[man];
        const Self *self = &view->men[man];
        if (member->order == ORDER_REAR) {
            const Presence *ahead = world_presence(view->world, member->behind);
            bool in_file = ahead && vec3_distance(self->pose->at, ahead->at) < LOOK_M;
            member->look = in_file ? look_from(view, man, 180) : point_none();
        }
        if (member->order != ORDER_LEAD)
            continue;
        Vec3 eye = vec3_raise(self->pose->at, self->kind->body.height_m);
        bool there = vec3_distance(self->pose->at, member->to) < STOP_SHORT_M &&
                     space_sight(view->world->space, eye,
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
static int32_t next_room(const SquadView *view, Vec3 from) {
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
static bool sweep_next(SquadView *view, uint32_t sweeper, const bool *team) {
    Squad *squad = view->squad;
    int32_t room = next_room(view, view->men[sweeper].pose->at);
    if (room < 0)
        return false;
    Vec3 to = squad->room_count ? level_area(view->world->defs->level, (uint32_t)room)->centre
                                : squad->goal;
    squad->rooms[squad->room_count++] = (uint32_t)room;
    squad_order(view, sweeper, ORDER_SWEEP, to, HANDLE_NONE);
    for (uint32_t man = 0; man < view->count; man++)
        if (team[man] && man != sweeper)
            squad_order(view, man, ORDER_WATCH, to, view->men[sweeper].handle);
    return true;
}

// The free man nearest to a place, who is then free no longer.
static uint32_t draft(const SquadView *view, bool *taken, Vec3 near) {
    uint32_t best = 0;
    float best_m = SIM_FAR * 10;
    for (uint32_t man = 0; man < view->count; man++) {
        float distance_m = vec3_distance(view->men[man].pose->at, near);
        if (!taken[man] && distance_m < best_m) {
            best = man;
            best_m = distance_m;
        }
    }
    taken[best] = true;
    return best;
}

// An odd man out makes the last pair a three.
bool search_begin(SquadView *view) {
    bool taken[SQUAD_MAX_MEMBERS] = {false}, sent = false;
    view->squad->room_count = 0;
    for (uint32_t left = view->count; left >= 2;) {
        bool team[SQUAD_MAX_MEMBERS] = {false};
        uint32_t sweeper = draft(view, taken, view->squad->goal);
        team[sweeper] = true;
        left--;
        do {
            team[draft(view, taken, view->men[sweeper].pose->at)] = true;
        } while (--left == 1);
        sent |= sweep_next(view, sweeper, team);
    }
    return sent;
}

// When a room is done, the man who covered goes into the next.
static void hand_over(SquadView *view, uint32_t sweeper) {
    bool team[SQUAD_MAX_MEMBERS] = {false};
    uint32_t next = sweeper;
    for (uint32_t man = 0; man < view->count; man++) {
        const Member *member = view->members[man];
        bool partner = member->order == ORDER_WATCH && member->behind == view->men[sweeper].handle;
        team[man] = partner || man == sweeper;
        if (partner && next == sweeper)
            next = man;
    }
    for (uint32_t man = 0; man < view->count; man++)
        if (team[man])
            squad_release(view, man);
    sweep_next(view, next, team);
}

SquadOutcome search_run(SquadView *view) {
    bool sweeping = false;
    for (uint32_t man = 0; man < view->count; man++)
        if (view->members[man]->order == ORDER_SWEEP && view->members[man]->report != REPORT_NONE)
            hand_over(view, man);
    for (uint32_t man = 0; man < view->count; man++) {
        sweeping |= view->members[man]->order == ORDER_SWEEP;
        if (view->members[man]->order == ORDER_WATCH)
            view->members[man]->look = look_from(view, man, man % 2 ? 30 : -30);
    }
    return sweeping ? OUTCOME_RUNNING : OUTCOME_SUCCEEDED;
}
