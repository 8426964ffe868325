#include "session/read/lookup.h"

#include "base/doc_json.h"
#include "session/format/parts.h"
#include "session/format/version.h"

#include <string.h>

static uint32_t arg(const Doc *args, const char *key, uint32_t fallback) {
    return doc_get(args, key) ? part_u32(args, key) : fallback;
}

// Adds a row's first columns under their names, leaving out those that are NULL.
static Doc *add_row(Doc *list, Row *row, int columns) {
    Doc *item = doc_add_map(list, NULL);
    for (int i = 0; i < columns; i++) {
        const char *key = arena_text(list->arena, sqlite3_column_name(row, i));
        int type = sqlite3_column_type(row, i);
        if (type == SQLITE_INTEGER)
            doc_add_int(item, key, db_u32(row, i));
        else if (type == SQLITE_FLOAT)
            doc_add_float(item, key, sqlite3_column_double(row, i));
        else if (type != SQLITE_NULL)
            doc_add_text(item, key, db_text(row, i, ""));
    }
    return item;
}

void lookup_add_rows(Db *db, Doc *list, Row *row) {
    while (db_next(db, row))
        add_row(list, row, sqlite3_column_count(row));
}

static Doc *json_column(Db *db, Arena *arena, Row *row, int column, DocType type) {
    const char *json = db_text(row, column, "");
    Doc *doc = doc_from_json(arena, (Span){(const uint8_t *)json, strlen(json)}, NULL, NULL);
    if (doc_is(doc, type))
        return doc;
    db_fail(db, "a row's '%s' is not what it should be", sqlite3_column_name(row, column));
    return doc_new(arena, type);
}

void lookup_decisions(Session *session, uint32_t agent, const Doc *args, Doc *result) {
    Db *db = session->db;
    uint32_t limit = arg(args, "limit", LOOKUP_DEFAULT_LIMIT);
#define DECISIONS \
    "SELECT tick, doing, reason, rule, active FROM decisions WHERE agent = ?1 AND tick <= ?3 AND" \
    " tick >= ifnull((SELECT max(tick) FROM decisions WHERE agent = ?1 AND tick <= ?2), 0)" \
    " ORDER BY tick"
    Row *row =
        db_query(db, doc_bool(doc_get(args, "newest"), false) ? DECISIONS " DESC" : DECISIONS,
                 "uuu", agent, arg(args, "from", 0), arg(args, "to", FORMAT_MAX_TICK));
    doc_add_int(result, "agent", agent);
    Doc *list = doc_add_list(result, "decisions");
    bool more;
    while ((more = db_next(db, row)) && list->count < limit) {
        Doc *decision = add_row(list, row, 4);
        if (sqlite3_column_type(row, 4) != SQLITE_NULL)
            doc_add(decision, "active", json_column(db, list->arena, row, 4, DOC_LIST));
    }
    doc_add_bool(result, "more", more);
}

// An agent or a single type has an index that keeps the rows in order; the rest is a filter.
static const char *events_sql(bool by_agent, bool by_type, bool newest) {
#define EVENTS(index) \
    "SELECT id, data FROM events WHERE " index " id BETWEEN ?1 AND ?2" \
    " AND (?4 IS NULL OR instr(?4, char(10) || type || char(10)))" \
    " AND (?5 IS NULL OR instr(lower(data), lower(?5)) OR agent IN (SELECT id FROM agents WHERE" \
    " instr(lower(ifnull(name, '') || ' ' || kind), lower(?5)))) AND ?6 IS ?6 ORDER BY id"
#define BOTH_WAYS(index) \
    { EVENTS(index), EVENTS(index) " DESC" }
    static const char *const sql[][2] = {BOTH_WAYS(""), BOTH_WAYS("agent = ?3 AND"),
                                         BOTH_WAYS("type = ?6 AND")};
    return sql[by_agent ? 1 : by_type ? 2 : 0][newest];
}

