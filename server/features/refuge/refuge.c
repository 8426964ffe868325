#include "features/refuge/refuge.h"

#include "features/features.h"
#include "features/spots/report.h"

static const float SHOWN_FOR_S = 2;

// What it last asked, so that `why` can ask again.
#define REFUGE_STATE(FIELD, ARRAY) \
    FIELD(tick, asked_at, 0) \
    FIELD(vec3, threat, 0) \
    FIELD(f32, distance_m, 0)
STATE_STRUCT(Refuge, REFUGE_STATE);
static STATE_FIELDS(Refuge, REFUGE_STATE, refuge_fields);

static const SpotPoint *judge(SpotJudgement *judgement, Beliefs *self, const SpotRule *rule) {
    const Refuge *refuge = ROW_AT(Refuge, self->mind.row, rule->offset);
    return spot_judge(judgement, self, rule,
                      (SpotQuestion){refuge->threat, refuge->distance_m, point_none()});
}

Vec3 refuge_choose(Beliefs *self, Vec3 threat, float distance_m) {
    const SpotRule *rule = self->kind->features[FEATURE_refuge];
    if (!rule)
        return point_none();
    *ROW_AT(Refuge, self->mind.row, rule->offset) = (Refuge){self->mind.now, threat, distance_m};
    SpotJudgement judgement;
    return judge(&judgement, self, rule) ? judgement.winner->at : point_none();
}

static void inspect(Self *self, Doc *out) {
    const SpotRule *rule = self->kind->features[FEATURE_refuge];
    if (!rule ||
        beliefs_age_s(&self->beliefs, ROW_AT(Refuge, self->mind.row, rule->offset)->asked_at) >
            SHOWN_FOR_S)
        return;
    SpotJudgement judgement;
    judge(&judgement, &self->beliefs, rule);
    spot_report(&judgement, out);
}

static void explain(Self *self) {
    inspect(self, NULL);
}

static void read_kind(WorldLoad *load, Kind *kind, const Doc *doc) {
    doc = doc_get(doc, "refuge");
    if (!doc || kind->body.type != BODY_CREATURE)
        return;
    SpotRule rule = spot_rule_load(load, kind, doc);
    rule.offset = layout_embed(&kind->layout, "refuge", refuge_fields(), 0);
    kind->features[FEATURE_refuge] = arena_copy(&load->defs->arena, &rule, sizeof rule);
}

static const LoadSection refuge_section = {
    .kind_keys = (const Key[]){{"refuge", KEY_STRUCT,
                                .doc = "The spot by which `flee` chooses where to run, on top of "
                                       "the standard `refuge_tactics`.",
                                .keys = spot_keys},
                               {0}},
    .standard = {NULL, "refuge_tactics"},
    .kind = read_kind};

const Feature refuge_feature = {
    .name = "refuge", .keys = &refuge_section, .inspect = inspect, .explain = explain};
