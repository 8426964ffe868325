#include "features/squad/squad.h"
#include "mind/trace.h"
#include "sim/action/action.h"
#include "sim/perception/beliefs.h"

static const float BEAT_S = 0.3f, LONE_BEAT_S = 1;
static const float GAP_M = 1.8f, CATCH_UP_M = 4, SET_OFF_M = 0.7f;
static const float ANSWER_FOR_S = 6;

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

static const Member *own_member(const Beliefs *self) {
    const SquadKind *rules = self->kind->features[FEATURE_squad];
    return rules ? ROW_AT(Member, self->mind.row, rules->member_offset) : NULL;
}

// The order that is his to carry out, or NULL.
static const Member *under_orders(const Beliefs *self) {
    const Member *member = own_member(self);
    return member && member->order && member->report == REPORT_NONE ? member : NULL;
}

static const Squad *own_squad(const Beliefs *self) {
    const Member *member = own_member(self);
    const uint8_t *row = member ? beliefs_group_row(self, member->leader) : NULL;
    const SquadKind *rules =
        row ? beliefs_kind(self, member->leader)->features[FEATURE_squad] : NULL;
    return rules ? ROW_AT(const Squad, row, rules->squad_offset) : NULL;
}

static Status report_order(Self *self, const Value *args) {
    if (!under_orders(&self->beliefs))
        return STATUS_SUCCESS;
    Member *member = squad_member(self->world, self->handle);
    for (int report = REPORT_DONE; report < REPORT_COUNT; report++)
        if (squad_words(self->defs)->reports[report] == args[0].as.symbol)
            member->report = (uint8_t)report;
    member->reported_at = self->mind.now;
    Doc *event = self_emit(self, "squad_report");
    doc_add_text(event, "order",
                 defs_text(self->defs, squad_words(self->defs)->orders[member->order]));
    doc_add_text(event, "result", defs_text(self->defs, args[0].as.symbol));
    return STATUS_SUCCESS;
}

// The act's phase is 1 while he stands in his place, so that he does not set off at every step of
// the man ahead.
static Status keep_station(Self *self, const Value *args) {
    const Member *member = under_orders(&self->beliefs);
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

QUERY(ask_order) {
    const Member *member = under_orders(self);
    return cell_symbol(member ? squad_words(self->defs)->orders[member->order] : NAME_NONE);
}
QUERY(ask_order_at) {
    const Member *member = under_orders(self);
    return cell_point(member ? member->to : point_none());
}
QUERY(ask_refused) {
    const Member *member = own_member(self);
    return cell_bool(member && member->report == REPORT_REFUSED &&
                     beliefs_age_s(self, member->reported_at) < ANSWER_FOR_S);
}
QUERY(ask_size) {
    const Squad *squad = own_squad(self);
    return cell_number(squad && squad->count ? (float)squad->count : 1);
}
QUERY(ask_leads) {
    const Member *member = own_member(self);
    return cell_bool(member && member->leader == self->handle && own_squad(self)->count > 1);
}
QUERY(ask_behaviour) {
    const Squad *squad = own_squad(self);
    return cell_symbol(squad ? squad_words(self->defs)->behaviours[squad->behaviour] : NAME_NONE);
}

static const QueryDef queries[] = {
    {"order",
     VALUE_SYMBOL,
     {VALUE_NONE},
     ask_order,
     "What its squad wants of it, until it reports: fire, cover, advance, lead, follow, rear, "
     "sweep, watch, or none."},
    {"order.at",
     VALUE_POINT,
     {VALUE_NONE},
     ask_order_at,
     "Where to go or, for `fire`, what to fire at."},
    {"order.refused",
     VALUE_BOOL,
     {VALUE_NONE},
     ask_refused,
     "Whether it has refused an order in the last 6 seconds."},
    {"squad.size",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_size,
     "How many are in its squad, itself included."},
    {"squad.leads", VALUE_BOOL, {VALUE_NONE}, ask_leads, "Whether it leads others."},
    {"squad.behaviour",
     VALUE_SYMBOL,
     {VALUE_NONE},
     ask_behaviour,
     "get_to_cover, advance_cover, orderly_advance, search, or none."},
    {0},
};

static const ActionDef actions[] = {
    {"report_order",
     "Tells its squad how its order has ended. Does nothing if it has none.",
     {{"result", VALUE_SYMBOL, NULL, "done, failed or refused.", "done|failed|refused"}},
     AT_ONCE(report_order)},
    {"keep_station",
     "For the orders follow, rear and watch: stays behind the man ahead, facing as told, and runs "
     "to catch up.",
     {{"gait", VALUE_SYMBOL, "'walk'", "While it is in its place.", "gait"}},
     LASTING(.step = keep_station, .limbs = LIMBS_LEGS)},
    {0},
};

static void inspect(Self *self, Doc *out) {
    const Squad *squad = own_squad(&self->beliefs);
    if (!squad || squad->count < 2)
        return;
    const SquadWords *words = squad_words(self->defs);
    const Member *member = under_orders(&self->beliefs);
    Doc *map = doc_add_map(out, "squad");
    world_add_id(self->world, map, "leader", squad->members[0]);
    Doc *members = doc_add_list(map, "members");
    for (uint32_t i = 0; i < squad->count; i++)
        world_add_id(self->world, members, NULL, squad->members[i]);
    if (squad->behaviour)
        doc_add_text(map, "behaviour", defs_text(self->defs, words->behaviours[squad->behaviour]));
    if (member)
        doc_add_text(map, "order", defs_text(self->defs, words->orders[member->order]));
}

static void explain(Self *self) {
    const Squad *squad = own_squad(&self->beliefs);
    if (!squad || squad->count < 2)
        return;
    const SquadWords *words = squad_words(self->defs);
    const Member *member = squad_member(self->world, self->handle);
    trace_line(&self->mind, 0, TRACE_NOTE, (Where){0},
               "it is in %s's squad of %d, which is running %s",
               world_label(self->world, member->leader, self->mind.trace->arena), squad->count,
               squad->behaviour ? defs_text(self->defs, words->behaviours[squad->behaviour])
                                : "no behaviour");
    if (member->order)
        trace_line(&self->mind, 1, TRACE_NOTE, (Where){0}, "its order is %s, at [%.1f, %.1f]%s%s",
                   defs_text(self->defs, words->orders[member->order]), member->to.x, member->to.y,
                   member->report ? ", and it has reported: " : "",
                   defs_text(self->defs, words->reports[member->report]));
}

extern const LoadSection squad_section;

const Feature squad_feature = {.name = "squad",
                               .keys = &squad_section,
                               .actions = actions,
                               .queries = queries,
                               .ended = ended,
                               .think = think,
                               .inspect = inspect,
                               .explain = explain};
