#include "session/rerun/history.h"

#include "session/format/parts.h"
#include "session/read/find_agent.h"
#include "session/read/lookup.h"
#include "session/read/recorded.h"
#include "session/rerun/compare.h"
#include "session/rerun/history_range.h"
#include "session/rerun/history_sources.h"
#include "session/rerun/parting.h"

#include <string.h>

History *history_of_file(const char *path, Error *error) {
    History *history = memory_new(1, sizeof *history);
    if (history_open_file(history, path, error))
        return history;
    free(history);
    return NULL;
}

History *history_of_recorder(Recorder *recorder) {
    History *history = memory_new(1, sizeof *history);
    history->ring = recorder_ring(recorder);
    history->queue = recorder_queue(recorder);
    history->start_tick = sim_tick(recorder_world(recorder));
    history->from_ring = (Rerun){.log = ring_input_log(history->ring), .threads = 1};
    return history;
}

void history_free(History *history) {
    if (!history)
        return;
    playback_free(history->playback);
    why_free(&history->why);
    rerun_free(&history->from_file);
    rerun_free(&history->from_ring);
    recent_free(history->recent);
    session_close(history->file);
    free(history);
}

Session *history_file(const History *history) {
    return history->file;
}

// The session that best tells of the ticks up to this one, which may be past the present.
static Session *session_for(History *history, uint32_t tick, Error *error) {
    Session *file = history_file_for(history, tick);
    if (!history->ring)
        return file;
    uint32_t first_tick, last_tick;
    ring_range(history->ring, &first_tick, &last_tick);
    if (file &&
        (tick <= file->last_tick || (tick > last_tick && write_queue_is_open(history->queue))))
        return file;
    Session *recent = history->recent ? recent_session(history->recent) : NULL;
    return recent && tick >= first_tick && tick <= recent->last_tick
               ? recent
               : history_memory(history, error);
}

static const Scene *play(History *history, Session *session, uint32_t tick, Error *error) {
    if (history->played != session) {
        playback_free(history->playback);
        history->playback = playback_new(session);
        history->played = session;
    }
    return playback_seek(history->playback, tick, error);
}

const Scene *history_scene(History *history, uint32_t tick, Error *error) {
    Session *session = session_for(history, tick, error);
    return session ? play(history, session, tick, error) : NULL;
}

static const Doc *agent_named(const Doc *args) {
    return doc_get(args, "id") ? doc_get(args, "id") : doc_get(args, "name");
}

static const SceneAgent *find_in_scene(Session *session, const Scene *scene, const Doc *who,
                                       Arena *arena, Error *error) {
    uint32_t id = session_find_agent(session, who, scene->tick, error);
    const SceneAgent *agent = recorded_agent(scene, id);
    if (agent || !id)
        return agent;
    uint32_t first, last;
    if (session_agent_life(session, id, &first, &last))
        error_set(error, "%s is not there at tick %u: it is in the session from tick %u to %u",
                  lookup_label(session, id, arena), scene->tick, first, last);
    return NULL;
}

// `cause` is why the tick could not be run again.
static SimResult answer_from_record(History *history, const char *method, const Doc *args,
                                    const Error *cause, Doc *result, Error *error) {
    bool why = strcmp(method, "why") == 0, agents = strcmp(method, "agents") == 0;
    if (!why && !agents && strcmp(method, "inspect") != 0) {
        *error = *cause;
        return SIM_REFUSED;
    }
    Session *session = history->file;
    const Scene *scene = play(history, session, part_u32(args, "tick"), error);
    if (!scene)
        return SIM_REFUSED;
    if (agents) {
        recorded_agents(scene, doc_text(doc_get(args, "kind"), NULL), result);
        return SIM_OK;
    }
    const Doc *named = doc_get(args, "subject");
    const SceneAgent *agent =
        find_in_scene(session, scene, agent_named(args), result->arena, error);
    uint32_t subject = agent && named ? session_find_agent(session, named, scene->tick, error) : 0;
    if (!agent || (named && !subject))
        return SIM_NOT_FOUND;
    if (why)
        recorded_why(session, scene, agent, subject, result);
    else
        recorded_inspect(agent, result);
    doc_add_printf(result, "note", "%s, so this is only what was recorded", cause->message);
    return SIM_OK;
}

static bool bring_to_tick(Rerun *rerun, const char *method, const Doc *args, Error *error) {
    uint32_t tick = part_u32(args, "tick");
    return strcmp(method, "why") == 0 ? rerun_watch(rerun, tick, args, error)
                                      : rerun_reach(rerun, tick, error);
}

static SimResult ask(World *world, const char *method, const Doc *args, Doc *result, Error *error) {
    return strcmp(method, "why") == 0 ? sim_explain(world, args, result, error)
                                      : sim_query(world, method, args, result, error);
}

