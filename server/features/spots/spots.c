#include "features/spots/spots.h"

#include "features/spots/claims.h"
#include "features/spots/report.h"
#include "sim/action/action.h"

static const float TRY_AGAIN_S = 0.25f; // after a judgement that found nothing
static const float SHOWN_FOR_S = 30;    // after it was last asked for

STATE_FIELDS(SpotState, SPOT_STATE, spot_fields);
STATE_FIELDS(SpotClaim, SPOT_CLAIM_STATE, spot_claim_fields);

const SpotRule *spots_rule(const Kind *kind, Name name) {
    const SpotsKind *spots = kind->features[FEATURE_spots];
    for (size_t i = 0; spots && i < spots->rules.count; i++)
        if (spots->rules.items[i].name == name)
            return &spots->rules.items[i];
    return NULL;
}

static Vec3 held_point(const SpotState *state) {
    return state->holds ? state->at : point_none();
}

const SpotPoint *spots_judge(SpotJudgement *judgement, Beliefs *self, const SpotRule *rule) {
    const SpotState *state = spots_state(self, rule);
    Vec3 avoided[SPOT_MAX_AVOIDED];
    SpotQuestion question = {point_none(), .held = held_point(state), .avoided = avoided};
    for (int i = 0; i < SPOT_MAX_AVOIDED; i++)
        if (self->mind.now < state->avoided_until[i])
            avoided[question.avoided_count++] = state->avoided[i];
    spot_judge(judgement, self, rule, question);
    judgement->question.avoided = NULL;
    return judgement->winner;
}

Vec3 spots_choose(Beliefs *self, const SpotRule *rule) {
    SpotJudgement judgement;
    const SpotPoint *winner = spots_judge(&judgement, self, rule);
    SpotState *state = spots_state(self, rule);
    if (self->mind.rehearsing)
        return winner ? winner->at : point_none();
    state->judged_at = state->asked_at = self->mind.now;
    state->holds = winner != NULL;
    if (winner && winner != judgement.held) {
        state->at = winner->at;
        state->facing_deg = winner->facing_deg;
        state->cover = winner->cover;
        state->chosen_at = self->mind.now;
    }
    return held_point(state);
}

static bool still_stands(Beliefs *self, const SpotRule *rule) {
    const SpotState *state = spots_state(self, rule);
    float age_s = beliefs_age_s(self, state->judged_at);
    if (state->asked_at == self->mind.now && state->judged_at && rule->hold_s > 0)
        return true;
    if (!state->holds)
        return age_s < maths_min(rule->hold_s, TRY_AGAIN_S);
    return age_s < rule->hold_s &&
           spot_still_passes(self, rule,
                             &(SpotPoint){state->at, 0, state->facing_deg, state->cover});
}

QUERY(ask_best) {
    const SpotRule *rule = spots_rule(self->kind, args[0].symbol);
    if (!rule)
        return cell_point(point_none());
    SpotState *state = spots_state(self, rule);
    Vec3 at = still_stands(self, rule) ? held_point(state) : spots_choose(self, rule);
    if (!self->mind.rehearsing) {
        state->asked_at = self->mind.now;
        if (rule->claims)
            spot_queue_claim(self, rule);
    }
    return cell_point(at);
}

QUERY(ask_held) {
    const SpotRule *rule = spots_rule(self->kind, args[0].symbol);
    return cell_point(rule ? held_point(spots_state(self, rule)) : point_none());
}

QUERY(ask_held_facing) {
    const SpotRule *rule = spots_rule(self->kind, args[0].symbol);
    return cell_number(rule ? spots_state(self, rule)->facing_deg : 0);
}

static const QueryDef queries[] = {
    {"best",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_best,
     "The best point by one of its `spots`, or none. It holds that choice.",
     "spot",
     true,
     "spot",
     .words = "it has found a place for $1|it finds no place for $1|its $1",
     .effort = EFFORT_PATH},
    {"held",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_held,
     "The point that `best` last gave, with no new judgement.",
     "spot",
     .symbols = "spot",
     .words = "it has chosen its $1|it has chosen no $1|its $1"},
    {"held_facing",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_held_facing,
     "Which way the point that `best` last gave faces, if it is a place, a cover point or a "
     "doorway.",
     "spot",
     .symbols = "spot",
     .words = "its $1 faces # degrees"},
    {0},
};

