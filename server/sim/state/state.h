// The core's state, declared once (base/layout.h). Each agent has a slot in the world's arrays of
// Agent, Pose, Walker and Act, and a row that its kind lays out: blackboard, memory and brains.
#pragma once

#include "sim/defs/defs.h"
#include "space/crowd.h"

enum {
    WORLD_MAX_AGENTS = 250000,
    WORLD_MAX_LETTERS = 1 << 20,
    WORLD_MAX_DEPARTURES = 1024, // fewer than a slot has generations, so that no handle is mistaken
    AGENT_MAX_TAKEN = 4,
    ACT_FAILURE_BYTES = 64,
    HANDLE_SLOT_BITS = 20,
    HANDLE_GENERATIONS = 1 << (32 - HANDLE_SLOT_BITS),
};
// Clients' spawns count from here, so that they keep their ids when the world's own spawns change.
#define FIRST_CLIENT_ID 1000000001u

#define CLOCK_STATE(FIELD, ARRAY) \
    FIELD(tick, now, 0) /* what timers run on; a `load` moves it, while the tick only goes on */ \
    FIELD(u64, seed, 0) \
    FIELD(u64, random, 0) /* for serial code */ \
    FIELD(u32, next_id, 0) \
    FIELD(u32, next_client_id, 0)
STATE_STRUCT(Clock, CLOCK_STATE);

// What becomes of a client's agent when the client goes.
typedef enum { STAY_NOT, STAY_FOR_GRACE, STAY_FOR_GOOD, STAY_COUNT } Stay;

#define AGENT_STATE(FIELD, ARRAY) \
    FIELD(u32, id, 0) /* 0 in a free slot */ \
    FIELD(u16, generation, HANDLE_GENERATIONS) \
    FIELD(choice, kind, 0) \
    FIELD(bits, tags, 0) \
    FIELD(f32, health, 0) \
    FIELD(u8, gait, GAIT_COUNT) \
    FIELD(flag, carried, 0) /* into an edited world; its brains have yet to be told */ \
    /* 1 + the brain that those after it are waiting for, or 0 */ \
    FIELD(u8, taken_over, BRAIN_SORT_COUNT + 1) \
    FIELD(flag, timed, 0) /* the server times its animations, though a client has its body */ \
    FIELD(tick, expires_at, 0) \
    FIELD(tick, placed_at, 0) /* when a client last put it somewhere; 0 if the server walks it */ \
    FIELD(u32, driver, 0)     /* the client that has taken its body */ \
    FIELD(tick, absent_until, 0) /* its driver has gone, and may come back until then */ \
    FIELD(tick, leaves_at, 0)    /* its owner has gone, and may come back until then */ \
    FIELD(tick, thought_at, 0) \
    FIELD(tick, born_at, 0) \
    FIELD(name, doing, 0) \
    FIELD(name, reason, 0) \
    FIELD(name, rule, 0) \
    FIELD(tick, decided_at, 0) \
    FIELD(u32, owner, 0)      /* the client that spawned it */ \
    FIELD(f32, visibility, 0) /* from the game, in place of the light; negative if not given */ \
    FIELD(handle, maker, 0) \
    FIELD(u64, random, 0) \
    FIELD(bits, first_tags, 0) \
    FIELD(choice, changer, 0) /* the kind that last changed its tags */ \
    FIELD(choice, origin, 0)  /* its entry of `spawn` */ \
    FIELD(choice, route, 0) \
    FIELD(u16, route_next, 0) \
    FIELD(u8, stay, STAY_COUNT) \
    FIELD(flag, navigates, 0) /* the game that has its body finds its own ways */ \
    FIELD(vec3, size, 0) \
    FIELD(vec3, home, 0) \
    FIELD(f32, home_deg, 0) \
    FIELD(handle, user, 0)    /* who has claimed this thing */ \
    FIELD(handle, claim, 0)   /* the thing that it has claimed */ \
    FIELD(bits, granted, 0)   /* the tags that it has from that thing */ \
    FIELD(handle, blocker, 0) /* the gate that last stopped it */ \
    FIELD(tick, shunned_at, 0) \
    /* What its speed is measured from, while a client places it: features/reports/stride.h */ \
    FIELD(vec3, reported, 0) \
    FIELD(tick, reported_at, 0) \
    FIELD(tick, moved_at, 0) \
    FIELD(f32, step_mps, 0) \
    FIELD(f32, stride_m, 0) \
    FIELD(f32, stride_s, 0) \
    FIELD(vec3, look, 0) \
    FIELD(tick, look_until, 0) \
    FIELD(tick, hurt_at, 0) \
    FIELD(handle, hurt_by, 0) \
    FIELD(name, hurt_cause, 0) \
    FIELD(vec3, hurt_from, 0) \
    ARRAY(handle, taken, AGENT_MAX_TAKEN, 0) /* things that it has found claimed, latest first */ \
    ARRAY(tick, taken_at, AGENT_MAX_TAKEN, 0) \
    ARRAY(letter, name, AGENT_NAME_BYTES, 0)