// Runs a session of another revision from its last keyframe, under today's rules. That counts only
// if the agent comes to the decision that was recorded.
static bool answer_across_revisions(History *history, const char *method, const Doc *args,
                                    Doc *result) {
    Session *file = history->file;
    Rerun *rerun = &history->from_file;
    if (strcmp(method, "why") != 0 && strcmp(method, "inspect") != 0)
        return false;
    rerun_free(rerun); // a world kept from an earlier keyframe has had longer to drift
    rerun->log.hash = NULL;
    uint32_t tick = part_u32(args, "tick");
    Error error;
    const Scene *scene = play(history, file, tick, &error);
    if (!scene || !rerun_watch(rerun, tick, args, &error))
        return false;
    uint32_t id = sim_find(rerun->world, args);
    const SceneAgent *recorded = recorded_agent(scene, id),
                     *now = recorded_agent(sim_scene(rerun->world), id);
    Doc *answer = doc_new(result->arena, DOC_MAP);
    if (!recorded || !now || !compare_is_same_decision(result->arena, recorded, now) ||
        ask(rerun->world, method, args, answer, &error) != SIM_OK)
        return false;
    // The keyframe's running actions were started afresh, so the rerun's own `since` may be late.
    const Doc *since = doc_get(part_unpack(result->arena, recorded->decision), "since");
    DOC_EACH(field, answer)
        doc_add_copy(result, field->key, since && strcmp(field->key, "since") == 0 ? since : field);
    doc_add_printf(result, "note",
                   "the session is of simulation revision %u, so this comes from running its "
                   "keyframe of tick %u on under revision %d, which gave the recorded decision",
                   file->revision, rerun->watched_from, SIM_REVISION);
    return true;
}

// Prefers the ring, which needs no disk and no compiling. An explanation starts a second early, so
// the file serves the ring's oldest ticks if it has them.
static bool ring_serves(History *history, uint32_t tick) {
    uint32_t first_tick, last_tick;
    ring_range(history->ring, &first_tick, &last_tick);
    if (tick < first_tick || tick > last_tick)
        return false;
    if (history->from_ring.log.keyframe_before(history->ring, tick) > first_tick)
        return true;
    const Session *file = first_tick ? history_file_for(history, tick) : NULL;
    return !file || tick > file->last_tick;
}

static SimResult out_of_reach(History *history, uint32_t tick, Error *error) {
    uint32_t first_tick, last_tick;
    ring_range(history->ring, &first_tick, &last_tick);
    if (tick > last_tick)
        error_set(error, "tick %u is yet to come: the last was %u", tick, last_tick);
    else
        error_set(error, "tick %u was not recorded, and memory goes back only to tick %u", tick,
                  first_tick);
    return SIM_BAD_ARGUMENT;
}

static SimResult query_tick(History *history, const char *method, const Doc *args, Doc *result,
                            Error *error) {
    uint32_t tick = part_u32(args, "tick");
    if (history->ring && ring_serves(history, tick) &&
        bring_to_tick(&history->from_ring, method, args, NULL))
        return ask(history->from_ring.world, method, args, result, error);
    Session *file = history_file_for(history, tick);
    if (history->ring && (!file || tick > file->last_tick))
        return out_of_reach(history, tick, error);
    if (!session_has_tick(file, tick, error))
        return SIM_BAD_ARGUMENT;
    if (strcmp(method, "world") == 0) {
        const Doc *description = session_describe(file, tick, result->arena, error);
        DOC_EACH(field, description)
            doc_add_copy(result, field->key, field);
        return description ? SIM_OK : SIM_REFUSED;
    }
    Error cause;
    if (!session_is_our_revision(file, &cause) &&
        answer_across_revisions(history, method, args, result))
        return SIM_OK;
    if (!session_is_our_revision(file, &cause) ||
        !bring_to_tick(&history->from_file, method, args, &cause))
        return answer_from_record(history, method, args, &cause, result, error);
    SimResult outcome = ask(history->from_file.world, method, args, result, error);
    // The session knows more than the world does: when the agent was there, or a near name.
    const Scene *scene = outcome == SIM_NOT_FOUND ? play(history, file, tick, NULL) : NULL;
    if (scene && agent_named(args))
        find_in_scene(file, scene, agent_named(args), result->arena, error);
    return outcome;
}

static SimResult explain_tick(void *history, const Doc *args, Doc *result, Error *error) {
    return query_tick(history, "why", args, result, error);
}

static bool past_decisions(void *history, const Doc *args, Doc *result) {
    Session *session = session_for(history, part_u32(args, "to"), NULL);
    Error error;
    if (session && session->parts.count > 1)
        return history_range(history, "decisions", args, result, &error) == SIM_OK;
    if (session)
        lookup_decisions(session, part_u32(args, "id"), args, result);
    return session && session_finish(session, NULL);
}

static int past_rate(void *history, uint32_t tick) {
    const Session *session = session_for(history, tick, NULL);
    return session ? session_world_at(session, tick)->rate : 1;
}

bool history_is_range(const char *method) {
    static const char *const methods[] = {"timeline", "decisions", "events", "meter", "names"};
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (strcmp(method, methods[i]) == 0)
            return true;
    return false;
}

SimResult history_query(History *history, const char *method, const Doc *args, Doc *result,
                        Error *error) {
    if (strcmp(method, "why") == 0) {
        history->why.context = history;
        history->why.explain = explain_tick;
        history->why.decisions = past_decisions;
        history->why.rate = past_rate;
        return why_answer(&history->why, args, result, error);
    }
    return (history_is_range(method) ? history_range : query_tick)(history, method, args, result,
                                                                   error);
}

bool history_parting(History *history, History *other, uint32_t from, Doc *result, Error *error) {
    Session *session = session_for(history, UINT32_MAX, error);
    return session && parting_find(session, other->file, from, result, error);
}
