#include "net/stream.h"

#include "base/doc_pack.h"
#include "base/list.h"
#include "base/packer.h"
#include "proto/poses.h"

#include <string.h>

enum { AGENT_TOPICS = TOPIC_POSES | TOPIC_PERCEPTS | TOPIC_DECISIONS | TOPIC_PATHS };

// An agent as the client's mirror has it.
typedef struct {
    uint32_t id;
    int32_t at_cm[3];
    uint16_t facing_deg;
} Known;

typedef LIST(Known) KnownList;

// The items of one of a frame's keys, packed before their number is known.
typedef struct {
    Bytes bytes;
    uint32_t count;
} Part;

typedef enum { GONE, STATUS, DECISIONS, PERCEPTS, PATHS, EVENTS, PARTS } PartName;
static const char *const part_keys[PARTS] = {"gone",     "status", "decisions",
                                             "percepts", "paths",  "events"};

struct Stream {
    StreamFilter filter;
    bool started, wants_full;
    uint32_t serial;       // the scene's, at the last frame
    KnownList known, next; // in id order
    Part parts[PARTS];     // only EVENTS outlasts a frame
    Bytes poses;
    uint32_t last_pose_id;
};

typedef struct {
    size_t offset, size;
    uint32_t agent, client; // 0 if it has none
    bool has_at;
    Vec3 at;
    float radius_m;
} PackedEvent;

struct StreamEvents {
    Bytes bytes;
    LIST(PackedEvent) events;
};

