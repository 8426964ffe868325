// Warns of a transition that can never be made, since an earlier one holds whenever it does.
#include "base/text.h"
#include "load/machine/machine.h"
#include "mind/expr/implies.h"

enum { MAX_COMPARISONS = 20000 }; // for each machine, so that a huge one still loads quickly

// These mean another thing in each state's rules.
static bool reads_its_state(const Expr *when) {
    const char *text = when ? expr_text(when) : "";
    return text_has_word(text, "done") || text_has_word(text, "failed") ||
           text_has_word(text, "time_in_state");
}

// A draw whose weights are all 0 is not made, and there may be no previous state. A rule in another
// file is one that a kind has laid over its ancestor's on purpose.
static bool beats(const MachineRule *earlier, const MachineRule *rule) {
    const MachineOption *option = &earlier->options.items[0];
    return earlier->message == rule->message && !option->weight && option->to &&
           earlier->cause.where.file == rule->cause.where.file &&
           (earlier->from == rule->from || !reads_its_state(earlier->when)) &&
           expr_implies(rule->when, earlier->when);
}

// NULL if the rule can win in some state.
static const MachineRule *find_winner(const Machine *machine, const MachineRule *rule,
                                      int *budget) {
    const MachineRule *winner = NULL;
    for (size_t s = 0; s < machine->states.count; s++) {
        const MachineState *state = machine->states.items[s];
        if (state->start || !machine_rule_covers(rule, state) || machine_rule_is_met(rule, state))
            continue;
        const MachineRule *const *it = (rule->message ? state->message_rules : state->rules).items;
        while (*it != rule && --*budget > 0 && !beats(*it, rule))
            it++;
        if (*it == rule || *budget <= 0)
            return NULL;
        winner = *it;
    }
    return winner;
}

void machine_check_beaten(const Machine *machine, Report *report) {
    int budget = MAX_COMPARISONS;
    for (size_t i = 0; i < machine->rules.count && budget > 0; i++) {
        const MachineRule *rule = machine->rules.items[i],
                          *winner = find_winner(machine, rule, &budget);
        if (winner)
            report_warning(report, rule->cause.where,
                           "in '%s', the transition '%s' is never made: '%s', on line %d, comes "
                           "first and holds whenever it does",
                           rule->from->text, rule->name, winner->name, winner->cause.where.line);
    }
}
