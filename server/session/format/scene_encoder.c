#include "session/format/scene_encoder.h"

#include "base/assert.h"
#include "base/doc_pack.h"

#include <string.h>

enum { MAX_NUMBER_BYTES = 5 };

static uint8_t *reserve(Bytes *out, size_t numbers) {
    return bytes_extend(out, numbers * MAX_NUMBER_BYTES);
}

static void keep_until(Bytes *out, const uint8_t *end) {
    ASSERT(end <= out->data + out->size);
    out->size = (size_t)(end - out->data);
}

static inline uint8_t *put(uint8_t *at, uint32_t value) {
    for (; value > 127; value >>= 7)
        *at++ = (uint8_t)(value | 128);
    *at++ = (uint8_t)value;
    return at;
}

// Zigzag coding: the sign goes in the lowest bit, so that small negative numbers are short too.
static inline uint8_t *put_signed(uint8_t *at, uint32_t value) {
    return put(at, (value << 1) ^ (0u - (value >> 31)));
}

static void put_span(Bytes *out, Span span) {
    bytes_add_varint(out, span.size);
    if (span.size)
        bytes_add(out, span.data, span.size);
}

static inline uint8_t *put_pose(uint8_t *at, PoseTrack *track, const SceneAgent *agent) {
    uint32_t miss[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t step = (uint32_t)agent->at_cm[axis] - track->at[axis];
        miss[axis] = step - track->step[axis];
        track->step[axis] = track->known ? step : 0;
        track->at[axis] = (uint32_t)agent->at_cm[axis];
    }
    // The sum wraps, so one comparison tells whether the error is within CODEC_NEAR either way.
    uint32_t x = miss[0] + CODEC_NEAR < CODEC_FAR ? miss[0] + CODEC_NEAR : CODEC_FAR;
    uint32_t y = miss[1] + CODEC_NEAR < CODEC_FAR ? miss[1] + CODEC_NEAR : CODEC_FAR;
    bool turns = agent->facing_deg != track->facing;
    *at++ = (uint8_t)(x | y << 3 | (miss[2] ? CODEC_CLIMBS : 0) | (turns ? CODEC_TURNS : 0));
    if (x == CODEC_FAR)
        at = put_signed(at, miss[0]);
    if (y == CODEC_FAR)
        at = put_signed(at, miss[1]);
    if (miss[2])
        at = put_signed(at, miss[2]);
    if (turns) // the shorter way round, from -180 to 179
        at = put_signed(at, (agent->facing_deg + 540 - track->facing) % 360 - 180);
    track->facing = agent->facing_deg;
    return at;
}

// Names are compared by address. Addresses change only with the definitions, and a full frame then
// empties the table. An unknown name gets the next index.
static uint32_t sense_index(const SceneEncoder *encoder, const char *sense) {
    uint32_t index = 0;
    while (index < encoder->senses.count && encoder->senses.items[index] != sense)
        index++;
    return index;
}

// How a percept's place can be told: by its subject's, by a move, or not at all if it has stayed.
static int place_flag(const SceneEncoder *encoder, const Scene *scene, const ScenePercept *percept,
                      const uint32_t move[3]) {
    if (!move[0] && !move[1])
        return 0;
    uint32_t index = codec_index_of(scene, percept->id);
    if (index == scene->count)
        return CODEC_MOVED;
    const PoseTrack *subject = (const PoseTrack *)encoder->tracks.items + index;
    uint32_t x = subject->at[0] - (uint32_t)percept->at_cm[0],
             y = subject->at[1] - (uint32_t)percept->at_cm[1];
    return x == subject->step[0] && y == subject->step[1] ? CODEC_BEHIND_SUBJECT
           : !x && !y                                     ? CODEC_ON_SUBJECT
                                                          : CODEC_MOVED;
}

// The index at which a percept's subject was last told, if that is not the index of `seen`; or -1.
static int shifted_from(const PerceptTracks *before, const PerceptTrack *seen, uint32_t id) {
    for (int i = 0; id != seen->id && i < CODEC_PERCEPT_SLOTS; i++)
        if (before->seen[i].id == id)
            return i;
    return -1;
}

