#include "session/film.h"

#include "base/doc_pack.h"
#include "base/text.h"

#include <string.h>

// An agent as the scene shows it, and the memory behind that.
typedef struct {
    FilmTrack track;
    FilmSeen seen[FILM_SEEN_SLOTS];
    SceneAgent shown; // up to date only while the roster changes
    Bytes status, decision, percepts, path;
} Held;

static void drop_held(void *context, void *item) {
    (void)context;
    Held *held = item;
    bytes_free(&held->status);
    bytes_free(&held->decision);
    bytes_free(&held->percepts);
    bytes_free(&held->path);
}

static inline uint32_t take(Reader *in) {
    if (!in->rest.size || *in->rest.data > 127)
        return (uint32_t)reader_varint(in);
    in->rest.size--;
    return *in->rest.data++;
}

static inline uint32_t take_signed(Reader *in) {
    uint32_t value = take(in);
    return (value >> 1) ^ (0u - (value & 1));
}

static inline uint8_t take_byte(Reader *in) {
    if (!in->rest.size) {
        in->failed = true;
        return 0;
    }
    in->rest.size--;
    return *in->rest.data++;
}

// A count of things that each take a byte or more.
static uint32_t take_count(Reader *in, uint32_t most) {
    uint32_t count = take(in);
    if (count > most || count > in->rest.size)
        in->failed = true;
    return in->failed ? 0 : count;
}

// Stamps only a real change, so that a full frame in passing is no news to a client.
static void keep(FilmReader *reader, Bytes *kept, Span part, uint32_t *changed) {
    if (kept->size == part.size && (!part.size || !memcmp(kept->data, part.data, part.size)))
        return;
    kept->size = 0;
    if (part.size)
        bytes_add(kept, part.data, part.size);
    *changed = reader->scene.serial;
}

static void take_roster(FilmReader *reader, Reader *in) {
    Held *held = reader->held.items;
    for (uint32_t i = 0; i < reader->held.count; i++)
        held[i].shown = reader->agents.items[i];
    uint32_t count = take_count(in, FILM_MAX_AGENTS);
    LIST_RESERVE(reader->agents, count + 1);
    SceneAgent *agents = reader->agents.items;
    for (uint32_t i = 0, id = 0; i < count; id = agents[i++].id) {
        agents[i].id = id + take(in);
        in->failed |= agents[i].id <= id;
    }
    reader->held.item_size = sizeof(Held);
    reader->held.drop = drop_held;
    roster_follow(&reader->held, agents, in->failed ? 0 : count);
    held = reader->held.items;
    uint32_t now = reader->scene.serial;
    SceneAgent fresh = {.pose_changed = now,
                        .status_changed = now,
                        .decision_changed = now,
                        .percepts_changed = now,
                        .path_changed = now};
    for (uint32_t i = 0; i < reader->held.count; i++) {
        fresh.id = held[i].track.id;
        agents[i] = held[i].shown.id ? held[i].shown : fresh;
    }
    reader->scene.agents = agents;
    reader->scene.count = reader->held.count;
}

static void take_poses(FilmReader *reader, Reader *in, bool full) {
    Held *held = reader->held.items;
    for (uint32_t i = 0; i < reader->held.count; i++) {
        FilmTrack *track = &held[i].track;
        SceneAgent *agent = &reader->agents.items[i];
        if (full) {
            *track = (FilmTrack){.id = track->id};
            memset(held[i].seen, 0, sizeof held[i].seen);
        }
        uint32_t code = take_byte(in), x = code & 7, y = code >> 3 & 7, miss[3];
        miss[0] = x == FILM_FAR ? take_signed(in) : x - FILM_NEAR;
        miss[1] = y == FILM_FAR ? take_signed(in) : y - FILM_NEAR;
        miss[2] = code & FILM_CLIMBS ? take_signed(in) : 0;
        if (code & FILM_TURNS)
            track->facing = (track->facing + 360 + take_signed(in)) % 360;
        bool moved = agent->facing_deg != track->facing;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t step = track->step[axis] + miss[axis];
            track->at[axis] += step;
            track->step[axis] = track->known ? step : 0;
            moved |= agent->at_cm[axis] != (int32_t)track->at[axis];
            agent->at_cm[axis] = (int32_t)track->at[axis];
        }
        track->known = true;
        agent->facing_deg = (uint16_t)track->facing;
        if (moved)
            agent->pose_changed = reader->scene.serial;
    }
}

