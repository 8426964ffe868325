#include "session/write/writer.h"

#include "base/doc_json.h"
#include "base/doc_pack.h"
#include "session/format/parts.h"
#include "session/format/version.h"
#include "session/format/views.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

static const char tables[] =
    "CREATE TABLE session (created TEXT, origin TEXT, seed TEXT, revision INTEGER,"
    " first_tick INTEGER, last_tick INTEGER, last_client INTEGER, ended TEXT);"
    "CREATE TABLE worlds (id INTEGER PRIMARY KEY, tick INTEGER, method TEXT, name TEXT,"
    " rate INTEGER, main TEXT, description BLOB);"
    // What happened.
    "CREATE TABLE frames (first_tick INTEGER PRIMARY KEY, last_tick INTEGER, is_full INTEGER,"
    " poses BLOB, minds BLOB);"
    "CREATE TABLE agents (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, first_tick INTEGER,"
    " last_tick INTEGER);"
    "CREATE INDEX agents_by_name ON agents (name);"
    "CREATE TABLE decision_shapes (id INTEGER PRIMARY KEY, doing TEXT, reason TEXT, rule TEXT,"
    " active TEXT);"
    "CREATE TABLE decision_rows (tick INTEGER, agent INTEGER, shape INTEGER);"
    "CREATE INDEX decision_rows_by_agent ON decision_rows (agent, tick);"
    "CREATE INDEX decision_rows_by_tick ON decision_rows (tick);"
    "CREATE " DECISIONS_VIEW
    "CREATE TABLE event_shapes (id INTEGER PRIMARY KEY, type TEXT, json TEXT);"
    "CREATE INDEX event_shapes_by_type ON event_shapes (type);"
    "CREATE TABLE event_ticks (tick INTEGER PRIMARY KEY, first_id INTEGER, last_id INTEGER);"
    "CREATE TABLE event_rows (id INTEGER PRIMARY KEY, tick INTEGER, shape INTEGER, agent INTEGER,"
    " value);"
    "CREATE INDEX event_rows_by_agent ON event_rows (agent);"
    "CREATE " EVENTS_VIEW "CREATE TABLE director (tick INTEGER PRIMARY KEY, data TEXT);"
    "CREATE TABLE marks (tick INTEGER, agent INTEGER, text TEXT);"
    "CREATE TABLE unmarks (tick INTEGER, text TEXT);"
    "CREATE TABLE keys (client INTEGER PRIMARY KEY, role INTEGER, digest TEXT);"
    // What caused it.
    "CREATE TABLE files (world INTEGER, name TEXT, content INTEGER, PRIMARY KEY (world, name))"
    " WITHOUT ROWID;"
    "CREATE TABLE contents (id INTEGER PRIMARY KEY, hash TEXT UNIQUE, size INTEGER, data BLOB);"
    "CREATE TABLE inputs (first_tick INTEGER PRIMARY KEY, last_tick INTEGER, data BLOB);"
    "CREATE TABLE keyframes (tick INTEGER PRIMARY KEY, world INTEGER, agent_hashes BLOB,"
    " snapshot BLOB);"
    "CREATE TABLE hashes (tick INTEGER PRIMARY KEY, hash TEXT);";

// What the tables last said of an agent, as hashes.
typedef struct {
    uint32_t id;
    uint64_t identity, decision;
} Told;

void writer_start(Writer *writer, uint32_t first_tick, uint64_t seed, const char *origin) {
    db_script(writer->db,
              arena_printf(&writer->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                           FORMAT_APPLICATION_ID, FORMAT_VERSION));
    db_script(writer->db, tables);
    db_run(
        writer->db,
        "INSERT INTO session VALUES (strftime('%Y-%m-%dT%H:%M:%SZ'), ?1, ?2, ?3, ?4, ?4, 0, NULL)",
        "ttuu", origin, arena_printf(&writer->arena, "%" PRIu64, seed), (uint32_t)SIM_REVISION,
        first_tick);
}

