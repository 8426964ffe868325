#include "session/rerun/recent.h"

#include "session/format/version.h"
#include "session/rerun/rerun.h"
#include "session/write/writer.h"

// After any in a file, so that a cursor leads from those to these.
static const int64_t FIRST_EVENT = INT64_C(1) << 48;

struct Recent {
    Ring *ring;
    Rerun rerun;
    SceneCopier copier;
    Chunk chunk;
    Writer writer;
    Session *session;
    uint32_t worlds;
};

static void add_world(Recent *recent, const char *method) {
    const World *world = recent->rerun.world;
    LIST_PUSH(recent->chunk.worlds, (ChunkWorld){++recent->worlds, sim_tick(world), method,
                                                 defs_retain(sim_defs(world)), NULL});
}

static void write_chunk(Recent *recent) {
    writer_add(&recent->writer, &recent->chunk);
    chunk_clear(&recent->chunk);
}

Recent *recent_new(Ring *ring, Error *error) {
    Recent *recent = memory_new(1, sizeof *recent);
    recent->ring = ring;
    recent->rerun = (Rerun){.log = ring_input_log(ring), .threads = 1};
    uint32_t first_tick, last_tick;
    ring_range(ring, &first_tick, &last_tick);
    if (rerun_reach(&recent->rerun, first_tick, error)) {
        Db *db = recent->writer.db = db_open(NULL, "");
        recent->writer.events.last_id = FIRST_EVENT;
        writer_start(&recent->writer, first_tick, 0, "the last minutes, in memory");
        add_world(recent, "start");
        chunk_add_frame(&recent->chunk, &recent->copier, recent->rerun.world, true);
        write_chunk(recent);
        recent->session = session_adopt(db, "the history in memory", error);
    }
    if (recent->session && recent_catch_up(recent, error))
        return recent;
    recent_free(recent);
    return NULL;
}

void recent_free(Recent *recent) {
    if (!recent)
        return;
    rerun_free(&recent->rerun);
    scene_copier_free(&recent->copier);
    chunk_free(&recent->chunk);
    writer_free(&recent->writer);
    session_close(recent->session);
    free(recent);
}

bool recent_catch_up(Recent *recent, Error *error) {
    Rerun *rerun = &recent->rerun;
    uint32_t first_tick, last_tick;
    ring_range(recent->ring, &first_tick, &last_tick);
    while (sim_tick(rerun->world) < last_tick) {
        if (!rerun_step(rerun, error))
            return false;
        uint32_t interval = FORMAT_KEYFRAME_S * (uint32_t)defs_rate(sim_defs(rerun->world));
        bool full = rerun->reloads || sim_tick(rerun->world) % interval == 0;
        if (full || chunk_size(&recent->chunk) > CHUNK_BYTES)
            write_chunk(recent);
        if (rerun->reloads)
            add_world(recent, input_log_reload_method(rerun->reload));
        chunk_add_frame(&recent->chunk, &recent->copier, rerun->world, full);
    }
    write_chunk(recent);
    writer_forget(&recent->writer, first_tick);
    return session_refresh(recent->session, error);
}

Session *recent_session(const Recent *recent) {
    return recent->session;
}
