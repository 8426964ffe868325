#include "session/write/scene_copy.h"

#include "base/doc_pack.h"
#include "base/packer.h"

static void put_part(Bytes *out, const void *data, size_t size) {
    uint8_t *at = packer_room(out, sizeof size + size);
    memcpy(at, &size, sizeof size);
    if (size)
        memcpy(at + sizeof size, data, size);
    out->size += sizeof size + size;
}

static void put_parts(Bytes *out, const SceneAgent *agent, uint32_t parts) {
    if (parts & COPY_STATUS)
        put_part(out, agent->status.data, agent->status.size);
    if (parts & COPY_DECISION)
        put_part(out, agent->decision.data, agent->decision.size);
    if (parts & COPY_PERCEPTS)
        put_part(out, agent->percepts, agent->percept_count * sizeof *agent->percepts);
    if (parts & COPY_PATH)
        put_part(out, agent->path_cm, agent->path_count * sizeof *agent->path_cm);
}

static uint32_t put_changes(Bytes *out, const Scene *scene, uint32_t serial, bool full) {
    uint32_t changes = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        uint32_t parts = full * COPY_WHOLE | (agent->status_changed > serial) * COPY_STATUS |
                         (agent->decision_changed > serial) * COPY_DECISION |
                         (agent->percepts_changed > serial) * COPY_PERCEPTS |
                         (agent->path_changed > serial) * COPY_PATH |
                         (agent->pose_changed > serial) * COPY_POSE;
        CopyChange change = {i,
                             {agent->at_cm[0], agent->at_cm[1], agent->at_cm[2]},
                             agent->facing_deg,
                             (uint16_t)parts};
        // Always written and only sometimes kept, which saves a branch that is hard to predict.
        memcpy(packer_room(out, sizeof change), &change, sizeof change);
        out->size += parts ? sizeof change : 0;
        changes += parts != 0;
        if (parts & ~COPY_POSE)
            put_parts(out, agent, parts);
    }
    return changes;
}

// Returns whether they have changed.
static bool renew_ids(SceneCopier *copier, const Scene *scene) {
    uint32_t *ids = LIST_RESERVE(copier->ids, scene->count + 1), same = 0;
    while (same < scene->count && same < copier->ids.count && ids[same] == scene->agents[same].id)
        same++;
    bool changed = same < scene->count || same < copier->ids.count;
    for (; same < scene->count; same++)
        ids[same] = scene->agents[same].id;
    copier->ids.count = scene->count;
    return changed;
}

void scene_copy(SceneCopier *copier, const Scene *scene, bool full, Bytes *out) {
    CopyHeader header = {scene->count, .has_ids = renew_ids(copier, scene) || full,
                         .has_director = full || scene->director_changed > copier->serial};
    size_t start = out->size;
    bytes_extend(out, sizeof header);
    if (header.has_ids)
        bytes_add(out, copier->ids.items, scene->count * sizeof(uint32_t));
    header.changes = put_changes(out, scene, copier->serial, full);
    if (header.has_director)
        put_part(out, scene->director.data, scene->director.size);
    size_t events_start = out->size;
    if (doc_first(scene->events))
        doc_pack(scene->events, out);
    header.events_size = out->size - events_start;
    memcpy(out->data + start, &header, sizeof header);
    copier->serial = scene->serial;
}

void scene_copier_free(SceneCopier *copier) {
    LIST_FREE(copier->ids);
}
