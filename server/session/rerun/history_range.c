#include "session/rerun/history_range.h"

#include "session/format/parts.h"
#include "session/read/find_agent.h"
#include "session/read/lookup.h"
#include "session/rerun/stretches.h"

#include <string.h>

typedef struct {
    const Doc *args;
    uint32_t agent, limit;
    double ticks; // that are asked about
    bool newest;
    Doc *result, *list;
} Search;

// The arguments for one stretch, whose answer is given a map of its own.
typedef struct {
    Session *session;
    Doc *args, *found;
    uint32_t from, to;
} Piece;

static void set_number(Doc *map, const char *key, double value) {
    doc_remove(map, key);
    doc_add_int(map, key, (int64_t)value);
}

static void set_more(Search *search, bool more) {
    doc_remove(search->result, "more");
    doc_add_bool(search->result, "more", more);
}

static void append(Doc *list, const Doc *found, const char *key) {
    for (Doc *item = doc_get(found, key)->first, *next; item; item = next) {
        next = item->next;
        doc_add(list, NULL, item);
    }
}

// Each of these returns whether to go on to the next stretch.
static bool search_events(Search *search, Piece piece) {
    set_number(piece.args, "limit", search->limit - search->list->count);
    lookup_events(piece.session, search->agent, piece.args, piece.found);
    if (doc_first(doc_get(piece.found, "events")))
        set_number(search->result, "cursor", doc_number(doc_get(piece.found, "cursor"), 0));
    append(search->list, piece.found, "events");
    bool more = doc_bool(doc_get(piece.found, "more"), false);
    set_more(search, more);
    return !more;
}

static bool is_same_decision(const Doc *a, const Doc *b) {
    return doc_equal(doc_get(a, "doing"), doc_get(b, "doing")) &&
           doc_equal(doc_get(a, "reason"), doc_get(b, "reason")) &&
           doc_equal(doc_get(a, "active"), doc_get(b, "active"));
}

// A stretch starts by repeating the decision that was in force. The earlier row has its true tick.
static bool search_decisions(Search *search, Piece piece) {
    set_number(piece.args, "limit", search->limit + 2);
    lookup_decisions(piece.session, search->agent, piece.args, piece.found);
    Doc *list = search->list;
    const Doc *first = doc_first(doc_get(piece.found, "decisions"));
    DOC_EACH(decision, doc_get(piece.found, "decisions")) {
        if (decision == first && list->last && is_same_decision(list->last, decision)) {
            if (search->newest)
                set_number(list->last, "tick", part_u32(decision, "tick"));
        } else if (list->count == search->limit) {
            set_more(search, true);
            return false;
        } else {
            doc_add_copy(list, NULL, decision);
        }
    }
    return true;
}

static bool search_meter(Search *search, Piece piece) {
    set_number(piece.args, "limit",
               fmin(ceil(search->limit * (piece.to - piece.from + 1.0) / search->ticks),
                    search->limit - search->list->count));
    lookup_meter(piece.session, piece.args, piece.found);
    append(search->list, piece.found, "points");
    return search->list->count < search->limit;
}

static bool search_names(Search *search, Piece piece) {
    doc_remove(piece.args, "ids");
    Doc *ids = doc_add_list(piece.args, "ids");
    DOC_EACH(id, doc_get(search->args, "ids")) {
        bool known = false;
        DOC_EACH(agent, search->list)
            known |= doc_equal(doc_get(agent, "id"), id);
        if (!known)
            doc_add_copy(ids, NULL, id);
    }
    lookup_names(piece.session, piece.args, piece.found);
    bool lacking = doc_get(piece.found, "agents")->count < ids->count;
    append(search->list, piece.found, "agents");
    return lacking;
}

// A name may have passed from one agent to another, so the source that has `to` is asked first.
static SimResult find_agent(History *history, Stretches stretches, uint32_t to, Search *search,
                            Error *error) {
    const Doc *who = doc_get(search->args, doc_get(search->args, "id") ? "id" : "name");
    const Stretch *last = &stretches.items[stretches.count - 1];
    const Stretch *order[] = {last, stretches.items};
    for (size_t i = 0; who && !search->agent && i < COUNT_OF(order); i++) {
        const Stretch *stretch = order[to < last->first ? 1 - i : i];
        Session *session = stretch_session(history, stretch, error);
        if (!session)
            return SIM_REFUSED;
        uint32_t at = to > session->last_tick ? session->last_tick : to;
        search->agent = session_find_agent(session, who, at, i ? NULL : error);
    }
    return who && !search->agent ? SIM_NOT_FOUND : SIM_OK;
}

typedef bool (*Searcher)(Search *search, Piece piece);

static Searcher begin(Search *search, const char *method) {
    Doc *result = search->result;
    if (strcmp(method, "meter") == 0) {
        search->list = doc_add_list(result, "points");
        return search_meter;
    }
    if (strcmp(method, "names") == 0) {
        search->list = doc_add_list(result, "agents");
        return search_names;
    }
    bool events = strcmp(method, "events") == 0;
    search->list = doc_add_list(result, events ? "events" : "decisions");
    doc_add_bool(result, "more", false);
    set_number(result, events ? "cursor" : "agent",
               events ? doc_number(doc_get(search->args, "cursor"), 0) : search->agent);
    return events ? search_events : search_decisions;
}

SimResult history_range(History *history, const char *method, const Doc *args, Doc *result,
                        Error *error) {
    Arena *arena = result->arena;
    Stretches stretches = stretches_of(history, arena);
    if (strcmp(method, "timeline") == 0)
        return stretches_timeline(history, stretches, result, error) ? SIM_OK : SIM_REFUSED;
    uint32_t start = history->ring ? history->start_tick : stretches.items[0].first;
    uint32_t end = stretches.items[stretches.count - 1].last;
    uint32_t from = part_u32(args, "from") > start ? part_u32(args, "from") : start;
    uint32_t to = doc_get(args, "to") && part_u32(args, "to") < end ? part_u32(args, "to") : end;
    Search search = {
        args, .limit = doc_get(args, "limit") ? part_u32(args, "limit") : LOOKUP_DEFAULT_LIMIT,
        .ticks = fmax(1, to + 1.0 - from), .newest = doc_bool(doc_get(args, "newest"), false),
        .result = result};
    SimResult outcome = find_agent(history, stretches, to, &search, error);
    if (outcome != SIM_OK)
        return outcome;
    Searcher searcher = begin(&search, method);
    bool going_on = true;
    for (size_t i = 0; going_on && i < stretches.count; i++) {
        size_t index = search.newest ? stretches.count - 1 - i : i;
        const Stretch *stretch = &stretches.items[index];
        // The last one knows what is in force at any later tick.
        if (to < stretch->first || (from > stretch->last && index + 1 < stretches.count))
            continue;
        Piece piece = {stretch_session(history, stretch, error), doc_copy(arena, args),
                       doc_new(arena, DOC_MAP), from > stretch->first ? from : stretch->first,
                       to < stretch->last ? to : stretch->last};
        if (!piece.session)
            return SIM_REFUSED;
        set_number(piece.args, "from", piece.from);
        set_number(piece.args, "to", piece.to);
        going_on = searcher(&search, piece);
        if (!session_finish(piece.session, error))
            return SIM_REFUSED;
    }
    if (searcher != search_names)
        stretches_add_gaps(stretches, from, to, result);
    return SIM_OK;
}
