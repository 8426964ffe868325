#include "session/rerun/why.h"

#include "mind/grounds.h"
#include "session/format/parts.h"
#include "sim/view/answer.h"

enum { MOST_ROWS = 200, LEAST_ROUNDS = 3 };

// An unbroken run of one decision, which the session may have several rows for.
typedef struct {
    const Doc *row; // its first
    const char *doing;
    uint32_t tick;
} Stint;

// Newest first.
typedef struct {
    Stint items[MOST_ROWS];
    size_t count;
} Stints;

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

static bool is_part(const Doc *line, const char *part) {
    return strcmp(text_of(line, "part"), part) == 0;
}

static const Doc *find_part(const Doc *answer, const char *part) {
    DOC_EACH(line, answer)
        if (is_part(line, part))
            return line;
    return NULL;
}

static void copy_part(Doc *answer, const Doc *from, const char *part) {
    DOC_EACH(line, from)
        if (is_part(line, part))
            doc_add_copy(answer, NULL, line);
}

static void find_stints(Why *why, uint32_t agent, uint32_t to, Arena *arena, Stints *stints) {
    Doc *args = doc_new(arena, DOC_MAP), *found = doc_new(arena, DOC_MAP);
    doc_add_int(args, "id", agent);
    doc_add_int(args, "to", to);
    doc_add_int(args, "limit", MOST_ROWS);
    doc_add_bool(args, "newest", true);
    stints->count = 0;
    if (!why->decisions(why->context, args, found))
        return;
    DOC_EACH(row, doc_get(found, "decisions")) {
        const Doc *later = stints->count ? stints->items[stints->count - 1].row : NULL;
        stints->count += !later || strcmp(text_of(row, "doing"), text_of(later, "doing")) != 0 ||
                         strcmp(text_of(row, "reason"), text_of(later, "reason")) != 0;
        stints->items[stints->count - 1] =
            (Stint){row, grounds_spoken(arena, text_of(row, "doing")), part_u32(row, "tick")};
    }
}

// An empty map if the agent was not there.
static const Doc *explain_at(Why *why, uint32_t agent, uint32_t tick) {
    if (why->turn && why->agent == agent && why->tick == tick)
        return why->turn;
    arena_reset(&why->arena);
    Doc *args = doc_new(&why->arena, DOC_MAP), *result = doc_new(&why->arena, DOC_MAP);
    doc_add_int(args, "id", agent);
    doc_add_int(args, "tick", tick);
    Error error;
    why->explain(why->context, args, result, &error);
    why->agent = agent;
    why->tick = tick;
    return why->turn = result;
}

static const char *because(Arena *arena, const Doc *row) {
    const char *reason = text_of(row, "reason");
    return *reason ? arena_printf(arena, ", because %s", grounds_public(arena, reason)) : "";
}

// For a turn whose think cannot be had. `present` may still tell what holds the choice up now.
static Doc *recorded_turn(const Stints *stints, const char *who, const Doc *present, Arena *arena) {
    Doc *answer = doc_new(arena, DOC_LIST);
    const Stint *now = &stints->items[0], *was = stints->count > 1 ? now + 1 : NULL;
    doc_add_int(answer_line(answer, "turn", NULL,
                            answer_headline(arena, who, was ? was->doing : "", now->doing)),
                "tick", now->tick);
    if (was && *was->doing)
        answer_line(answer, "before", text_of(was->row, "rule"),
                    arena_printf(arena, "'%s'%s", was->doing, because(arena, was->row)));
    copy_part(answer, present, "chose");
    if (!find_part(present, "chose"))
        answer_line(answer, "chose", text_of(now->row, "rule"),
                    arena_printf(arena, "'%s'%s", now->doing, because(arena, now->row)));
    return answer;
}

// How many of the newest stints go round in a cycle of `length`.
static size_t cycling(const Stints *stints, size_t length) {
    size_t count = length;
    while (count < stints->count &&
           strcmp(stints->items[count].doing, stints->items[count - length].doing) == 0)
        count++;
    return count;
}

