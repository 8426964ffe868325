#include "api/stream.h"

#include "api/godot_frame.h"
#include "api/overview.h"
#include "base/packer.h"
#include "proto/poses.h"

#include <string.h>
#include <xxhash.h>

enum { AGENT_TOPICS = TOPIC_POSES | TOPIC_PERCEPTS | TOPIC_DECISIONS | TOPIC_PATHS };
enum { LEADER_SLOTS = 256, SPARE_BYTES = 512 };

// An agent as the client's mirror has it.
typedef struct {
    uint32_t id;
    int32_t at_cm[3];
    uint16_t facing_deg;
} Known;

// What one or more clients know, in id order. It does not change while anyone holds it.
typedef struct {
    size_t holders;
    LIST(Known) agents;
} Mirror;

// The items of one of a frame's keys. They are copied only once, into the frame itself.
typedef LIST(OverviewPiece) Part;
static const char *const part_keys[OVERVIEW_PARTS] = {"status", "decisions", "percepts", "paths"};

// All that decides the agents' part of a frame. It has no padding, so it is compared as bytes.
typedef struct {
    uint32_t topics, near, centre_id;
    Vec2 centre, last_centre;
    float radius_m;
    uint32_t full, from_serial, to_serial, count;
} Recipe;

struct Stream {
    StreamHub *hub;
    StreamFilter filter;
    bool started, wants_full;
    uint32_t serial; // the scene's, at the last frame
    Vec2 centre;     // the filter's, then
    Mirror *mirror;
    HeldEvents events;

    // The last frame that it encoded itself, for others to copy.
    Recipe recipe;
    LIST(uint32_t) gone;
    Part parts[OVERVIEW_PARTS];
    size_t part_bytes;
    Bytes poses;
};

struct StreamHub {
    Overview *overview;
    Stream *leaders[LEADER_SLOTS]; // by the hash of their recipe
    Mirror *spare;
};

uint32_t stream_topic(const char *name) {
    static const char *const names[] = {"poses",  "percepts", "decisions",
                                        "events", "director", "paths"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return 1u << i;
    return 0;
}

StreamHub *stream_hub_new(void) {
    StreamHub *hub = memory_new(1, sizeof *hub);
    hub->overview = overview_new();
    return hub;
}

static void free_mirror(Mirror *mirror) {
    if (mirror)
        LIST_FREE(mirror->agents);
    free(mirror);
}

void stream_hub_free(StreamHub *hub) {
    overview_free(hub->overview);
    free_mirror(hub->spare);
    free(hub);
}

void stream_hub_keep_events(StreamHub *hub, const Scene *scene, PastEvents *past,
                            size_t most_bytes) {
    overview_show(hub->overview, scene);
    past_events_add(past, hub->overview, scene->tick, most_bytes);
}

static Mirror *take_mirror(StreamHub *hub) {
    Mirror *mirror = hub->spare ? hub->spare : memory_new(1, sizeof *mirror);
    hub->spare = NULL;
    mirror->agents.count = 0;
    return mirror;
}

// `mirror` may be NULL.
static void set_mirror(Stream *stream, Mirror *mirror) {
    if (mirror)
        mirror->holders++;
    if (stream->mirror && --stream->mirror->holders == 0) {
        free_mirror(stream->hub->spare);
        stream->hub->spare = stream->mirror;
    }
    stream->mirror = mirror;
}

Stream *stream_new(StreamHub *hub) {
    Stream *stream = memory_new(1, sizeof *stream);
    stream->hub = hub;
    set_mirror(stream, take_mirror(hub));
    return stream;
}

void stream_free(Stream *stream) {
    if (!stream)
        return;
    for (size_t i = 0; i < LEADER_SLOTS; i++)
        if (stream->hub->leaders[i] == stream)
            stream->hub->leaders[i] = NULL;
    set_mirror(stream, NULL);
    LIST_FREE(stream->gone);
    for (int i = 0; i < OVERVIEW_PARTS; i++)
        LIST_FREE(stream->parts[i]);
    held_events_free(&stream->events);
    bytes_free(&stream->poses);
    free(stream);
}

uint32_t stream_scene_parts(const Stream *stream) {
    uint32_t topics = stream->filter.topics;
    return (topics & AGENT_TOPICS ? SCENE_STATUS : 0) |
           (topics & TOPIC_DECISIONS ? SCENE_DECISIONS : 0) |
           (topics & TOPIC_PERCEPTS ? SCENE_PERCEPTS : 0) |
           (topics & TOPIC_PATHS ? SCENE_PATHS : 0) |
           (topics & TOPIC_DIRECTOR ? SCENE_DIRECTOR : 0);
}

void stream_set_filter(Stream *stream, StreamFilter filter) {
    stream->filter = filter;
    stream_restart(stream);
}

void stream_restart(Stream *stream) {
    stream->wants_full = true;
}

size_t stream_held_bytes(const Stream *stream) {
    return held_events_bytes(&stream->events);
}

static int compare_known(const void *id, const void *row) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Known *)row)->id;
    return (wanted > found) - (wanted < found);
}

