// A struct for each type of event. Written by `make events` from proto/schema. Do not edit.
// clang-format off
#pragma once

#include "value.h"

// Each number comes from the type's name, so it is the same in every release.
typedef enum {
    MENACE_EVENT_UNKNOWN = 0,
    MENACE_EVENT_BRANCH = 1573064079,
    MENACE_EVENT_BREATH = 488482801,
    MENACE_EVENT_CANCELLED = 2096823779,
    MENACE_EVENT_CHECKPOINT = 125860831,
    MENACE_EVENT_COVER_LOST = 978118305,
    MENACE_EVENT_DAMAGE = 149170742,
    MENACE_EVENT_DEATH = 1940122263,
    MENACE_EVENT_DESPAWN = 1983908045,
    MENACE_EVENT_ENCOUNTER = 887690469,
    MENACE_EVENT_EXPLOSION = 952873102,
    MENACE_EVENT_FLUSHED = 722130107,
    MENACE_EVENT_HIT = 761860896,
    MENACE_EVENT_JOB = 2112647292,
    MENACE_EVENT_JOIN_FAILED = 456302376,
    MENACE_EVENT_KNOCKED_OUT = 823050429,
    MENACE_EVENT_LEARN = 872893998,
    MENACE_EVENT_LINK = 458640632,
    MENACE_EVENT_LINK_CHANGED = 1867166599,
    MENACE_EVENT_LOADED = 633578387,
    MENACE_EVENT_MESSAGE = 1532926015,
    MENACE_EVENT_MESSAGE_LOST = 1961365433,
    MENACE_EVENT_NOISE = 2127874836,
    MENACE_EVENT_NOTICE = 604414689,
    MENACE_EVENT_ORDER_DONE = 787377502,
    MENACE_EVENT_PLAN = 1856843198,
    MENACE_EVENT_REJECTED = 1093479938,
    MENACE_EVENT_RELOADING = 892197748,
    MENACE_EVENT_RUNAWAY = 238459767,
    MENACE_EVENT_SAY = 2120535602,
    MENACE_EVENT_SHOT = 1434698845,
    MENACE_EVENT_SIGNAL = 973490938,
    MENACE_EVENT_SPAWN = 1208444915,
    MENACE_EVENT_SQUAD = 1743290355,
    MENACE_EVENT_SQUAD_END = 421674636,
    MENACE_EVENT_SQUAD_FORMED = 1839561008,
    MENACE_EVENT_SQUAD_ORDER = 21626283,
    MENACE_EVENT_SQUAD_REPORT = 1543639341,
    MENACE_EVENT_STAGE = 1631472052,
    MENACE_EVENT_STATE = 1372187005,
    MENACE_EVENT_TAGS = 937314835,
    MENACE_EVENT_THROW = 667525275,
    MENACE_EVENT_TOKEN = 798740637,
    MENACE_EVENT_TRACKER = 1446090071,
    MENACE_EVENT_UNLOCK = 896686199,
    MENACE_EVENT_UNREACHABLE = 765199159,
    MENACE_EVENT_USE = 1247340069,
    MENACE_EVENT_VENT = 1183673677,
} MenaceEventType;

// An agent's tree has gone over to another named branch.
typedef struct {
    // The branch that it left; empty at the start.
    const char *from;
    // The innermost running node that has a name, or `idle`.
    const char *to;
    // The nearest condition that lets that branch run.
    const char *reason;
} MenaceBranchEvent;

// An agent has begun or ceased to hold its breath.
typedef struct {
    // A gasp is a noise too.
    const char *state;
} MenaceBreathEvent;

// An ability that a client's `act` had begun has ended before its time.
typedef struct {
    // Which.
    const char *ability;
    // Who asked for it.
    int64_t client;
    // Why, in words for a player.
    const char *reason;
} MenaceCancelledEvent;

// The players have come farther than before.
typedef struct {
    // The checkpoint, counting from 1.
    int64_t number;
} MenaceCheckpointEvent;

// The cover that an agent was in has been flanked or destroyed.
typedef struct {
    // The cover point.
    MenacePoint at;
} MenaceCoverLostEvent;

