#include "session/format/scene_decoder.h"

#include "base/text.h"
#include "session/format/agent_parts.h"
#include "session/format/parts.h"

#include <string.h>

// An agent as the scene shows it, and the memory behind that.
typedef struct {
    PoseTrack track;
    PerceptTrack seen[CODEC_PERCEPT_SLOTS];
    SceneAgent shown; // up to date only while the list of ids changes
    AgentParts parts;
} KeptAgent;

static void drop_kept(void *context, void *item) {
    (void)context;
    agent_parts_free(&((KeptAgent *)item)->parts);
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

// A count that the bytes left could not hold is refused before any allocation.
static uint32_t take_count(Reader *in, uint32_t most, uint32_t per_byte) {
    uint32_t count = take(in);
    if (count > most || count / per_byte > in->rest.size)
        in->failed = true;
    return in->failed ? 0 : count;
}

// Sets `changed` only if the bytes differ, so that a full frame does not resend all to clients.
static void keep(SceneDecoder *decoder, Bytes *kept, Span part, uint32_t *changed) {
    if (kept->size == part.size && (!part.size || !memcmp(kept->data, part.data, part.size)))
        return;
    kept->size = 0;
    if (part.size)
        bytes_add(kept, part.data, part.size);
    *changed = decoder->scene.serial;
}

static void take_ids(SceneDecoder *decoder, Reader *in) {
    KeptAgent *held = decoder->held.items;
    for (uint32_t i = 0; i < decoder->held.count; i++)
        held[i].shown = decoder->agents.items[i];
    uint32_t count = take_count(in, CODEC_MAX_AGENTS, 1);
    LIST_RESERVE(decoder->agents, count + 1);
    SceneAgent *agents = decoder->agents.items;
    for (uint32_t i = 0, id = 0; i < count; id = agents[i++].id) {
        agents[i].id = id + take(in);
        in->failed |= agents[i].id <= id;
    }
    decoder->held.item_size = sizeof(KeptAgent);
    decoder->held.drop = drop_kept;
    agent_table_follow(&decoder->held, agents, in->failed ? 0 : count);
    held = decoder->held.items;
    uint32_t now = decoder->scene.serial;
    SceneAgent fresh = {.pose_changed = now,
                        .status_changed = now,
                        .decision_changed = now,
                        .percepts_changed = now,
                        .path_changed = now};
    for (uint32_t i = 0; i < decoder->held.count; i++) {
        fresh.id = held[i].track.id;
        agents[i] = held[i].shown.id ? held[i].shown : fresh;
    }
    decoder->scene.agents = agents;
    decoder->scene.count = decoder->held.count;
}

static void take_poses(SceneDecoder *decoder, Reader *in, bool full) {
    KeptAgent *held = decoder->held.items;
    for (uint32_t i = 0; i < decoder->held.count; i++) {
        PoseTrack *track = &held[i].track;
        SceneAgent *agent = &decoder->agents.items[i];
        if (full) {
            *track = (PoseTrack){.id = track->id};
            memset(held[i].seen, 0, sizeof held[i].seen);
        }
        uint32_t code = take_byte(in), x = code & 7, y = code >> 3 & 7, miss[3];
        miss[0] = x == CODEC_FAR ? take_signed(in) : x - CODEC_NEAR;
        miss[1] = y == CODEC_FAR ? take_signed(in) : y - CODEC_NEAR;
        miss[2] = code & CODEC_CLIMBS ? take_signed(in) : 0;
        if (code & CODEC_TURNS)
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
            agent->pose_changed = decoder->scene.serial;
    }
}

static const char *take_sense(SceneDecoder *decoder, Reader *in, uint32_t index) {
    if (index == decoder->senses.count) {
        Span name = reader_text(in);
        if (in->failed || name.size > UINT16_MAX || index >= CODEC_MAX_SENSES ||
            names_count(decoder->names) > CODEC_MAX_SENSES ||
            !text_is_utf8((const char *)name.data, name.size)) {
            in->failed = true;
            return "";
        }
        const char *text = arena_copy(&decoder->arena, name.data, name.size);
        LIST_PUSH(decoder->senses, names_text(decoder->names, names_intern(decoder->names, text)));
    }
    in->failed |= index >= decoder->senses.count;
    return in->failed ? "" : decoder->senses.items[index];
}

// Zeroed, so that padding compares equal.
static void *scratch(SceneDecoder *decoder, size_t size) {
    decoder->scratch.size = 0;
    void *memory = memset(bytes_extend(&decoder->scratch, size + 1), 0, size);
    decoder->scratch.size = size;
    return memory;
}

static const PoseTrack *subject_of(const SceneDecoder *decoder, Reader *in, uint32_t id) {
    uint32_t index = codec_index_of(&decoder->scene, id);
    in->failed |= index == decoder->scene.count;
    return in->failed ? NULL : &((const KeptAgent *)decoder->held.items)[index].track;
}

// In format 1 nothing is guessed, and the level comes later.
static inline uint16_t take_change(SceneDecoder *decoder, Reader *in, const PerceptTrack *seen,
                                   bool wrong) {
    if (!decoder->guessing)
        return take_byte(in);
    PerceptGuess *guess = codec_guess(&decoder->guesses, seen);
    uint16_t change = wrong ? take_byte(in) : guess->change;
    if (wrong && change & CODEC_LEVEL)
        change |= (uint16_t)(take_byte(in) << 8);
    codec_learn(guess, change);
    return change;
}

static inline void take_percept(const SceneDecoder *decoder, Reader *in, const PerceptTrack *before,
                                PerceptTrack *seen, uint16_t change) {
    uint32_t flags = change & UINT8_MAX;
    if (flags & CODEC_SHIFTED)
        *seen = before[take_byte(in) % CODEC_PERCEPT_SLOTS];
    if (flags & CODEC_SUBJECT)
        seen->id += take_signed(in);
    const PoseTrack *subject = flags & (CODEC_ON_SUBJECT | CODEC_BEHIND_SUBJECT)
                                   ? subject_of(decoder, in, seen->id)
                                   : NULL;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t move = flags & CODEC_MOVED ? seen->step[axis] + take_signed(in) : 0;
        if (subject)
            move = subject->at[axis] - seen->at[axis] -
                   (flags & CODEC_BEHIND_SUBJECT ? subject->step[axis] : 0);
        seen->at[axis] += move;
        seen->step[axis] = flags & CODEC_SUBJECT ? 0 : move;
    }
    if (flags & CODEC_ROSE)
        seen->at[2] += take_signed(in);
    if (flags & CODEC_LEVEL)
        seen->level += decoder->guessing ? change >> 8 : take_byte(in);
    if (flags & CODEC_SENSE)
        seen->sense = (uint16_t)take(in);
    seen->history = codec_history_with(seen->history, change);
}

