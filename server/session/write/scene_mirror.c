#include "session/write/scene_mirror.h"

#include "session/format/agent_parts.h"
#include "session/format/parts.h"
#include "session/write/scene_copy.h"

typedef struct {
    uint32_t id;
    SceneAgent shown; // up to date only while the list of ids changes
    AgentParts parts;
} Held;

static void drop_held(void *context, void *item) {
    (void)context;
    agent_parts_free(&((Held *)item)->parts);
}

static void take(Reader *in, void *value, size_t size) {
    memcpy(value, reader_take(in, size), size);
}

static Span take_part(Reader *in, Bytes *kept, uint32_t *changed, uint32_t serial) {
    size_t size;
    take(in, &size, sizeof size);
    const uint8_t *part = reader_take(in, size);
    // A full copy repeats what has not changed.
    if (size != kept->size || (size && memcmp(kept->data, part, size) != 0))
        *changed = serial;
    kept->size = 0;
    bytes_add(kept, part, size);
    return bytes_span(kept);
}

static void take_ids(SceneMirror *mirror, Reader *in, uint32_t count) {
    Held *held = mirror->held.items;
    for (uint32_t i = 0; i < mirror->held.count; i++)
        held[i].shown = mirror->agents.items[i];
    SceneAgent *agents = LIST_RESERVE(mirror->agents, count + 1);
    for (uint32_t i = 0; i < count; i++)
        take(in, &agents[i].id, sizeof agents[i].id);
    mirror->held.item_size = sizeof(Held);
    mirror->held.drop = drop_held;
    agent_table_follow(&mirror->held, agents, count);
    held = mirror->held.items;
    for (uint32_t i = 0; i < count; i++) {
        agents[i] = held[i].shown;
        agents[i].id = held[i].id;
    }
    mirror->scene.agents = agents;
    mirror->scene.count = count;
}

static void take_change(SceneMirror *mirror, Reader *in) {
    CopyChange change;
    take(in, &change, sizeof change);
    Held *held = (Held *)mirror->held.items + change.index;
    SceneAgent *agent = &mirror->agents.items[change.index];
    uint32_t now = mirror->scene.serial;
    memcpy(agent->at_cm, change.at_cm, sizeof agent->at_cm);
    agent->facing_deg = change.facing_deg;
    if (change.parts & COPY_POSE)
        agent->pose_changed = now;
    if (change.parts & COPY_STATUS)
        agent->status = take_part(in, &held->parts.status, &agent->status_changed, now);
    if (change.parts & COPY_DECISION)
        agent->decision = take_part(in, &held->parts.decision, &agent->decision_changed, now);
    if (change.parts & COPY_PERCEPTS) {
        Span percepts = take_part(in, &held->parts.percepts, &agent->percepts_changed, now);
        agent->percepts = (const ScenePercept *)percepts.data;
        agent->percept_count = (uint16_t)(percepts.size / sizeof *agent->percepts);
    }
    if (change.parts & COPY_PATH) {
        Span path = take_part(in, &held->parts.path, &agent->path_changed, now);
        agent->path_cm = (const int32_t(*)[3])path.data;
        agent->path_count = (uint16_t)(path.size / sizeof *agent->path_cm);
    }
}

const Scene *scene_mirror_follow(SceneMirror *mirror, uint32_t tick, Reader *copies, Arena *arena) {
    Scene *scene = &mirror->scene;
    scene->tick = tick;
    scene->serial++;
    CopyHeader header;
    take(copies, &header, sizeof header);
    if (header.has_ids)
        take_ids(mirror, copies, header.count);
    for (uint32_t i = 0; i < header.changes; i++)
        take_change(mirror, copies);
    if (header.has_director)
        scene->director =
            take_part(copies, &mirror->director, &scene->director_changed, scene->serial);
    scene->events =
        part_unpack(arena, (Span){reader_take(copies, header.events_size), header.events_size});
    return scene;
}

void scene_mirror_free(SceneMirror *mirror) {
    agent_table_free(&mirror->held);
    LIST_FREE(mirror->agents);
    bytes_free(&mirror->director);
}