static Status leave_spot(Self *self, const Value *args) {
    const SpotRule *rule = spots_rule(self->kind, args[0].as.symbol);
    if (!rule)
        return action_fail(self, "it has no such spot");
    SpotState *state = spots_state(&self->beliefs, rule);
    if (state->holds && args[1].as.number > 0) {
        int oldest = 0;
        for (int i = 1; i < SPOT_MAX_AVOIDED; i++)
            oldest = state->avoided_until[i] < state->avoided_until[oldest] ? i : oldest;
        state->avoided[oldest] = state->at;
        state->avoided_until[oldest] = world_after(self->world, args[1].as.number);
    }
    state->holds = false;
    state->judged_at = 0;
    spot_queue_claim(&self->beliefs, rule);
    return STATUS_SUCCESS;
}

static const ActionDef actions[] = {
    {"leave_spot",
     "Lets go of the point that it holds, and of any claim on it, so that `best` chooses afresh.",
     {{"spot", VALUE_SYMBOL, NULL, "One of its `spots`.", "spot"},
      {"avoid", VALUE_NUMBER, "0",
       "Seconds for which it keeps `apart` from that point. It remembers four such."}},
     AT_ONCE(leave_spot)},
    {0},
};

static void show_each(Self *self, Doc *out) {
    const SpotsKind *spots = self->kind->features[FEATURE_spots];
    for (size_t i = 0; spots && self_alive(self) && i < spots->rules.count; i++) {
        const SpotRule *rule = &spots->rules.items[i];
        if (beliefs_age_s(&self->beliefs, spots_state(&self->beliefs, rule)->asked_at) >
            SHOWN_FOR_S)
            continue;
        SpotJudgement judgement;
        spots_judge(&judgement, &self->beliefs, rule);
        spot_report(&judgement, out);
    }
}

static void explain(Self *self) {
    show_each(self, NULL);
}

static const Key spots_kind_keys[] = {
    {"spots", KEY_NAMED, .doc = "Rules that each choose a place, for `best(NAME)`.",
     .keys = spot_keys},
    {0},
};

static void read_kind(WorldLoad *load, Kind *kind, const Doc *doc) {
    doc = doc_get(doc, "spots");
    if (!doc_is(doc, DOC_MAP))
        return;
    if (doc->count > KIND_MAX_SPOTS) {
        report_error(load->loader->report, doc->where, "a kind may have at most %d spots",
                     KIND_MAX_SPOTS);
        return;
    }
    SpotsKind *spots = ARENA_NEW(&load->defs->arena, SpotsKind, 1);
    DOC_EACH(entry, doc) {
        if (entry->type == DOC_NIL)
            continue;
        SpotRule rule = spot_rule_load(load, kind, entry);
        rule.offset =
            layout_embed(&kind->layout, arena_printf(load->loader->scratch, "spot.%s", entry->key),
                         spot_fields(), FIELD_EXACT);
        LIST_PUSH_IN(&load->defs->arena, spots->rules, rule);
    }
    spots->claim_offset =
        layout_embed(&kind->layout, "spot_claim", spot_claim_fields(), FIELD_EXACT);
    kind->features[FEATURE_spots] = spots;
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    return strcmp(sort, "spot") == 0 && load_add_names(load, kind, "spots", NULL, names);
}

static const LoadSection spots_section = {
    .kind_keys = spots_kind_keys, .kind = read_kind, .symbols = symbols};

const Feature spots_feature = {.name = "spots",
                               .keys = &spots_section,
                               .actions = actions,
                               .queries = queries,
                               .think = spot_review_claim,
                               .inspect = show_each,
                               .explain = explain};
