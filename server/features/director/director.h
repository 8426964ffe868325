// The director: a second brain that knows where everyone is, and never tells. It paces the players'
// fear with a threat meter, and steers its cast with jobs that name only an area.
//
// watch.c boils each player down to a Briefing. jobs.c, which is given no World, chooses from that
// by a kind's `jobs`, whose expressions are compiled against the briefing alone.
#pragma once

#include "base/sort.h"
#include "features/features.h"
#include "sim/state/world.h"

enum {
    DIRECTOR_MAX_BRANCHES = 64,
    DIRECTOR_MAX_JOBS = 64,
    DIRECTOR_PENDING_HABITS = 4,
    DIRECTOR_MAX_NEARBY = 96, // areas that a search of the partition looks at
};
#define DIRECTOR_PERIOD_S 0.25f
#define DIRECTOR_JOB_S 60 // after which a job lapses, unless its rule says otherwise

// 1 + an index into a kind's `tasks`; 0 for none.
typedef uint16_t Task;

typedef enum { PACING_MILD, PACING_DEFAULT, PACING_INTENSE, PACING_COUNT } PacingName;
typedef enum { CUE_NEAR, CUE_HEARD, CUE_SEEN, CUE_TRACKED, CUE_COUNT } Cue;
extern const char *const pacing_names[], *const cue_names[];

// The meter runs from 0 to 1, and rates are shares of it a second.
typedef struct {
    float rates[CUE_COUNT], drain;
    float near_m;
    float front_s, back_s; // the longest turn on stage, and the usual time off it
    float lull_s;          // of calm, before a stalker is sent to the player's own area
    float still_s;
    float ambush; // the chance that a job backstage is one
} Pacing;

typedef struct {
    const Zone *zone; // or NULL
    float after_s;    // or 0
} Checkpoint;

typedef struct {
    Name name;
    uint32_t offset; // of its count, in the world's row
} Habit;

// Stress runs from 0 to 1, as the meter does, but measures a fight and not a stalker's presence.
typedef struct {
    float hurt, near, range_m, fade, delay_s;
} StressTuning;

typedef struct {
    bool declared; // the world file has a `director`
    bool enabled;
    StressTuning stress;
    PacingName pacing;
    Pacing pacings[PACING_COUNT];
    Name players; // their aspect
    int32_t zone_rings;
    float survive_s;
    LIST(Checkpoint) checkpoints;
    LIST(Habit) habits;
    Name stages[2], job;
    uint32_t offset; // of the Direction, in the world's row
} DirectorDef;

typedef struct {
    Name name, habit;
    int32_t times, checkpoint; // either may be 0, for never
    bool open;
    uint32_t offset; // of its flag, in the agent's row
    Where where;
} Branch;

typedef struct {
    Name name;
    const Expr *when, *from, *to, *weight; // all but `from` may be NULL
    Task task;
    enum { AROUND_PLAYER, AROUND_SELF } around;
    float priority, seconds, cooldown_s;
    uint32_t ready_at; // with a cooldown, the offset of the tick at which that ends
    bool tightens;
    const char *reason;
    Where where;
} JobRule;

typedef LIST(JobRule) JobRules;

// A kind's part: it is directed, or is a player, or both.
typedef struct {
    bool directed, stalks, player;
    LIST(Branch) branches;
    JobRules jobs;            // in the order in which they are tried
    LIST(const char *) tasks; // the words that its jobs may give its brain
    LIST(Name) task_names;
    uint32_t role, watched; // offsets of those states
    Where where;
} CastDef;

#define DIRECTOR_STATE(FIELD, ARRAY) \
    FIELD(u64, random, 0) \
    FIELD(tick, began_at, 0) \
    FIELD(u32, checkpoint, 0) \
    FIELD(u8, pacing, PACING_COUNT + 1) /* 1 + a client's choice; 0 for the world file's */ \
    FIELD(u8, enabled, 3)               /* likewise */
