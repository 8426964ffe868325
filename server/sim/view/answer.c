#include "sim/view/answer.h"

#include "mind/gist.h"
#include "sim/view/answer_parts.h"

enum { MOST_RIVALS = 2, MOST_ENDINGS = 2, NEAR_FORMER = 100 };

Doc *answer_line(Doc *answer, const char *part, const char *rule, const char *text) {
    Doc *line = doc_add_map(answer, NULL);
    doc_add_text(line, "part", part);
    doc_add_text(line, "text", text);
    if (rule && *rule)
        doc_add_text(line, "rule", rule);
    return line;
}

const char *answer_rule(Arena *arena, Where where) {
    return where.file ? arena_printf(arena, "%s:%d", where.file, where.line) : NULL;
}

const char *answer_gist(Arena *arena, const Gist *gist) {
    return arena_printf(arena, "'%s' %s", grounds_spoken(arena, gist->name),
                        gist_words(gist, arena));
}

const char *answer_headline(Arena *arena, const char *who, const char *was, const char *doing) {
    if (!*was)
        return arena_printf(arena, "%s took up '%s'", who, doing);
    return strcmp(was, doing) != 0 ? arena_printf(arena, "%s left '%s' for '%s'", who, was, doing)
                                   : arena_printf(arena, "%s chose '%s' afresh", who, doing);
}

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

// The same option in another think.
static const Gist *counterpart(const Gists *gists, const Gist *gist, GistRole role) {
    const Gist *found = NULL;
    for (size_t i = 0; i < gists->list.count; i++) {
        const Gist *other = &gists->list.items[i];
        if (other->role == role && strcmp(other->name, gist->name) == 0 &&
            (!found || other->where.line == gist->where.line))
            found = other;
    }
    return found;
}

// The grounds that a condition had on both sides of a change, and so are what tipped it.
static void add_tipped(Grounds *tipped, Arena *arena, const Gist *now, const Gist *before) {
    for (size_t i = 0; i < now->grounds.list.count; i++) {
        Ground ground = now->grounds.list.items[i];
        for (size_t k = 0; ground.key && k < before->grounds.list.count; k++)
            if (before->grounds.list.items[k].key == ground.key)
                grounds_add(tipped, arena, ground.key, ground.text);
    }
}

// What the options of two thinks in a row show to have changed, from the surest sign to the least.
typedef struct {
    Gist tipped;            // has the parts of conditions that went the other way before
    const Gist *lapsed;     // what it had chosen, and now does not apply
    const Gist *barred;     // what it has chosen, as it stood before
    const Gist *unforeseen; // what it has chosen by a rule not tried before, as for a message
} Changes;

static void note_change(Changes *changes, const Gist *gist, const Gists *before, Arena *arena) {
    bool chosen = gist->role == GIST_CHOSEN, grounded = gist->grounds.list.count > 0;
    const Gist *earlier = counterpart(before, gist, chosen ? GIST_RIVAL : GIST_CHOSEN);
    if (counterpart(before, gist, gist->role))
        return;
    if (earlier && !changes->tipped.grounds.list.count)
        changes->tipped.where = gist->where;
    if (earlier)
        add_tipped(&changes->tipped.grounds, arena, gist, earlier);
    bool same_rule = earlier && earlier->where.line == gist->where.line;
    const Gist **sign =
        !chosen
            ? (earlier && grounded && strcmp(gist->lead, GIST_INAPT) == 0 ? &changes->lapsed : NULL)
        : same_rule && earlier->grounds.list.count ? &changes->barred
        : grounded                                 ? &changes->unforeseen
                                                   : NULL;
    if (sign && !*sign)
        *sign = sign == &changes->barred ? earlier : gist;
}

static void add_changes(const Watch *watch, Doc *answer) {
    Arena *arena = answer->arena;
    Changes changes = {0};
    size_t endings = 0;
    for (size_t i = 0; i < watch->last.gists.list.count; i++) {
        const Gist *gist = &watch->last.gists.list.items[i];
        if (gist->role != GIST_ENDED)
            note_change(&changes, gist, &watch->previous.gists, arena);
        else if (endings++ < MOST_ENDINGS)
            answer_line(answer, "changed", answer_rule(arena, gist->where),
                        answer_gist(arena, gist));
    }
    const Gist *sign = changes.tipped.grounds.list.count ? &changes.tipped
                       : endings || !*watch->was_doing   ? NULL
                       : changes.lapsed                  ? changes.lapsed
                       : changes.barred                  ? changes.barred
                                                         : changes.unforeseen;
    // A rule's conditions may have held all along: what came is its message, which is noted last.
    const Ground *last = sign ? &sign->grounds.list.items[sign->grounds.list.count - 1] : NULL;
    if (sign && sign == changes.unforeseen && !last->key)
        answer_line(answer, "changed", answer_rule(arena, sign->where), last->text);
    else if (sign)
        answer_line(answer, "changed", answer_rule(arena, sign->where),
                    sign == changes.barred
                        ? arena_printf(arena, "until then, %s", answer_gist(arena, sign))
                        : grounds_words(&sign->grounds, arena));
}

// A reason that nobody wrote is the text of a condition, which the grounds say better.
static bool is_prose(const char *reason) {
    return strchr(reason, ' ') && !strpbrk(reason, "_<>=(&|!") && strncmp(reason, "not ", 4) != 0;
}

