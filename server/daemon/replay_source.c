#include "daemon/replay_source.h"

#include "daemon/session_calls.h"
#include "session/read/inputs.h"
#include "session/read/playback.h"

#include <stdio.h>

typedef struct {
    Source source;
    Session *session; // the loop's; the calls have their own
    Playback *player;
    SessionCalls *calls;
    const Scene *scene;
    Scene blank; // shown if even the last good tick can no longer be read
    char name[256];
    Error warning;
} Replay;

static bool show(Replay *replay, uint32_t tick, Error *error) {
    if (replay->scene)
        replay->blank = (Scene){.tick = replay->scene->tick, .serial = replay->scene->serial};
    const Scene *scene = playback_seek(replay->player, tick, error);
    replay->scene = scene ? scene : playback_seek(replay->player, replay->blank.tick, NULL);
    if (!replay->scene)
        replay->scene = &replay->blank;
    const SessionWorld *world = session_world_at(replay->session, replay->scene->tick);
    snprintf(replay->name, sizeof replay->name, "%s", world->name);
    replay->source.rate = world->rate;
    return scene != NULL;
}

// The file may still be growing.
static uint32_t nearest(Replay *replay, uint32_t tick) {
    Session *session = replay->session;
    if (tick > session->last_tick && !session->ended)
        session_refresh(session, NULL);
    return tick > session->last_tick    ? session->last_tick
           : tick < session->first_tick ? session->first_tick
                                        : tick;
}

static const Scene *replay_scene(Source *source, uint32_t parts) {
    (void)parts;
    return ((Replay *)source)->scene;
}

static uint32_t replay_tick(Source *source) {
    return ((Replay *)source)->scene->tick;
}

static bool replay_advance(Source *source) {
    Replay *replay = (Replay *)source;
    uint32_t next = replay->scene->tick + 1;
    return nearest(replay, next) == next && show(replay, next, &replay->warning);
}

static bool replay_seek(Source *source, uint32_t tick, Error *error) {
    Replay *replay = (Replay *)source;
    return show(replay, nearest(replay, tick), error);
}

static bool replay_hash(Source *source, uint64_t *hash) {
    Replay *replay = (Replay *)source;
    return session_hash(replay->session, replay->scene->tick, hash);
}

static void replay_call(Source *source, Call *call) {
    Replay *replay = (Replay *)source;
    if (!session_calls_answer(replay->calls, call, replay->scene->tick))
        call_fail(
            call, call_code(SIM_REFUSED),
            "'%s' would change the world, and this is a replay; `serve --resume` goes on from one",
            call->method);
}

static bool replay_take_warning(Source *source, Error *warning) {
    Replay *replay = (Replay *)source;
    if (!*replay->warning.message)
        return false;
    *warning = replay->warning;
    *replay->warning.message = 0;
    return true;
}

static const SourceClass replay_class = {
    .scene = replay_scene,
    .tick = replay_tick,
    .advance = replay_advance,
    .seek = replay_seek,
    .hash = replay_hash,
    .call = replay_call,
    .take_warning = replay_take_warning,
};

static bool open_replay(Replay *replay, const char *path, const char *overlay_path, Error *error) {
    Session *session = replay->session = session_open(path, error);
    if (!session)
        return false;
    replay->source =
        (Source){&replay_class, replay->name, 0, session->last_client, overlay_path != NULL};
    replay->player = playback_new(session);
    Error cause;
    if (!session_is_our_revision(session, &cause))
        error_set(&replay->warning,
                  "%s: it plays, but `why` and `inspect` give only what was recorded",
                  cause.message);
    History *history =
        show(replay, session->first_tick, error) ? history_of_file(path, error) : NULL;
    replay->calls = history ? session_calls_new(history, NULL, overlay_path, error) : NULL;
    return replay->calls != NULL;
}

Source *replay_source_new(const char *path, const char *overlay_path, Error *error) {
    Replay *replay = memory_new(1, sizeof *replay);
    if (open_replay(replay, path, overlay_path, error))
        return &replay->source;
    replay_source_free(&replay->source);
    return NULL;
}

void replay_source_free(Source *source) {
    Replay *replay = (Replay *)source;
    session_calls_free(replay->calls);
    playback_free(replay->player);
    session_close(replay->session);
    free(replay);
}
