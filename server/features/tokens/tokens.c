// An agent's side of taking turns: wanting a token, giving it back, and keeping to its slot.
#include "features/tokens/tokens.h"

#include "mind/trace.h"
#include "sim/action/action.h"
#include "sim/perception/beliefs.h"

static const float DEAL_EVERY_S = 0.1f;
static const float THERE_M = 0.35f, SET_OFF_M = 0.8f, RUN_BEYOND_M = 2.5f;
static const float ARC_DEG = 50; // of the circle that it walks at a time

static const TokenRule *rule_named(const Kind *kind, Name name) {
    const TokensKind *tokens = kind->features[FEATURE_tokens];
    for (size_t i = 0; tokens && i < tokens->rules.count; i++)
        if (tokens->rules.items[i].name == name)
            return &tokens->rules.items[i];
    return NULL;
}

static TokenState *state_of(const Beliefs *self, const TokenRule *rule) {
    return ROW_AT(TokenState, self->mind.row, rule->offset);
}

static const TokenState *state_named(const Beliefs *self, Name name) {
    static const TokenState none = {0};
    const TokenRule *rule = rule_named(self->kind, name);
    return rule ? state_of(self, rule) : &none;
}

// In the world's row: someone has wanted a token since the last deal. Without it, a world that has
// no use for tokens would still look through its agents for them.
static bool *any_wanted(const World *world) {
    return ROW_AT(bool, world->row, *(const uint32_t *)world->defs->features[FEATURE_tokens]);
}

static void apply_want(World *world, const void *data) {
    (void)data;
    *any_wanted(world) = true;
}

static void merge(World *world) {
    Tick period = defs_ticks(world->defs, DEAL_EVERY_S);
    if (!*any_wanted(world) || (period > 1 && world->clock.now % period))
        return;
    *any_wanted(world) = false;
    tokens_deal(world);
}

void token_give_back(Self *self, const TokenRule *rule, const char *cause) {
    TokenState *state = state_of(&self->beliefs, rule);
    if (state->taken_at) {
        state->rests_until = world_after(self->world, rule->rest_s);
        Doc *event = self_emit(self, "token");
        doc_add_text(event, "name", defs_text(self->defs, rule->name));
        doc_add_bool(event, "held", false);
        doc_add_text(event, "cause", cause);
    }
    state->taken_at = state->wanted_at = 0;
    state->slot = (Vec2){0, 0};
}

// A running tree also makes later brains wait, but that is the agent going about its business.
static bool is_interrupted(const Self *self) {
    uint8_t taker = self->agent->taken_over;
    return self->act->ordered ||
           (taker && taker <= self->kind->brain_count &&
            strcmp(self->kind->brains[taker - 1].type->type, "machines") == 0);
}

// Why it has no use for the token now; NULL if it has.
static const char *no_use(Self *self, const TokenRule *rule, Handle target) {
    const TokenState *state = state_of(&self->beliefs, rule);
    if (is_interrupted(self))
        return "interrupted";
    if ((rule->target && !target) || (state->wanted_at && target != state->target) ||
        self->mind.now < state->rests_until || (rule->when && !expr_holds(rule->when, &self->mind)))
        return "unwanted";
    return rule->longest_s > 0 && state->taken_at &&
                   world_age_s(self->world, state->taken_at) >= rule->longest_s
               ? "timed_out"
               : NULL;
}

static void review(Self *self, const TokenRule *rule) {
    TokenState *state = state_of(&self->beliefs, rule);
    Handle target = rule->target ? expr_run(rule->target, &self->mind).agent : HANDLE_NONE;
    const char *cause = no_use(self, rule, target);
    if (cause) {
        token_give_back(self, rule, cause);
        return;
    }
    state->wanted_at = state->wanted_at ? state->wanted_at : self->mind.now;
    state->target = target;
    state->count = (uint32_t)maths_round(
        maths_clamp(expr_run(rule->count, &self->mind).number, 0, TOKEN_MAX_COUNT));
    state->score = expr_run(rule->score, &self->mind).number;
    state->radius_m =
        rule->radius ? maths_clamp(expr_run(rule->radius, &self->mind).number, 0.1f, 1000) : 0;
    self_queue(self, apply_want, "", 1);
}