STATE_STRUCT(Agent, AGENT_STATE);

// When an agent next takes a turn. In full detail that is every tick. Far from every player it
// rests between turns, while its body coasts on in a straight line (sim/action/pace.h). It is small
// and has an array of its own, because each phase reads everyone's.
enum { PACE_MAX_TOLD = 2 };
#define PACE_STATE(FIELD, ARRAY) \
    FIELD(u8, rests, 0)   /* the ticks that it has yet to coast */ \
    FIELD(u8, rested, 0)  /* and those that it has coasted since its last turn */ \
    FIELD(u8, slower, 0)  /* how many times less often it senses and thinks; 0 in full detail */ \
    FIELD(u8, due_in, 0)  /* the ticks within which its actions want their next step; 0 for any */ \
    FIELD(flag, woken, 0) /* it thinks at the next chance, whatever its rate */ \
    FIELD(flag, alarmed, 0) /* by noises, so that more of them need not break its rest */ \
    FIELD(f32, rise_m, 0)   /* in each tick of coasting */ \
    FIELD(f32, spin_deg, 0) \
    ARRAY(name, told, PACE_MAX_TOLD, \
          0) /* messages that it has had lately, and need not have again */
STATE_STRUCT(Pace, PACE_STATE);

// The three things that a body can be told to do.
typedef enum { INTENT_NONE, INTENT_GO_TO, INTENT_ANIMATE, INTENT_USE, INTENT_COUNT } Intent;

// A lasting action that an agent runs. It has two of these: one for its legs or its whole body, and
// one for its hands.
#define ACT_STATE(FIELD, ARRAY) \
    FIELD(u16, action, 0) /* 1 + its index in the definitions while it runs; otherwise 0 */ \
    FIELD(u8, intent, INTENT_COUNT) \
    FIELD(u8, report, STATUS_FAILURE + 1) /* what the game has said of this intent */ \
    FIELD(flag, hands_busy, 0)            /* in the legs' one, which saves looking at the other */ \
    FIELD(flag, drives_on, 0)             /* `held` is a velocity, to take up again afterwards */ \
    FIELD(u32, intent_id, 0) \
    FIELD(tick, intent_at, 0) \
    FIELD(f32, intent_s, 0) \
    FIELD(handle, target, 0) \
    FIELD(name, animation, 0) \
    FIELD(vec3, to, 0) \
    FIELD(u32, ticket, 0) \
    FIELD(u32, succeeded, 0) /* the ticket of the last action that did */ \
    FIELD(tick, started_at, 0) \
    FIELD(flag, ordered, 0) /* by a client: the brains wait */ \
    /* The action's own, zero when it starts. */ \
    FIELD(u8, phase, 0) \
    FIELD(u16, count, 0) \
    FIELD(tick, until, 0) \
    FIELD(f32, number, 0) \
    FIELD(vec3, point, 0) \
    ARRAY(u8, arg_types, MIND_MAX_PARAMS, VALUE_POINT + 1) \
    ARRAY(u32, arg_ids, MIND_MAX_PARAMS, 0) \
    ARRAY(vec3, arg_points, MIND_MAX_PARAMS, 0) \
    FIELD(name, ability, 0) /* if a client's `act` began it, */ \
    FIELD(u32, client, 0)   /* and which client */ \
    FIELD(vec2, held, \
          0) /* the motion that the client was already asking for, while it still is */ \
    ARRAY(letter, failure, ACT_FAILURE_BYTES, 0) /* in the legs' one, for both */
