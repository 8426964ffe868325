#include "sim/view/agent_view.h"

#include "sim/action/action.h"
#include "sim/action/crossing.h"
#include "sim/perception/memory.h"
#include "sim/state/action_args.h"
#include "sim/state/departures.h"
#include "sim/state/effects.h"

int64_t agent_view_tick(const World *world, Tick moment) {
    int64_t tick = (int64_t)world->tick - world->clock.now + moment;
    return tick > 0 ? tick : 0;
}

void agent_view_value(const World *world, Doc *out, const char *key, Value value) {
    if (value.type == VALUE_BOOL)
        doc_add_bool(out, key, value.as.truth);
    else if (value.type == VALUE_NUMBER)
        doc_add_float(out, key, value.as.number);
    else if (value.type == VALUE_SYMBOL && value.as.symbol)
        doc_add_text(out, key, defs_text(world->defs, value.as.symbol));
    else if (value.type == VALUE_AGENT && world_id(world, value.as.agent))
        doc_add_int(out, key, world_id(world, value.as.agent));
    else if (value.type == VALUE_POINT && point_is_set(value.as.point))
        doc_add_point(out, key, value.as.point);
    else
        doc_add_nil(out, key);
}

void agent_view_status(const Self *self, Doc *out) {
    const Agent *agent = self->agent;
    doc_add_text(out, "kind", self->kind->text);
    doc_add_text(out, "name", *agent->name ? agent->name : NULL);
    doc_add_bool(out, "alive", self_alive(self));
    doc_add_float(out, "health", agent->health);
    doc_add_text(out, "gait", defs_text(self->defs, WORD_sneak + agent->gait));
    defs_add_tags(self->defs, out, "tags", agent->tags & ~TAG(dead));
    if (self->kind->body.type != BODY_CREATURE)
        doc_add_point(out, "size", agent->size);
    if (agent->owner)
        doc_add_int(out, "owner", agent->owner);
    if (body_is_driven(self))
        doc_add_int(out, "driver", agent->driver);
    if (self->kind->lamp)
        doc_add_float(out, "light", *ROW_AT(float, self->mind.row, self->kind->lamp->range_m));
    if (self->mind.now < agent->look_until)
        doc_add_point(out, "look", agent->look);
}

size_t agent_view_active(const World *world, uint32_t slot, Name active[AGENT_VIEW_MAX_ACTIVE]) {
    const Agent *agent = &world->agents[slot];
    const Kind *kind = world->presences[slot].kind;
    // Until its brains have been told of an edit, their place may not fit them.
    if (agent->tags & TAG(dead) || agent->carried)
        return 0;
    size_t count = 0;
    for (uint32_t i = 0; i < kind->brain_count; i++)
        count += kind->brains[i].type->path(kind->brains[i].def, world->rows[slot], active + count);
    return count;
}

static void add_action(Self doer, Act *its_act, Doc *out) {
    const Self *self = &doer;
    doer.act = its_act;
    const ActionDef *action = action_running(self);
    static const char *const bodies[] = {NULL, "go_to", "animate", "use"};
    const Act *act = self->act;
    doc_add_int(out, "id", act->intent_id);
    doc_add_text(out, "name", action->name);
    doc_add_text(out, "body", bodies[act->intent]);
    world_add_id(self->world, out, "target", act->target);
    if (point_is_set(act->to))
        doc_add_point(out, "to", act->to);
    const Behaviour *behaviour = action->behaviour;
    if (behaviour->carries && act->intent != INTENT_GO_TO && point_is_set(act->point))
        doc_add_point(out, "ends_at", act->point);
    if (act->animation)
        doc_add_text(out, "animation", defs_text(self->defs, act->animation));
    if (act->intent == INTENT_GO_TO)
        doc_add_text(out, "gait", defs_text(self->defs, WORD_sneak + self->agent->gait));
    else
        doc_add_float(out, "seconds", act->intent_s);
    if (act->intent == INTENT_GO_TO && body_is_driven(self) && !self->agent->navigates) {
        Doc *path = doc_add_list(out, "path");
        for (uint32_t i = self->walker->next; i < self->walker->count; i++)
            doc_add_point(path, NULL, self->walker->corners[i]);
    }
    const Walker *walker = self->walker;
    if (act->intent == INTENT_GO_TO && walker->has_links && walker->count) {
        Doc *links = doc_add_list(out, "links");
        for (uint32_t i = walker->next + 1u; i < walker->count; i++)
            if (walker->link_types[i])
                crossing_add_link(links, walker->link_types[i], walker->corners[i - 1],
                                  walker->corners[i]);
    }
    if (!behaviour->streams_args)
        return;
    Value args[MIND_MAX_PARAMS];
    action_args(self, args);
    Doc *given = doc_add_map(out, "args");
    for (int i = 0; i < MIND_MAX_PARAMS && action->params[i].name; i++)
        agent_view_value(self->world, given, arena_text(out->arena, action->params[i].name),
                         args[i]);
}

