#include "session/read/player.h"

#include "session/film.h"

struct Player {
    Session *session;
    FilmReader film;
    Bytes pose_bytes, mind_bytes; // one row's frames
    Reader poses, minds;          // those not yet played
    uint32_t world_number;
};

Player *player_new(Session *session) {
    Player *player = memory_new(1, sizeof *player);
    player->session = session;
    return player;
}

void player_free(Player *player) {
    if (!player)
        return;
    film_reader_free(&player->film);
    bytes_free(&player->pose_bytes);
    bytes_free(&player->mind_bytes);
    free(player);
}

static bool play_frame(Player *player, uint32_t tick) {
    Db *db = player->session->db;
    if (!player->minds.rest.size) {
        Row *row = db_query(db, "SELECT poses, minds FROM frames WHERE first_tick = ?", "u", tick);
        if (!db_next(db, row) || !db_unpack(db, row, 0, &player->pose_bytes) ||
            !db_unpack(db, row, 1, &player->mind_bytes))
            return false;
        player->poses = (Reader){bytes_span(&player->pose_bytes)};
        player->minds = (Reader){bytes_span(&player->mind_bytes)};
    }
    return film_read(&player->film, tick, &player->poses, &player->minds);
}

// The first frame to play on the way to a tick: the next one, unless a full frame is nearer.
static uint32_t first_to_play(Player *player, uint32_t tick) {
    uint32_t next = player->film.scene.tick + 1;
    bool ahead = player->film.started && tick + 1 >= next;
    if (ahead && tick <= next)
        return next;
    int64_t full = db_run(player->session->db,
                          "SELECT first_tick FROM frames WHERE is_full AND first_tick <= ?"
                          " ORDER BY first_tick DESC LIMIT 1",
                          "u", tick);
    if (ahead && full <= next)
        return next;
    player->film.started = false;
    player->minds = (Reader){0};
    return full > 0 && full <= tick ? (uint32_t)full : player->session->first_tick;
}

const Scene *player_seek(Player *player, uint32_t tick, Error *error) {
    Session *session = player->session;
    if (!session_has_tick(session, tick, error))
        return NULL;
    uint32_t next = first_to_play(player, tick);
    while (next <= tick && play_frame(player, next))
        next++;
    const Scene *scene = next > tick ? film_scene(&player->film) : NULL;
    if (!scene) {
        player->film.started = false;
        Error cause = {"its frame is missing or makes no sense"};
        db_finish(session->db, &cause);
        error_set(error, "%s is damaged at tick %u: %s", session->path, next > tick ? tick : next,
                  cause.message);
        return NULL;
    }
    db_finish(session->db, NULL);
    uint32_t world_number = session_world_at(session, tick)->number;
    if (player->world_number && player->world_number != world_number)
        player->film.scene.defs_changed = scene->serial;
    player->world_number = world_number;
    return scene;
}