STATE_STRUCT(DirectorState, DIRECTOR_STATE);

// What the director keeps about a player.
#define WATCHED_PLAYER_STATE(FIELD, ARRAY) \
    FIELD(f32, meter, 0) \
    FIELD(f32, stress, 0) \
    FIELD(tick, stressed_at, 0) \
    FIELD(u8, cues, 1 << CUE_COUNT) \
    FIELD(u8, passes, 0) /* that have been made of its search zone */ \
    FIELD(flag, encounter, 0) \
    FIELD(vec3, anchor, 0) \
    FIELD(tick, still_since, 0) \
    FIELD(tick, pressed_at, 0) /* when a stalker was last near or in view */ \
    FIELD(tick, served_at, 0)  /* when one was last sent its way */ \
    ARRAY(name, habits, DIRECTOR_PENDING_HABITS, 0) \
    ARRAY(tick, habits_at, DIRECTOR_PENDING_HABITS, 0)
STATE_STRUCT(WatchedPlayer, WATCHED_PLAYER_STATE);

// A directed agent's job and stage. Its brain can read the job and `back`, and nothing else.
#define ROLE_STATE(FIELD, ARRAY) \
    FIELD(choice, task, 0) \
    FIELD(u32, area, 0) \
    FIELD(f32, priority, 0) \
    FIELD(name, rule, 0) /* none for a client's job */ \
    FIELD(tick, given_at, 0) \
    FIELD(flag, finished, 0) \
    FIELD(flag, withdrawing, 0) \
    FIELD(flag, back, 0) \
    FIELD(flag, was_away, 0) \
    FIELD(tick, staged_at, 0) \
    FIELD(tick, back_until, 0) \
    FIELD(handle, focus, 0)
STATE_STRUCT(Role, ROLE_STATE);

Fields director_state_fields(void);
Fields watched_player_fields(void);
Fields role_fields(void);

// All that a job may depend on, of the player that it concerns.
typedef struct {
    int32_t area; // -1 if there is no player
    float meter, stress, calm_s;
    bool newcomer;      // no stalker has been near them yet
    int32_t zone_rings; // how far out its search zone reaches; -1 if it has none
} Briefing;

typedef struct {
    Task task;
    uint32_t area;
    float priority;
    const JobRule *rule; // NULL for a client's job
} DirectorJob;

// The agent that a job is for.
typedef struct {
    bool stalks, back;
    bool lull;         // no stalker is on stage
    int32_t area;      // its own; -1 off the floor
    int32_t last_area; // of its last job; -1 for none
    Name last_task;
    uint64_t cooling; // a bit for each rule whose cooldown has not ended
} Assignee;

typedef struct {
    uint32_t areas[DIRECTOR_MAX_NEARBY];
    uint8_t rings[DIRECTOR_MAX_NEARBY];
    uint32_t count;
} Nearby;

// jobs.c
// The areas within so many doorways of one, nearest first.
void director_nearby(const Space *space, uint32_t area, int32_t rings, Nearby *nearby);
typedef struct {
    const JobRules *rules;
    const Defs *defs;
    const Pacing *pacing;
    uint32_t checkpoint;
    Assignee who;
    Briefing briefing;
    uint32_t area, ring; // the one that is being weighed, and how many doorways out it is
} JobQuestion;

// By the first rule that has a priority above `above`, holds, and has an area to give. Its task is
// 0 if there is none. The rules run in `mind`, whose row is a JobQuestion.
DirectorJob director_choose_job(const Space *space, Mind *mind, float above);

// job_scope.c
// What a job's expressions are compiled against: a JobQuestion, and nothing of the world. Only
// those that weigh an area may read of one.
Scope director_job_scope(const Scope *kind_scope, bool weighs);

// The living players, by when a stalker last attended to them. It lasts for one tick.
typedef struct {
    LIST(Sorted) waiting; // of their slots
    size_t served;        // how many at its head have been attended to in this tick
    Handle first;         // by id
} PlayerQueue;

