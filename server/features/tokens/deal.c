// Dealing tokens: to those who have waited longest, unless a score says otherwise.
#include "base/sort.h"
#include "features/squad/squad.h"
#include "features/tokens/tokens.h"
#include "sim/state/effects.h"

typedef LIST(TokenBid) Bids;

static uint32_t group_of(const World *world, const Presence *agent, TokenGroup group) {
    const Member *member = group == SHARED_BY_SQUAD ? squad_member(world, agent->handle) : NULL;
    switch (group) {
    case SHARED_BY_FACTION: return agent->faction;
    case SHARED_BY_KIND: return agent->kind->index;
    case SHARED_BY_SQUAD: return member && member->leader ? member->leader : agent->handle;
    default: return 0;
    }
}

// Those who have lately held it are listed too, for the `gap` between turns.
static void gather(World *world, Arena *arena, Bids *bids) {
    AGENT_EACH(slot, world) {
        const Presence *agent = &world->presences[slot];
        const TokensKind *tokens = agent->kind->features[FEATURE_tokens];
        for (size_t i = 0; tokens && i < tokens->rules.count; i++) {
            const TokenRule *rule = &tokens->rules.items[i];
            TokenState *state = ROW_AT(TokenState, world->rows[slot], rule->offset);
            if (state->wanted_at || world_age_s(world, state->last_taken_at) < rule->gap_s)
                LIST_PUSH_IN(
                    arena, *bids,
                    (TokenBid){rule, state, slot, agent->id, group_of(world, agent, rule->group)});
        }
    }
}

static int compare_pools(const TokenBid *a, const TokenBid *b) {
    const uint32_t first[] = {a->rule->name, a->rule->group, a->group, a->state->target};
    const uint32_t second[] = {b->rule->name, b->rule->group, b->group, b->state->target};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

// By pool; and within one, the holders and then the queue. The sort leaves ties in id order.
static bool comes_first(const void *first, const void *second, const void *context) {
    const TokenBid *a = first, *b = second;
    int pools = compare_pools(a, b);
    if (pools)
        return pools < 0;
    if (!a->state->taken_at != !b->state->taken_at)
        return a->state->taken_at;
    if (!a->state->wanted_at != !b->state->wanted_at)
        return a->state->wanted_at;
    return a->state->score - world_age_s(context, b->state->wanted_at) >
           b->state->score - world_age_s(context, a->state->wanted_at);
}

static void grant(World *world, const TokenBid *bid) {
    bid->state->taken_at = bid->state->last_taken_at = world->clock.now;
    world->paces[bid->slot].woken = true;
    Doc *event = world_emit(world, "token", world->presences[bid->slot].handle);
    doc_add_text(event, "name", defs_text(world->defs, bid->rule->name));
    doc_add_bool(event, "held", true);
    world_add_id(world, event, "target", bid->state->target);
}

static void deal_pool(World *world, const TokenBid *bids, uint32_t count) {
    Tick latest = 0;
    uint32_t holders = 0;
    for (uint32_t i = 0; i < count; i++) {
        holders += bids[i].state->taken_at != 0;
        latest = bids[i].state->last_taken_at > latest ? bids[i].state->last_taken_at : latest;
    }
    while (holders < count && bids[holders].state->wanted_at &&
           holders < bids[holders].state->count &&
           world_age_s(world, latest) >= bids[holders].rule->gap_s) {
        grant(world, &bids[holders++]);
        latest = world->clock.now;
    }
    for (uint32_t i = 0; i < count; i++)
        bids[i].state->holders = holders;
    if (holders)
        tokens_surround(world, bids, holders);
}

void tokens_deal(World *world) {
    if (!world->order.count)
        return;
    Self any = world_self(world, world->order.items[0]);
    Bids bids = {0};
    gather(world, self_scratch(&any), &bids);
    SORT(bids.items, bids.count, comes_first, world);
    for (size_t first = 0, end = 0; first < bids.count; first = end) {
        while (end < bids.count && compare_pools(&bids.items[first], &bids.items[end]) == 0)
            end++;
        deal_pool(world, bids.items + first, (uint32_t)(end - first));
    }
}
