// `why`: an agent's decision, in a designer's words.
#include "mind/trace.h"
#include "sim/action/action.h"
#include "sim/feature.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"
#include "sim/view/agent_view.h"
#include "sim/view/answer.h"
#include "sim/view/explain_senses.h"

#include <string.h>

void sim_watch(World *world, uint32_t agent_id) {
    Watch *watch = &world->runtime->watch;
    watch->id = agent_id;
    watch->last = watch->previous = (WatchedThink){0};
}

// Moves the trace's lines into the result, under a section's name.
static void close_section(Self *self, Doc *lines, const char *section) {
    DOC_EACH(line, self->mind.trace)
        doc_add_text(doc_add_copy(lines, NULL, line), "section", section);
    self->mind.trace = doc_new(self->mind.trace->arena, DOC_LIST);
}

static Where place_of(Arena *arena, const char *rule) {
    const char *colon = strrchr(rule, ':');
    return colon ? (Where){arena_copy(arena, rule, (size_t)(colon - rule)),
                           (int)strtol(colon + 1, NULL, 10)}
                 : (Where){0};
}

static void explain_action(Self *self, const Act *act) {
    Mind *mind = &self->mind;
    const ActionDef *action = action_of(self->defs, act);
    Arena *arena = mind->trace->arena;
    if (!action || !act->intent) {
        if (*act->failure && !act->hands_busy)
            trace_line(mind, 0, TRACE_NOTE, (Where){0}, "The last action to fail did so because %s",
                       act->failure);
        return;
    }
    const char *target =
        act->target ? arena_printf(arena, " (%s)", world_label(self->world, act->target, arena))
                    : "";
    const char *by = body_is_driven(self)
                         ? arena_printf(arena, "; client %u moves the body", self->agent->driver)
                         : "";
    if (act->intent == INTENT_GO_TO)
        trace_line(mind, 0, TRACE_NOTE, (Where){0},
                   "Its action is %s: at a %s to [%.1f, %.1f]%s, with %.1f m to go%s%s",
                   action->name, defs_text(self->defs, WORD_sneak + self->agent->gait), act->to.x,
                   act->to.y, target, crowd_remaining_m(self->walker, self->pose),
                   self->walker->partial ? " to the nearest point that it can reach" : "", by);
    else
        trace_line(mind, 0, TRACE_NOTE, (Where){0},
                   "Its action is %s: the animation '%s'%s, for %.1f s so far%s", action->name,
                   defs_text(self->defs, act->animation), target,
                   world_age_s(self->world, act->intent_at), by);
}

static void explain_decision(Self *self, const Doc *decision) {
    Mind *mind = &self->mind;
    Arena *arena = mind->trace->arena;
    const char *who = world_label(self->world, self->handle, arena),
               *reason = doc_text(doc_get(decision, "reason"), "");
    double since = doc_number(doc_get(decision, "since"), 0);
    if (!self_alive(self))
        trace_line(mind, 0, TRACE_NOTE, (Where){0}, "%s died at tick %.0f, of %s", who, since,
                   reason);
    else if (!self->kind->brain_count)
        trace_line(mind, 0, TRACE_NOTE, self->kind->where,
                   "%s has no brain, so it does only what a client tells it", who);
    else
        trace_line(mind, 0, TRACE_CHOSEN, place_of(arena, doc_text(doc_get(decision, "rule"), "")),
                   "%s chose '%s' at tick %.0f, %.1f s ago%s%s", who,
                   doc_text(doc_get(decision, "doing"), ""), since,
                   (self->world->tick - since) / mind->rate_hz, *reason ? ": " : "", reason);
    if (self_alive(self))
        explain_action(self, self_legs(self));
    if (self_legs(self)->hands_busy)
        explain_action(self, self_hands(self));
}

