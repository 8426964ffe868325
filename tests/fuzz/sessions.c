// Saved state and sessions. Both are compressed and checksummed, which no search would get past, so
// these targets change what is inside.
#include "platform/file.h"
#include "session/format/scene_decoder.h"
#include "session/format/scene_encoder.h"
#include "session/read/lookup.h"
#include "session/read/playback.h"
#include "session/read/summary.h"
#include "session/read/timeline.h"
#include "session/rerun/verify.h"
#include "session/write/recorder.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static void seed_save(void) {
    World *world = sim_new(fuzz_defs(), 1, 1, NULL);
    Bytes snapshot = {0};
    for (int tick = 1; tick <= 200; tick++) {
        sim_step(world);
        snapshot.size = 0;
        if (tick % 40 == 0) {
            sim_snapshot(world, &snapshot);
            fuzz_seed(bytes_span(&snapshot));
        }
    }
    bytes_free(&snapshot);
    sim_free(world);
}

FUZZ(save, seed_save) {
    World *world = sim_restore(fuzz_defs(), input, 1, NULL);
    if (world)
        fuzz_exercise(world, 7, arena);
    sim_free(world);
}

static void seed_scenes(void) {
    World *world = sim_new(fuzz_defs(), 1, 1, NULL);
    SceneEncoder writer = {0};
    Bytes poses = {0}, minds = {0}, both = {0};
    for (int tick = 0; tick < 20; tick++) {
        sim_step(world);
        scene_encode(&writer, sim_scene(world), !tick, &poses, &minds);
    }
    bytes_add_varint(&both, poses.size);
    bytes_add(&both, poses.data, poses.size);
    bytes_add(&both, minds.data, minds.size);
    fuzz_seed(bytes_span(&both));
    bytes_free(&poses);
    bytes_free(&minds);
    bytes_free(&both);
    scene_encoder_free(&writer);
    sim_free(world);
}

FUZZ(scenes, seed_scenes) {
    (void)arena;
    Reader minds = {input}, poses = {reader_text(&minds)};
    SceneDecoder reader = {0};
    for (uint32_t tick = 1; tick < 30 && scene_decode(&reader, tick, &poses, &minds); tick++)
        scene_decoded(&reader);
    scene_decoder_free(&reader);
}

enum { SESSION_TICKS = 8 };

static Span record_session(Arena *arena) {
    char folder[1024];
    size_t size = sizeof folder;
    FUZZ_EXPECT(!uv_os_tmpdir(folder, &size));
    const char *path = arena_printf(arena, "%s/menace-fuzz-%d.db", folder, (int)uv_os_getpid());
    static const char text[] = "format: 1\nlevel: {rows: ['......', '..#...']}\n"
                               "spawn: [{kind: deer, name: ada}, {kind: deer}]";
    Bundle *bundle = bundle_new("world.yaml");
    bundle_add(bundle, "world.yaml", fuzz_span(text));
    fuzz_add_builtins(bundle, text, arena);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    FUZZ_EXPECT(defs);
    World *world = sim_new(defs, 1, 1, NULL);
    Recorder *recorder = recorder_new(
        &(RecorderOptions){.path = path, .origin = "run", .wait = true}, world, bundle, NULL);
    FUZZ_EXPECT(recorder);
    Doc *hurt = doc_new(arena, DOC_MAP);
    doc_add_int(hurt, "id", 1);
    doc_add_int(hurt, "amount", 1);
    for (int tick = 0; tick < SESSION_TICKS; tick++) {
        sim_submit(world, (SimInput){1, "damage", hurt}, doc_new(arena, DOC_MAP), NULL);
        sim_step(world);
        recorder_tick(recorder, world);
    }
    recorder_mark(recorder, 2, 1, "here");
    Span file;
    FUZZ_EXPECT(recorder_close(recorder, world, NULL) &&
                file_read(arena, path, 1 << 26, &file, NULL));
    remove(path);
    sim_free(world);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    return file;
}

