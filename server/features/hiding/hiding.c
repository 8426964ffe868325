#include "features/hiding/hiding.h"
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/perception/memory.h"
#include "sim/perception/noise.h"
#include "sim/perception/senses.h"
#include "sim/state/effects.h"
#include "sim/state/tags.h"

STATE_FIELDS(Breath, BREATH_STATE, breath_fields);

static const float BREATH_ALARM = 0.05f, GASP_ALARM = 0.6f;
static const float WINDED = 0.7f; // with more of its air spent, it cannot start to hold it
static const float INSIDE_M = 0.9f, REACH_M = 1.2f;

// NULL for a kind without `breath`.
static Breath *breath_of(const Beliefs *self) {
    const BreathDef *def = self->kind->features[FEATURE_hiding];
    return def ? ROW_AT(Breath, self->mind.row, def->offset) : NULL;
}

static void set_held(Self *self, Breath *breath, bool held, const char *state) {
    if (breath->held == held)
        return;
    breath->held = held;
    doc_add_text(self_emit(self, "breath"), "state", state);
}

static void use_air(Self *self, const BreathDef *def, Breath *breath) {
    float change = (breath->held ? 1 / def->hold_s : -1 / def->recover_s) * self_turn_s(self);
    breath->spent = maths_clamp(breath->spent + change, 0, 1);
    if (!breath->held || breath->spent < 1)
        return;
    set_held(self, breath, false, "gasp");
    self_noise(self, &(Noise){.at = self->pose->at,
                              .radius_m = def->gasp_m,
                              .alarm = GASP_ALARM,
                              .name = def->gasp,
                              .by = self->handle});
    self_wake(self);
}

// A breath has no maker, so a hearer learns of a place and not of a person.
static void breathe(Self *self, const BreathDef *def, Breath *breath) {
    if (breath->held || self->mind.now < breath->next_at)
        return;
    breath->next_at = world_after(self->world, def->every_s);
    float restless_s = world_age_s(self->world, breath->hidden_at) - def->calm_s;
    float share = maths_clamp(restless_s / def->rise_s, 0, 1);
    float radius_m = def->near_m + (def->far_m - def->near_m) * share;
    if (restless_s > 0)
        self_noise(self, &(Noise){.at = self->pose->at,
                                  .radius_m = radius_m,
                                  .alarm = BREATH_ALARM,
                                  .name = def->breath});
}

static void act(Self *self) {
    const BreathDef *def = self->kind->features[FEATURE_hiding];
    Breath *breath = breath_of(&self->beliefs);
    use_air(self, def, breath);
    if (!(self->agent->tags & TAG(hidden))) {
        breath->hidden_at = 0;
        return;
    }
    if (!breath->hidden_at)
        breath->hidden_at = self->mind.now;
    breathe(self, def, breath);
}

static Status hold_breath(Self *self, const Value *args) {
    Breath *breath = breath_of(&self->beliefs);
    if (!breath)
        return action_fail(self, "its kind has no `breath`");
    if (args[0].as.truth && !breath->held && breath->spent > WINDED)
        return action_fail(self, "it is still out of breath");
    set_held(self, breath, args[0].as.truth, args[0].as.truth ? "held" : "let_go");
    return STATUS_SUCCESS;
}

typedef struct {
    Handle finder, found;
} Finding;

static void apply_finding(World *world, const void *data) {
    const Finding *finding = data;
    if (!world_presence(world, finding->found) || !world_presence(world, finding->finder))
        return;
    Self found = world_self(world, handle_slot(finding->found));
    action_halt(&found);
    world_tag(world, finding->found, 0, TAG(hidden), finding->finder);
    Self finder = world_self(world, handle_slot(finding->finder));
    memory_note(&finder, &(Impression){.subject = finding->found,
                                       .sense = WORD_stimulus,
                                       .signal = 1,
                                       .at = point_none()});
    world_add_id(world, world_emit(world, "flushed", finding->found), "by", finding->finder);
}