// A reload stores only the files that are new, so a large level is there once.
static int64_t add_content(Writer *writer, Span bytes) {
    XXH128_hash_t sum = XXH3_128bits(bytes.data, bytes.size);
    const char *hash =
        arena_printf(&writer->arena, "%016" PRIx64 "%016" PRIx64, sum.high64, sum.low64);
    int64_t id = db_run(writer->db, "SELECT id FROM contents WHERE hash = ?", "t", hash);
    if (id)
        return id;
    Bytes packed = {0};
    db_run(writer->db, "INSERT INTO contents VALUES (NULL, ?, ?, ?)", "tib", hash,
           (int64_t)bytes.size, db_pack(writer->db, bytes, &packed));
    bytes_free(&packed);
    return sqlite3_last_insert_rowid(writer->db->sqlite);
}

void writer_add_world(Writer *writer, const ChunkWorld *world, const Bundle *bundle) {
    Arena arena = {0};
    Bytes description = {0};
    doc_pack(defs_describe(world->defs, &arena), &description);
    writer->rate = (uint32_t)defs_rate(world->defs);
    db_run(writer->db, "INSERT INTO worlds VALUES (?, ?, ?, ?, ?, ?, ?)", "uuttutb", world->number,
           world->tick, world->method, defs_name(world->defs), writer->rate,
           bundle ? bundle_main(bundle) : NULL,
           db_pack(writer->db, bytes_span(&description), writer->packed));
    bytes_free(&description);
    arena_free(&arena);
    for (size_t i = 0; bundle && i < bundle_count(bundle); i++) {
        const BundleFile *file = bundle_file(bundle, i);
        db_run(writer->db, "INSERT INTO files VALUES (?, ?, ?)", "uti", world->number, file->name,
               add_content(writer, file->bytes));
    }
}

void writer_carry_over(Writer *writer, const Writer *before, const Chunk *first) {
    Db *db = writer->db;
    writer->rate = (uint32_t)defs_rate(first->defs);
    writer->events.last_id = before->events.last_id;
    db_run(db,
           "INSERT INTO main.worlds SELECT id, ?2, 'start', name, rate, main, description"
           " FROM earlier.worlds WHERE id = ?1",
           "uu", first->keyframe_world, first->first_tick);
    db_run(db, "INSERT INTO main.files SELECT * FROM earlier.files WHERE world = ?", "u",
           first->keyframe_world);
    db_script(db, "INSERT INTO main.contents SELECT * FROM earlier.contents"
                  " WHERE id IN (SELECT content FROM main.files)");
    db_run(db, "INSERT INTO main.keys SELECT * FROM earlier.keys ORDER BY client DESC LIMIT ?", "u",
           (uint32_t)CLIENT_KEYS_KEPT);
}

static const char *as_json(Writer *writer, const Doc *doc) {
    if (!doc)
        return NULL;
    writer->text.size = 0;
    doc_to_json(doc, &writer->text);
    return bytes_text(&writer->text);
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, text ? strlen(text) : 0, hash + 1);
}

static void add_identity(Writer *writer, Told *told, const Doc *status) {
    const char *name = doc_text(doc_get(status, "name"), NULL);
    const char *kind = doc_text(doc_get(status, "kind"), NULL);
    uint64_t identity = hash_text(hash_text(0, name), kind);
    if (identity != told->identity)
        db_run(writer->db,
               "INSERT INTO agents VALUES (?1, ?2, ?3, ?4, NULL) ON CONFLICT (id)"
               " DO UPDATE SET name = ?2, kind = ?3, last_tick = NULL",
               "uttu", told->id, name && *name ? name : NULL, kind, writer->mirror.scene.tick);
    told->identity = identity;
}

// `texts` are doing, reason, rule and active, any of which may be NULL.
static uint32_t decision_shape(Writer *writer, const char *const texts[4]) {
    Bytes *key = &writer->decisions.key;
    key->size = 0;
    for (int i = 0; i < 4; i++)
        bytes_printf(key, "%d:%s", texts[i] ? (int)strlen(texts[i]) : -1, texts[i] ? texts[i] : "");
    uint32_t number;
    if (shapes_number(&writer->decisions, &number))
        db_run(writer->db, "INSERT INTO decision_shapes VALUES (?, ?, ?, ?, ?)", "utttt", number,
               texts[0], texts[1], texts[2], texts[3]);
    return number;
}