static bool is_known(const void *context, uint32_t id) {
    const Mirror *mirror = context;
    return mirror->agents.count &&
           bsearch(&id, mirror->agents.items, mirror->agents.count, sizeof(Known), compare_known);
}

static void look_at(Stream *stream, const Scene *scene) {
    StreamFilter *filter = &stream->filter;
    overview_show(stream->hub->overview, scene);
    const SceneAgent *agent =
        filter->centre_id ? overview_find(stream->hub->overview, filter->centre_id) : NULL;
    if (agent)
        filter->centre = overview_place(agent);
}

void stream_hold_events(Stream *stream, const Scene *scene, uint32_t client) {
    const StreamFilter *filter = &stream->filter;
    look_at(stream, scene);
    if (!(filter->topics & TOPIC_EVENTS))
        return;
    if (filter->near) {
        OverviewWatcher watcher = {filter->centre, filter->radius_m, client, is_known,
                                   stream->mirror};
        stream->events.count +=
            overview_add_events(stream->hub->overview, &watcher, &stream->events.own);
    } else {
        held_events_share(&stream->events, overview_events(stream->hub->overview));
    }
}

// Who its last connection knew of is forgotten, so it is told of everyone who has gone.
static bool may_have_known(const void *context, uint32_t id) {
    (void)context, (void)id;
    return true;
}

void stream_hold_past_events(Stream *stream, const Scene *scene, uint32_t client,
                             const PastEvents *past, uint32_t after_tick) {
    const StreamFilter *filter = &stream->filter;
    look_at(stream, scene);
    OverviewWatcher watcher = {filter->centre, filter->radius_m, client, may_have_known};
    past_events_hold(past, after_tick, filter->near ? &watcher : NULL, filter->centre_id,
                     &stream->events);
}

bool stream_takes_events(const Stream *stream) {
    return stream && stream->filter.topics & TOPIC_EVENTS;
}

static void add_item(Stream *stream, uint32_t index, OverviewPart part) {
    OverviewPiece piece = overview_piece(stream->hub->overview, index, part);
    LIST_PUSH(stream->parts[part], piece);
    stream->part_bytes += piece.size;
}

static void pack_map(msgpack_packer *packer, Span map) {
    if (map.size)
        bytes_add(packer->data, map.data, map.size);
    else
        msgpack_pack_map(packer, 0);
}

// `before` is NULL if the client does not have the agent. Returns the record's size, or 0.
static size_t write_pose(uint8_t *out, uint32_t last_id, const SceneAgent *agent,
                         const Known *before) {
    PoseChange change = {.id = agent->id, .facing_deg = agent->facing_deg};
    bool moved = !before || before->facing_deg != agent->facing_deg;
    for (int axis = 0; axis < 3; axis++) {
        change.move_cm[axis] = (int64_t)agent->at_cm[axis] - (before ? before->at_cm[axis] : 0);
        moved |= change.move_cm[axis] != 0;
    }
    return moved ? pose_write(out, last_id, &change) : 0;
}

static void add_changes(Stream *stream, const SceneAgent *agent, uint32_t index, bool known) {
    uint32_t topics = stream->filter.topics, sent = stream->serial;
    if (topics & AGENT_TOPICS && (!known || agent->status_changed > sent))
        add_item(stream, index, OVERVIEW_STATUS);
    if (topics & TOPIC_DECISIONS && (known ? agent->decision_changed > sent : agent->decision.size))
        add_item(stream, index, OVERVIEW_DECISION);
    if (topics & TOPIC_PERCEPTS && (known ? agent->percepts_changed > sent : agent->percept_count))
        add_item(stream, index, OVERVIEW_PERCEPTS);
    if (topics & TOPIC_PATHS && (known ? agent->path_changed > sent : agent->path_count))
        add_item(stream, index, OVERVIEW_PATH);
}

static void add_gone(Stream *stream, uint32_t id) {
    if (stream->filter.topics & AGENT_TOPICS)
        LIST_PUSH(stream->gone, id);
}

// Walks those in view and those that the client knows side by side, since both are in id order.
static void encode_agents(Stream *stream, const Scene *scene, bool full) {
    const StreamFilter *filter = &stream->filter;
    size_t count = filter->topics & AGENT_TOPICS ? scene->count : 0;
    const uint32_t *near = filter->near ? overview_near(stream->hub->overview, filter->centre,
                                                        filter->radius_m, &count)
                                        : NULL;
    for (int i = 0; i < OVERVIEW_PARTS; i++)
        stream->parts[i].count = 0;
    stream->poses.size = stream->gone.count = stream->part_bytes = 0;
    uint8_t *const poses = bytes_extend(&stream->poses, count * POSE_MAX_BYTES);
    Mirror *next = take_mirror(stream->hub);
    Known *now = LIST_RESERVE(next->agents, count + 1);
    next->agents.count = count;

    const Known *known = stream->mirror->agents.items;
    size_t known_count = full ? 0 : stream->mirror->agents.count, at = 0, pose_bytes = 0;
    uint32_t last_pose_id = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = near ? near[i] : (uint32_t)i;
        const SceneAgent *agent = &scene->agents[index];
        if (near)
            overview_fetch(stream->hub->overview, near + i, count - i, stream->serial);
        for (; at < known_count && known[at].id < agent->id; at++)
            add_gone(stream, known[at].id);
        const Known *before = at < known_count && known[at].id == agent->id ? &known[at++] : NULL;
        add_changes(stream, agent, index, before != NULL);
        if (filter->topics & TOPIC_POSES) {
            size_t size = write_pose(poses + pose_bytes, last_pose_id, agent, before);
            pose_bytes += size;
            last_pose_id = size ? agent->id : last_pose_id;
        }
        now[i] = (Known){
            agent->id, {agent->at_cm[0], agent->at_cm[1], agent->at_cm[2]}, agent->facing_deg};
    }
    for (; at < known_count; at++)
        add_gone(stream, known[at].id);
    stream->poses.size = pose_bytes;
    set_mirror(stream, next);
}