// A copy of one sound session, in memory.
static Db *open_copy(void) {
    static Arena lasting;
    static Span file;
    file = file.size ? file : record_session(&lasting);
    Db *db = db_open(NULL, "");
    sqlite3_int64 size = (sqlite3_int64)file.size;
    uint8_t *copy = memcpy(sqlite3_malloc64(file.size), file.data, file.size);
    sqlite3_deserialize(db->sqlite, "main", copy, size, size,
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
    return db;
}

typedef struct {
    const char *table, *name;
    bool packed;
} Column;

static bool find_column(Db *db, uint32_t index, Arena *arena, Column *column) {
    Row *row = db_query(db,
                        "SELECT m.name, c.name, c.type = 'BLOB' FROM sqlite_master m, "
                        "pragma_table_info(m.name) c WHERE m.type = 'table' LIMIT 1 OFFSET ?",
                        "u", index);
    bool found = db_next(db, row);
    if (found)
        *column = (Column){arena_text(arena, db_text(row, 0, "")),
                           arena_text(arena, db_text(row, 1, "")), db_u32(row, 2)};
    return db_finish(db, NULL) && found;
}

static void seed_session(void) {
    Arena arena = {0};
    Db *db = open_copy();
    Bytes seed = {0}, plain = {0};
    Column column;
    for (uint8_t index = 0; find_column(db, index, &arena, &column); index++) {
        Row *row =
            db_query(db, arena_printf(&arena, "SELECT %s FROM %s", column.name, column.table), "");
        seed.size = 0;
        bytes_add(&seed, &index, 1);
        bool any = db_next(db, row);
        if (any && column.packed && db_unpack(db, row, 0, &plain))
            bytes_add(&seed, plain.data, plain.size);
        else if (any)
            bytes_printf(&seed, "%s", db_text(row, 0, ""));
        fuzz_seed(bytes_span(&seed));
        db_finish(db, NULL);
    }
    db_close(db);
    bytes_free(&seed);
    bytes_free(&plain);
    arena_free(&arena);
}

static void read_session(Session *session, Arena *arena) {
    Error error;
    Doc *none = doc_new(arena, DOC_MAP);
    lookup_summary(session, doc_new(arena, DOC_MAP));
    lookup_timeline(session, doc_new(arena, DOC_MAP));
    lookup_decisions(session, 1, none, doc_new(arena, DOC_MAP));
    lookup_events(session, 0, none, doc_new(arena, DOC_MAP));
    lookup_meter(session, none, doc_new(arena, DOC_MAP));
    session_finish(session, &error);
    session_describe(session, session->first_tick, arena, &error);
    Playback *player = playback_new(session);
    playback_seek(player, session->last_tick, &error);
    playback_seek(player, session->first_tick, &error);
    playback_free(player);
    // One that claims to be long is rightly slow.
    if (session->last_tick - session->first_tick < 100)
        verify_session(session, 1, (LoadProgress){0}, doc_new(arena, DOC_MAP), &error);
}

// The first byte picks a column, and the rest replaces its first value.
FUZZ(session, seed_session) {
    Db *db = open_copy();
    Column column;
    Bytes packed = {0};
    if (input.size && find_column(db, input.data[0], arena, &column)) {
        Span value = {input.data + 1, input.size - 1};
        const char *sql = arena_printf(
            arena, "UPDATE OR IGNORE %s SET %s = CAST(? AS %s) WHERE %s IS (SELECT %s FROM %s)",
            column.table, column.name, column.packed ? "BLOB" : "TEXT", column.name, column.name,
            column.table);
        db_run(db, sql, "b", column.packed ? db_pack(db, value, &packed) : value);
        db_finish(db, NULL);
        db_forget_statements(db);
    }
    bytes_free(&packed);
    Error error;
    Session *session = session_adopt(db, "a.db", &error);
    if (session) {
        read_session(session, arena);
        session_close(session);
    }
}