static Span unpack_percepts(SceneDecoder *decoder, Reader *in, KeptAgent *held) {
    uint32_t count = take_count(in, UINT16_MAX, CODEC_GUESS_GROUP), wrong = 0;
    ScenePercept *percepts = scratch(decoder, count * sizeof *percepts);
    PerceptTrack before[CODEC_PERCEPT_SLOTS];
    memcpy(before, held->seen, sizeof before);
    for (uint32_t i = 0; i < count; i++) {
        PerceptTrack *seen = &held->seen[i % CODEC_PERCEPT_SLOTS];
        wrong = decoder->guessing && i % CODEC_GUESS_GROUP == 0 ? take_byte(in) : wrong >> 1;
        take_percept(decoder, in, before, seen, take_change(decoder, in, seen, wrong & 1));
        percepts[i].id = seen->id;
        for (int axis = 0; axis < 3; axis++)
            percepts[i].at_cm[axis] = (int32_t)seen->at[axis];
        percepts[i].level = seen->level;
        percepts[i].visible = (seen->sense - 1u) & 1;
        percepts[i].sense = take_sense(decoder, in, (seen->sense - 1u) >> 1);
    }
    return bytes_span(&decoder->scratch);
}

static void take_percepts(SceneDecoder *decoder, Reader *in, KeptAgent *held, SceneAgent *agent) {
    Span percepts = unpack_percepts(decoder, in, held);
    keep(decoder, &held->parts.percepts, percepts, &agent->percepts_changed);
    agent->percepts = (const ScenePercept *)held->parts.percepts.data;
    agent->percept_count = (uint16_t)(percepts.size / sizeof(ScenePercept));
}