uint32_t stream_topic(const char *name) {
    static const char *const names[] = {"poses",  "percepts", "decisions",
                                        "events", "director", "paths"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return 1u << i;
    return 0;
}

StreamEvents *stream_events_new(void) {
    return memory_new(1, sizeof(StreamEvents));
}

void stream_events_free(StreamEvents *events) {
    bytes_free(&events->bytes);
    LIST_FREE(events->events);
    free(events);
}

static uint32_t id_at(const Doc *event, const char *key) {
    double id = doc_number(doc_get(event, key), 0);
    return id > 0 && id <= UINT32_MAX ? (uint32_t)id : 0;
}

void stream_events_pack(StreamEvents *events, const Scene *scene) {
    events->bytes.size = events->events.count = 0;
    DOC_EACH(event, scene->events) {
        PackedEvent packed = {.offset = events->bytes.size,
                              .agent = id_at(event, "agent"),
                              .client = id_at(event, "client"),
                              .radius_m = (float)doc_number(doc_get(event, "radius"), 0)};
        packed.has_at = doc_point(doc_get(event, "at"), &packed.at) > 0;
        doc_pack(event, &events->bytes);
        packed.size = events->bytes.size - packed.offset;
        LIST_PUSH(events->events, packed);
    }
}

Stream *stream_new(void) {
    return memory_new(1, sizeof(Stream));
}

void stream_free(Stream *stream) {
    if (!stream)
        return;
    LIST_FREE(stream->known);
    LIST_FREE(stream->next);
    for (int i = 0; i < PARTS; i++)
        bytes_free(&stream->parts[i].bytes);
    bytes_free(&stream->poses);
    free(stream);
}

void stream_set_filter(Stream *stream, StreamFilter filter) {
    stream->filter = filter;
    stream_restart(stream);
}

void stream_restart(Stream *stream) {
    stream->wants_full = true;
}

size_t stream_held_bytes(const Stream *stream) {
    return stream->parts[EVENTS].bytes.size;
}

// For rows that begin with their id.
static int compare_ids(const void *id, const void *row) {
    uint32_t wanted = *(const uint32_t *)id, found = *(const uint32_t *)row;
    return (wanted > found) - (wanted < found);
}

static const SceneAgent *find_agent(const Scene *scene, uint32_t id) {
    return scene->count ? bsearch(&id, scene->agents, scene->count, sizeof(SceneAgent), compare_ids)
                        : NULL;
}

static bool is_known(const Stream *stream, uint32_t id) {
    return stream->known.count &&
           bsearch(&id, stream->known.items, stream->known.count, sizeof(Known), compare_ids);
}

static Vec2 place_of(const SceneAgent *agent) {
    return (Vec2){(float)agent->at_cm[0] * 0.01f, (float)agent->at_cm[1] * 0.01f};
}

static bool is_within(const StreamFilter *filter, Vec2 at, float margin_m) {
    Vec2 offset = vec2_sub(at, filter->centre);
    float reach_m = filter->radius_m + margin_m;
    return vec2_dot(offset, offset) <= reach_m * reach_m;
}

static void follow_centre(StreamFilter *filter, const Scene *scene) {
    const SceneAgent *agent = filter->centre_id ? find_agent(scene, filter->centre_id) : NULL;
    if (agent)
        filter->centre = place_of(agent);
}

static bool is_event_near(const Stream *stream, const Scene *scene, const PackedEvent *event) {
    if (event->has_at && is_within(&stream->filter, vec3_flat(event->at), event->radius_m))
        return true;
    if (!event->agent)
        return !event->has_at;
    const SceneAgent *agent = find_agent(scene, event->agent);
    return agent ? is_within(&stream->filter, place_of(agent), 0) : is_known(stream, event->agent);
}

void stream_hold_events(Stream *stream, const Scene *scene, const StreamEvents *events,
                        uint32_t client) {
    follow_centre(&stream->filter, scene);
    if (!(stream->filter.topics & TOPIC_EVENTS))
        return;
    Part *held = &stream->parts[EVENTS];
    for (size_t i = 0; i < events->events.count; i++) {
        const PackedEvent *event = &events->events.items[i];
        if (stream->filter.near && event->client != client && !is_event_near(stream, scene, event))
            continue;
        bytes_add(&held->bytes, events->bytes.data + event->offset, event->size);
        held->count++;
    }
}

static msgpack_packer add_item(Part *part) {
    part->count++;
    return packer_into(&part->bytes);
}

// Starts [id, value], and leaves the value to the caller.
static msgpack_packer add_pair(Part *part, uint32_t id) {
    msgpack_packer packer = add_item(part);
    msgpack_pack_array(&packer, 2);
    msgpack_pack_uint32(&packer, id);
    return packer;
}

static void pack_map(msgpack_packer *packer, Span map) {
    if (map.size)
        bytes_add(packer->data, map.data, map.size);
    else
        msgpack_pack_map(packer, 0);
}

static void add_map(Part *part, uint32_t id, Span map) {
    msgpack_packer packer = add_pair(part, id);
    pack_map(&packer, map);
}

static void pack_centimetres(msgpack_packer *packer, const int32_t at_cm[3]) {
    for (int axis = 0; axis < 3; axis++)
        msgpack_pack_int32(packer, at_cm[axis]);
}

static void add_percepts(Part *part, const SceneAgent *agent) {
    msgpack_packer packer = add_pair(part, agent->id);
    msgpack_pack_array(&packer, agent->percept_count);
    for (int i = 0; i < agent->percept_count; i++) {
        const ScenePercept *percept = &agent->percepts[i];
        msgpack_pack_array(&packer, 7);
        msgpack_pack_uint32(&packer, percept->id);
        packer_text(&packer, percept->sense);
        msgpack_pack_uint8(&packer, percept->level);
        packer_bool(&packer, percept->visible);
        pack_centimetres(&packer, percept->at_cm);
    }
}

static void add_path(Part *part, const SceneAgent *agent) {
    msgpack_packer packer = add_pair(part, agent->id);
    msgpack_pack_array(&packer, (size_t)agent->path_count * 3);
    for (int i = 0; i < agent->path_count; i++)
        pack_centimetres(&packer, agent->path_cm[i]);
}

static void add_pose(Stream *stream, const SceneAgent *agent, const Known *before) {
    PoseChange change = {.id = agent->id, .facing_deg = agent->facing_deg};
    bool moved = !before || before->facing_deg != agent->facing_deg;
    for (int axis = 0; axis < 3; axis++) {
        change.move_cm[axis] = (int64_t)agent->at_cm[axis] - (before ? before->at_cm[axis] : 0);
        moved |= change.move_cm[axis] != 0;
    }
    if (!moved)
        return;
    uint8_t *record = bytes_extend(&stream->poses, POSE_MAX_BYTES);
    stream->poses.size -= POSE_MAX_BYTES - pose_write(record, stream->last_pose_id, &change);
    stream->last_pose_id = agent->id;
}

// `before` is NULL if the client does not have the agent.
static void add_agent(Stream *stream, const SceneAgent *agent, const Known *before) {
    uint32_t topics = stream->filter.topics, sent = stream->serial;
    if (topics & AGENT_TOPICS && (!before || agent->status_changed > sent))
        add_map(&stream->parts[STATUS], agent->id, agent->status);
    if (topics & TOPIC_POSES)
        add_pose(stream, agent, before);
    if (topics & TOPIC_DECISIONS &&
        (before ? agent->decision_changed > sent : agent->decision.size))
        add_map(&stream->parts[DECISIONS], agent->id, agent->decision);
    if (topics & TOPIC_PERCEPTS && (before ? agent->percepts_changed > sent : agent->percept_count))
        add_percepts(&stream->parts[PERCEPTS], agent);
    if (topics & TOPIC_PATHS && (before ? agent->path_changed > sent : agent->path_count))
        add_path(&stream->parts[PATHS], agent);
}

static void add_gone(Stream *stream, uint32_t id) {
    if (!(stream->filter.topics & AGENT_TOPICS))
        return;
    msgpack_packer packer = add_item(&stream->parts[GONE]);
    msgpack_pack_uint32(&packer, id);
}

// Walks the scene and what the client knows side by side, since both are in id order.
static void add_agents(Stream *stream, const Scene *scene) {
    const KnownList known = stream->known;
    size_t at = 0;
    stream->next.count = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        if (stream->filter.near && !is_within(&stream->filter, place_of(agent), 0))
            continue;
        for (; at < known.count && known.items[at].id < agent->id; at++)
            add_gone(stream, known.items[at].id);
        bool was_known = at < known.count && known.items[at].id == agent->id;
        add_agent(stream, agent, was_known ? &known.items[at++] : NULL);
        Known now = {agent->id, {0}, agent->facing_deg};
        memcpy(now.at_cm, agent->at_cm, sizeof now.at_cm);
        LIST_PUSH(stream->next, now);
    }
    for (; at < known.count; at++)
        add_gone(stream, known.items[at].id);
    stream->known = stream->next;
    stream->next = known;
}

