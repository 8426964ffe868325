#include "session/rerun/what_if.h"

#include "session/format/parts.h"
#include "session/read/inputs.h"
#include "session/read/lookup.h"
#include "session/read/playback.h"
#include "session/rerun/compare.h"
#include "session/rerun/rerun.h"
#include "session/rerun/tally.h"
#include "session/write/recorder.h"

#include <string.h>

typedef struct {
    const char *text; // NULL until there is one
    uint32_t tick, agent;
    const Doc *recorded, *now; // the agent's two decisions
} Difference;

typedef struct {
    Session *session;
    const WhatIfOptions *options;
    InputLog log;
    const char *stands_for; // the name of the recorded level that the edited world replaces
    World *world;
    Playback *playback;
    Recorder *recorder;
    Tally before, after;
    Difference choice, other; // the first of each sort
    bool diverged;
    bool restarted; // carrying the state into the edit has halted running actions
    uint32_t skipped;
    Doc *notes;
    Bytes record;
    Arena scratch;
} WhatIf;

// A reload may rename a world, but it is the same level.
static const SessionWorld *level_at(const Session *session, uint32_t tick) {
    const SessionWorld *world = session_world_at(session, tick);
    while (world > session->worlds.items && strcmp(world->method, "reload") == 0)
        world--;
    return world;
}

// The level that has the edited world's name, or else the one in force at the start.
static const char *level_replaced(const Session *session, const WhatIfOptions *options) {
    for (size_t i = 0; i < session->worlds.count; i++)
        if (strcmp(session->worlds.items[i].name, defs_name(options->defs)) == 0)
            return level_at(session, session->worlds.items[i].tick)->name;
    return level_at(session, options->from)->name;
}

static bool is_replaced(const WhatIf *run, uint32_t world_number) {
    for (size_t i = 0; i < run->session->worlds.count; i++)
        if (run->session->worlds.items[i].number == world_number)
            return strcmp(run->session->worlds.items[i].name, run->stands_for) == 0;
    return false;
}

static Bundle *bundle_for(const WhatIf *run, bool edited, uint32_t world_number, Error *error) {
    if (!edited)
        return session_bundle(run->session, world_number, error);
    const Bundle *bundle = run->options->bundle;
    Bundle *copy = bundle_new(bundle_main(bundle));
    for (size_t i = 0; i < bundle_count(bundle); i++)
        bundle_add(copy, bundle_file(bundle, i)->name, bundle_file(bundle, i)->bytes);
    return copy;
}

static bool make_world(WhatIf *run, bool edited, Error *error) {
    Session *session = run->session;
    const WhatIfOptions *options = run->options;
    if (edited && options->from == 0) {
        run->world = sim_new(options->defs, session->seed, options->threads, error);
        return run->world != NULL;
    }
    uint32_t keyframe = run->log.keyframe_before(session, options->from);
    if (!session_is_our_revision(session, NULL)) {
        run->restarted = true;
        run->world = session_restore(session, keyframe, edited ? options->defs : NULL,
                                     options->threads, error);
        return run->world != NULL;
    }
    Rerun rerun = {.log = run->log, .threads = options->threads};
    bool reached = rerun_reach(&rerun, options->from, error);
    run->world = rerun.world;
    rerun.world = NULL;
    rerun_free(&rerun);
    bool went_on = true;
    reached = reached && (!edited || sim_retune(run->world, options->defs, &went_on, error));
    run->restarted = !went_on;
    return reached;
}

static bool start(WhatIf *run, Error *error) {
    Session *session = run->session;
    bool edited = is_replaced(run, level_at(session, run->options->from)->number);
    if (!make_world(run, edited, error))
        return false;
    if (!run->options->record_path)
        return true;
    uint32_t tick = sim_tick(run->world);
    Bundle *bundle = bundle_for(run, edited, session_world_at(session, tick)->number, error);
    RecorderOptions options = {
        .path = run->options->record_path,
        .seed = session->seed,
        .last_client = session->last_client,
        .origin = arena_printf(&run->scratch, "a what-if of %s from tick %u", session->path, tick),
        .wait = true};
    run->recorder = bundle ? recorder_new(&options, run->world, bundle, error) : NULL;
    bundle_free(bundle);
    return run->recorder != NULL;
}

