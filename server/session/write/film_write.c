// This runs on the thread that ticks, so it reserves room once and then writes without checks.
#include "session/film.h"

#include "base/doc_pack.h"

#include <string.h>

enum { MAX_NUMBER_BYTES = 5 };

static uint8_t *reserve(Bytes *out, size_t numbers) {
    return bytes_extend(out, numbers * MAX_NUMBER_BYTES);
}

static void keep_until(Bytes *out, const uint8_t *end) {
    out->size = (size_t)(end - out->data);
}

static inline uint8_t *put(uint8_t *at, uint32_t value) {
    for (; value > 127; value >>= 7)
        *at++ = (uint8_t)(value | 128);
    *at++ = (uint8_t)value;
    return at;
}

static inline uint8_t *put_signed(uint8_t *at, uint32_t value) {
    return put(at, (value << 1) ^ (0u - (value >> 31)));
}

static void put_span(Bytes *out, Span span) {
    bytes_add_varint(out, span.size);
    if (span.size)
        bytes_add(out, span.data, span.size);
}

static inline uint8_t *put_pose(uint8_t *at, FilmTrack *track, const SceneAgent *agent) {
    uint32_t miss[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t step = (uint32_t)agent->at_cm[axis] - track->at[axis];
        miss[axis] = step - track->step[axis];
        track->step[axis] = track->known ? step : 0;
        track->at[axis] = (uint32_t)agent->at_cm[axis];
    }
    uint32_t x = miss[0] + FILM_NEAR < FILM_FAR ? miss[0] + FILM_NEAR : FILM_FAR;
    uint32_t y = miss[1] + FILM_NEAR < FILM_FAR ? miss[1] + FILM_NEAR : FILM_FAR;
    bool turns = agent->facing_deg != track->facing;
    *at++ = (uint8_t)(x | y << 3 | (miss[2] ? FILM_CLIMBS : 0) | (turns ? FILM_TURNS : 0));
    if (x == FILM_FAR)
        at = put_signed(at, miss[0]);
    if (y == FILM_FAR)
        at = put_signed(at, miss[1]);
    if (miss[2])
        at = put_signed(at, miss[2]);
    if (turns)
        at = put_signed(at, (agent->facing_deg + 540 - track->facing) % 360 - 180);
    track->facing = agent->facing_deg;
    return at;
}

// A name's address stands for it until the definitions change, when the table starts again.
static uint32_t sense_index(const FilmWriter *writer, const char *sense) {
    uint32_t index = 0;
    while (index < writer->senses.count && writer->senses.items[index] != sense)
        index++;
    return index;
}

static inline uint8_t *put_percept(uint8_t *at, FilmSeen *seen, const ScenePercept *percept,
                                   uint32_t sense) {
    uint32_t move[3];
    for (int axis = 0; axis < 3; axis++)
        move[axis] = (uint32_t)percept->at_cm[axis] - seen->at[axis];
    bool other = percept->id != seen->id;
    uint8_t *flags = at++;
    *flags = (uint8_t)(other * FILM_SUBJECT | (move[0] || move[1]) * FILM_MOVED |
                       (move[2] != 0) * FILM_ROSE | (percept->level != seen->level) * FILM_LEVEL |
                       (sense != seen->sense) * FILM_SENSE);
    if (other)
        at = put_signed(at, percept->id - seen->id);
    if (*flags & FILM_MOVED)
        at = put_signed(put_signed(at, move[0] - seen->step[0]), move[1] - seen->step[1]);
    if (*flags & FILM_ROSE)
        at = put_signed(at, move[2]);
    if (*flags & FILM_LEVEL)
        *at++ = (uint8_t)(percept->level - seen->level);
    if (*flags & FILM_SENSE)
        at = put(at, sense);
    *seen = (FilmSeen){percept->id,
                       {seen->at[0] + move[0], seen->at[1] + move[1], seen->at[2] + move[2]},
                       {other ? 0 : move[0], other ? 0 : move[1]},
                       (uint16_t)sense,
                       percept->level};
    return at;
}

