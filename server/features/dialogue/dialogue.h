// Who says what, and when. A brain asks to speak on a topic; the line is chosen only once the
// floor is free, from those that are true at that moment and have not been heard lately. A line
// may call for a reply, which the other speaker chooses by his own state.
#pragma once

#include "features/features.h"

enum { DIALOGUE_MAX_WAITING = 4, DIALOGUE_MAX_LINE_BYTES = 400 };

// The placeholders that a line has.
enum { LINE_NAME = 1, LINE_TO = 2, LINE_ABOUT = 4, LINE_ZONE = 8 };

typedef struct {
    Name text;
    const Expr *when; // may be NULL
    Name reply;       // a topic, or none
    uint32_t placeholders;
} DialogueLine;

typedef struct {
    Name name;
    const Expr *when, *place; // may be NULL
    float priority, again_s, expires_s;
    LIST(DialogueLine) lines;
} Topic;

#define REMARK_STATE(FIELD, ARRAY) \
    FIELD(name, topic, 0) \
    FIELD(handle, to, 0) \
    FIELD(handle, about, 0) \
    FIELD(tick, from, 0) \
    FIELD(tick, until, 0) \
    FIELD(flag, answers, 0)
STATE_STRUCT(Remark, REMARK_STATE);

#define VOICE_STATE(FIELD, ARRAY) \
    FIELD(tick, speaks_until, 0) \
    FIELD(tick, listens_until, 0) /* no use asking for the floor before then */
STATE_STRUCT(Voice, VOICE_STATE);

// A line that he has heard lately, or said. Each has one entry, and the oldest makes way.
#define HEARD_STATE(FIELD, ARRAY) \
    FIELD(name, line, 0) \
    FIELD(name, topic, 0) \
    FIELD(tick, at, 0)
STATE_STRUCT(Heard, HEARD_STATE);

Fields remark_fields(void);
Fields voice_fields(void);
Fields heard_fields(void);

typedef struct {
    LIST(Topic) topics;
    LIST(const char *) callsigns;
    float range_m, repeat_s;
    uint32_t voice_offset, waiting_offset, heard_offset, heard_count;
} Dialogue;

// Adds to the agent's own waiting remarks. Does nothing if its kind lacks the topic. `until` may be
// 0 for the topic's own expiry.
void dialogue_request(Self *self, Remark remark);
void dialogue_withdraw(Self *self, Name topic, Handle to);
// NULL if there is none.
const Topic *dialogue_topic(const Dialogue *dialogue, Name name);
// An EffectApply, for a Handle: says that agent's most pressing remark, if the floor is free.
void dialogue_take_turn(World *world, const void *agent);
// How long a line takes to say.
float dialogue_seconds(const char *text);

static inline Remark *dialogue_waiting(const Self *self) {
    const Dialogue *dialogue = self->kind->features[FEATURE_dialogue];
    return ROW_AT(Remark, self->mind.row, dialogue->waiting_offset);
}