static bool change_level(WhatIf *run, Reload reload, Error *error) {
    bool edited = is_replaced(run, reload.world);
    const Defs *defs =
        edited ? defs_retain(run->options->defs) : run->log.defs(run->session, reload.world, error);
    if (!defs)
        return false;
    doc_add_printf(run->notes, NULL, "At tick %u the level changed to '%s', which ran %s.",
                   sim_tick(run->world) + 1, defs_name(defs), edited ? "as edited" : "as recorded");
    bool changed = input_log_apply_reload(run->world, reload, defs, error);
    defs_release(defs);
    if (!changed || !run->recorder)
        return changed;
    Bundle *bundle = bundle_for(run, edited, reload.world, error);
    if (bundle)
        recorder_reload(run->recorder, run->world, input_log_reload_method(reload), bundle);
    return bundle != NULL;
}

static bool step(WhatIf *run, Error *error) {
    if (!run->log.read(run->session, sim_tick(run->world) + 1, &run->record, error))
        return false;
    Reader record = {bytes_span(&run->record)};
    for (Reload reload; input_log_take_reload(&record, &reload);) {
        run->skipped += !reload.new_level;
        if (reload.new_level && !change_level(run, reload, error))
            return false;
    }
    // What the game reported of its bodies was about a run that this one has now left.
    if (!run->diverged && (run->choice.text || run->other.agent)) {
        run->diverged = true;
        sim_submit(run->world, (SimInput){0, "stand_in", doc_new(&run->scratch, DOC_MAP)},
                   doc_new(&run->scratch, DOC_MAP), NULL);
    }
    if (!input_log_submit(&record, run->world, &run->scratch, error))
        return false;
    sim_step(run->world);
    if (run->recorder)
        recorder_tick(run->recorder, run->world);
    return true;
}

static void note_difference(WhatIf *run, Difference *difference, const char *text,
                            const SceneAgent *recorded, const SceneAgent *now) {
    Arena *arena = run->notes->arena;
    if (text)
        *difference =
            (Difference){arena_text(arena, text), sim_tick(run->world), recorded ? recorded->id : 0,
                         recorded ? part_unpack(arena, recorded->decision) : NULL,
                         now ? part_unpack(arena, now->decision) : NULL};
}

static void compare_scenes(WhatIf *run, const Scene *recorded, const Scene *now) {
    int64_t index = -1;
    for (uint32_t i = 0; i < recorded->count && !run->choice.text; i++) {
        const SceneAgent *old = &recorded->agents[i];
        index = tally_match(&run->after, (const Tallied *)run->before.agents.items + i,
                            (uint32_t)(index + 1));
        const SceneAgent *twin = index < 0 ? NULL : &now->agents[index];
        if (twin)
            note_difference(run, &run->choice, compare_choice(&run->scratch, old, twin), old, twin);
        if (!run->other.text)
            note_difference(run, &run->other,
                            twin ? compare_agents(&run->scratch, old, twin)
                                 : "it was there, and now is not",
                            old, twin);
    }
    if (!run->other.text && now->count > recorded->count)
        note_difference(run, &run->other, "there are more agents now", NULL, NULL);
}

static bool observe(WhatIf *run, double seconds, Error *error) {
    const Scene *recorded = playback_seek(run->playback, sim_tick(run->world), error);
    if (!recorded)
        return false;
    const Scene *now = sim_scene(run->world);
    arena_reset(&run->scratch);
    tally_add(&run->before, recorded, seconds);
    tally_add(&run->after, now, seconds);
    // Until its next think, a restarted agent shows no states or nodes in force.
    if (!run->choice.text && !(run->restarted && seconds == 0))
        compare_scenes(run, recorded, now);
    return true;
}