static const char *take_sense(FilmReader *reader, Reader *in, uint32_t index) {
    if (index == reader->senses.count) {
        Span name = reader_text(in);
        if (in->failed || name.size > UINT16_MAX || index >= FILM_MAX_SENSES ||
            names_count(reader->names) > FILM_MAX_SENSES ||
            !text_is_utf8((const char *)name.data, name.size)) {
            in->failed = true;
            return "";
        }
        const char *text = arena_copy(&reader->arena, name.data, name.size);
        LIST_PUSH(reader->senses, names_text(reader->names, names_intern(reader->names, text)));
    }
    in->failed |= index >= reader->senses.count;
    return in->failed ? "" : reader->senses.items[index];
}

// Zeroed, so that padding compares equal.
static void *scratch(FilmReader *reader, size_t size) {
    reader->scratch.size = 0;
    void *memory = memset(bytes_extend(&reader->scratch, size + 1), 0, size);
    reader->scratch.size = size;
    return memory;
}

static inline void take_percept(Reader *in, FilmSeen *seen) {
    uint32_t flags = take_byte(in);
    if (flags & FILM_SUBJECT)
        seen->id += take_signed(in);
    for (int axis = 0; axis < 2; axis++) {
        uint32_t move = flags & FILM_MOVED ? seen->step[axis] + take_signed(in) : 0;
        seen->at[axis] += move;
        seen->step[axis] = flags & FILM_SUBJECT ? 0 : move;
    }
    if (flags & FILM_ROSE)
        seen->at[2] += take_signed(in);
    if (flags & FILM_LEVEL)
        seen->level += take_byte(in);
    if (flags & FILM_SENSE)
        seen->sense = (uint16_t)take(in);
}

static Span unpack_percepts(FilmReader *reader, Reader *in, Held *held) {
    uint32_t count = take_count(in, UINT16_MAX);
    ScenePercept *percepts = scratch(reader, count * sizeof *percepts);
    for (uint32_t i = 0; i < count; i++) {
        FilmSeen *seen = &held->seen[i % FILM_SEEN_SLOTS];
        take_percept(in, seen);
        percepts[i].id = seen->id;
        for (int axis = 0; axis < 3; axis++)
            percepts[i].at_cm[axis] = (int32_t)seen->at[axis];
        percepts[i].level = seen->level;
        percepts[i].visible = (seen->sense - 1u) & 1;
        percepts[i].sense = take_sense(reader, in, (seen->sense - 1u) >> 1);
    }
    return bytes_span(&reader->scratch);
}

static void take_percepts(FilmReader *reader, Reader *in, Held *held, SceneAgent *agent) {
    Span percepts = reader->raw ? reader_text(in) : unpack_percepts(reader, in, held);
    keep(reader, &held->percepts, percepts, &agent->percepts_changed);
    agent->percepts = (const ScenePercept *)held->percepts.data;
    agent->percept_count = (uint16_t)(percepts.size / sizeof(ScenePercept));
}