// What has changed has just been said.
static const char *words_not_in(const Grounds *grounds, const char *said, Arena *arena) {
    Grounds rest = {0};
    for (size_t i = 0; i < grounds->list.count; i++) {
        Ground ground = grounds->list.items[i];
        if (!strstr(said, ground.agent ? ground.agent : ground.text))
            LIST_PUSH_IN(arena, rest.list, ground);
    }
    return grounds_words(&rest, arena);
}

static void add_choice(const Doc *decision, const Gists *gists, Doc *answer) {
    Arena *arena = answer->arena;
    const char *reason = text_of(decision, "reason"), *goal = "", *plan = "";
    Grounds grounds = {0};
    const Gist *step = NULL;
    for (size_t i = 0; gists && i < gists->list.count; i++) {
        const Gist *gist = &gists->list.items[i];
        if (gist->role != GIST_CHOSEN)
            continue;
        const char *name = grounds_spoken(arena, gist->name);
        if (strcmp(gist->lead, GIST_LATER) == 0)
            plan = arena_printf(arena, "%s, then '%s'", plan, name);
        else if (strcmp(gist->lead, GIST_STEP) == 0)
            step = gist;
        else
            grounds_merge(&grounds, arena, &gist->grounds);
        if (strcmp(gist->lead, GIST_GOAL) == 0)
            goal = arena_printf(arena, ", for the goal '%s'", name);
    }
    const char *words = grounds_words(&grounds, arena);
    reason = strcmp(reason, "started") == 0 ? "that is where it starts"
             : is_prose(reason) || !*words  ? grounds_public(arena, reason)
                                            : "";
    if (*reason)
        words = words_not_in(&grounds, text_of(answer->last, "text"), arena);
    answer_line(answer, "chose", text_of(decision, "rule"),
                arena_printf(arena, "'%s'%s%s%s%s%s%s",
                             grounds_spoken(arena, text_of(decision, "doing")), plan, goal,
                             *reason ? ", because " : "", reason, *words ? ": " : "", words));
    if (step && step->grounds.list.count)
        answer_line(answer, "chose", answer_rule(arena, step->where),
                    arena_printf(arena, "'%s' comes first because %s",
                                 grounds_spoken(arena, step->name),
                                 grounds_words(&step->grounds, arena)));
}

// `former` is the think before, whose choices are the nearest rivals of all; it may be NULL.
static void add_rivals(const Gists *gists, const Gists *former, const char *part, size_t most,
                       Doc *answer) {
    const Gist *shown[MOST_RIVALS] = {0};
    for (size_t n = 0; n < most; n++) {
        float nearest = 0;
        for (size_t i = 0; i < gists->list.count; i++) {
            const Gist *gist = &gists->list.items[i];
            if (gist->role != GIST_RIVAL || (n && strcmp(gist->name, shown[0]->name) == 0) ||
                counterpart(gists, gist, GIST_CHOSEN))
                continue;
            bool was_chosen = former && gist->grounds.list.count &&
                              counterpart(former, gist, GIST_CHOSEN) &&
                              !counterpart(gists, gist, GIST_ENDED);
            float nearness = gist->nearness + (was_chosen ? NEAR_FORMER : 0);
            if (nearness > nearest) {
                nearest = nearness;
                shown[n] = gist;
            }
        }
        if (!shown[n])
            return;
        answer_line(answer, part, answer_rule(answer->arena, shown[n]->where),
                    answer_gist(answer->arena, shown[n]));
    }
}

static void add_decision(Self *self, const Doc *decision, const Watch *watch, Doc *answer) {
    Arena *arena = answer->arena;
    const char *who = world_label(self->world, self->handle, arena),
               *doing = grounds_spoken(arena, text_of(decision, "doing"));
    int64_t since = (int64_t)doc_number(doc_get(decision, "since"), 0);
    bool decided = watch && watch->last.tick == since && !self->act->ordered;
    const char *was = decided ? grounds_spoken(arena, watch->was_doing) : "";
    const char *headline = answer_headline(arena, who, was, doing);
    doc_add_int(answer_line(answer, "turn", NULL, headline), "tick", since);
    if (*was) {
        bool prose = is_prose(watch->was_reason);
        answer_line(answer, "before", watch->was_rule,
                    arena_printf(arena, "'%s'%s%s", was, prose ? ", because " : "",
                                 prose ? watch->was_reason : ""));
    }
    if (decided)
        add_changes(watch, answer);
    add_choice(decision, watch && !self->act->ordered ? &watch->last.gists : NULL, answer);
    if (watch)
        add_rivals(&watch->last.gists, decided ? &watch->previous.gists : NULL,
                   decided ? "rival" : "still", decided ? MOST_RIVALS : 1, answer);
}

void answer_add(Self *self, const Doc *decision, const Watch *watch, Doc *answer) {
    Arena *arena = answer->arena;
    const char *who = world_label(self->world, self->handle, arena);
    if (!self_alive(self))
        answer_death(self, decision, answer);
    else if (self->kind->brain_count)
        add_decision(self, decision, watch, answer);
    if (!self->kind->brain_count)
        answer_line(answer, "mindless", answer_rule(arena, self->kind->where),
                    arena_printf(arena, "%s has no brain, and does only what a client says", who));
    if (self_alive(self))
        answer_present(self, answer);
}