static bool run_to_end(WhatIf *run, Error *error) {
    LoadProgress progress = run->options->progress;
    uint32_t from = sim_tick(run->world), ticks = run->session->last_tick - from;
    bool fine = observe(run, 0, error);
    for (uint32_t done = 0; fine && done < ticks; done++) {
        fine = step(run, error) && observe(run, 1.0 / defs_rate(sim_defs(run->world)), error);
        if (progress.report && done % 64 == 0)
            progress.report(progress.context, "running", (float)done / (float)ticks);
    }
    if (progress.report)
        progress.report(progress.context, "running", 1);
    return fine;
}

static void add_decision(Doc *result, const char *key, const Doc *decision) {
    if (decision)
        doc_add_copy(result, key, decision);
    else
        doc_add_nil(result, key);
}

static void report(WhatIf *run, Doc *result) {
    const Difference *first = run->choice.text ? &run->choice : &run->other;
    doc_add_bool(result, "same", !first->text);
    if (first->text)
        doc_add_int(result, "first_tick", first->tick);
    else
        doc_add_nil(result, "first_tick");
    lookup_add_agent(run->session, first->agent, result);
    doc_add_text(result, "difference", first->text);
    add_decision(result, "recorded", run->choice.recorded);
    add_decision(result, "what_if", run->choice.now);
    doc_add_int(result, "last_tick", sim_tick(run->world));
    Doc *outcomes = doc_add_map(result, "outcomes");
    tally_describe(&run->before, doc_add_map(outcomes, "recorded"));
    tally_describe(&run->after, doc_add_map(outcomes, "what_if"));
    if (run->choice.text && run->other.text && run->other.tick < run->choice.tick)
        doc_add_printf(
            run->notes, NULL, "Before any decision differed, at tick %u%s%s: %s.", run->other.tick,
            run->other.agent ? ", for " : "",
            run->other.agent ? lookup_label(run->session, run->other.agent, result->arena) : "",
            run->other.text);
    if (run->skipped)
        doc_add_printf(run->notes, NULL,
                       "Skipped %u recorded reload%s, which would replace the edit.", run->skipped,
                       run->skipped == 1 ? "" : "s");
    doc_add(result, "notes", run->notes);
}

bool what_if_run(Session *session, const WhatIfOptions *options, Doc *result, Error *error) {
    Names *names = names_new();
    WhatIf run = {.session = session,
                  .options = options,
                  .log = session_input_log(session),
                  .stands_for = level_replaced(session, options),
                  .playback = playback_new(session),
                  .before = {.names = names},
                  .after = {.names = names},
                  .notes = doc_new(result->arena, DOC_LIST)};
    doc_add_text(run.notes, NULL,
                 "The recorded playback cannot react: it makes the same moves whatever happens.");
    Error cause;
    if (!session_is_our_revision(session, &cause))
        doc_add_printf(run.notes, NULL, "%s, so not every difference comes from the edit.",
                       cause.message);
    bool fine = start(&run, error);
    uint32_t from = fine ? sim_tick(run.world) : 0;
    if (from && run.restarted)
        doc_add_printf(run.notes, NULL,
                       "Running actions were restarted at tick %u, since the level or a brain's "
                       "steps, nodes or goals differ. That can itself shift a decision.",
                       from);
    fine = fine && run_to_end(&run, error);
    fine = recorder_close(run.recorder, run.world, fine ? error : NULL) && fine;
    if (fine) {
        report(&run, result);
        doc_add_int(result, "from", from);
    }
    if (run.world)
        sim_free(run.world);
    playback_free(run.playback);
    tally_free(&run.before);
    tally_free(&run.after);
    names_free(names);
    bytes_free(&run.record);
    arena_free(&run.scratch);
    return fine;
}