// The agent has been hurt.
typedef struct {
    // By how much.
    double amount;
    // What is left.
    double health;
    // With what.
    const char *cause;
    // The attacker.
    MenaceId by;
} MenaceDamageEvent;

// The agent has died, or the thing has broken.
typedef struct {
    // Of what.
    const char *cause;
    // Its kind.
    const char *kind;
    // Where.
    MenacePoint at;
    // The killer.
    MenaceId by;
} MenaceDeathEvent;

// An agent has gone.
typedef struct {
    // despawned, left, expired or vanished.
    const char *cause;
} MenaceDespawnEvent;

// A stalker has come near a player or into view, or has been gone for 8 seconds.
typedef struct {
    // Which.
    const char *phase;
} MenaceEncounterEvent;

// An agent has exploded.
typedef struct {
    // The centre.
    MenacePoint at;
    // Where its damage has fallen to nothing.
    double radius;
    // Who is to blame.
    MenaceId by;
} MenaceExplosionEvent;

// An agent has been driven out of its hiding place.
typedef struct {
    // Who opened it.
    MenaceId by;
} MenaceFlushedEvent;

// The agent's blow or shot has met its mark.
typedef struct {
    // Whom it hit.
    MenaceId target;
    // The damage that it would do.
    double amount;
    // With what.
    const char *cause;
    // Where the target is.
    MenacePoint at;
    // False where a game resolves hits, and should call `damage` if it agrees.
    bool resolved;
} MenaceHitEvent;

// A directed agent has a new job.
typedef struct {
    // One of sweep, investigate, roam and ambush, or a task of the kind's own `jobs`.
    const char *task;
    // An area of the level's fixed partition.
    int64_t area;
    // The standard ones run from 1 (routine) to 3.
    double priority;
    // The middle of that area.
    MenacePoint at;
    // Why, in words.
    const char *cause;
} MenaceJobEvent;

// One of the agent's expressions has stopped, since `..` made a text that is too long, or that
// is not among the world's symbols. Its script or action fails.
typedef struct {
    // Which of those, with the text.
    const char *reason;
    // Where the join is written, as `file:line`.
    const char *rule;
} MenaceJoinFailedEvent;

// One of the agent's senses has been stopped.
typedef struct {
    // Which.
    const char *sense;
    // For how long.
    double seconds;
} MenaceKnockedOutEvent;

// An agent has rewarded a choice, or shown a predictor a move.
typedef struct {
    // The choice or predictor.
    const char *name;
    // The option that was tried, or the move that was seen.
    const char *option;
    // For a choice, from 0 to 1.
    double reward;
} MenaceLearnEvent;

// The agent has set off along a link.
typedef struct {
    // `jump`, `drop`, `vault`, `ladder` or `lift`.
    const char *how;
    // Where it starts.
    MenacePoint from;
    // Where it will land.
    MenacePoint to;
    // How long that takes where the server times it.
    double seconds;
} MenaceLinkEvent;

// A client has added, changed or removed a link.
typedef struct {
    // As it is now.
    const MenaceValue *link;
    // It is no more.
    bool removed;
} MenaceLinkChangedEvent;

// A save has replaced the world's state.
typedef struct {
    // The tick at which it was saved.
    int64_t saved_at;
} MenaceLoadedEvent;

// The agent's message has arrived.
typedef struct {
    // The message.
    const char *name;
    // Who heard it.
    const MenaceValue *heard;
    // The place that it names.
    MenacePoint place;
    // Its subject.
    MenaceId about;
    // Its number.
    double value;
} MenaceMessageEvent;

// The agent's message was dropped, since 1,048,576 were on their way already.
typedef struct {
    // The message.
    const char *name;
    // Whom it was for, unless it was a broadcast.
    MenaceId addressee;
} MenaceMessageLostEvent;

// A noise, other than footsteps.
typedef struct {
    // What it sounds like.
    const char *name;
    // Where.
    MenacePoint at;
    // How far it carries in the open.
    double radius;
    // Who heard it.
    const MenaceValue *heard;
} MenaceNoiseEvent;

// The agent's signal for a subject, other than a living friend, has risen past a threshold.
typedef struct {
    // Whom.
    MenaceId subject;
    // By which sense.
    const char *sense;
    // The threshold.
    const char *awareness;
} MenaceNoticeEvent;

