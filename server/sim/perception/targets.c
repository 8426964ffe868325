#include "sim/perception/targets.h"

#include "mind/expr/parts.h"
#include "mind/trace.h"
#include "sim/perception/memory.h"
#include "sim/state/departures.h"

typedef struct {
    Handle subject;
    float score;
} Candidate;

static const char *label(Self *self, Handle subject) {
    return world_label(self->world, subject, self->mind.trace->arena);
}

// The percepts that rules may choose from, with a bit for each.
typedef struct {
    uint64_t living, dead;
    uint64_t creatures; // of which it knows only what it remembers
    uint16_t kinds[KIND_MAX_MEMORY];
} Pool;

// A rule that begins with `it.is(KIND)` skips other kinds without running. A trace judges them all,
// so that `why` can say what each one failed.
static uint64_t eligible(const Self *self, const TargetRule *rule, const Pool *pool) {
    uint64_t bits = rule->dead ? pool->dead : pool->living, of_kind = 0;
    if (!bits || !rule->kinds || self->mind.trace)
        return bits;
    for (int32_t i = self->kind->memory.size; i-- > 0;)
        of_kind = of_kind << 1 | rule->kinds[pool->kinds[i]];
    return bits & of_kind;
}

static inline bool qualifies(Self *self, const TargetRule *rule, Handle subject) {
    self->it = subject;
    if (!rule->when)
        return true;
    if (!self->mind.trace)
        return (rule->kinds ? expr_rest_holds : expr_holds)(rule->when, &self->mind);
    const char *asked =
        arena_printf(self->mind.trace->arena, "%s as %s", label(self, subject), rule->slot->name);
    return trace_condition(&self->mind, 0, asked, rule->when);
}

static bool beats(const Self *self, Candidate candidate, Candidate best) {
    return !best.subject || candidate.score > best.score ||
           (candidate.score == best.score &&
            world_id_of(self->world, candidate.subject) < world_id_of(self->world, best.subject));
}

static float nearness(const Self *self, Handle subject) {
    Percept scratch;
    const Percept *belief = memory_believed(&self->beliefs, subject, &scratch);
    return -(belief ? maths_min(vec3_distance(self->pose->at, belief->at), SIM_FAR) : SIM_FAR);
}

static inline void judge(Self *self, const TargetRule *rule, Handle subject, Candidate *best,
                         Candidate *current) {
    Candidate candidate = {subject, rule->nearest ? nearness(self, subject) : 0};
    bool held = subject == *ROW_AT(Handle, self->mind.row, rule->slot->offset);
    if ((rule->nearest && !held && !self->mind.trace && !beats(self, candidate, *best)) ||
        !qualifies(self, rule, subject))
        return;
    if (!rule->nearest)
        candidate.score = expr_run(rule->score, &self->mind).number;
    if (held)
        *current = candidate;
    if (beats(self, candidate, *best))
        *best = candidate;
}

static void judge_everyone(Self *self, const TargetRule *rule, Candidate *best,
                           Candidate *current) {
    AGENT_EACH(slot, self->world) {
        const Presence *other = &self->world->presences[slot];
        if (slot != self->slot && rule->dead == ((other->tags & TAG(dead)) != 0) &&
            (!rule->kinds || rule->kinds[other->kind->index]))
            judge(self, rule, other->handle, best, current);
    }
}

static bool still_qualifies(Self *self, const TargetRule *rule, Handle target, uint64_t eligible) {
    const Percept *percept = memory_find(&self->beliefs, target);
    return percept && eligible >> (percept - memory_percepts(&self->beliefs)) & 1 &&
           qualifies(self, rule, target);
}

