#include "session/read/find_agent.h"

#include "base/text.h"

#include <string.h>

enum { MAX_LISTED = 8 };

// "12" and "wolf 12" are both an id, as the commands print them.
static uint32_t id_in(const Doc *who) {
    if (!doc_is(who, DOC_TEXT))
        return (uint32_t)fmin(fmax(doc_number(who, 0), 0), UINT32_MAX);
    const char *digits = strrchr(who->text, ' ') ? strrchr(who->text, ' ') + 1 : who->text;
    unsigned long long id = digits[strspn(digits, "0123456789")] ? 0 : strtoull(digits, NULL, 10);
    return id > UINT32_MAX ? 0 : (uint32_t)id;
}

// The one agent of a kind; if there are more or none, says which or what was meant.
static uint32_t find_by_kind(Db *db, const char *text, uint32_t tick, Error *error) {
    Arena arena = {0};
    Spelling spelling = {.typed = text};
    const char *members = "";
    uint32_t count = 0, id = 0;
    Row *row = db_query(db,
                        "SELECT id, name, kind FROM agents"
                        " WHERE first_tick <= ?1 AND ifnull(last_tick, ?1) >= ?1",
                        "u", tick);
    while (db_next(db, row)) {
        const char *name = db_text(row, 1, NULL), *kind = db_text(row, 2, "");
        if (name)
            spelling_offer(&spelling, arena_text(&arena, name));
        spelling_offer(&spelling, arena_text(&arena, kind));
        if (!text_same(kind, text) || ++count > MAX_LISTED)
            continue;
        id = db_u32(row, 0);
        members = arena_printf(&arena, "%s%s%s", members, count > 1 ? ", " : "",
                               name ? name : arena_printf(&arena, "%u", id));
    }
    if (count > 1)
        error_set(error, "%u agents are of kind '%s' at tick %u; give one's name or id: %s%s",
                  count, text, tick, members, count > MAX_LISTED ? "..." : "");
    else if (!count)
        error_set(error, "there is no agent '%s' in this session%s", text,
                  spelling_hint(&spelling));
    arena_free(&arena);
    return count == 1 ? id : 0;
}

// A name may have passed from one agent to another.
static uint32_t find_in_part(Db *db, const Doc *who, uint32_t tick) {
    int64_t id = db_run(db,
                        "SELECT id FROM agents WHERE name = ?1 COLLATE NOCASE ORDER BY"
                        " first_tick <= ?2 AND ifnull(last_tick, ?2) >= ?2 DESC, name = ?1 DESC,"
                        " abs(first_tick - ?2)",
                        "tu", doc_is(who, DOC_TEXT) ? who->text : NULL, tick);
    return (uint32_t)(id ? id : db_run(db, "SELECT id FROM agents WHERE id = ?", "u", id_in(who)));
}

uint32_t session_find_agent(Session *session, const Doc *who, uint32_t tick, Error *error) {
    uint32_t id = find_in_part(session_db_at(session, tick), who, tick);
    if (!id && doc_is(who, DOC_TEXT))
        id = find_by_kind(session->db, who->text, tick, error);
    else if (!id)
        error_set(error, "there is no agent %u in this session", id_in(who));
    // The earlier parts, from the nearest, and then the later.
    for (size_t i = 1, own = session->part; !id && i < session->parts.count; i++)
        id = find_in_part(session_part_db(session, i <= own ? own - i : i), who, tick);
    return session_finish(session, error) ? id : 0;
}

bool session_agent_life(Session *session, uint32_t id, uint32_t *first, uint32_t *last) {
    bool found = false;
    for (size_t i = 0; i < session->parts.count; i++) {
        Db *db = session_part_db(session, i);
        Row *row = db_query(db, "SELECT first_tick, ifnull(last_tick, ?) FROM agents WHERE id = ?",
                            "uu", session->parts.items[i].last_tick, id);
        if (!db_next(db, row))
            continue;
        *first = found ? *first : db_u32(row, 0);
        *last = db_u32(row, 1);
        found = true;
    }
    return session_finish(session, NULL) && found;
}