// An order has ended.
typedef struct {
    // Its action.
    const char *action;
    // Whether it succeeded.
    bool ok;
    // Why not.
    const char *reason;
} MenaceOrderDoneEvent;

// An agent has a new plan. One that merely repeats its last is not sent.
typedef struct {
    // The goal that it serves.
    const char *goal;
    // Its steps, in order.
    const MenaceValue *actions;
    // The sum of their costs.
    double cost;
    // How the plan before it ended, if that was in the same think.
    const char *previous;
    // The step at which the plan before it failed, broke or was outranked.
    const char *during;
} MenacePlanEvent;

// A call that was accepted could not be carried out when its tick came.
typedef struct {
    // The call.
    const char *method;
    // Who made it.
    int64_t client;
    // Why not.
    const char *reason;
    // For `act`, which ability.
    const char *ability;
} MenaceRejectedEvent;

// An agent has begun to reload.
typedef struct {
    // The weapon's name.
    const char *weapon;
    // How long it takes.
    double seconds;
} MenaceReloadingEvent;

// A machine made 16 transitions in one think and wanted another. It stays where it is, and
// tries no condition for a second.
typedef struct {
    // Its name.
    const char *machine;
    // The transitions, in order.
    const MenaceValue *trail;
} MenaceRunawayEvent;

// An agent has begun to say a line.
typedef struct {
    // The words, with names filled in.
    const char *line;
    // About how long they take.
    double seconds;
    // Whom they are for.
    MenaceId to;
    // The topic of its `dialogue` that they came from.
    const char *topic;
} MenaceSayEvent;

// A round, or one pellet of it, has been fired.
typedef struct {
    // The weapon's name.
    const char *weapon;
    // The muzzle.
    MenacePoint from;
    // Where it ended, on a body, on a wall or at its range.
    MenacePoint to;
    // Whom it was meant for.
    MenaceId target;
    // For a weapon such as a flamethrower, the full angle that it covers.
    double cone;
} MenaceShotEvent;

// A brain has run the `signal` action.
typedef struct {
    // What has happened.
    const char *name;
    // A number.
    double value;
} MenaceSignalEvent;

// An agent has come into the world.
typedef struct {
    // Its kind.
    const char *kind;
    // Where.
    MenacePoint at;
    // Its name.
    const char *name;
    // The agent that made it.
    MenaceId by;
} MenaceSpawnEvent;

// A squad has begun a behaviour. The agent is its leader.
typedef struct {
    // Which, by its name in the kind's file, such as get_to_cover, advance_cover,
    // orderly_advance or search.
    const char *behaviour;
    // All of them, the leader first.
    const MenaceValue *members;
} MenaceSquadEvent;

// A squad's behaviour has ended. The agent is its leader.
typedef struct {
    // As in `squad`.
    const char *behaviour;
    // How.
    const char *outcome;
} MenaceSquadEndEvent;

// A squad's members have changed. The agent is its leader.
typedef struct {
    // All of them, the leader first. Each has left any other squad.
    const MenaceValue *members;
} MenaceSquadFormedEvent;

// An agent's squad has given it an order.
typedef struct {
    // What to do, by its name in the kind's file, such as fire, cover, advance, sweep, watch,
    // hunt or storm.
    const char *order;
    // Where to go or, for `fire`, what to fire at.
    MenacePoint at;
    // Whom to stay behind.
    MenaceId behind;
} MenaceSquadOrderEvent;

// An agent has told its squad how its order ended.
typedef struct {
    // As in `squad_order`.
    const char *order;
    // How.
    const char *result;
} MenaceSquadReportEvent;

// The director has sent a stalker backstage, or has it back.
typedef struct {
    // Where.
    const char *to;
    // Why, in words.
    const char *cause;
} MenaceStageEvent;

// A state machine has made a transition.
typedef struct {
    // Its name.
    const char *machine;
    // The innermost state that it left; nil if it was in none.
    const char *from;
    // The innermost state that it entered; nil for none, as when the agent dies.
    const char *to;
    // The rule's reason, or else its condition.
    const char *reason;
    // Where that is written, as `file:line`; nil when the agent dies or leaves.
    const char *rule;
} MenaceStateEvent;