void agent_view_choice(const Self *self, Doc *out) {
    const Agent *agent = self->agent;
    Act *legs = self_legs(self), *hands = self_hands(self);
    const Act *main = legs->ordered || (legs->action && !hands->ordered) ? legs : hands;
    const ActionDef *action = action_of(self->defs, main);
    bool ordered = action && main->ordered;
    Name doing = ordered ? WORD_order : agent->doing;
    doc_add_text(out, "doing",
                 doing    ? defs_text(self->defs, doing)
                 : action ? action->name
                          : "idle");
    doc_add_text(out, "reason",
                 ordered ? "a client ordered it" : defs_text(self->defs, agent->reason));
    doc_add_text(out, "rule", ordered ? "" : defs_text(self->defs, agent->rule));
    doc_add_int(out, "since",
                agent_view_tick(self->world, ordered || (action && !doing) ? main->started_at
                                             : doing                       ? agent->decided_at
                                                                           : agent->born_at));
    Name names[AGENT_VIEW_MAX_ACTIVE];
    Doc *active = doc_add_list(out, "active");
    for (size_t i = 0, count = agent_view_active(self->world, self->slot, names); i < count; i++)
        doc_add_text(active, NULL, defs_text(self->defs, names[i]));
}

void agent_view_intents(const Self *self, Doc *out) {
    Act *legs = self_legs(self), *hands = self_hands(self);
    bool walks = legs->action && legs->intent, handles = hands->action && hands->intent;
    if (crossing_intent(self->walker))
        crossing_describe(self, doc_add_map(out, "action"));
    else if (walks || handles)
        add_action(*self, walks ? legs : hands, doc_add_map(out, "action"));
    if (handles)
        add_action(*self, hands, doc_add_map(out, "hands"));
}

void agent_view_decision(const Self *self, Doc *out) {
    agent_view_choice(self, out);
    agent_view_intents(self, out);
}

static Doc *add_percept(const Self *self, Doc *list, uint32_t id, const Percept *percept) {
    Doc *entry = doc_add_map(list, NULL);
    doc_add_int(entry, "id", id);
    doc_add_text(entry, "sense", defs_text(self->defs, percept->sense));
    doc_add_float(entry, "level", percept->level);
    doc_add_bool(entry, "visible", percept->visible);
    doc_add_point(entry, "at", percept->at);
    doc_add_float(entry, "age", world_age_s(self->world, percept->sensed_at));
    return entry;
}

void agent_view_percepts(const Self *self, Doc *out) {
    Doc *list = doc_add_list(out, "percepts");
    Percept percepts[KIND_MAX_MEMORY + 1];
    for (size_t i = 0, count = memory_list(self, percepts); i < count; i++)
        add_percept(self, list, world_id_of(self->world, percepts[i].subject), &percepts[i]);
}

void agent_view_blackboard(const Self *self, Doc *out) {
    Doc *board = doc_add_map(out, "blackboard");
    for (size_t i = 0; i < self->kind->scope.slots.count; i++) {
        const Slot *slot = self->kind->scope.slots.items[i];
        agent_view_value(self->world, board, arena_text(out->arena, slot->name),
                         (Value){slot->type, slot_read(slot, self->mind.row)});
    }
}

void agent_view_brains(Self *self, Doc *out) {
    Doc *brains = doc_add_map(out, "brains");
    for (uint32_t i = 0; i < self->kind->brain_count && !self->agent->carried; i++) {
        const Brain *brain = &self->kind->brains[i];
        // Through a copy, as its keys may live in the definitions, which `out` may outlast.
        Doc *place = doc_new(out->arena, DOC_MAP);
        brain->type->inspect(brain->def, &self->mind, place);
        doc_add_copy(brains, brain->type->type, place);
    }
}
