#include "decode.h"
#include "frames.h"
#include "proto/poses.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    MenaceAgent view; // first, so that either pointer can be cast to the other
    int64_t at_cm[3];
    uint64_t announced_action;
    bool leaving;
    Track track;
    Buffer status, decision, percept_values, percepts, path;
} Agent;

static size_t place_of(const MenaceMirror *mirror, MenaceId id) {
    size_t low = 0, high = mirror->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mirror->agents[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

MenaceAgent *menace_agent(const MenaceMirror *mirror, MenaceId id) {
    size_t place = place_of(mirror, id);
    return place < mirror->count && mirror->agents[place]->id == id ? mirror->agents[place] : NULL;
}

MenaceAgent *menace_agent_named(const MenaceMirror *mirror, const char *name) {
    for (size_t i = 0; i < mirror->count; i++)
        if (strcmp(mirror->agents[i]->name, name) == 0)
            return mirror->agents[i];
    return NULL;
}

bool menace_has_tag(const MenaceAgent *agent, const char *tag) {
    const MenaceValue *tags = menace_get(agent->status, "tags");
    for (size_t i = 0; i < menace_count(tags); i++)
        if (strcmp(menace_text(menace_item(tags, i)), tag) == 0)
            return true;
    return false;
}

MenacePose menace_pose_at(const MenaceAgent *agent, double tick) {
    return menace_track_at(&((const Agent *)agent)->track, tick);
}

static const char *text_at(const MenaceValue *map, const char *key) {
    return menace_text(menace_get(map, key));
}

static MenacePoint point_from_cm(const MenaceValue *list, size_t first) {
    return (MenacePoint){menace_item(list, first)->number / 100,
                         menace_item(list, first + 1)->number / 100,
                         menace_item(list, first + 2)->number / 100};
}

static const MenaceValue *keep(Buffer *buffer, const MenaceValue *value) {
    return value->type == MENACE_NIL ? &menace_nil : menace_copy(buffer, value);
}

static bool set_status(Agent *agent, const MenaceValue *value) {
    const MenaceValue *status = keep(&agent->status, value);
    if (!status)
        return false;
    MenaceAgent *view = &agent->view;
    view->status = status;
    view->kind = text_at(status, "kind");
    view->name = text_at(status, "name");
    view->gait = text_at(status, "gait");
    view->alive = menace_bool(menace_get(status, "alive"));
    view->health = menace_float(menace_get(status, "health"));
    view->owner = (uint32_t)menace_int(menace_get(status, "owner"));
    view->driver = (uint32_t)menace_int(menace_get(status, "driver"));
    return true;
}

static MenaceAction action_of(const MenaceValue *action) {
    return (MenaceAction){.id = menace_id(menace_get(action, "id")),
                          .name = text_at(action, "name"),
                          .body = text_at(action, "body"),
                          .animation = text_at(action, "animation"),
                          .gait = text_at(action, "gait"),
                          .target = menace_id(menace_get(action, "target")),
                          .to = menace_point(menace_get(action, "to")),
                          .seconds = menace_float(menace_get(action, "seconds")),
                          .path = menace_get(action, "path"),
                          .carries = menace_count(menace_get(action, "ends_at")) > 0,
                          .ends_at = menace_point(menace_get(action, "ends_at")),
                          .fields = action};
}

static bool set_decision(Agent *agent, const MenaceValue *value) {
    const MenaceValue *decision = keep(&agent->decision, value);
    if (!decision)
        return false;
    agent->view.decision = decision;
    agent->view.doing = text_at(decision, "doing");
    agent->view.reason = text_at(decision, "reason");
    agent->view.action = action_of(menace_get(decision, "action"));
    agent->view.hands = action_of(menace_get(decision, "hands"));
    return true;
}

static bool set_percepts(Agent *agent, const MenaceValue *value) {
    agent->view.percept_count = 0;
    const MenaceValue *rows = keep(&agent->percept_values, value);
    size_t count = menace_count(value);
    if (!rows || !menace_buffer_reserve(&agent->percepts, count * sizeof(MenacePercept)))
        return false;
    MenacePercept *percepts = (MenacePercept *)agent->percepts.data;
    for (size_t i = 0; i < count; i++) {
        const MenaceValue *row = menace_item(rows, i);
        percepts[i] =
            (MenacePercept){menace_id(menace_item(row, 0)), menace_text(menace_item(row, 1)),
                            menace_item(row, 2)->number / 100, menace_bool(menace_item(row, 3)),
                            point_from_cm(row, 4)};
    }
    agent->view.percepts = percepts;
    agent->view.percept_count = count;
    return true;
}

static bool set_path(Agent *agent, const MenaceValue *cm) {
    size_t count = menace_count(cm) / 3;
    if (!menace_buffer_reserve(&agent->path, count * sizeof(MenacePoint)))
        return false;
    MenacePoint *path = (MenacePoint *)agent->path.data;
    for (size_t i = 0; i < count; i++)
        path[i] = point_from_cm(cm, 3 * i);
    agent->view.path = path;
    agent->view.path_count = count;
    return true;
}

static void reset_agent(Agent *agent) {
    agent->view = (MenaceAgent){.id = agent->view.id, .user = agent->view.user};
    memset(agent->at_cm, 0, sizeof agent->at_cm);
    agent->track = (Track){0};
    set_status(agent, &menace_nil);
    set_decision(agent, &menace_nil);
}

static void free_agent(Agent *agent) {
    menace_buffer_free(&agent->status);
    menace_buffer_free(&agent->decision);
    menace_buffer_free(&agent->percept_values);
    menace_buffer_free(&agent->percepts);
    menace_buffer_free(&agent->path);
    free(agent);
}

static bool note_change(Mirror *mirror, MenaceNewsType type, MenaceAgent *agent) {
    MenaceNews news = {.type = type, .text = "", .value = &menace_nil, .agent = agent};
    return menace_buffer_append(&mirror->changes, &news, sizeof news);
}

static void mark_leaving(Mirror *mirror, const MenaceValue *id, bool leaving) {
    Agent *agent = (Agent *)menace_agent(&mirror->view, menace_id(id));
    if (agent)
        agent->leaving = leaving;
}

// An agent that a full frame still has keeps its address, so that the game sees no break.
static void remove_agents(Mirror *mirror, bool full, const MenaceValue *gone,
                          const MenaceValue *statuses) {
    MenaceAgent **agents = (MenaceAgent **)mirror->agents.data;
    for (size_t i = 0; full && i < mirror->view.count; i++)
        ((Agent *)agents[i])->leaving = true;
    for (size_t i = 0; full && i < menace_count(statuses); i++)
        mark_leaving(mirror, menace_item(&statuses->items[i], 0), false);
    for (size_t i = 0; i < menace_count(gone); i++)
        mark_leaving(mirror, &gone->items[i], true);
    size_t kept = 0;
    for (size_t i = 0; i < mirror->view.count; i++) {
        Agent *agent = (Agent *)agents[i];
        if (agent->leaving && note_change(mirror, MENACE_REMOVED, &agent->view))
            continue;
        if (full)
            reset_agent(agent);
        agents[kept++] = &agent->view;
    }
    mirror->view.count = kept;
}

static bool add_agent(Mirror *mirror, MenaceId id) {
    size_t place = place_of(&mirror->view, id), count = mirror->view.count;
    if (!menace_buffer_reserve(&mirror->agents, (count + 1) * sizeof(MenaceAgent *)))
        return false;
    MenaceAgent **agents = (MenaceAgent **)mirror->agents.data;
    mirror->view.agents = agents;
    Agent *agent = calloc(1, sizeof *agent);
    if (!agent)
        return false;
    agent->view.id = id;
    reset_agent(agent);
    memmove(agents + place + 1, agents + place, (count - place) * sizeof(MenaceAgent *));
    agents[place] = &agent->view;
    mirror->view.count++;
    return note_change(mirror, MENACE_ADDED, &agent->view);
}

static bool apply_rows(Mirror *mirror, const MenaceValue *rows,
                       bool (*set)(Agent *, const MenaceValue *)) {
    for (size_t i = 0; i < menace_count(rows); i++) {
        MenaceId id = menace_id(menace_item(&rows->items[i], 0));
        if (set == set_status && !menace_agent(&mirror->view, id) && !add_agent(mirror, id))
            return false;
        Agent *agent = (Agent *)menace_agent(&mirror->view, id);
        if (!agent || !set(agent, menace_item(&rows->items[i], 1)))
            return false;
    }
    return true;
}

static bool apply_poses(Mirror *mirror, const MenaceValue *poses, uint32_t previous_tick) {
    WireReader reader = {(const uint8_t *)poses->text, poses->text ? poses->count : 0};
    PoseChange change = {0};
    while (reader.size) {
        Agent *agent =
            pose_read(&reader, &change) ? (Agent *)menace_agent(&mirror->view, change.id) : NULL;
        if (!agent)
            return false;
        int64_t *cm = agent->at_cm;
        for (int axis = 0; axis < 3; axis++)
            cm[axis] += change.move_cm[axis];
        MenaceAgent *view = &agent->view;
        view->at = (MenacePoint){(double)cm[0] / 100, (double)cm[1] / 100, (double)cm[2] / 100};
        view->facing = change.facing_deg;
        menace_track_add(&agent->track, previous_tick, mirror->view.tick,
                         (MenacePose){view->at, view->facing});
    }
    return true;
}

static void announce_actions(Mirror *mirror) {
    for (size_t i = 0; i < mirror->view.count; i++) {
        Agent *agent = (Agent *)mirror->view.agents[i];
        if (agent->announced_action != agent->view.action.id &&
            note_change(mirror, MENACE_ACTION, &agent->view))
            agent->announced_action = agent->view.action.id;
    }
}

static bool set_director(Mirror *mirror, const MenaceValue *value) {
    const MenaceValue *director = keep(&mirror->director, value);
    mirror->view.director = director ? director : &menace_nil;
    return director != NULL;
}

bool menace_mirror_apply(Mirror *mirror, const MenaceValue *frame) {
    const MenaceValue *statuses = menace_get(frame, "status"), *gone = menace_get(frame, "gone");
    const MenaceValue *director = menace_get(frame, "director");
    bool full = menace_bool(menace_get(frame, "full"));
    uint32_t previous_tick = mirror->view.tick;
    mirror->view.tick = (uint32_t)menace_int(menace_get(frame, "tick"));
    menace_clock_on_frame(&mirror->clock, mirror->view.tick, full);
    mirror->view.draw_tick = mirror->clock.tick;
    if (full || menace_count(gone))
        remove_agents(mirror, full, gone, statuses);
    bool fits = apply_rows(mirror, statuses, set_status) &&
                apply_poses(mirror, menace_get(frame, "poses"), previous_tick) &&
                apply_rows(mirror, menace_get(frame, "decisions"), set_decision) &&
                apply_rows(mirror, menace_get(frame, "percepts"), set_percepts) &&
                apply_rows(mirror, menace_get(frame, "paths"), set_path) &&
                ((!full && director->type == MENACE_NIL) || set_director(mirror, director));
    announce_actions(mirror);
    return fits;
}

void menace_mirror_clear(Mirror *mirror) {
    remove_agents(mirror, true, &menace_nil, &menace_nil);
    mirror->view.tick = 0;
    mirror->view.director = &menace_nil;
}

bool menace_mirror_next_change(Mirror *mirror, MenaceNews *news) {
    const MenaceNews *changes = (const MenaceNews *)mirror->changes.data;
    size_t count = mirror->changes.size / sizeof *changes;
    if (mirror->changes_read < count) {
        *news = changes[mirror->changes_read++];
        return true;
    }
    for (size_t i = 0; i < count; i++)
        if (changes[i].type == MENACE_REMOVED)
            free_agent((Agent *)changes[i].agent);
    mirror->changes.size = mirror->changes_read = 0;
    return false;
}

void menace_mirror_free(Mirror *mirror) {
    MenaceNews news;
    while (menace_mirror_next_change(mirror, &news))
        continue;
    for (size_t i = 0; i < mirror->view.count; i++)
        free_agent((Agent *)mirror->view.agents[i]);
    menace_buffer_free(&mirror->agents);
    menace_buffer_free(&mirror->director);
    menace_buffer_free(&mirror->changes);
}