// The agent's tags have changed.
typedef struct {
    // Those set.
    const MenaceValue *added;
    // Those cleared.
    const MenaceValue *removed;
    // Whose doing it was.
    MenaceId by;
} MenaceTagsEvent;

// A thing has left an agent's hand. It is an agent itself, and its pose follows its flight.
typedef struct {
    // What was thrown.
    MenaceId thing;
    // The weapon's name, if it was one.
    const char *weapon;
    // Where the thrower stood.
    MenacePoint from;
    // Where it will land.
    MenacePoint to;
    // Until it does.
    double seconds;
} MenaceThrowEvent;

// An agent's turn with a token has begun or ended.
typedef struct {
    // The token.
    const char *name;
    // Whether it has it now.
    bool held;
    // When it is taken, whom it is attached to.
    MenaceId target;
    // Why the turn ended.
    const char *cause;
} MenaceTokenEvent;

// An agent's motion tracker has beeped.
typedef struct {
    // Each movement in range, nearest first.
    const MenaceValue *blips;
} MenaceTrackerEvent;

// One of an agent's branches has opened.
typedef struct {
    // Its name.
    const char *branch;
    // What opened it.
    const char *cause;
} MenaceUnlockEvent;

// The agent cannot get to its goal, and stands at the nearest point that it can.
typedef struct {
    // Where it wanted to go.
    MenacePoint goal;
    // Where it stands.
    MenacePoint at;
} MenaceUnreachableEvent;

// The agent has used a thing.
typedef struct {
    // Which.
    MenaceId thing;
} MenaceUseEvent;

// An agent has climbed into the vents or dropped out.
typedef struct {
    // Which.
    const char *way;
    // The vent.
    MenaceId opening;
    // Where.
    MenacePoint at;
} MenaceVentEvent;

// A field that is absent is 0, "" or a nil value.
typedef struct {
    MenaceEventType type;
    const char *name; // the type, as text
    uint32_t tick;
    MenaceId agent;
    const MenaceValue *fields; // all of them, known or not
    union {
        MenaceBranchEvent branch;
        MenaceBreathEvent breath;
        MenaceCancelledEvent cancelled;
        MenaceCheckpointEvent checkpoint;
        MenaceCoverLostEvent cover_lost;
        MenaceDamageEvent damage;
        MenaceDeathEvent death;
        MenaceDespawnEvent despawn;
        MenaceEncounterEvent encounter;
        MenaceExplosionEvent explosion;
        MenaceFlushedEvent flushed;
        MenaceHitEvent hit;
        MenaceJobEvent job;
        MenaceJoinFailedEvent join_failed;
        MenaceKnockedOutEvent knocked_out;
        MenaceLearnEvent learn;
        MenaceLinkEvent link;
        MenaceLinkChangedEvent link_changed;
        MenaceLoadedEvent loaded;
        MenaceMessageEvent message;
        MenaceMessageLostEvent message_lost;
        MenaceNoiseEvent noise;
        MenaceNoticeEvent notice;
        MenaceOrderDoneEvent order_done;
        MenacePlanEvent plan;
        MenaceRejectedEvent rejected;
        MenaceReloadingEvent reloading;
        MenaceRunawayEvent runaway;
        MenaceSayEvent say;
        MenaceShotEvent shot;
        MenaceSignalEvent signal;
        MenaceSpawnEvent spawn;
        MenaceSquadEvent squad;
        MenaceSquadEndEvent squad_end;
        MenaceSquadFormedEvent squad_formed;
        MenaceSquadOrderEvent squad_order;
        MenaceSquadReportEvent squad_report;
        MenaceStageEvent stage;
        MenaceStateEvent state;
        MenaceTagsEvent tags;
        MenaceThrowEvent throw_;
        MenaceTokenEvent token;
        MenaceTrackerEvent tracker;
        MenaceUnlockEvent unlock;
        MenaceUnreachableEvent unreachable;
        MenaceUseEvent use;
        MenaceVentEvent vent;
    } as;
} MenaceEvent;
