#include "features/squad/squad.h"
#include "sim/action/action.h"
#include "sim/perception/beliefs.h"

static const float BEAT_S = 0.3f, LONE_BEAT_S = 1;
static const float GAP_M = 1.8f, CATCH_UP_M = 4, SET_OFF_M = 0.7f;

STATE_FIELDS(Member, MEMBER_STATE, member_fields);
STATE_FIELDS(Squad, SQUAD_STATE, squad_fields);

static void apply_update(World *world, const void *data) {
    Handle agent = *(const Handle *)data;
    Member *member = squad_member(world, agent);
    if (!member || world->agents[handle_slot(agent)].tags & TAG(dead))
        return;
    if (!squad_led_by(world, member->leader)) {
        *member = (Member){.leader = agent, .beat_at = member->beat_at};
        *squad_led_by(world, agent) = (Squad){.count = 1, .members = {agent}};
    }
    coordinator_update(world, agent);
}

static void think(Self *self) {
    const SquadKind *rules = self->kind->features[FEATURE_squad];
    Member *member = squad_member(self->world, self->handle);
    const Squad *squad = squad_led_by(self->world, member->leader);
    if (!rules->coordinates || self->mind.now < member->beat_at ||
        (squad && member->leader != self->handle))
        return;
    member->beat_at = world_after(self->world, squad && squad->count == 1 ? LONE_BEAT_S : BEAT_S);
    self_queue(self, apply_update, &self->handle, sizeof self->handle);
}

static void ended(Self *self) {
    squad_leave(self->world, self->handle);
}

static Status report_order(Self *self, const Value *args) {
    if (!squad_under_orders(&self->beliefs))
        return STATUS_SUCCESS;
    Member *member = squad_member(self->world, self->handle);
    for (int report = REPORT_DONE; report < REPORT_COUNT; report++)
        if (squad_words(self->defs)->reports[report] == args[0].as.symbol)
            member->report = (uint8_t)report;
    member->reported_at = self->mind.now;
    Doc *event = self_emit(self, "squad_report");
    doc_add_text(event, "order", defs_text(self->defs, member->order));
    doc_add_text(event, "result", defs_text(self->defs, args[0].as.symbol));
    return STATUS_SUCCESS;
}

// The act's phase is 1 while he stands in his place, so that he does not set off at every step of
// the man ahead.
static Status keep_station(Self *self, const Value *args) {
    const Member *member = squad_under_orders(&self->beliefs);
    const Presence *ahead = member ? world_presence(self->world, member->behind) : NULL;
    if (!ahead)
        return action_fail(self, "it has nobody to follow");
    float gap_m = vec3_distance(self->pose->at, ahead->at);
    if (point_is_set(member->look) && gap_m < CATCH_UP_M)
        body_face(self, member->look);
    else
        crowd_face_ahead(self->walker);
    bool moving_on = vec2_length(ahead->velocity) > 0.5f && gap_m > GAP_M + 0.2f;
    if (self->act->phase && gap_m < GAP_M + SET_OFF_M && !moving_on) {
        body_animate(self, WORD_idle, SIM_FAR, HANDLE_NONE);
        return STATUS_RUNNING;
    }
    Walk walk = {.to = ahead->at,
                 .within_m = GAP_M,
                 .target = ahead->handle,
                 .gait = gap_m > CATCH_UP_M ? GAIT_RUN : gait_of(args[0].as.symbol)};
    Status status = body_go_to(self, &walk);
    self->act->phase = status == STATUS_SUCCESS;
    return status == STATUS_FAILURE ? status : STATUS_RUNNING;
}

static const ActionDef actions[] = {
    {"report_order",
     "Tells its squad how its order has ended. Does nothing if it has none.",
     {{"result", VALUE_SYMBOL, NULL, "done, failed or refused.", "done|failed|refused"}},
     AT_ONCE(report_order)},
    {"keep_station",
     "For an order with a man to be `behind`, as follow, rear and watch have: stays behind the man "
     "ahead, facing as told, and runs "
     "to catch up.",
     {{"gait", VALUE_SYMBOL, "'walk'", "While it is in its place.", "gait"}},
     LASTING(.step = keep_station, .limbs = LIMBS_LEGS)},
    {0},
};

extern const LoadSection squad_section;

const Feature squad_feature = {.name = "squad",
                               .keys = &squad_section,
                               .actions = actions,
                               .queries = squad_queries,
                               .ended = ended,
                               .think = think,
                               .inspect = squad_inspect,
                               .explain = squad_explain};