static void put_percepts(FilmWriter *writer, FilmSights *sights, const SceneAgent *agent,
                         Bytes *out) {
    size_t room = 1 + 6 * (size_t)agent->percept_count;
    uint8_t *at = put(reserve(out, room), agent->percept_count);
    for (uint32_t i = 0; i < agent->percept_count; i++) {
        const ScenePercept *percept = &agent->percepts[i];
        uint32_t sense = sense_index(writer, percept->sense);
        at = put_percept(at, &sights->seen[i % FILM_SEEN_SLOTS], percept,
                         (sense << 1 | percept->visible) + 1);
        if (sense == writer->senses.count) {
            LIST_PUSH(writer->senses, percept->sense);
            keep_until(out, at);
            bytes_add_text(out, percept->sense ? percept->sense : "");
            at = reserve(out, room);
        }
    }
    keep_until(out, at);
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
    return (agent->status_changed > serial ? FILM_STATUS : 0) |
           (agent->decision_changed > serial ? FILM_DECISION : 0) |
           (agent->percepts_changed > serial ? FILM_PERCEPTS : 0) |
           (agent->path_changed > serial ? FILM_PATH : 0);
}

static void put_agents(FilmWriter *writer, const Scene *scene, Bytes *poses, Bytes *minds) {
    FilmTrack *tracks = writer->tracks.items;
    uint8_t *pose = reserve(poses, 1 + 5 * (size_t)scene->count);
    for (uint32_t i = 0, told = 0; i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        int parts = tracks[i].known ? changed_parts(agent, writer->serial)
                                    : FILM_STATUS | FILM_DECISION | FILM_PERCEPTS | FILM_PATH;
        pose = put_pose(pose, &tracks[i], agent);
        tracks[i].known = true;
        if (!parts)
            continue;
        keep_until(minds, put(reserve(minds, 1), (i - told) << 4 | (uint32_t)parts));
        told = i + 1;
        if (parts & FILM_STATUS)
            put_span(minds, agent->status);
        if (parts & FILM_DECISION)
            put_span(minds, agent->decision);
        if (parts & FILM_PERCEPTS && writer->raw)
            put_span(minds, (Span){(const uint8_t *)agent->percepts,
                                   agent->percept_count * sizeof(ScenePercept)});
        else if (parts & FILM_PERCEPTS)
            put_percepts(writer, (FilmSights *)writer->sights.items + i, agent, minds);
        if (parts & FILM_PATH)
            put_path(agent, minds);
    }
    keep_until(poses, pose);
    bytes_add_varint(minds, 0);
}

void film_write(FilmWriter *writer, const Scene *scene, bool full, Bytes *poses, Bytes *minds) {
    writer->tracks.item_size = sizeof(FilmTrack);
    writer->sights.item_size = sizeof(FilmSights);
    int flags = 0;
    if (full) {
        roster_follow(&writer->tracks, NULL, 0);
        roster_follow(&writer->sights, NULL, 0);
        writer->senses.count = 0;
        flags = FILM_FULL | FILM_ROSTER | FILM_DIRECTOR;
    }
    if (roster_follow(&writer->tracks, scene->agents, scene->count))
        flags |= FILM_ROSTER;
    if (flags & FILM_ROSTER && !writer->raw)
        roster_follow(&writer->sights, scene->agents, scene->count);
    if (scene->director_changed > writer->serial)
        flags |= FILM_DIRECTOR;
    if (doc_first(scene->events))
        flags |= FILM_EVENTS;
    bytes_add_varint(minds, (uint64_t)flags);
    if (flags & FILM_ROSTER) {
        uint8_t *at = put(reserve(minds, 1 + (size_t)scene->count), scene->count);
        for (uint32_t i = 0; i < scene->count; i++)
            at = put(at, scene->agents[i].id - (i ? scene->agents[i - 1].id : 0));
        keep_until(minds, at);
    }
    put_agents(writer, scene, poses, minds);
    if (flags & FILM_DIRECTOR)
        put_span(minds, scene->director);
    if (flags & FILM_EVENTS) {
        writer->events.size = 0;
        doc_pack(scene->events, &writer->events);
        put_span(minds, bytes_span(&writer->events));
    }
    writer->serial = scene->serial;
}

void film_writer_free(FilmWriter *writer) {
    roster_free(&writer->tracks);
    roster_free(&writer->sights);
    LIST_FREE(writer->senses);
    bytes_free(&writer->events);
}
