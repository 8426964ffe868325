#include "mind/grounds.h"

enum { MOST_SAID = 3, MOST_KEPT = 64 };

void grounds_rerun(Grounds *grounds, const Expr *expr, Mind *mind) {
    Random random = *mind->random;
    bool rehearsing = mind->rehearsing;
    mind->rehearsing = true;
    grounds_run(grounds, expr, mind, NULL);
    mind->rehearsing = rehearsing;
    *mind->random = random;
}

void grounds_add(Grounds *grounds, Arena *arena, const void *key, const char *text) {
    for (size_t i = 0; i < grounds->list.count; i++)
        if (strcmp(grounds->list.items[i].text, text) == 0)
            return;
    if (*text && grounds->list.count < MOST_KEPT)
        LIST_PUSH_IN(arena, grounds->list, (Ground){key, text});
}

void grounds_merge(Grounds *grounds, Arena *arena, const Grounds *more) {
    for (size_t i = 0; i < more->list.count; i++) {
        size_t count = grounds->list.count;
        grounds_add(grounds, arena, more->list.items[i].key, more->list.items[i].text);
        if (grounds->list.count > count)
            grounds->list.items[count] = more->list.items[i];
    }
    grounds->held += more->held;
}

static bool is_implied(const Grounds *grounds, const Ground *ground) {
    for (size_t i = 0; ground->agent && i < grounds->list.count; i++)
        if (!grounds->list.items[i].agent && strstr(grounds->list.items[i].text, ground->agent))
            return true;
    return false;
}

const char *grounds_words(const Grounds *grounds, Arena *arena) {
    size_t count = 0, said = 0;
    for (size_t i = 0; i < grounds->list.count; i++)
        count += !is_implied(grounds, &grounds->list.items[i]);
    const char *text = "";
    for (size_t i = 0; i < grounds->list.count && said < MOST_SAID; i++) {
        if (is_implied(grounds, &grounds->list.items[i]))
            continue;
        const char *joint = !said ? "" : said + 1 == count ? ", and " : ", ";
        text = arena_printf(arena, "%s%s%s", text, joint, grounds->list.items[i].text);
        said++;
    }
    return said < count ? arena_printf(arena, "%s, and %zu more", text, count - said) : text;
}

const char *grounds_check(const QueryDef *query) {
    if (!query->words || !*query->words)
        return "it has no words: see mind/grounds.h";
    int forms = 1;
    for (const char *c = query->words; *c; c++) {
        forms += *c == '|';
        if (*c == '$' &&
            (c[1] < '1' || c[1] > '0' + MIND_MAX_QUERY_ARGS || !query->args[c[1] - '1']))
            return "its words name an argument that it does not have";
    }
    if (query->result == VALUE_NUMBER)
        return memchr(query->words, '#', strcspn(query->words, "|")) ? NULL : "its words need a #";
    if (query->result == VALUE_POINT)
        return forms == 3 ? NULL : "a point's words have three forms";
    return forms >= 2 ? NULL : "its words need a form for false or none, after a |";
}

static bool in_name(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

char *grounds_public(Arena *arena, const char *text) {
    char *copy = arena_text(arena, text), *end = copy, *name = copy;
    for (const char *c = text; *c; c++) {
        if (c[0] == '_' && c[1] == '_' && end > name && in_name(c[2])) {
            end = name;
            c++;
            continue;
        }
        *end++ = *c;
        name = in_name(*c) ? name : end;
    }
    *end = '\0';
    return copy;
}

const char *grounds_spoken(Arena *arena, const char *name) {
    char *text = grounds_public(arena, name);
    for (char *c = text; (c = strchr(c, '_'));)
        *c = ' ';
    return text;
}
