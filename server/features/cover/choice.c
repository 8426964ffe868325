// Which cover is best. Scores are in metres: what a man would run to be rid of each drawback.
// No flank is written here. Men avoid bunching and exposed routes, and where the level has a side
// route, that is where those two wishes lead.
#include "base/sort.h"
#include "features/cover/cover.h"
#include "features/weapons/weapons.h"
#include "sim/perception/memory.h"
#include "sim/state/ground.h"

enum { MAX_CANDIDATES = 32, MAX_PATHS = 6, MAX_HOLDERS = 16, MAX_HAZARDS = 4 };

static const float TOO_CLOSE_M = 2.5f; // to the threat, for anything to be cover
static const float KEEP_OFF_M = 4;     // the same, for cover to be worth going to
static const float ELBOW_ROOM_M = 1.6f;
static const float HAZARD_M = 5;
static const float GAIN_M = 2, GAIN_DEG = 30; // what counts as getting forward, or back
static const float CANNOT_FIRE_M = 9, SEES_BEHIND_M = 4, BUNCHED_M = 5, BUNCHED_FORWARD_M = 14;

typedef struct {
    uint32_t index;
    float score; // without what only a path and sight lines can tell
} CoverCandidate;

typedef struct {
    Beliefs *self;
    const CoverUser *user;
    const Covers *covers;
    CoverWish wish;
    Vec3 threat;
    float threat_m; // from where the agent stands
    Vec3 holders[MAX_HOLDERS], hazards[MAX_HAZARDS];
    bool friendly[MAX_HOLDERS];
    CoverCandidate candidates[MAX_CANDIDATES];
    uint32_t holder_count, hazard_count, count;
} CoverSearch;

static float eye_m(const Beliefs *self) {
    return self->kind->body.height_m * COMBAT_MUZZLE;
}

static bool sees(const Beliefs *self, Vec3 from, Vec3 to, float to_height_m) {
    return space_sight(self->space, vec3_raise(from, eye_m(self)), vec3_raise(to, to_height_m),
                       NULL);
}

static bool faces(const LevelCover *cover, Vec3 threat) {
    return vec2_dot(vec2_heading(cover->facing_deg), vec2_unit(vec3_toward(cover->at, threat))) >
           0.3f;
}

// The sight line is drawn from the cover, so that what stops it must be the cover itself.
bool cover_shelters(const Beliefs *self, const LevelCover *cover, Vec3 threat) {
    const BodyDef *body = &self->kind->body;
    Vec3 head = vec3_raise(cover->at, cover->low ? body->crouch_m : body->height_m);
    SpaceHit hit;
    return vec3_distance(cover->at, threat) > TOO_CLOSE_M && faces(cover, threat) &&
           !space_sight(self->space, head, vec3_raise(threat, eye_m(self)), &hit) &&
           vec3_distance(head, hit.at) < 2.5f;
}

bool cover_can_fire(const Beliefs *self, const LevelCover *cover, Vec3 threat) {
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    Vec3 from = cover->low ? cover->at : cover->peek;
    return weapon && vec3_distance(from, threat) < weapon->range_m &&
           sees(self, from, threat, self->kind->body.height_m * COMBAT_CHEST);
}

static void note_holders(CoverSearch *choice) {
    const Beliefs *self = choice->self;
    const Handle *claims = ROW_AT(const Handle, self->board, choice->covers->claims);
    POINTS_EACH(point, &choice->covers->index, self->pose->at,
                choice->user->range_m + ELBOW_ROOM_M) {
        Handle holder = claims[point->item];
        const Kind *kind = holder == self->handle ? NULL : beliefs_kind(self, holder);
        if (!kind || choice->holder_count == MAX_HOLDERS)
            continue;
        // Friends call out their claims. Of another's, it knows only if it has him in mind.
        choice->friendly[choice->holder_count] = combat_friends(self, kind);
        if (!choice->friendly[choice->holder_count] && !memory_find(self, holder))
            continue;
        choice->holders[choice->holder_count++] = point->at;
    }
}