// Puts what follows a percept's change, and returns that change. `before` is what the agent's
// tracks were before this frame.
static uint16_t put_values(uint8_t **at, const SceneEncoder *encoder, const Scene *scene,
                           const PerceptTracks *before, PerceptTrack *seen,
                           const ScenePercept *percept, uint32_t sense) {
    int shift = shifted_from(before, seen, percept->id);
    if (shift >= 0) {
        *seen = before->seen[shift];
        *(*at)++ = (uint8_t)shift;
    }
    uint32_t move[3];
    for (int axis = 0; axis < 3; axis++)
        move[axis] = (uint32_t)percept->at_cm[axis] - seen->at[axis];
    bool other = percept->id != seen->id;
    uint8_t rise = (uint8_t)(percept->level - seen->level);
    int flags = (shift >= 0) * CODEC_SHIFTED | other * CODEC_SUBJECT |
                place_flag(encoder, scene, percept, move) | (move[2] != 0) * CODEC_ROSE |
                (rise != 0) * CODEC_LEVEL | (sense != seen->sense) * CODEC_SENSE;
    if (other)
        *at = put_signed(*at, percept->id - seen->id);
    if (flags & CODEC_MOVED)
        *at = put_signed(put_signed(*at, move[0] - seen->step[0]), move[1] - seen->step[1]);
    if (flags & CODEC_ROSE)
        *at = put_signed(*at, move[2]);
    if (flags & CODEC_SENSE)
        *at = put(*at, sense);
    uint16_t change = (uint16_t)(rise << 8 | flags);
    *seen = (PerceptTrack){percept->id,
                           {seen->at[0] + move[0], seen->at[1] + move[1], seen->at[2] + move[2]},
                           {other ? 0 : move[0], other ? 0 : move[1]},
                           (uint16_t)sense,
                           (uint8_t)percept->level,
                           codec_history_with(seen->history, change)};
    return change;
}

// Returns whether its change was guessed wrongly.
static bool put_percept(SceneEncoder *encoder, const Scene *scene, const PerceptTracks *before,
                        PerceptTrack *seen, const ScenePercept *percept, Bytes *out) {
    uint32_t sense = sense_index(encoder, percept->sense);
    PerceptGuess *guess = codec_guess(&encoder->guesses, seen);
    uint8_t values[6 * MAX_NUMBER_BYTES], *end = values;
    uint16_t change = put_values(&end, encoder, scene, before, seen, percept,
                                 (sense << 1 | percept->visible) + 1);
    bool wrong = change != guess->change;
    codec_learn(guess, change);
    if (wrong)
        bytes_add(out, (uint8_t[]){(uint8_t)change, (uint8_t)(change >> 8)},
                  change & CODEC_LEVEL ? 2 : 1);
    if (end != values)
        bytes_add(out, values, (size_t)(end - values));
    if (sense == encoder->senses.count) {
        LIST_PUSH(encoder->senses, percept->sense);
        bytes_add_text(out, percept->sense ? percept->sense : "");
    }
    return wrong;
}

static void put_percepts(SceneEncoder *encoder, const Scene *scene, PerceptTracks *percepts,
                         const SceneAgent *agent, Bytes *out) {
    const PerceptTracks before = *percepts;
    bytes_add_varint(out, agent->percept_count);
    size_t group = 0;
    for (uint32_t i = 0; i < agent->percept_count; i++) {
        if (i % CODEC_GUESS_GROUP == 0) {
            group = out->size;
            *bytes_extend(out, 1) = 0;
        }
        if (put_percept(encoder, scene, &before, &percepts->seen[i % CODEC_PERCEPT_SLOTS],
                        &agent->percepts[i], out))
            out->data[group] |= (uint8_t)(1 << i % CODEC_GUESS_GROUP);
    }
}

static void put_path(const SceneAgent *agent, Bytes *out) {
    uint8_t *at = put(reserve(out, 1 + 3 * (size_t)agent->path_count), agent->path_count);
    const int32_t *from = agent->at_cm;
    for (uint32_t i = 0; i < agent->path_count; from = agent->path_cm[i++])
        for (int axis = 0; axis < 3; axis++)
            at = put_signed(at, (uint32_t)agent->path_cm[i][axis] - (uint32_t)from[axis]);
    keep_until(out, at);
}