static const Presence *hidden_in(const Self *self, const Presence *place) {
    const Presence *first = NULL;
    POINTS_EACH(point, &self->world->creatures, place->at, INSIDE_M) {
        const Presence *other = &self->world->presences[point->item];
        if ((other->tags & (TAG(hidden) | TAG(dead))) == TAG(hidden) &&
            vec3_distance(other->at, place->at) <= INSIDE_M && (!first || other->id < first->id))
            first = other;
    }
    return first;
}

// It learns whether anyone is there only once it has the door open.
static Status step_flush(Self *self, const Value *args) {
    const Presence *place = world_presence(self->world, args[0].as.agent);
    if (!place || place->kind->body.type != BODY_FIXTURE)
        return action_fail(self, "there is no such hiding place");
    if (!self->act->phase) {
        Status walk = body_go_to(self, &(Walk){place->at, REACH_M, gait_of(args[1].as.symbol)});
        if (walk != STATUS_SUCCESS)
            return walk;
        self->act->phase = 1;
    }
    Status status = body_use(self, place->handle, args[3].as.symbol, args[2].as.number);
    body_face(self, place->at);
    if (status != STATUS_SUCCESS)
        return status;
    const Presence *found = hidden_in(self, place);
    if (!found)
        return action_fail(self, "nobody is inside");
    self_queue(self, apply_finding, &(Finding){self->handle, found->handle}, sizeof(Finding));
    return STATUS_SUCCESS;
}

QUERY(ask_held) {
    return cell_bool(breath_of(self) && breath_of(self)->held);
}

QUERY(ask_left) {
    return cell_number(breath_of(self) ? 1 - breath_of(self)->spent : 1);
}

QUERY(ask_hidden_for) {
    const Breath *breath = breath_of(self);
    return cell_number(breath && breath->hidden_at ? beliefs_age_s(self, breath->hidden_at) : 0);
}

static void inspect(Self *self, Doc *out) {
    const Breath *breath = breath_of(&self->beliefs);
    if (!breath)
        return;
    Doc *map = doc_add_map(out, "breath");
    doc_add_bool(map, "held", breath->held);
    doc_add_float(map, "left", 1 - breath->spent);
}

static const ActionDef actions[] = {
    {"hold_breath",
     "Holds its breath, or lets it go. One that is held too long ends in a gasp.",
     {{"hold", VALUE_BOOL, "true", "False lets it go."}},
     AT_ONCE(hold_breath)},
    {"flush",
     "Goes to a hiding place and opens it. Succeeds if that drives someone out.",
     {{"place", VALUE_AGENT, NULL, "A locker or the like."},
      {"gait", VALUE_SYMBOL, "'walk'", "How it gets there.", "gait"},
      {"seconds", VALUE_NUMBER, "1", "How long the opening takes."},
      {"animation", VALUE_SYMBOL, "'open'", "What to play meanwhile."}},
     LASTING(.step = step_flush)},
    {0},
};

static const QueryDef queries[] = {
    {"breath.held",
     VALUE_BOOL,
     {0},
     ask_held,
     "Whether it is holding its breath.",
     .words = "it is holding its breath|it is not holding its breath"},
    {"breath.left",
     VALUE_NUMBER,
     {0},
     ask_left,
     "The share of its air that it has left, for holding its breath.",
     .words = "it has #% of its air left",
     .range = {0, 1}},
    {"hidden_for",
     VALUE_NUMBER,
     {0},
     ask_hidden_for,
     "Seconds that it has been hiding.",
     .words = "it has been hiding for # s"},
    {0},
};

extern const LoadSection hiding_section;

const Feature hiding_feature = {.name = "hiding",
                                .keys = &hiding_section,
                                .actions = actions,
                                .queries = queries,
                                .act = act,
                                .inspect = inspect};