static void note_hazards(CoverSearch *choice) {
    const Beliefs *self = choice->self;
    Name hazard = ((const CoverDefs *)self->defs->features[FEATURE_cover])->hazard;
    for (int32_t i = 0; i < self->kind->memory.size && choice->hazard_count < MAX_HAZARDS; i++) {
        const Percept *percept = &memory_percepts(self)[i];
        if (percept->subject && memory_has_aspect(self, percept->subject, hazard))
            choice->hazards[choice->hazard_count++] = percept->at;
    }
}

// The angle between two places, as the threat sees them.
static float apart_deg(const CoverSearch *choice, Vec3 a, Vec3 b) {
    Vec2 to_a = vec3_toward(choice->threat, a), to_b = vec3_toward(choice->threat, b);
    return maths_atan2(fabsf(vec2_cross(to_a, to_b)), vec2_dot(to_a, to_b));
}

static bool suits_wish(const CoverSearch *choice, Vec3 at, float threat_m) {
    if (choice->wish == COVER_BACK)
        return threat_m >= choice->threat_m + GAIN_M;
    if (choice->wish == COVER_FORWARD)
        return threat_m <= choice->threat_m - GAIN_M ||
               (threat_m <= choice->threat_m + 1 &&
                apart_deg(choice, at, choice->self->pose->at) >= GAIN_DEG);
    return true;
}

// What a metre of running counts for. One who is sent forward is in less of a hurry.
static float per_metre(const CoverSearch *choice) {
    return choice->wish == COVER_FORWARD || choice->wish == COVER_BACK ? 0.35f : 1;
}

// Negative if the point will not do.
static float first_score(const CoverSearch *choice, Vec3 at) {
    float threat_m = vec3_distance(at, choice->threat), nearest_deg = 90;
    if (threat_m < KEEP_OFF_M || !suits_wish(choice, at, threat_m))
        return -1;
    for (uint32_t i = 0; i < choice->hazard_count; i++)
        if (vec3_distance(at, choice->hazards[i]) < HAZARD_M)
            return -1;
    for (uint32_t i = 0; i < choice->holder_count; i++) {
        if (vec3_distance(at, choice->holders[i]) < ELBOW_ROOM_M)
            return -1;
        if (choice->friendly[i])
            nearest_deg = maths_min(nearest_deg, apart_deg(choice, at, choice->holders[i]));
    }
    bool forward = choice->wish == COVER_FORWARD;
    float ideal_m = choice->user->distance_m * (choice->wish == COVER_BACK ? 2.5f
                                                : forward                  ? 0.7f
                                                                           : 1);
    float bunched = 1 - maths_min(nearest_deg / (forward ? 90.0f : 25.0f), 1);
    return vec3_distance(choice->self->pose->at, at) * per_metre(choice) +
           fabsf(threat_m - ideal_m) * (choice->wish == COVER_NEAR ? 0.2f : 0.6f) +
           bunched * (forward ? BUNCHED_FORWARD_M : BUNCHED_M);
}

static bool better(const void *first, const void *second, const void *context) {
    (void)context;
    const CoverCandidate *a = first, *b = second;
    return a->score < b->score || (a->score == b->score && a->index < b->index);
}

static bool has_room(const CoverSearch *choice, CoverCandidate candidate) {
    return choice->count < MAX_CANDIDATES ||
           better(&candidate, &choice->candidates[MAX_CANDIDATES - 1], NULL);
}

// If the list is full, the worst makes way.
static void offer(CoverSearch *choice, CoverCandidate candidate) {
    choice->count = (uint32_t)SORT_INSERT(choice->candidates, choice->count, MAX_CANDIDATES,
                                          &candidate, better, NULL);
}

