// Squads: who is in which, the one behaviour that each runs, and the orders that it hands out.
//
// A squad's state is in its leader's row, and a lone agent leads a squad of one. The coordinator
// runs serially, a few times a second, and knows only what the members believe. An order is only a
// request: the member's own brain decides whether to carry it out, and reports back.
#pragma once

#include "features/features.h"
#include "features/squad/behaviour.h"

enum { SQUAD_MAX_ROOMS = 16 };

typedef enum { REPORT_NONE, REPORT_DONE, REPORT_FAILED, REPORT_REFUSED, REPORT_COUNT } OrderReport;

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
    FIELD(name, order, 0) \
    FIELD(name, last_order, 0) /* in this behaviour */ \
    FIELD(name, step, 0)       /* in which he was given his role */ \
    FIELD(name, role, 0) \
    FIELD(u8, team, SQUAD_MAX_MEMBERS) \
    FIELD(flag, awaited, 0) /* the step cannot end until he is done */ \
    FIELD(u8, report, REPORT_COUNT) \
    FIELD(tick, reported_at, 0) \
    FIELD(tick, beat_at, 0) \
    FIELD(vec3, to, 0) \
    FIELD(vec3, look, 0)     /* may be point_none() */ \
    FIELD(handle, behind, 0) /* whom he follows, in place of going `to` */
STATE_STRUCT(Member, MEMBER_STATE);

// What the members make of their beliefs together.
typedef enum { NEWS_NONE, NEWS_ALARM, NEWS_THREAT, NEWS_SORTS } SquadNews;

// `count` is 0 in the row of one who does not lead.
#define SQUAD_STATE(FIELD, ARRAY) \
    FIELD(u8, count, SQUAD_MAX_MEMBERS + 1) \
    FIELD(name, behaviour, 0) /* none between behaviours */ \
    FIELD(u8, step, 0) \
    FIELD(flag, one_failed, 0) /* in this step */ \
    FIELD(u8, room_count, SQUAD_MAX_ROOMS + 1) \
    FIELD(tick, began_at, 0) /* of the behaviour that runs, or last ran */ \
    FIELD(tick, step_at, 0) \
    FIELD(tick, rests_until, 0) \
    FIELD(tick, regrouped_at, 0) \
    FIELD(u8, news, NEWS_SORTS) \
    FIELD(vec3, news_at, 0) \
    FIELD(flag, engaged, 0) /* it has reacted to the enemy whom it now faces */ \
    FIELD(vec3, goal, 0)    /* the alarm, as it was when a behaviour was last chosen */ \
    FIELD(u32, losses, 0) \
    FIELD(tick, loss_tick, 0) \
    FIELD(vec3, loss_at, 0) \
    ARRAY(name, tried, SQUAD_MAX_TRIED, \
          0) /* the behaviours run to their end since the goal moved */ \
    ARRAY(handle, members, SQUAD_MAX_MEMBERS, 0) \
    ARRAY(u32, rooms, SQUAD_MAX_ROOMS, 0) /* the level's areas that this behaviour has dealt out \
                                           */
enum { SQUAD_MAX_TRIED = 8 };
STATE_STRUCT(Squad, SQUAD_STATE);

Fields member_fields(void);
Fields squad_fields(void);

typedef struct {
    const Expr *enemy, *alarm, *fit; // `alarm` and `fit` may be NULL
    bool coordinates;
    int32_t size, rooms;
    float range_m, near_m, same_place_m, contact_s, pause_s;
    SquadBehaviours behaviours;
    uint32_t member_offset, squad_offset;
} SquadKind;

typedef struct {
    Name reports[REPORT_COUNT], man_down;
} SquadWords;

static inline const SquadWords *squad_words(const Defs *defs) {
    return defs->features[FEATURE_squad];
}

// Each is NULL if the agent has gone, or is of a kind that joins no squads.
Member *squad_member(const World *world, Handle agent);
Squad *squad_led_by(const World *world, Handle leader);

// The coordinator's view of one squad, for one update.
typedef struct {
    World *world;
    Squad *squad;
    const SquadKind *rules; // the leader's
    Handle leader;
    uint32_t count;
    Self men[SQUAD_MAX_MEMBERS];
    Member *members[SQUAD_MAX_MEMBERS];
} SquadView;

// point_none() unless the news is of that sort.
static inline Vec3 squad_news(const Squad *squad, SquadNews sort) {
    return squad && squad->news == sort ? squad->news_at : point_none();
}

// membership.c: serial.
// False if that agent leads no squad.
bool squad_view(World *world, Handle leader, SquadView *view);
// Lets stragglers go, and takes in squads nearby that fit.
void squad_regroup(World *world, Handle leader);
// The agent has died or is going.
void squad_leave(World *world, Handle agent);

// coordinator.c: serial.
void coordinator_update(World *world, Handle leader);
void coordinator_end(SquadView *view, SquadOutcome outcome);
// Posts a message to every member.
void squad_tell(const SquadView *view, Name message, Handle about, Vec3 at);
// 1 + the first member for whom it holds, or 0.
uint32_t squad_holds(SquadView *view, Name behaviour, SquadCondition condition);

// news.c
// Pools what the members believe. Serial.
void squad_pool_beliefs(SquadView *view);
// A fight that is far off and out of sight is somewhere to go, and nothing to hide from yet.
bool squad_in_reach(const Beliefs *man, Vec3 threat);
bool squad_alarm_moved(const Squad *squad, const SquadKind *rules);

// roles.c. Each of the first three is NULL if the kind lacks it.
const SquadBehaviour *squad_behaviour(const Kind *kind, Name name);
const SquadStep *squad_step(const Kind *kind, Name behaviour, Name name);
const SquadRole *squad_role(const Kind *kind, Name behaviour, Name step, Name name);
// Serial. Gives one team its orders for a step; or, if it cannot be manned, none, and returns
// false.
bool squad_deal(SquadView *view, Name behaviour, const SquadStep *step, uint32_t team);
// The first role that too few can take; NULL if there is none. It changes nothing.
const SquadRole *squad_unfilled(SquadView *view, Name behaviour, const SquadStep *step,
                                uint32_t team);
void squad_release(SquadView *view, uint32_t man);

// steps.c: serial.
// Begins the first step from `first` on that can be.
SquadOutcome squad_begin_step(SquadView *view, const SquadBehaviour *behaviour, uint32_t first);
SquadOutcome squad_run_step(SquadView *view, const SquadBehaviour *behaviour);

// rooms.c
// The next room for a search to sweep; -1 if none is left.
int32_t squad_next_room(const SquadView *view, Vec3 from);

// queries.c
extern const QueryDef squad_queries[];
// NULL for a kind that joins no squads, and the second also before it has one.
Member *squad_own_member(const Beliefs *self);
const Squad *squad_own(const Beliefs *self);
// The same as squad_own_member, but NULL unless he has an order to carry out.
const Member *squad_under_orders(const Beliefs *self);

// report.c
void squad_inspect(Self *self, Doc *out);
void squad_explain(Self *self);