static void take_path(SceneDecoder *decoder, Reader *in, KeptAgent *held, SceneAgent *agent) {
    uint32_t count = take_count(in, UINT16_MAX, 1);
    int32_t(*path)[3] = scratch(decoder, count * sizeof *path);
    const int32_t *from = agent->at_cm;
    for (uint32_t i = 0; i < count; from = path[i++])
        for (int axis = 0; axis < 3; axis++)
            path[i][axis] = (int32_t)((uint32_t)from[axis] + take_signed(in));
    keep(decoder, &held->parts.path, bytes_span(&decoder->scratch), &agent->path_changed);
    agent->path_cm = (const int32_t(*)[3])held->parts.path.data;
    agent->path_count = (uint16_t)count;
}

static void take_parts(SceneDecoder *decoder, Reader *in) {
    for (uint32_t index = 0, parts; !in->failed && (parts = take(in)); index++) {
        index += parts >> 4;
        if (index >= decoder->held.count) {
            in->failed = true;
            return;
        }
        KeptAgent *held = (KeptAgent *)decoder->held.items + index;
        SceneAgent *agent = &decoder->agents.items[index];
        if (parts & CODEC_STATUS)
            keep(decoder, &held->parts.status, reader_text(in), &agent->status_changed);
        if (parts & CODEC_DECISION)
            keep(decoder, &held->parts.decision, reader_text(in), &agent->decision_changed);
        agent->status = bytes_span(&held->parts.status);
        agent->decision = bytes_span(&held->parts.decision);
        if (parts & CODEC_PERCEPTS)
            take_percepts(decoder, in, held, agent);
        if (parts & CODEC_PATH)
            take_path(decoder, in, held, agent);
    }
}

bool scene_decode(SceneDecoder *decoder, uint32_t tick, Reader *poses, Reader *minds) {
    Scene *scene = &decoder->scene;
    uint32_t flags = take(minds);
    if (!decoder->started && !(flags & CODEC_FULL))
        return false;
    if (!decoder->names)
        decoder->names = names_new();
    arena_reset(&decoder->arena);
    scene->tick = tick;
    scene->serial++;
    scene->events = NULL;
    decoder->guessing = flags & CODEC_GUESSES;
    if (flags & CODEC_FULL) {
        decoder->senses.count = 0;
        memset(&decoder->guesses, 0, sizeof decoder->guesses);
    }
    if (flags & CODEC_IDS)
        take_ids(decoder, minds);
    take_poses(decoder, poses, flags & CODEC_FULL);
    take_parts(decoder, minds);
    if (flags & CODEC_DIRECTOR)
        keep(decoder, &decoder->director, reader_text(minds), &scene->director_changed);
    scene->director = bytes_span(&decoder->director);
    decoder->events = flags & CODEC_EVENTS ? reader_text(minds) : (Span){0};
    return decoder->started = !poses->failed && !minds->failed;
}

static bool is_sound(SceneDecoder *decoder, Span part, uint32_t changed) {
    if (changed <= decoder->checked || !part.size)
        return true;
    arena_reset(&decoder->arena);
    return doc_is(part_unpack(&decoder->arena, part), DOC_MAP);
}

const Scene *scene_decoded(SceneDecoder *decoder) {
    Scene *scene = &decoder->scene;
    if (scene->events)
        return scene;
    bool sound = is_sound(decoder, scene->director, scene->director_changed);
    for (uint32_t i = 0; sound && i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        sound = agent->status.size && is_sound(decoder, agent->status, agent->status_changed) &&
                is_sound(decoder, agent->decision, agent->decision_changed);
    }
    const Doc *events = decoder->events.size ? part_unpack(&decoder->arena, decoder->events)
                                             : doc_new(&decoder->arena, DOC_LIST);
    DOC_EACH(event, events)
        sound &= doc_is(doc_get(event, "type"), DOC_TEXT);
    if (!sound || !doc_is(events, DOC_LIST))
        return NULL;
    decoder->checked = scene->serial;
    scene->events = events;
    return scene;
}

void scene_decoder_free(SceneDecoder *decoder) {
    agent_table_free(&decoder->held);
    LIST_FREE(decoder->agents);
    LIST_FREE(decoder->senses);
    if (decoder->names)
        names_free(decoder->names);
    bytes_free(&decoder->director);
    bytes_free(&decoder->scratch);
    arena_free(&decoder->arena);
}