static void gather(CoverSearch *choice) {
    const Beliefs *self = choice->self;
    const CoverState *state = cover_state(self);
    uint32_t spoiled = self->mind.now < state->spoiled_until ? state->spoiled : 0;
    POINTS_EACH(point, &choice->covers->index, self->pose->at, choice->user->range_m) {
        const LevelCover *cover = &choice->covers->points.items[point->item];
        if (point->item + 1 == spoiled ||
            vec3_distance(self->pose->at, cover->at) > choice->user->range_m ||
            !faces(cover, choice->threat))
            continue;
        CoverCandidate candidate = {point->item, first_score(choice, cover->at)};
        if (candidate.score >= 0 && has_room(choice, candidate) &&
            cover_shelters(self, cover, choice->threat))
            offer(choice, candidate);
    }
}

// What the way there adds: its detours, and each metre that the threat can see. Negative if there
// is no way, or it leads past the threat.
static float route_score(const CoverSearch *choice, Vec3 to) {
    static const float STRIDE_M = 2;
    Beliefs *self = choice->self;
    SpacePath path;
    self_path(self, self->pose->at, to, &path);
    if (path.status != SPACE_PATH_FOUND || path.length_m > choice->user->range_m * 2)
        return -1;
    float score =
        maths_max(path.length_m - vec3_distance(self->pose->at, to), 0) * per_metre(choice);
    Vec3 from = self->pose->at;
    for (uint32_t corner = 0; corner < path.count; from = path.corners[corner++]) {
        Vec3 leg = vec3_sub(path.corners[corner], from);
        int32_t strides = 1 + maths_floor(vec3_length(leg) / STRIDE_M);
        for (int32_t i = 1; i <= strides; i++) {
            Vec3 at = vec3_add(from, vec3_scale(leg, (float)i / (float)strides));
            if (!sees(self, choice->threat, at, eye_m(self)))
                continue;
            if (vec3_distance(at, choice->threat) <
                maths_min(TOO_CLOSE_M + 0.5f, choice->threat_m - 0.5f))
                return -1;
            score += 0.4f * vec3_length(leg) / (float)strides;
        }
    }
    return score;
}

// What its field of fire adds. It is best where the threat's own cover is no use to it.
static float firing_score(const CoverSearch *choice, const LevelCover *cover) {
    const Beliefs *self = choice->self;
    if (choice->wish == COVER_BACK)
        return 0;
    if (!cover_can_fire(self, cover, choice->threat))
        return choice->wish == COVER_NEAR ? CANNOT_FIRE_M + SEES_BEHIND_M : -1;
    bool behind = sees(self, cover->low ? cover->at : cover->peek, choice->threat,
                       self->kind->body.crouch_m * COMBAT_CHEST);
    return behind ? 0 : SEES_BEHIND_M;
}

uint32_t cover_choose(Beliefs *self, Vec3 threat, CoverWish wish) {
    const CoverUser *user = self->kind->features[FEATURE_cover];
    if (!user || !point_is_set(threat))
        return 0;
    CoverSearch choice = {self, user,   defs_covers(self->defs),
                          wish, threat, vec3_distance(self->pose->at, threat)};
    note_holders(&choice);
    note_hazards(&choice);
    gather(&choice);
    CoverCandidate ranked[MAX_CANDIDATES];
    uint32_t count = choice.count, best = 0;
    memcpy(ranked, choice.candidates, count * sizeof *ranked);
    choice.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        float firing = firing_score(&choice, &choice.covers->points.items[ranked[i].index]);
        if (firing >= 0)
            offer(&choice, (CoverCandidate){ranked[i].index, ranked[i].score + firing});
    }
    float least = SIM_FAR;
    for (uint32_t i = 0; i < choice.count && i < MAX_PATHS && choice.candidates[i].score < least;
         i++) {
        CoverCandidate candidate = choice.candidates[i];
        float route = route_score(&choice, choice.covers->points.items[candidate.index].at);
        if (route >= 0 && candidate.score + route < least) {
            least = candidate.score + route;
            best = candidate.index + 1;
        }
    }
    return best;
}