static void think(Self *self) {
    const TokensKind *tokens = self->kind->features[FEATURE_tokens];
    for (size_t i = 0; i < tokens->rules.count; i++)
        review(self, &tokens->rules.items[i]);
}

static void ended(Self *self) {
    const TokensKind *tokens = self->kind->features[FEATURE_tokens];
    for (size_t i = 0; i < tokens->rules.count; i++)
        token_give_back(self, &tokens->rules.items[i], "gone");
}

static Vec3 centre_of(const Beliefs *self, const TokenState *state) {
    bool placed = state->taken_at && vec2_length(state->slot) > 0;
    return placed ? memory_locate(self, (Value){VALUE_AGENT, cell_agent(state->target)})
                  : point_none();
}

static Vec3 slot_of(const Beliefs *self, const TokenState *state) {
    Vec3 centre = centre_of(self, state);
    return point_is_set(centre) ? vec3_shift(centre, state->slot) : centre;
}

QUERY(ask_has) {
    return cell_bool(state_named(self, args[0].symbol)->taken_at != 0);
}
QUERY(ask_holders) {
    const TokenState *state = state_named(self, args[0].symbol);
    return cell_number(state->wanted_at ? (float)state->holders : 0);
}
QUERY(ask_slot) {
    return cell_point(slot_of(self, state_named(self, args[0].symbol)));
}

static const QueryDef queries[] = {
    {"has_token",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_has,
     "Whether it holds a token, so that it is its turn.",
     "token",
     .symbols = "token",
     .words = "it has the token $1|it does not have the token $1"},
    {"token_holders",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_holders,
     "How many hold a token that it holds or waits for.",
     "token",
     .symbols = "token",
     .words = "# hold the token $1"},
    {"slot",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_slot,
     "Its place round the target of a token that has a `radius`; none unless it holds one.",
     "token",
     .symbols = "token",
     .words = "it has a slot in $1|it has no slot in $1|its slot"},
    {0},
};

static Status give_token(Self *self, const Value *args) {
    const TokenRule *rule = rule_named(self->kind, args[0].as.symbol);
    if (rule && state_of(&self->beliefs, rule)->taken_at)
        token_give_back(self, rule, "given");
    return STATUS_SUCCESS;
}

// The next place on its way round the circle, so that it does not cut past the target.
static Vec3 way_round(const Self *self, Vec3 centre, Vec2 slot) {
    Vec2 own = vec3_toward(centre, self->pose->at);
    float turn_deg = maths_turn(vec2_angle(own), vec2_angle(slot));
    Vec3 step = vec3_shift(
        centre, vec2_scale(vec2_heading(vec2_angle(own) + maths_clamp(turn_deg, -ARC_DEG, ARC_DEG)),
                           vec2_length(slot) * 1.15f));
    bool open = fabsf(turn_deg) > ARC_DEG &&
                space_straight(self->space, self->pose->at, step, self->kind->body.radius_m);
    return open ? step : vec3_shift(centre, slot);
}

// The act's phase is 1 while it stands in its slot, so that it does not shuffle at the target's
// every step.
static Status surround(Self *self, const Value *args) {
    const TokenState *state = state_named(&self->beliefs, args[0].as.symbol);
    Vec3 centre = centre_of(&self->beliefs, state);
    if (!point_is_set(centre))
        return action_fail(self, "it has no slot");
    float gap_m = vec3_distance(self->pose->at, vec3_shift(centre, state->slot));
    if (self->act->phase && gap_m < SET_OFF_M) {
        body_animate(self, WORD_idle, SIM_FAR, state->target);
        body_face(self, centre);
        return STATUS_RUNNING;
    }
    Status status = body_go_to(
        self, &(Walk){.to = way_round(self, centre, state->slot),
                      .within_m = THERE_M,
                      .near_enough = true,
                      .gait = gap_m > RUN_BEYOND_M ? GAIT_RUN : gait_of(args[1].as.symbol)});
    if (gap_m < RUN_BEYOND_M)
        body_face(self, centre);
    else
        crowd_face_ahead(self->walker);
    self->act->phase = status == STATUS_SUCCESS;
    return status == STATUS_FAILURE ? status : STATUS_RUNNING;
}

