#include "session/read/playback.h"

#include "session/format/scene_decoder.h"

struct Playback {
    Session *session;
    SceneDecoder decoder;
    Bytes pose_bytes, mind_bytes; // one row's frames
    Reader poses, minds;          // those not yet played
    uint32_t world_number;
};

Playback *playback_new(Session *session) {
    Playback *playback = memory_new(1, sizeof *playback);
    playback->session = session;
    return playback;
}

void playback_free(Playback *playback) {
    if (!playback)
        return;
    scene_decoder_free(&playback->decoder);
    bytes_free(&playback->pose_bytes);
    bytes_free(&playback->mind_bytes);
    free(playback);
}

static bool play_frame(Playback *playback, uint32_t tick) {
    if (!playback->minds.rest.size) {
        Db *db = session_db_at(playback->session, tick);
        Row *row = db_query(db, "SELECT poses, minds FROM frames WHERE first_tick = ?", "u", tick);
        if (!db_next(db, row) || !db_unpack(db, row, 0, &playback->pose_bytes) ||
            !db_unpack(db, row, 1, &playback->mind_bytes))
            return false;
        playback->poses = (Reader){bytes_span(&playback->pose_bytes)};
        playback->minds = (Reader){bytes_span(&playback->mind_bytes)};
    }
    return scene_decode(&playback->decoder, tick, &playback->poses, &playback->minds);
}

// The first frame to play on the way to a tick: the next one, unless a full frame is nearer.
static uint32_t first_to_play(Playback *playback, uint32_t tick) {
    uint32_t next = playback->decoder.scene.tick + 1;
    bool ahead = playback->decoder.started && tick + 1 >= next;
    if (ahead && tick <= next)
        return next;
    int64_t full = db_run(session_db_at(playback->session, tick),
                          "SELECT first_tick FROM frames WHERE is_full AND first_tick <= ?"
                          " ORDER BY first_tick DESC LIMIT 1",
                          "u", tick);
    if (ahead && full <= next)
        return next;
    playback->decoder.started = false;
    playback->minds = (Reader){0};
    return full > 0 && full <= tick ? (uint32_t)full : playback->session->first_tick;
}

const Scene *playback_seek(Playback *playback, uint32_t tick, Error *error) {
    Session *session = playback->session;
    if (!session_has_tick(session, tick, error))
        return NULL;
    uint32_t next = first_to_play(playback, tick);
    while (next <= tick && play_frame(playback, next))
        next++;
    const Scene *scene = next > tick ? scene_decoded(&playback->decoder) : NULL;
    if (!scene) {
        playback->decoder.started = false;
        Error cause = {"its frame is missing or makes no sense"};
        db_finish(session->db, &cause);
        error_set(error, "%s is damaged at tick %u: %s", session->parts.items[session->part].path,
                  next > tick ? tick : next, cause.message);
        return NULL;
    }
    db_finish(session->db, NULL);
    uint32_t world_number = session_world_at(session, tick)->number;
    if (playback->world_number && playback->world_number != world_number)
        playback->decoder.scene.defs_changed = scene->serial;
    playback->world_number = world_number;
    return scene;
}
