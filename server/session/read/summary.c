#include "session/read/summary.h"

#include "session/read/lookup.h"
#include "session/read/timeline.h"

#include <string.h>

// Each part's rows are gathered in a database in memory, and added up there.
static const char TOTALS[] =
    "CREATE TABLE agents (id INTEGER PRIMARY KEY, name, kind, first_tick, last_tick);"
    "CREATE TABLE events (type, count); CREATE TABLE states (kind, doing, seconds); BEGIN";

// A decision lasts until the agent's next; reloads may have changed what a tick is worth.
static const char SECONDS_IN_STATES[] =
    "WITH spans AS (SELECT agent, doing, tick AS start, lead(tick, 1, ?1) OVER"
    " (PARTITION BY agent ORDER BY tick) AS stop FROM decisions),"
    " changes AS (SELECT tick, rate, lag(rate) OVER (ORDER BY id) AS old, id FROM worlds),"
    " rates AS MATERIALIZED (SELECT rate, tick - 1 AS start, lead(tick - 1, 1, ?1) OVER"
    " (ORDER BY id) AS stop FROM changes WHERE old IS NOT rate)"
    "SELECT kind, doing, total((min(spans.stop, rates.stop) - max(spans.start, rates.start))"
    " * 1.0 / rate) FROM spans JOIN agents ON agents.id = agent"
    " JOIN rates ON rates.start < spans.stop AND spans.start <= rates.stop"
    " WHERE doing IS NOT NULL GROUP BY kind, doing";

static void copy_rows(Db *db, Row *row, Db *totals, const char *insert) {
    while (db_next(db, row) && !totals->failed) {
        Row *copy = db_query(totals, insert, "");
        for (int i = 0; copy && i < sqlite3_column_count(row); i++)
            sqlite3_bind_value(copy, i + 1, sqlite3_column_value(row, i));
        db_next(totals, copy);
    }
}

static void gather(Session *session, size_t index, Db *totals) {
    Db *db = session_part_db(session, index);
    copy_rows(db, db_query(db, "SELECT id, name, kind, first_tick, last_tick FROM agents", ""),
              totals,
              "INSERT INTO agents VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id)"
              " DO UPDATE SET name = ?2, kind = ?3, last_tick = ?5");
    copy_rows(db, db_query(db, "SELECT type, count(*) FROM events GROUP BY 1", ""), totals,
              "INSERT INTO events VALUES (?, ?)");
    uint32_t end = session->parts.items[index].last_tick + (index + 1 < session->parts.count);
    copy_rows(db, db_query(db, SECONDS_IN_STATES, "u", end), totals,
              "INSERT INTO states VALUES (?, ?, ?)");
}

static void add_counts(Db *totals, Doc *result, const char *key, const char *sql) {
    Doc *counts = doc_add_map(result, key);
    Row *row = db_query(totals, sql, "");
    while (db_next(totals, row))
        doc_add_int(counts, arena_text(result->arena, db_text(row, 0, "")),
                    sqlite3_column_int64(row, 1));
}

static void add_states(Db *totals, Doc *result) {
    Row *row = db_query(
        totals, "SELECT kind, doing, total(seconds) FROM states GROUP BY 1, 2 ORDER BY 1, 3 DESC",
        "");
    Doc *states = doc_add_map(result, "states"), *kind = NULL;
    while (db_next(totals, row)) {
        if (!kind || strcmp(kind->key, db_text(row, 0, "")) != 0)
            kind = doc_add_map(states, arena_text(result->arena, db_text(row, 0, "")));
        doc_add_float(kind, arena_text(result->arena, db_text(row, 1, "")),
                      round(sqlite3_column_double(row, 2) * 100) / 100);
    }
}

static void add_totals(Session *session, Doc *result) {
    Db *totals = db_open(NULL, "");
    db_script(totals, TOTALS);
    for (size_t i = 0; i < session->parts.count; i++)
        gather(session, i, totals);
    doc_add_int(result, "agents", db_run(totals, "SELECT count(*) FROM agents", ""));
    add_counts(totals, result, "kinds",
               "SELECT kind, count(*) FROM agents GROUP BY 1 ORDER BY 2 DESC, 1");
    lookup_add_rows(
        totals, doc_add_list(result, "named"),
        db_query(totals, "SELECT * FROM agents WHERE name IS NOT NULL ORDER BY id", ""));
    add_counts(totals, result, "events",
               "SELECT type, sum(count) FROM events GROUP BY 1 ORDER BY 2 DESC, 1");
    add_states(totals, result);
    Error cause;
    if (!db_finish(totals, &cause))
        db_fail(session->db, "%s", cause.message);
    db_close(totals);
}

void lookup_summary(Session *session, Doc *result) {
    doc_add_text(result, "world", session->worlds.items[0].name);
    doc_add_int(result, "rate", session->worlds.items[0].rate);
    if (session->seed <= UINT64_C(1) << 53)
        doc_add_int(result, "seed", (int64_t)session->seed);
    else
        doc_add_printf(result, "seed", "%llu", (unsigned long long)session->seed);
    doc_add_text(result, "created", session->created);
    doc_add_text(result, "ended", session->ended);
    doc_add_int(result, "revision", session->revision);
    doc_add_int(result, "ticks", session->last_tick - session->first_tick);
    doc_add_float(result, "seconds", session_seconds(session, session->last_tick));
    doc_add_int(result, "clients", session->last_client);
    doc_add_int(result, "parts", (int64_t)session->parts.count);
    lookup_timeline(session, result);
    doc_remove(result, "event_types");
    add_totals(session, result);
}