static const ActionDef actions[] = {
    {"give_token",
     "Ends its turn, and goes to the back of the queue. Does nothing if it has none.",
     {{"token", VALUE_SYMBOL, NULL, "One of its `tokens`.", "token"}},
     AT_ONCE(give_token)},
    {"surround",
     "Circles to its slot, and keeps to it, facing the target. Fails once it has no slot.",
     {{"token", VALUE_SYMBOL, NULL, "One of its `tokens` that has a `radius`.", "token"},
      {"gait", VALUE_SYMBOL, "'walk'", "Near its slot. From further off it runs.", "gait"}},
     LASTING(.step = surround)},
    {0},
};

static void inspect(Self *self, Doc *out) {
    const TokensKind *tokens = self->kind->features[FEATURE_tokens];
    Doc *list = tokens ? doc_add_list(out, "tokens") : NULL;
    for (size_t i = 0; tokens && i < tokens->rules.count; i++) {
        const TokenState *state = state_of(&self->beliefs, &tokens->rules.items[i]);
        Doc *item = doc_add_map(list, NULL);
        doc_add_text(item, "name", defs_text(self->defs, tokens->rules.items[i].name));
        doc_add_bool(item, "held", state->taken_at != 0);
        doc_add_bool(item, "wanted", state->wanted_at != 0);
        if (point_is_set(slot_of(&self->beliefs, state)))
            doc_add_point(item, "slot", slot_of(&self->beliefs, state));
    }
}

static void explain(Self *self) {
    const TokensKind *tokens = self->kind->features[FEATURE_tokens];
    Mind *mind = &self->mind;
    for (size_t i = 0; tokens && self_alive(self) && i < tokens->rules.count; i++) {
        const TokenRule *rule = &tokens->rules.items[i];
        const TokenState *state = state_of(&self->beliefs, rule);
        const char *name = defs_text(self->defs, rule->name);
        if (state->taken_at)
            trace_line(mind, 0, TRACE_HELD, rule->where, "it has held the token %s for %.1f s",
                       name, world_age_s(self->world, state->taken_at));
        else if (state->wanted_at)
            trace_line(mind, 0, TRACE_REJECTED, rule->where,
                       "it has waited %.1f s for the token %s, of which %u of %u are taken",
                       world_age_s(self->world, state->wanted_at), name, state->holders,
                       state->count);
        else if (is_interrupted(self))
            trace_line(mind, 0, TRACE_REJECTED, rule->where,
                       "an order or an outer state keeps it from the token %s", name);
        else if (mind->now < state->rests_until)
            trace_line(mind, 0, TRACE_REJECTED, rule->where,
                       "it rests from the token %s for %.1f s more", name,
                       -world_age_s(self->world, state->rests_until));
        else if (!rule->when ||
                 trace_condition(mind, 0,
                                 arena_printf(mind->trace->arena, "it wants the token %s", name),
                                 rule->when))
            trace_line(mind, 0, TRACE_NOTE, rule->where, "it is not in the queue for the token %s",
                       name);
    }
}

extern const LoadSection tokens_section;

const Feature tokens_feature = {.name = "tokens",
                                .keys = &tokens_section,
                                .actions = actions,
                                .queries = queries,
                                .merge = merge,
                                .ended = ended,
                                .think = think,
                                .inspect = inspect,
                                .explain = explain};