// player_queue.c
PlayerQueue director_queue_players(World *world);
// The one who has been left alone longest, so that several share the stalkers' attention.
Handle director_next_player(const World *world, PlayerQueue *queue);

// watch.c
// What the stalkers are to one player, as bits of Cue.
uint8_t director_cues(World *world, uint32_t slot);
void director_update_player(World *world, uint32_t slot, uint8_t cues, float elapsed_s);
Briefing director_briefing(const World *world, uint32_t slot);

// stress.c
void director_update_stress(World *world, uint32_t slot, float elapsed_s);
void director_feel_hurt(Self *self, const Damage *damage);

// stage.c
// The rule behind an agent's job; NULL if a client gave it, or an edit has removed the rule.
const JobRule *director_rule_of(const World *world, uint32_t slot);
void director_direct(World *world, uint32_t slot, PlayerQueue *players, bool lull);
void director_give_job(World *world, uint32_t slot, DirectorJob job);

// unlocks.c
// The habit counts once the player has outlived it by a few seconds.
void director_note_habit(World *world, Handle player, Name habit);
void director_review_player(World *world, uint32_t slot);
void director_review_clock(World *world);
void director_reach(World *world, uint32_t checkpoint, Handle by);
void director_review_branches(World *world, uint32_t slot);
void director_unlock(World *world, uint32_t slot, const Branch *branch, const char *cause);

// report.c
void director_report(World *world, Doc *out);
uint64_t director_report_key(const World *world);
void director_inspect(Self *self, Doc *out);
void director_explain(Self *self);

static inline const DirectorDef *director_def(const World *world) {
    return world->defs->features[FEATURE_director];
}
static inline DirectorState *director_state(const World *world) {
    return ROW_AT(DirectorState, world->row, director_def(world)->offset);
}
static inline PacingName director_pacing_name(const World *world) {
    uint8_t chosen = director_state(world)->pacing;
    return chosen ? (PacingName)(chosen - 1) : director_def(world)->pacing;
}
static inline const Pacing *director_pacing(const World *world) {
    return &director_def(world)->pacings[director_pacing_name(world)];
}
static inline bool director_enabled(const World *world) {
    uint8_t chosen = director_state(world)->enabled;
    return chosen ? chosen == 2 : director_def(world)->enabled;
}

// These are NULL for an agent that has no such part.
static inline const CastDef *director_cast(const World *world, uint32_t slot) {
    return world->presences[slot].kind->features[FEATURE_director];
}
static inline Role *director_role(const World *world, uint32_t slot) {
    const CastDef *cast = director_cast(world, slot);
    return cast && cast->directed ? ROW_AT(Role, world->rows[slot], cast->role) : NULL;
}
static inline WatchedPlayer *director_player(const World *world, uint32_t slot) {
    const CastDef *cast = director_cast(world, slot);
    return cast && cast->player ? ROW_AT(WatchedPlayer, world->rows[slot], cast->watched) : NULL;
}

static inline bool director_is_player(const World *world, uint32_t slot) {
    return director_player(world, slot) && !(world->agents[slot].tags & TAG(dead));
}
static inline bool director_is_cast(const World *world, uint32_t slot) {
    return director_role(world, slot) && !(world->agents[slot].tags & TAG(dead));
}
static inline bool director_is_stalker(const World *world, uint32_t slot) {
    return director_is_cast(world, slot) && director_cast(world, slot)->stalks;
}

static inline const char *director_task_text(const CastDef *cast, Task task) {
    return cast->tasks.items[task - 1];
}

// NULL for a job whose area has gone from an edited level, or for none.
static inline const LevelArea *director_job_area(const World *world, const Role *role) {
    bool exists = role && role->task && role->area < level_area_count(world->defs->level);
    return exists ? level_area(world->defs->level, role->area) : NULL;
}