// A new action alone makes no row: the frames have those.
static void add_decision(Writer *writer, Told *told, const Doc *decision) {
    const char *doing = doc_text(doc_get(decision, "doing"), "");
    const char *reason = doc_text(doc_get(decision, "reason"), NULL);
    const char *active = as_json(writer, doc_get(decision, "active"));
    uint64_t hash = *doing ? hash_text(hash_text(hash_text(0, doing), reason), active) : 0;
    if (hash != told->decision)
        db_run(writer->db, "INSERT INTO decision_rows VALUES (?, ?, ?)", "uuu",
               writer->mirror.scene.tick, told->id,
               decision_shape(writer,
                              (const char *[]){*doing ? doing : NULL, reason,
                                               doc_text(doc_get(decision, "rule"), NULL), active}));
    told->decision = hash;
}

static void add_departure(void *context, void *item) {
    Writer *writer = context;
    Told *told = item;
    db_run(writer->db, "UPDATE agents SET last_tick = ? WHERE id = ?", "uu",
           writer->mirror.scene.tick - 1, told->id);
    add_decision(writer, told, NULL);
}

// Stores the director's plain values, twice a second at most, which is enough for a plot.
static void add_director(Writer *writer, const Scene *scene) {
    if (!scene->director.size || scene->director_changed <= writer->director_serial ||
        (writer->director_serial && scene->tick - writer->director_tick < writer->rate / 2))
        return;
    writer->director_serial = scene->serial;
    writer->director_tick = scene->tick;
    Doc *plain = doc_new(&writer->arena, DOC_MAP);
    DOC_EACH(field, part_unpack(&writer->arena, scene->director))
        if (field->type != DOC_LIST && field->type != DOC_MAP)
            doc_add_copy(plain, field->key, field);
    db_run(writer->db, "INSERT INTO director VALUES (?, ?)", "ut", scene->tick,
           as_json(writer, plain));
}

static void add_rows(Writer *writer) {
    const Scene *scene = &writer->mirror.scene;
    Arena *arena = &writer->arena;
    writer->agents.item_size = sizeof(Told);
    writer->agents.drop = add_departure;
    writer->agents.context = writer;
    agent_table_follow(&writer->agents, scene->agents, scene->count);
    for (uint32_t i = 0; i < scene->count; i++) {
        const SceneAgent *agent = &scene->agents[i];
        Told *told = (Told *)writer->agents.items + i;
        if (agent->status_changed > writer->serial)
            add_identity(writer, told, part_unpack(arena, agent->status));
        if (agent->decision_changed > writer->serial)
            add_decision(writer, told, part_unpack(arena, agent->decision));
    }
    event_rows_add(&writer->events, writer->db, scene->tick, scene->events);
    add_director(writer, scene);
    writer->serial = scene->serial;
    arena_reset(arena);
}

static void add_ticks(Writer *writer, const Chunk *chunk) {
    Db *db = writer->db;
    uint32_t last_tick = chunk->first_tick + chunk->ticks - 1;
    Reader copies = {bytes_span(&chunk->scenes)};
    writer->poses.size = writer->minds.size = 0;
    for (uint32_t tick = chunk->first_tick; tick <= last_tick && !db->failed; tick++) {
        scene_encode(&writer->packer,
                     scene_mirror_follow(&writer->mirror, tick, &copies, &writer->arena),
                     chunk->full && tick == chunk->first_tick, &writer->poses, &writer->minds);
        add_rows(writer);
    }
    db_run(db, "INSERT INTO frames VALUES (?, ?, ?, ?, ?)", "uuubb", chunk->first_tick, last_tick,
           (uint32_t)chunk->full, db_pack(db, bytes_span(&writer->poses), &writer->packed[0]),
           db_pack(db, bytes_span(&writer->minds), &writer->packed[1]));
    db_run(db, "INSERT INTO inputs VALUES (?, ?, ?)", "uub", chunk->first_tick, last_tick,
           db_pack(db, bytes_span(&chunk->inputs), writer->packed));
    db_run(db, "UPDATE session SET last_tick = ?, last_client = max(last_client, ?)", "uu",
           last_tick, chunk->last_client);
}