static void take_path(FilmReader *reader, Reader *in, Held *held, SceneAgent *agent) {
    uint32_t count = take_count(in, UINT16_MAX);
    int32_t(*path)[3] = scratch(reader, count * sizeof *path);
    const int32_t *from = agent->at_cm;
    for (uint32_t i = 0; i < count; from = path[i++])
        for (int axis = 0; axis < 3; axis++)
            path[i][axis] = (int32_t)((uint32_t)from[axis] + take_signed(in));
    keep(reader, &held->path, bytes_span(&reader->scratch), &agent->path_changed);
    agent->path_cm = (const int32_t(*)[3])held->path.data;
    agent->path_count = (uint16_t)count;
}

static void take_parts(FilmReader *reader, Reader *in) {
    for (uint32_t index = 0, parts; !in->failed && (parts = take(in)); index++) {
        index += parts >> 4;
        if (index >= reader->held.count) {
            in->failed = true;
            return;
        }
        Held *held = (Held *)reader->held.items + index;
        SceneAgent *agent = &reader->agents.items[index];
        if (parts & FILM_STATUS)
            keep(reader, &held->status, reader_text(in), &agent->status_changed);
        if (parts & FILM_DECISION)
            keep(reader, &held->decision, reader_text(in), &agent->decision_changed);
        agent->status = bytes_span(&held->status);
        agent->decision = bytes_span(&held->decision);
        if (parts & FILM_PERCEPTS)
            take_percepts(reader, in, held, agent);
        if (parts & FILM_PATH)
            take_path(reader, in, held, agent);
    }
}

bool film_read(FilmReader *reader, uint32_t tick, Reader *poses, Reader *minds) {
    Scene *scene = &reader->scene;
    uint32_t flags = take(minds);
    if (!reader->started && !(flags & FILM_FULL))
        return false;
    if (!reader->names)
        reader->names = names_new();
    arena_reset(&reader->arena);
    scene->tick = tick;
    scene->serial++;
    scene->events = NULL;
    if (flags & FILM_FULL)
        reader->senses.count = 0;
    if (flags & FILM_ROSTER)
        take_roster(reader, minds);
    take_poses(reader, poses, flags & FILM_FULL);
    take_parts(reader, minds);
    if (flags & FILM_DIRECTOR)
        keep(reader, &reader->director, reader_text(minds), &scene->director_changed);
    scene->director = bytes_span(&reader->director);
    reader->events = flags & FILM_EVENTS ? reader_text(minds) : (Span){0};
    return reader->started = !poses->failed && !minds->failed;
}

const Doc *film_part(Arena *arena, Span part) {
    return part.size ? doc_unpack(arena, part, NULL) : NULL;
}

uint32_t film_u32(const Doc *map, const char *key) {
    double value = doc_number(doc_get(map, key), 0);
    return value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
}

static bool is_sound(FilmReader *reader, Span part, uint32_t changed) {
    if (changed <= reader->checked || !part.size)
        return true;
    arena_reset(&reader->arena);
    return doc_is(film_part(&reader->arena, part), DOC_MAP);
}

const Scene *film_scene(FilmReader *reader) {
    Scene *scene = &reader->scene;
    if (scene->events)
        return scene;
    bool sound = is_sound(reader, scene->director, scene->director_changed);
    for (uint32_t i = 0; sound && i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        sound = agent->status.size && is_sound(reader, agent->status, agent->status_changed) &&
                is_sound(reader, agent->decision, agent->decision_changed);
    }
    const Doc *events = reader->events.size ? film_part(&reader->arena, reader->events)
                                            : doc_new(&reader->arena, DOC_LIST);
    DOC_EACH(event, events)
        sound &= doc_is(doc_get(event, "type"), DOC_TEXT);
    if (!sound || !doc_is(events, DOC_LIST))
        return NULL;
    reader->checked = scene->serial;
    scene->events = events;
    return scene;
}

void film_reader_free(FilmReader *reader) {
    roster_free(&reader->held);
    LIST_FREE(reader->agents);
    LIST_FREE(reader->senses);
    if (reader->names)
        names_free(reader->names);
    bytes_free(&reader->director);
    bytes_free(&reader->scratch);
    arena_free(&reader->arena);
}
