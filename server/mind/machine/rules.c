// Chooses a transition.
#include "mind/machine/run.h"

const char *machine_target_text(const MachineState *state) {
    return !state ? "previous" : state->depth ? state->text : "none";
}

static bool holds(const MachineTurn *turn, const MachineRule *rule, Grounds *grounds) {
    Mind *mind = turn->mind;
    if (!rule->when)
        return true;
    if (!mind->trace)
        return expr_holds(rule->when, mind);
    const MachineOption *option = &rule->options.items[0];
    const char *label =
        option->weight ? rule->name
                       : arena_printf(mind->trace->arena, "to %s", machine_target_text(option->to));
    return trace_grounded(mind, 1, label, rule->when, grounds);
}

// Two rules of one table that both hold would pass the agent back and forth for ever. The one that
// is tried first wins.
static bool would_come_back(const MachineTurn *turn, const MachineRule *rule) {
    const MachineState *to = rule->options.items[0].to;
    if (rule->message || rule->options.items[0].weight || !to || rule->from == turn->state)
        return false;
    const MachineRules *there = &machine_landing(to)->rules;
    bool earlier = true;
    for (size_t i = 0; i < turn->machine->rules.count; i++) {
        const MachineRule *other = turn->machine->rules.items[i];
        earlier = earlier && other != rule;
        bool first =
            other->priority > rule->priority || (earlier && other->priority == rule->priority);
        if (!first || other->owner != rule->owner || !machine_rule_is_met(other, turn->state))
            continue;
        for (size_t k = 0; k < there->count; k++) {
            if (there->items[k] != other || !holds(turn, other, NULL))
                continue;
            trace_line(turn->mind, 1, TRACE_REJECTED, rule->cause.where,
                       "not to %s: the rule '%s' comes first, and still holds", to->text,
                       other->name);
            return true;
        }
    }
    return false;
}

static float weigh(const MachineTurn *turn, const MachineOption *option, const char **values) {
    Mind *mind = turn->mind;
    Cell weight = mind->trace ? expr_run_explained(option->weight, mind, mind->trace->arena, values)
                              : expr_run(option->weight, mind);
    return maths_max(weight.number, 0);
}

// NULL if no weight is above zero.
static const MachineOption *draw(const MachineTurn *turn, const MachineRule *rule) {
    const MachineOption *options = rule->options.items, *chosen = NULL;
    float weights[MACHINE_MAX_OPTIONS], total = 0;
    const char *values[MACHINE_MAX_OPTIONS];
    size_t count = rule->options.count;
    for (size_t i = 0; i < count; i++) {
        values[i] = "";
        weights[i] = weigh(turn, &options[i], &values[i]);
        total += weights[i];
    }
    float left = total > 0 ? random_unit(turn->mind->random) * total : -1;
    for (size_t i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? &options[i] : chosen;
        left -= weights[i];
    }
    for (size_t i = 0; turn->mind->trace && i < count; i++)
        trace_line(turn->mind, 2, &options[i] == chosen ? TRACE_CHOSEN : TRACE_REJECTED,
                   expr_where(options[i].weight),
                   *values[i] ? "%s: a chance of %.0f%%, by the weight %s (%s)"
                              : "%s: a chance of %.0f%%, by the weight %s",
                   machine_target_text(options[i].to), total > 0 ? 100 * weights[i] / total : 0.0,
                   expr_text(options[i].weight), values[i]);
    return chosen;
}

// As a percentage. It leaves the random stream as it was.
static double chance_of(const MachineTurn *turn, const MachineRule *rule,
                        const MachineOption *option) {
    Random random = *turn->mind->random;
    float own = 0, total = 0;
    for (size_t i = 0; i < rule->options.count; i++) {
        float weight = maths_max(expr_run(rule->options.items[i].weight, turn->mind).number, 0);
        own = &rule->options.items[i] == option ? weight : own;
        total += weight;
    }
    *turn->mind->random = random;
    return total > 0 ? 100.0 * own / total : 0;
}

// `taken` is NULL if the rule was not followed. A machine in the background has only rivals that
// must be asked about.
static void add_gists(const MachineTurn *turn, const MachineRule *rule, const MachineOption *taken,
                      bool held, Grounds grounds) {
    Arena *arena = turn->mind->trace->arena;
    if (rule->message)
        grounds_add(&grounds, arena, NULL,
                    arena_printf(arena, "it got the message '%s'",
                                 names_text(turn->mind->names, rule->message)));
    for (size_t i = 0; i < rule->options.count; i++) {
        const MachineOption *option = &rule->options.items[i];
        const char *name =
            option->to && option->to->depth
                ? option->to->text
                : arena_printf(arena, "leaving %s", machine_target_text(turn->state));
        bool shown =
            turn->machine->leads || turn->state->suspends || (option->to && option->to->suspends);
        Gist gist = {GIST_RIVAL, name, rule->cause.where,
                     !held            ? GIST_INAPT
                     : option->weight ? arena_printf(arena, "lost the draw, at a chance of %.0f%%",
                                                     chance_of(turn, rule, option))
                                      : "yields to an earlier rule, which still holds",
                     .grounds = grounds};
        if (held && option != taken)
            gist.grounds.list.count = 0;
        if (option == taken) {
            gist.role = GIST_CHOSEN;
            gist.lead = NULL;
            if (option->weight)
                grounds_add(&gist.grounds, arena, NULL,
                            arena_printf(arena, "it won a draw, at a chance of %.0f%%",
                                         chance_of(turn, rule, option)));
        }
        // A state's own ways out are nearer than the rules for every state.
        gist.nearness = shown ? (float)grounds.held + (rule->from->depth ? 1.5f : 1) : 0;
        if (shown || option != taken)
            gist_add(turn->mind, gist);
    }
}

bool turn_try_rules(MachineTurn *turn, Name message) {
    const MachineRules *rules = message ? &turn->state->message_rules : &turn->state->rules;
    for (size_t i = 0; i < rules->count; i++) {
        const MachineRule *rule = rules->items[i];
        if (rule->message != message)
            continue;
        Grounds grounds = {0};
        bool held = holds(turn, rule, &grounds);
        const MachineOption *option =
            held && !would_come_back(turn, rule) ? rule->options.items : NULL;
        if (option && option->weight)
            option = draw(turn, rule);
        if (gist_wanted(turn->mind))
            add_gists(turn, rule, option, held, grounds);
        if (option) {
            turn_raise(turn, (Transition){option->to, &rule->cause, &rule->effects});
            return true;
        }
    }
    return false;
}