// A deletion is noted too, since the mark may be in an earlier part.
static void add_mark(Db *db, const Mark *mark) {
    if (mark->removed) {
        db_run(db, "DELETE FROM marks WHERE tick = ? AND text = ?", "ut", mark->tick, mark->text);
        db_run(db, "INSERT INTO unmarks VALUES (?, ?)", "ut", mark->tick, mark->text);
    } else {
        db_run(db, "INSERT INTO marks VALUES (?, ?, ?)", "unt", mark->tick, mark->agent,
               mark->text);
    }
}

void writer_add(Writer *writer, const Chunk *chunk) {
    Db *db = writer->db;
    for (size_t i = 0; i < chunk->worlds.count; i++)
        writer_add_world(writer, &chunk->worlds.items[i], chunk->worlds.items[i].bundle);
    if (chunk->ticks)
        add_ticks(writer, chunk);
    for (size_t i = 0; i < chunk->hashes.count; i++)
        db_run(db, "INSERT OR IGNORE INTO hashes VALUES (?, printf('%016llx', ?))", "ui",
               chunk->hashes.items[i].tick, (int64_t)chunk->hashes.items[i].hash);
    if (chunk->keyframe_world)
        db_run(db, "INSERT OR IGNORE INTO keyframes VALUES (?, ?, ?, ?)", "uubb",
               chunk->keyframe_tick, chunk->keyframe_world,
               db_pack(db, bytes_span(&chunk->agent_hashes), &writer->packed[0]),
               db_pack(db, bytes_span(&chunk->snapshot), &writer->packed[1]));
    for (size_t i = 0; i < chunk->keys.count; i++)
        db_run(db, "INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", "uut",
               chunk->keys.items[i].client, chunk->keys.items[i].role, chunk->keys.items[i].digest);
    for (size_t i = 0; i < chunk->marks.count; i++)
        add_mark(db, &chunk->marks.items[i]);
}

void writer_forget(Writer *writer, uint32_t tick) {
    static const char *const deletions[] = {
        "UPDATE session SET first_tick = ?",
        "DELETE FROM frames WHERE first_tick < ?",
        "DELETE FROM inputs WHERE first_tick < ?",
        "DELETE FROM event_rows WHERE id <= (SELECT max(last_id) FROM event_ticks WHERE tick < ?)",
        "DELETE FROM event_ticks WHERE tick < ?",
        "DELETE FROM director WHERE tick < ?",
        "DELETE FROM agents WHERE last_tick < ?",
        "DELETE FROM worlds WHERE id < (SELECT max(id) FROM worlds WHERE tick <= ?)",
        ("DELETE FROM decision_rows AS old WHERE tick < ?1 AND (agent NOT IN (SELECT id FROM "
         "agents)"
         " OR EXISTS (SELECT 1 FROM decision_rows WHERE agent = old.agent AND tick > old.tick"
         " AND tick <= ?1))"),
    };
    int64_t full = db_run(writer->db,
                          "SELECT first_tick FROM frames WHERE is_full AND first_tick <= ?"
                          " AND first_tick > (SELECT first_tick FROM session) ORDER BY 1 DESC",
                          "u", tick);
    for (size_t i = 0; full && i < COUNT_OF(deletions); i++)
        db_run(writer->db, deletions[i], "i", full);
    // Only shapes that the writer has forgotten can never be used again.
    if (full && writer->events.shapes.forgotten)
        db_run(writer->db,
               "DELETE FROM event_shapes WHERE id < ? AND id NOT IN (SELECT shape FROM event_rows)",
               "u", writer->events.shapes.forgotten);
    if (full && writer->decisions.forgotten)
        db_run(writer->db,
               "DELETE FROM decision_shapes WHERE id < ? AND id NOT IN (SELECT shape FROM "
               "decision_rows)",
               "u", writer->decisions.forgotten);
}

void writer_free(Writer *writer) {
    scene_mirror_free(&writer->mirror);
    scene_encoder_free(&writer->packer);
    event_rows_free(&writer->events);
    shapes_free(&writer->decisions);
    bytes_free(&writer->poses);
    bytes_free(&writer->minds);
    writer->agents.drop = NULL;
    agent_table_free(&writer->agents);
    arena_free(&writer->arena);
    bytes_free(&writer->packed[0]);
    bytes_free(&writer->packed[1]);
    bytes_free(&writer->text);
}