static void write_map(Stream *stream, const Scene *scene, bool full, bool reloaded, Bytes *out) {
    bool director = stream->filter.topics & TOPIC_DIRECTOR &&
                    (full ? scene->director.size > 0 : scene->director_changed > stream->serial);
    size_t keys = 2 + (stream->poses.size > 0) + director + reloaded;
    for (int i = 0; i < PARTS; i++)
        keys += i == GONE || stream->parts[i].count;

    msgpack_packer packer = packer_into(out);
    msgpack_pack_map(&packer, keys);
    packer_text(&packer, "tick");
    msgpack_pack_uint32(&packer, scene->tick);
    packer_text(&packer, "full");
    packer_bool(&packer, full);
    for (int i = 0; i < PARTS; i++) {
        Part *part = &stream->parts[i];
        if (i != GONE && !part->count)
            continue;
        packer_text(&packer, part_keys[i]);
        msgpack_pack_array(&packer, part->count);
        bytes_add(out, part->bytes.data, part->bytes.size);
        part->bytes.size = part->count = 0;
    }
    if (stream->poses.size) {
        packer_text(&packer, "poses");
        packer_bytes(&packer, bytes_span(&stream->poses));
    }
    if (director) {
        packer_text(&packer, "director");
        pack_map(&packer, scene->director);
    }
    if (reloaded) {
        packer_text(&packer, "reloaded");
        packer_bool(&packer, true);
    }
}

void stream_write_frame(Stream *stream, const Scene *scene, Bytes *out) {
    bool reloaded = stream->started && scene->defs_changed > stream->serial;
    bool full = stream->wants_full || !stream->started || reloaded;
    if (full)
        stream->known.count = 0;
    stream->poses.size = stream->last_pose_id = 0;
    follow_centre(&stream->filter, scene);
    if (stream->filter.topics & AGENT_TOPICS || stream->filter.near)
        add_agents(stream, scene);
    write_map(stream, scene, full, reloaded, out);
    stream->serial = scene->serial;
    stream->started = true;
    stream->wants_full = false;
}

void stream_write_full_frame(const Scene *scene, uint32_t topics, Bytes *out) {
    Stream *stream = stream_new();
    StreamEvents *events = stream_events_new();
    stream_set_filter(stream, (StreamFilter){.topics = topics});
    stream_events_pack(events, scene);
    stream_hold_events(stream, scene, events, 0);
    stream_write_frame(stream, scene, out);
    stream_events_free(events);
    stream_free(stream);
}