static void explain_blackboard(Self *self) {
    Arena *arena = self->mind.trace->arena;
    const char *text = "";
    if (self->kind->body.health > 0)
        text = arena_printf(arena, "health is %.4g of %g", self->agent->health,
                            self->kind->body.health);
    for (size_t i = 0; i < self->kind->scope.slots.count; i++) {
        const Slot *slot = self->kind->scope.slots.items[i];
        size_t size = field_size(value_field(slot->type));
        if (slot->parameter && memcmp(self->mind.row + slot->offset,
                                      self->kind->layout.defaults + slot->offset, size) == 0)
            continue;
        Value value = {slot->type, slot_read(slot, self->mind.row)};
        text =
            arena_printf(arena, "%s%s%s is %s", text, *text ? ", " : "",
                         grounds_public(arena, slot->name), value_words(value, &self->mind, arena));
    }
    if (*text)
        trace_line(&self->mind, 0, TRACE_NOTE, (Where){0}, "%s", text);
}

// NULL unless it has seen this agent think.
static const Watch *watch_of(const Self *self) {
    const Watch *watch = &self->world->runtime->watch;
    return watch->id == self->agent->id && watch->last.trace && self_alive(self) ? watch : NULL;
}

static void explain_all(Self *self, const Presence *subject, Doc *result) {
    World *world = self->world;
    const Watch *watch = watch_of(self);
    doc_add_int(result, "agent", self->agent->id);
    doc_add_text(result, "name", *self->agent->name ? self->agent->name : NULL);
    doc_add_text(result, "kind", self->kind->text);
    doc_add_int(result, "tick", world->tick);
    agent_view_decision(self, result);
    if (watch)
        doc_add_int(result, "thought_at", watch->last.tick);
    agent_view_percepts(self, result);
    agent_view_blackboard(self, result);
    // The brains evaluate conditions to show their state, and that must add no lines.
    Doc *trace = self->mind.trace;
    self->mind.trace = NULL;
    agent_view_brains(self, result);
    self->mind.trace = trace;
    Doc *lines = doc_new(result->arena, DOC_LIST), *targets = doc_new(trace->arena, DOC_LIST);

    explain_decision(self, result);
    close_section(self, lines, "decision");
    if (subject)
        explain_subject(self, subject, doc_add_map(result, "subject"));
    close_section(self, lines, "subject");
    explain_memory(self);
    close_section(self, lines, "perception");
    explain_blackboard(self);
    close_section(self, lines, "blackboard");
    // Targets are chosen first, but take a line for each subject and would bury the choice.
    DOC_EACH(line, watch ? watch->last.trace : NULL)
        doc_add_copy(doc_get(line, "section") ? targets : self->mind.trace, NULL, line);
    close_section(self, lines, "thinking");
    DOC_EACH(line, targets)
        doc_add_copy(lines, NULL, line);
    for (int i = 0; i < feature_count; i++) {
        if (features[i]->explain)
            features[i]->explain(self);
        close_section(self, lines, features[i]->name);
    }
    doc_add(result, "lines", lines);
}

SimResult sim_explain(World *world, const Doc *args, Doc *result, Error *error) {
    Arena *scratch = &world->runtime->answers;
    arena_reset(scratch);
    Handle agent = inputs_find(world, args, error), subject = HANDLE_NONE;
    const Doc *wanted = doc_get(args, "subject");
    if (agent && wanted) {
        Doc *naming = doc_new(scratch, DOC_MAP);
        doc_add_copy(naming, doc_is_number(wanted) ? "id" : "name", wanted);
        subject = inputs_find(world, naming, error);
    }
    if (!agent || (wanted && !subject))
        return SIM_NOT_FOUND;
    Self self = world_self(world, handle_slot(agent));
    // A copy, so that an expression which draws a number while explaining changes nothing.
    Random random = *self.mind.random;
    self.mind.random = &random;
    self.mind.rehearsing = true;
    self.mind.trace = doc_new(scratch, DOC_LIST);
    explain_all(&self, world_presence(world, subject), result);
    Doc *answer = doc_add_list(result, "answer");
    answer_add(&self, result, watch_of(&self), answer);
    const char *instead = doc_text(doc_get(args, "instead"), NULL);
    return !instead || answer_instead(&self, watch_of(&self), instead, answer, error)
               ? SIM_OK
               : SIM_BAD_ARGUMENT;
}