static int changed_parts(const SceneAgent *agent, uint32_t serial) {
    return (agent->status_changed > serial ? CODEC_STATUS : 0) |
           (agent->decision_changed > serial ? CODEC_DECISION : 0) |
           (agent->percepts_changed > serial ? CODEC_PERCEPTS : 0) |
           (agent->path_changed > serial ? CODEC_PATH : 0);
}

static void put_agents(SceneEncoder *encoder, const Scene *scene, Bytes *poses, Bytes *minds) {
    PoseTrack *tracks = encoder->tracks.items;
    uint8_t *pose = reserve(poses, 1 + 5 * (size_t)scene->count);
    for (uint32_t i = 0; i < scene->count; i++)
        pose = put_pose(pose, &tracks[i], &scene->agents[i]);
    keep_until(poses, pose);
    for (uint32_t i = 0, told = 0; i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        int parts = tracks[i].known ? changed_parts(agent, encoder->serial)
                                    : CODEC_STATUS | CODEC_DECISION | CODEC_PERCEPTS | CODEC_PATH;
        tracks[i].known = true;
        if (!parts)
            continue;
        // One number holds how many unchanged agents to skip, and which parts follow.
        keep_until(minds, put(reserve(minds, 1), (i - told) << 4 | (uint32_t)parts));
        told = i + 1;
        if (parts & CODEC_STATUS)
            put_span(minds, agent->status);
        if (parts & CODEC_DECISION)
            put_span(minds, agent->decision);
        if (parts & CODEC_PERCEPTS)
            put_percepts(encoder, scene, (PerceptTracks *)encoder->percepts.items + i, agent,
                         minds);
        if (parts & CODEC_PATH)
            put_path(agent, minds);
    }
    bytes_add_varint(minds, 0);
}

void scene_encode(SceneEncoder *encoder, const Scene *scene, bool full, Bytes *poses,
                  Bytes *minds) {
    encoder->tracks.item_size = sizeof(PoseTrack);
    encoder->percepts.item_size = sizeof(PerceptTracks);
    int flags = CODEC_GUESSES;
    if (full) {
        agent_table_follow(&encoder->tracks, NULL, 0);
        agent_table_follow(&encoder->percepts, NULL, 0);
        encoder->senses.count = 0;
        memset(&encoder->guesses, 0, sizeof encoder->guesses);
        flags |= CODEC_FULL | CODEC_IDS | CODEC_DIRECTOR;
    }
    if (agent_table_follow(&encoder->tracks, scene->agents, scene->count))
        flags |= CODEC_IDS;
    if (flags & CODEC_IDS)
        agent_table_follow(&encoder->percepts, scene->agents, scene->count);
    if (scene->director_changed > encoder->serial)
        flags |= CODEC_DIRECTOR;
    if (doc_first(scene->events))
        flags |= CODEC_EVENTS;
    bytes_add_varint(minds, (uint64_t)flags);
    if (flags & CODEC_IDS) {
        uint8_t *at = put(reserve(minds, 1 + (size_t)scene->count), scene->count);
        for (uint32_t i = 0; i < scene->count; i++)
            at = put(at, scene->agents[i].id - (i ? scene->agents[i - 1].id : 0));
        keep_until(minds, at);
    }
    put_agents(encoder, scene, poses, minds);
    if (flags & CODEC_DIRECTOR)
        put_span(minds, scene->director);
    if (flags & CODEC_EVENTS) {
        encoder->events.size = 0;
        doc_pack(scene->events, &encoder->events);
        put_span(minds, bytes_span(&encoder->events));
    }
    encoder->serial = scene->serial;
}

void scene_encoder_free(SceneEncoder *encoder) {
    agent_table_free(&encoder->tracks);
    agent_table_free(&encoder->percepts);
    LIST_FREE(encoder->senses);
    bytes_free(&encoder->events);
}