STATE_STRUCT(Act, ACT_STATE);

// What an agent knows of one subject.
#define PERCEPT_STATE(FIELD, ARRAY) \
    FIELD(bits, tags, 0) \
    FIELD(handle, subject, 0) /* none in an unused one */ \
    FIELD(f32, level, 0)      /* the signal, from 0 to 1 */ \
    FIELD(vec3, at, 0) \
    FIELD(vec2, velocity, 0) \
    FIELD(f32, facing_deg, 0) \
    FIELD(f32, health, 0) \
    FIELD(tick, sensed_at, 0) \
    FIELD(name, sense, 0) \
    FIELD(u16, contacts, 0) /* a bit for each sense that has it now */ \
    FIELD(flag, visible, 0) \
    FIELD(u8, awareness, 3) /* an Awareness */
STATE_STRUCT(Percept, PERCEPT_STATE);

typedef enum { AWARE_NOT, AWARE_SUSPICIOUS, AWARE_SEEN } Awareness;

// The rest of a memory: the last noise, and the last message.
#define ATTENTION_STATE(FIELD, ARRAY) \
    FIELD(tick, updated_at, 0) \
    FIELD(tick, noise_at, 0) \
    FIELD(vec3, noise_from, 0) \
    FIELD(flag, noise_came_round, 0) /* then `noise_from` is an opening on the way to this: */ \
    FIELD(vec3, noise_source, 0) \
    FIELD(f32, noise_level, 0) \
    FIELD(f32, noise_radius_m, 0) \
    FIELD(name, noise_name, 0) \
    FIELD(name, noise_sense, 0) \
    FIELD(handle, noise_by, 0) \
    FIELD(tick, message_at, 0) \
    FIELD(name, message_name, 0) \
    FIELD(handle, message_from, 0) \
    FIELD(handle, message_about, 0) \
    FIELD(vec3, message_place, 0) \
    FIELD(f32, message_value, 0)
STATE_STRUCT(Attention, ATTENTION_STATE);

// A message on its way: to one agent or, with no `to`, to all in range that have the aspect.
#define LETTER_STATE(FIELD, ARRAY) \
    FIELD(tick, due_at, 0) \
    FIELD(name, name, 0) \
    FIELD(handle, from, 0) \
    FIELD(u32, from_id, 0) \
    FIELD(choice, from_kind, 0) \
    FIELD(flag, quiet, 0) /* it makes no event */ \
    FIELD(handle, to, 0) \
    FIELD(name, audience, 0) \
    FIELD(vec3, origin, 0) \
    FIELD(f32, range_m, 0) \
    FIELD(handle, about, 0) \
    FIELD(vec3, at, 0) /* may be point_none() */ \
    FIELD(f32, value, 0) \
    FIELD(f32, level, 0) /* if above 0, hearers learn that `about` was at `at`, this surely */ \
    FIELD(tick, sensed_at, 0)
STATE_STRUCT(Letter, LETTER_STATE);

// Who an agent was. Those who did not see it go still speak of it, and may not know that it has.
#define DEPARTURE_STATE(FIELD, ARRAY) \
    FIELD(handle, handle, 0) \
    FIELD(u32, id, 0) \
    FIELD(choice, kind, 0) \
    FIELD(name, name, 0) /* none unless the world's files have that name */ \
    FIELD(tick, left_at, 0) \
    FIELD(tick, born_at, 0)
STATE_STRUCT(Departure, DEPARTURE_STATE);

Fields percept_fields(void);
Fields attention_fields(void);
// Fills in the definitions' layouts of the structs above.
void state_lay_out(Defs *defs);