static void choose(Self *self, const TargetRule *rule, const Pool *pool) {
    Handle *target = ROW_AT(Handle, self->mind.row, rule->slot->offset);
    Tick *chosen_at = ROW_AT(Tick, self->mind.row, rule->offset);
    Candidate best = {0}, current = {0};
    bool settled = world_age_s(self->world, *chosen_at) >= rule->hold_s;
    uint64_t left = self->kind->omniscient ? 0 : eligible(self, rule, pool);
    // A recent choice stands against any rival, so they need not be judged.
    if (!settled && rule->plain && !self->mind.trace &&
        still_qualifies(self, rule, *target, left)) {
        self->it = HANDLE_NONE;
        return;
    }
    if (self->kind->omniscient)
        judge_everyone(self, rule, &best, &current);
    for (; left; left &= left - 1) {
        Percept *percept = &memory_percepts(&self->beliefs)[__builtin_ctzll(left)];
        if (pool->creatures & left & -left)
            self->recalled = percept;
        judge(self, rule, percept->subject, &best, &current);
    }
    self->it = HANDLE_NONE;
    if (current.subject && best.subject && best.subject != current.subject) {
        float to_beat = current.score + rule->keep * maths_max(1, fabsf(current.score));
        if (!settled || best.score <= to_beat) {
            if (self->mind.trace)
                trace_line(&self->mind, 0, TRACE_REJECTED, expr_where(rule->score),
                           "%s scores %.3g as %s, but %s", label(self, best.subject), best.score,
                           rule->slot->name,
                           settled
                               ? arena_printf(self->mind.trace->arena, "must beat %.3g", to_beat)
                               : "the last choice is too recent");
            best = current;
        }
    }
    if (best.subject != *target)
        *chosen_at = self->mind.now;
    *target = best.subject;
    if (self->mind.trace && best.subject)
        trace_line(&self->mind, 0, TRACE_CHOSEN, expr_where(rule->score),
                   "%s is %s, with a score of %.3g", rule->slot->name, label(self, best.subject),
                   best.score);
}

void targets_choose(Self *self) {
    if (!self->kind->targets.count)
        return;
    Pool pool;
    uint64_t living = 0, dead = 0, creatures = 0;
    const Percept *percepts = memory_percepts(&self->beliefs);
    // memory_fade has seen to the deaths that it has just witnessed.
    for (int32_t i = self->kind->memory.size; i-- > 0;) {
        const Kind *kind = world_kind_of(self->world, percepts[i].subject);
        bool is_dead = percepts[i].tags & TAG(dead);
        pool.kinds[i] = kind ? kind->index : 0;
        living = living << 1 | (kind && !is_dead);
        dead = dead << 1 | (kind && is_dead);
        creatures = creatures << 1 | (kind && kind->body.type != BODY_FIXTURE);
    }
    pool.living = living;
    pool.dead = dead;
    pool.creatures = beliefs_know_all(&self->beliefs) ? 0 : creatures;
    for (size_t i = 0; i < self->kind->targets.count; i++)
        choose(self, &self->kind->targets.items[i], &pool);
}

// Two ranks for each faction, living and dead, as memory_rank_by_faction reads them.
static const uint8_t *rank_factions(Defs *defs, const Kind *kind) {
    uint8_t *ranks = ARENA_NEW(&defs->arena, uint8_t, 2 * defs->faction_count), *next = ranks;
    for (uint32_t faction = 0; faction < defs->faction_count; faction++) {
        Relation relation = defs_relations(defs, kind)[faction];
        *next++ = relation == RELATION_ENEMY ? 1 : relation == RELATION_FRIEND ? 3 : 2;
        *next++ = 2; // dead
    }
    return ranks;
}

// The table of an earlier kind of its faction, with the same rule. Each has an entry for every
// kind, so a family shares one.
static const bool *shared_table(const Kind *kind, const TargetRule *rule) {
    for (const Kind *other = kind - kind->index; other < kind; other++)
        for (size_t i = 0; other->faction == kind->faction && i < other->targets.count; i++)
            if (other->targets.items[i].when == rule->when)
                return other->targets.items[i].kinds;
    return NULL;
}

// A dear query may keep or claim what it finds.
static bool is_plain(const Expr *expr) {
    return !expr || (!expr_is_random(expr) && !expr_effort(expr));
}

void targets_finish(Defs *defs, Kind *kind) {
    kind->ranks = rank_factions(defs, kind);
    for (size_t i = 0; i < kind->targets.count; i++) {
        TargetRule *rule = &kind->targets.items[i];
        rule->plain = is_plain(rule->when) && is_plain(rule->score);
        rule->nearest =
            rule->plain && rule->score && strcmp(expr_text(rule->score), TARGET_USUAL_SCORE) == 0;
        Name aspect;
        if (!rule->when || !expr_begins_by_asking(rule->when, "it", "is", &aspect) ||
            defs_tag(defs, aspect))
            continue;
        rule->kinds = shared_table(kind, rule);
        if (rule->kinds)
            continue;
        bool *kinds = ARENA_NEW(&defs->arena, bool, defs->kind_count);
        for (uint32_t other = 0; other < defs->kind_count; other++)
            kinds[other] = defs_has_aspect(defs, kind, &defs->kinds[other], 0, aspect);
        rule->kinds = kinds;
    }
}
