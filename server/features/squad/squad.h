// Squads: who is in which, the one behaviour that each runs, and the orders that it hands out.
//
// A squad's state is in its leader's row, and a lone agent leads a squad of one. The coordinator
// runs serially, a few times a second, and knows only what the members believe. An order is only a
// request: the member's own brain decides whether to carry it out, and reports back.
#pragma once

#include "features/features.h"

enum { SQUAD_MAX_MEMBERS = 8, SQUAD_MAX_ROOMS = 16 };

typedef enum {
    ORDER_NONE,
    ORDER_FIRE,    // keep the enemy's head down
    ORDER_COVER,   // go to the cover that he has been given
    ORDER_ADVANCE, // the same, forwards
    ORDER_LEAD,    // head the file
    ORDER_FOLLOW,
    ORDER_REAR,  // follow, facing backwards
    ORDER_SWEEP, // go into a room and look round it
    ORDER_WATCH, // cover the one who sweeps
    ORDER_COUNT
} Order;

typedef enum { REPORT_NONE, REPORT_DONE, REPORT_FAILED, REPORT_REFUSED, REPORT_COUNT } OrderReport;

typedef enum {
    SQUAD_IDLE,
    SQUAD_GET_TO_COVER,
    SQUAD_ADVANCE_COVER,
    SQUAD_ORDERLY_ADVANCE,
    SQUAD_SEARCH,
    SQUAD_BEHAVIOURS
} SquadBehaviour;

typedef enum {
    OUTCOME_RUNNING,
    OUTCOME_SUCCEEDED,
    OUTCOME_FAILED,
    OUTCOME_TIMED_OUT,
    OUTCOME_INTERRUPTED,
} SquadOutcome;

// Only serial code writes these, but for `report`, `reported_at` and `beat_at`, which are the
// member's own. So anyone may read the rest at any time.
#define MEMBER_STATE(FIELD, ARRAY) \
    FIELD(handle, leader, 0) \
    FIELD(u8, order, ORDER_COUNT) \
    FIELD(u8, report, REPORT_COUNT) \
    FIELD(tick, reported_at, 0) \
    FIELD(tick, beat_at, 0) \
    FIELD(vec3, to, 0) \
    FIELD(vec3, look, 0)     /* may be point_none() */ \
    FIELD(handle, behind, 0) /* whom he follows, in place of going `to` */
STATE_STRUCT(Member, MEMBER_STATE);

// `count` is 0 in the row of one who does not lead.
#define SQUAD_STATE(FIELD, ARRAY) \
    FIELD(u8, count, SQUAD_MAX_MEMBERS + 1) \
    FIELD(u8, behaviour, SQUAD_BEHAVIOURS) \
    FIELD(u8, phase, 0) \
    FIELD(u8, room_count, SQUAD_MAX_ROOMS + 1) \
    FIELD(tick, began_at, 0) /* of the behaviour that runs, or last ran */ \
    FIELD(tick, ended_at, 0) \
    FIELD(tick, rests_until, 0) \
    FIELD(tick, mustered_at, 0) \
    FIELD(flag, engaged, 0) /* it has reacted to the enemy whom it now faces */ \
    FIELD(flag, arrived, 0) /* at `goal`, or as near as it could get */ \
    FIELD(vec3, goal, 0) \
    ARRAY(handle, members, SQUAD_MAX_MEMBERS, 0) \
    ARRAY(u32, rooms, SQUAD_MAX_ROOMS, 0) /* the level's areas that the search has dealt out */
STATE_STRUCT(Squad, SQUAD_STATE);

Fields member_fields(void);
Fields squad_fields(void);

typedef struct {
    const Expr *enemy, *alarm, *fit; // `alarm` and `fit` may be NULL
    bool coordinates;
    int32_t size, rooms;
    float range_m, contact_s, pause_s;
    uint32_t member_offset, squad_offset;
} SquadKind;

typedef struct {
    Name orders[ORDER_COUNT], topics[ORDER_COUNT], reports[REPORT_COUNT];
    Name behaviours[SQUAD_BEHAVIOURS];
    Name man_down, all_clear;
} SquadWords;

static inline const SquadWords *squad_words(const Defs *defs) {
    return defs->features[FEATURE_squad];
}

// Each is NULL if the agent has gone, or is of a kind that joins no squads.
Member *squad_member(const World *world, Handle agent);
Squad *squad_led_by(const World *world, Handle leader);

// The coordinator's view of one squad, for one beat.
typedef struct {
    World *world;
    Squad *squad;
    const SquadKind *rules; // the leader's
    Handle leader;
    uint32_t count;
    Self men[SQUAD_MAX_MEMBERS];
    Member *members[SQUAD_MAX_MEMBERS];
    Vec3 threat; // the freshest belief, while in contact; otherwise point_none()
    Vec3 lead;   // out of contact, the place to look; otherwise point_none()
} SquadView;

// membership.c: serial.
// Fills in all but `threat` and `lead`. False if that agent leads no squad.
bool squad_view(World *world, Handle leader, SquadView *view);
// Lets stragglers go, and takes in squads nearby that fit.
void squad_regroup(World *world, Handle leader);
// The agent has died or is going.
void squad_leave(World *world, Handle agent);

// coordinator.c: serial.
void coordinator_update(World *world, Handle leader);
void coordinator_end(SquadView *view, SquadOutcome outcome);
void squad_order(SquadView *view, uint32_t man, Order order, Vec3 to, Handle behind);
void squad_release(SquadView *view, uint32_t man);
// A fight that is far off and out of sight is somewhere to go, and nothing to hide from yet.
bool squad_in_reach(const SquadView *view, uint32_t man, Vec3 threat);
// Posts a message to every member.
void squad_tell(const SquadView *view, Name message, Handle about, Vec3 at);

static inline bool member_busy(const Member *member, Order order) {
    return member->order == order && member->report == REPORT_NONE;
}

// Each `begin` gives its first orders, or returns false having given none. Each `run` is called at
// every later beat.
// firefight.c
bool get_to_cover_begin(SquadView *view);
SquadOutcome get_to_cover_run(SquadView *view);
bool advance_cover_begin(SquadView *view);
SquadOutcome advance_cover_run(SquadView *view);
// hunt.c
bool orderly_advance_begin(SquadView *view);
SquadOutcome orderly_advance_run(SquadView *view);
bool search_begin(SquadView *view);
SquadOutcome search_run(SquadView *view);
