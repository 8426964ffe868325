#include "sim/state/state.h"

#include <string.h>

static STATE_FIELDS(Clock, CLOCK_STATE, clock_fields);
static STATE_FIELDS(Agent, AGENT_STATE, agent_fields);
static STATE_FIELDS(Act, ACT_STATE, act_fields);
static STATE_FIELDS(Letter, LETTER_STATE, letter_fields);
static STATE_FIELDS(Departure, DEPARTURE_STATE, departure_fields);
static STATE_FIELDS(Pace, PACE_STATE, pace_fields);
STATE_FIELDS(Percept, PERCEPT_STATE, percept_fields);
STATE_FIELDS(Attention, ATTENTION_STATE, attention_fields);

static void lay_out(Defs *defs, Layout *layout, const char *prefix, Fields fields, uint32_t flags) {
    layout->arena = &defs->arena;
    layout_embed(layout, prefix, fields, flags);
}

static void offer(const Layout *layout, const char *name, const char *const *choices,
                  size_t count) {
    Field *field = layout_find(layout, name);
    field->choices = choices;
    field->limit = (uint32_t)count;
}

void state_lay_out(Defs *defs) {
    lay_out(defs, &defs->clock_layout, "clock", clock_fields(), 0);
    lay_out(defs, &defs->pose_layout, "pose", pose_fields(), 0);
    lay_out(defs, &defs->pace_layout, "pace", pace_fields(), FIELD_EXACT);
    lay_out(defs, &defs->walker_layout, "walker", walker_fields(), FIELD_EXACT);

    lay_out(defs, &defs->act_layout, "act", act_fields(), FIELD_EXACT);
    layout_find(&defs->act_layout, "act.action")->limit = (uint32_t)defs->actions.count + 1;
    // These go on counting, or a late report or a brain's old ticket could match a new action.
    layout_find(&defs->act_layout, "act.intent_id")->flags = 0;
    layout_find(&defs->act_layout, "act.ticket")->flags = 0;

    lay_out(defs, &defs->letter_layout, "letter", letter_fields(), 0);
    offer(&defs->letter_layout, "letter.from_kind", defs->kind_names, defs->kind_count);

    lay_out(defs, &defs->departure_layout, "departure", departure_fields(), 0);
    offer(&defs->departure_layout, "departure.kind", defs->kind_names, defs->kind_count);

    const Layout *agent = &defs->agent_layout;
    lay_out(defs, &defs->agent_layout, "agent", agent_fields(), 0);
    offer(agent, "agent.kind", defs->kind_names, defs->kind_count);
    offer(agent, "agent.changer", defs->kind_names, defs->kind_count);
    offer(agent, "agent.origin", defs->spawn_names, defs->spawns.count);
    offer(agent, "agent.route", defs->route_names, defs->routes.count);
    offer(agent, "agent.tags", defs->tag_names, defs->tag_count);
    offer(agent, "agent.first_tags", defs->tag_names, defs->tag_count);
    offer(agent, "agent.granted", defs->tag_names, defs->tag_count);
}