void lookup_events(Session *session, uint32_t agent, const Doc *args, Doc *result) {
    Db *db = session->db;
    const Doc *types = doc_get(args, "types"), *cursor = doc_get(args, "cursor");
    const char *wanted = doc_first(types) ? "\n" : NULL;
    DOC_EACH(type, types)
        wanted = arena_printf(result->arena, "%s%s\n", wanted, doc_text(type, ""));
    bool newest = doc_bool(doc_get(args, "newest"), false);
    bool shapes = session_file_has_shapes(db);
    int64_t first =
        db_run(db,
               shapes ? "SELECT first_id FROM event_ticks WHERE tick >= ? ORDER BY tick LIMIT 1"
                      : "SELECT id FROM events WHERE tick >= ? ORDER BY tick, id LIMIT 1",
               "u", arg(args, "from", 0));
    int64_t last =
        db_run(db,
               shapes ? "SELECT last_id FROM event_ticks WHERE tick <= ? ORDER BY tick DESC LIMIT 1"
                      : "SELECT id FROM events WHERE tick <= ? ORDER BY tick DESC, id DESC LIMIT 1",
               "u", arg(args, "to", FORMAT_MAX_TICK));
    int64_t at = (int64_t)doc_number(cursor, 0);
    last = !first ? 0 : cursor && newest && at <= last ? at - 1 : last;
    first = cursor && !newest && at >= first ? at + 1 : first;
    Row *row = db_query(db, events_sql(agent, types && types->count == 1, newest), "iiuttt", first,
                        last, agent, wanted, doc_text(doc_get(args, "text"), NULL),
                        doc_text(doc_first(types), NULL));
    Doc *list = doc_add_list(result, "events");
    uint32_t limit = arg(args, "limit", LOOKUP_DEFAULT_LIMIT);
    bool more;
    while ((more = db_next(db, row)) && list->count < limit) {
        at = (int64_t)fmin(fmax((double)sqlite3_column_int64(row, 0), 0), 0x1p53);
        doc_add(list, NULL, json_column(db, list->arena, row, 1, DOC_MAP));
    }
    doc_add_bool(result, "more", more);
    doc_add_int(result, "cursor", at);
}

void lookup_meter(Session *session, const Doc *args, Doc *result) {
    Db *db = session->db;
    uint32_t from = arg(args, "from", session->first_tick),
             to = arg(args, "to", session->last_tick);
    uint32_t span = (to < session->last_tick ? to : session->last_tick) - from;
    uint32_t stride = span / (arg(args, "limit", LOOKUP_DEFAULT_LIMIT) | 1) + 1;
    Row *row = db_query(db,
                        "SELECT tick, data FROM director WHERE tick <= ?2 AND tick >= ifnull("
                        "(SELECT max(tick) FROM director WHERE tick <= ?1), 0) ORDER BY tick",
                        "uu", from, to);
    Doc *list = doc_add_list(result, "points");
    for (uint64_t due = 0;
         list->count < arg(args, "limit", LOOKUP_DEFAULT_LIMIT) && db_next(db, row);) {
        if (db_u32(row, 0) < due)
            continue;
        due = (uint64_t)db_u32(row, 0) + stride;
        Doc *point = doc_add(list, NULL, json_column(db, list->arena, row, 1, DOC_MAP));
        doc_remove(point, "tick");
        doc_add_int(point, "tick", db_u32(row, 0));
    }
}

void lookup_names(Session *session, const Doc *args, Doc *result) {
    Doc *list = doc_add_list(result, "agents");
    DOC_EACH(id, doc_get(args, "ids")) {
        Row *row = db_query(session->db, "SELECT id, kind, name FROM agents WHERE id = ?", "u",
                            (uint32_t)doc_number(id, 0));
        if (db_next(session->db, row))
            add_row(list, row, 3);
    }
}

const char *lookup_label(Session *session, uint32_t agent, Arena *arena) {
    Row *row = NULL;
    bool found = false;
    for (size_t i = 0, own = session->part; !found && i < session->parts.count; i++) {
        Db *db = session_part_db(session, (own + i) % session->parts.count);
        row = db_query(db, "SELECT name, kind FROM agents WHERE id = ?", "u", agent);
        found = db_next(db, row);
    }
    const char *name = found ? db_text(row, 0, NULL) : NULL;
    const char *label =
        name ? arena_text(arena, name)
             : arena_printf(arena, "%s %u", found ? db_text(row, 1, "") : "agent", agent);
    db_finish(session->db, NULL);
    return label;
}

void lookup_add_agent(Session *session, uint32_t agent, Doc *result) {
    if (agent)
        doc_add_int(result, "agent", agent);
    else
        doc_add_nil(result, "agent");
    doc_add_text(result, "name", agent ? lookup_label(session, agent, result->arena) : NULL);
}