static void add_loop(const Stints *stints, int rate, Doc *answer) {
    Arena *arena = answer->arena;
    for (size_t length = 2; length <= 4; length++) {
        size_t count = cycling(stints, length);
        if (count < LEAST_ROUNDS * length)
            continue;
        const char *names = "";
        for (size_t i = length; i-- > 0;)
            names = arena_printf(arena, "%s%s'%s'", names,
                                 !*names ? ""
                                 : i     ? ", "
                                         : " and ",
                                 stints->items[i].doing);
        uint32_t ticks = stints->items[0].tick - stints->items[count - 1].tick;
        answer_line(answer, "loop", NULL,
                    arena_printf(arena, "it has gone round %s %zu times in %.0f s", names,
                                 count / length, (double)ticks / rate));
        return;
    }
}

static void add_turn(const Doc *turn, const Stints *stints, int rate, Doc *answer) {
    copy_part(answer, turn, "turn");
    const Doc *before = find_part(turn, "before");
    if (before) {
        double seconds =
            stints->count < 2 ? -1 : (double)(stints->items[0].tick - stints->items[1].tick) / rate;
        const char *lasted =
            seconds < 0 ? "" : arena_printf(answer->arena, "for %.1f s, ", seconds);
        answer_line(answer, "before", text_of(before, "rule"),
                    arena_printf(answer->arena, "%s%s", lasted, text_of(before, "text")));
    }
    add_loop(stints, rate, answer);
    copy_part(answer, turn, "changed");
    copy_part(answer, turn, "chose");
    copy_part(answer, turn, "rival");
}

// Whether two lines tell the same fate of one rival. Their grounds, after a colon, may differ.
static bool same_fate(const Doc *a, const Doc *b) {
    const char *own = text_of(a, "text"), *other = text_of(b, "text");
    size_t length = strcspn(own, ":,");
    return length == strcspn(other, ":,") && strncmp(own, other, length) == 0;
}

// The nearest rival of the last think, unless the turn has told the same of it.
static void add_still(const Doc *present, Doc *answer) {
    const Doc *rival = find_part(present, "still");
    rival = rival ? rival : find_part(present, "rival");
    DOC_EACH(line, rival ? answer : NULL)
        if (is_part(line, "rival") && same_fate(line, rival))
            return;
    if (rival)
        answer_line(answer, "still", text_of(rival, "rule"), text_of(rival, "text"));
}

SimResult why_answer(Why *why, const Doc *args, Doc *result, Error *error) {
    SimResult outcome = why->explain(why->context, args, result, error);
    if (outcome != SIM_OK)
        return outcome;
    Arena *arena = result->arena;
    const Doc *present = doc_remove(result, "answer");
    Doc *answer = doc_add_list(result, "answer");
    uint32_t agent = part_u32(result, "agent"), tick = part_u32(result, "tick"),
             since = part_u32(result, "since");
    // Of the dead, the question is what they were doing.
    bool died = find_part(present, "died") && since > 0;
    Stints *stints = ARENA_NEW(arena, Stints, 1);
    find_stints(why, agent, died ? since - 1 : tick, arena, stints);
    uint32_t turned = stints->count ? stints->items[0].tick
                      : died        ? part_u32(explain_at(why, agent, since - 1), "since")
                                    : since;
    bool minded = !find_part(present, "mindless");
    const Doc *turn = present;
    if (minded && (died || turned != part_u32(result, "thought_at")))
        turn = doc_get(explain_at(why, agent, turned), "answer");
    const Doc *headline = find_part(turn, "turn");
    if (minded && (!headline || part_u32(headline, "tick") != turned)) {
        const char *who = *text_of(result, "name")
                              ? text_of(result, "name")
                              : arena_printf(arena, "%s %u", text_of(result, "kind"), agent);
        turn = stints->count ? recorded_turn(stints, who, present, arena) : present;
    }
    copy_part(answer, present, "died");
    copy_part(answer, present, "mindless");
    copy_part(answer, present, "instead");
    if (minded)
        add_turn(turn, stints, why->rate(why->context, turned), answer);
    if (turn != present)
        add_still(present, answer);
    copy_part(answer, present, "now");
    return SIM_OK;
}

void why_free(Why *why) {
    arena_free(&why->arena);
}