// Gives the stream whose parts are this frame's: this one, or one that has just made the same.
static const Stream *prepare_agents(Stream *stream, const Scene *scene, bool full) {
    const StreamFilter *filter = &stream->filter;
    Recipe recipe = {filter->topics & AGENT_TOPICS,
                     filter->near,
                     filter->centre_id,
                     filter->centre,
                     full ? filter->centre : stream->centre,
                     filter->radius_m,
                     full,
                     full ? 0 : stream->serial,
                     scene->serial,
                     scene->count};
    Stream **leader = &stream->hub->leaders[XXH3_64bits(&recipe, sizeof recipe) % LEADER_SLOTS];
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what is meant.
    if (*leader && memcmp(&(*leader)->recipe, &recipe, sizeof recipe) == 0) {
        set_mirror(stream, (*leader)->mirror);
        if (*leader != stream)
            stream->recipe = (Recipe){.full = UINT32_MAX}; // its own parts no longer lead to that
        return *leader;
    }
    encode_agents(stream, scene, full);
    stream->recipe = recipe;
    return *leader = stream;
}

static void write_agents(msgpack_packer *packer, const Stream *made) {
    packer_text(packer, "gone");
    msgpack_pack_array(packer, made->gone.count);
    for (size_t i = 0; i < made->gone.count; i++)
        msgpack_pack_uint32(packer, made->gone.items[i]);
    for (int i = 0; i < OVERVIEW_PARTS; i++) {
        const Part *part = &made->parts[i];
        if (!part->count)
            continue;
        packer_text(packer, part_keys[i]);
        msgpack_pack_array(packer, part->count);
        overview_add_pieces(made->hub->overview, part->items, part->count, packer->data);
    }
}

static void pack_frame(Stream *stream, const Scene *scene, Bytes *out) {
    bool reloaded = stream->started && scene->defs_changed > stream->serial;
    bool full = stream->wants_full || !stream->started || reloaded;
    look_at(stream, scene);
    const Stream *made = prepare_agents(stream, scene, full);
    bool director = stream->filter.topics & TOPIC_DIRECTOR &&
                    (full ? scene->director.size > 0 : scene->director_changed > stream->serial);
    size_t keys = 3 + (stream->events.count > 0) + (made->poses.size > 0) + director + reloaded;
    for (int i = 0; i < OVERVIEW_PARTS; i++)
        keys += made->parts[i].count > 0;
    packer_room(out, SPARE_BYTES + made->part_bytes + made->poses.size + stream_held_bytes(stream));

    msgpack_packer packer = packer_into(out);
    msgpack_pack_map(&packer, keys);
    packer_text(&packer, "tick");
    msgpack_pack_uint32(&packer, scene->tick);
    packer_text(&packer, "full");
    packer_bool(&packer, full);
    write_agents(&packer, made);
    if (stream->events.count) {
        packer_text(&packer, "events");
        msgpack_pack_array(&packer, stream->events.count);
        held_events_take(&stream->events, out);
    }
    if (made->poses.size) {
        packer_text(&packer, "poses");
        packer_bytes(&packer, bytes_span(&made->poses));
    }
    if (director) {
        packer_text(&packer, "director");
        pack_map(&packer, scene->director);
    }
    if (reloaded) {
        packer_text(&packer, "reloaded");
        packer_bool(&packer, true);
    }
    stream->serial = scene->serial;
    stream->centre = stream->filter.centre;
    stream->started = true;
    stream->wants_full = false;
}

void stream_write_frame(Stream *stream, const Scene *scene, Bytes *out) {
    if (!stream->filter.for_godot) {
        pack_frame(stream, scene, out);
        return;
    }
    Bytes frame = {0};
    pack_frame(stream, scene, &frame);
    godot_frame_write(bytes_span(&frame), scene, out);
    bytes_free(&frame);
}

void stream_write_full_frame(const Scene *scene, uint32_t topics, Bytes *out) {
    StreamHub *hub = stream_hub_new();
    Stream *stream = stream_new(hub);
    stream_set_filter(stream, (StreamFilter){.topics = topics});
    stream_hold_events(stream, scene, 0);
    stream_write_frame(stream, scene, out);
    stream_free(stream);
    stream_hub_free(hub);
}
