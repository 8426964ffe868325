// Leaving and entering states. Nothing here is re-entered: a transition raised by an enter or exit
// part joins the turn's chain, and is made when the one before it is whole.
#include "base/assert.h"
#include "mind/machine/run.h"

void turn_begin(MachineTurn *turn, const Machines *all, const Machine *machine, Mind *mind) {
    turn->all = all;
    turn->machine = machine;
    turn->mind = mind;
    turn->run = machine_run(machine, mind->row);
    turn->action = machine_action(machine, mind->row);
    turn->levels = machine_levels(machine, mind->row);
    turn->state = machine_state(machine, mind->row);
    turn->taken = turn->raised = 0;
}

void turn_raise(MachineTurn *turn, Transition transition) {
    if (turn->raised < COUNT_OF(turn->chain))
        turn->chain[turn->raised++] = transition;
}

void turn_halt_action(MachineTurn *turn) {
    if (turn->action->ticket)
        turn->mind->host->halt(turn->mind, turn->action->ticket);
    turn->action->ticket = 0;
}

void turn_decide(const MachineTurn *turn, const MachineCause *cause) {
    if (turn->machine->leads || turn->state->suspends)
        turn->mind->host->decide(turn->mind, turn->state->name, cause->reason, cause->rule);
}

static void set_state(MachineTurn *turn, const MachineState *state, const MachineState *changed) {
    turn->state = state;
    turn->run->state = state->index;
    if (changed->params.count)
        machines_apply_params(turn->all, turn->mind);
}

static void leave_to(MachineTurn *turn, size_t depth) {
    turn_halt_action(turn);
    while (turn->state->depth > depth) {
        const MachineState *state = turn->state;
        turn_run_list(turn, state, "exit", &state->exit);
        turn->levels[state->depth] = (MachineLevel){0};
        set_state(turn, state->path[state->depth - 1], state);
    }
}

static void enter(MachineTurn *turn, const MachineState *state) {
    turn->levels[state->depth] =
        (MachineLevel){.entered_at = turn->mind->now, .state = state->index};
    set_state(turn, state, state);
    turn_run_list(turn, state, "enter", &state->enter);
}

static void enter_to(MachineTurn *turn, const MachineState *innermost) {
    ASSERT(machine_within(innermost, turn->state));
    turn->action->step = 0;
    while (turn->state != innermost)
        enter(turn, innermost->path[turn->state->depth + 1]);
}

static void emit(const MachineTurn *turn, const MachineState *from, const MachineState *to,
                 const char *reason, Name rule) {
    if (!from->depth && !to->depth)
        return;
    Doc *event = turn->mind->host->emit(turn->mind, "state");
    doc_add_text(event, "machine", turn->machine->text);
    doc_add_text(event, "from", from->depth ? from->text : NULL);
    doc_add_text(event, "to", to->depth ? to->text : NULL);
    doc_add_text(event, "reason", reason);
    if (rule)
        doc_add_text(event, "rule", names_text(turn->mind->names, rule));
}

// The depth of the innermost state that a transition neither leaves nor enters.
static size_t depth_kept(const MachineState *from, const MachineState *to) {
    size_t depth = 0;
    while (depth + 1 < to->depth && depth < from->depth &&
           from->path[depth + 1] == to->path[depth + 1])
        depth++;
    return depth;
}

static void take(MachineTurn *turn, Transition *transition) {
    MachineRun *run = turn->run;
    if (!transition->to)
        transition->to = turn->machine->states.items[run->previous];
    const MachineState *from = turn->state, *to = machine_landing(transition->to);
    const MachineCause *cause = transition->cause;
    const char *reason = names_text(turn->mind->names, cause->reason);
    trace_line(turn->mind, 1, TRACE_CHOSEN, cause->where, "goes from %s to %s: %s",
               machine_target_text(from), machine_target_text(to), reason);
    emit(turn, from, to, reason, cause->rule);

    leave_to(turn, depth_kept(from, transition->to));
    if (transition->effects)
        turn_run_list(turn, from, "on leaving", transition->effects);
    if (from != to)
        run->previous = from->index;
    run->last_from = from->index;
    run->last_reason = cause->reason;
    run->last_rule = cause->rule;
    if (!machine_within(to, turn->machine->states.items[run->ordered]))
        run->release_at = 0;
    if (to->depth == 0)
        turn->levels[0].entered_at = turn->mind->now; // for time_in_state, while in no state
    enter_to(turn, to);
    turn_decide(turn, cause);
}

static void report_runaway(MachineTurn *turn) {
    Mind *mind = turn->mind;
    Doc *event = mind->host->emit(mind, "runaway");
    doc_add_text(event, "machine", turn->machine->text);
    Doc *trail = doc_add_list(event, "trail");
    for (size_t i = 0; i < turn->taken; i++) {
        const Transition *transition = &turn->chain[i];
        Doc *link = doc_add_map(trail, NULL);
        doc_add_text(link, "to", machine_target_text(transition->to));
        doc_add_text(link, "reason", names_text(mind->names, transition->cause->reason));
        doc_add_text(link, "rule", names_text(mind->names, transition->cause->rule));
    }
    trace_line(mind, 1, TRACE_REJECTED, turn->chain[turn->taken].cause->where,
               "stays in %s for a second: %d transitions in one think are a runaway",
               machine_target_text(turn->state), MACHINE_MAX_CHAIN);
    turn->run->stuck_until = mind->now + maths_round(mind->rate_hz);
}

bool turn_settle(MachineTurn *turn) {
    for (; turn->taken < turn->raised; turn->taken++) {
        if (turn->taken == MACHINE_MAX_CHAIN) {
            if (turn->mind->now >= turn->run->stuck_until)
                report_runaway(turn);
            turn->raised = turn->taken;
            return false;
        }
        take(turn, &turn->chain[turn->taken]);
    }
    return true;
}

void turn_start(MachineTurn *turn) {
    const MachineState *root = turn->machine->states.items[0];
    turn->run->phase = PHASE_RUNNING;
    turn->action->mended = true;
    if (root->start)
        turn_raise(turn, (Transition){root, &turn->machine->started});
    enter(turn, root);
    turn_settle(turn);
}

void turn_stop(MachineTurn *turn, const char *reason) {
    bool running = turn->run->phase == PHASE_RUNNING;
    const MachineState *root = turn->machine->states.items[0];
    if (running) {
        emit(turn, turn->state, root, reason, NAME_NONE);
        turn->run->last_from = turn->state->index;
        leave_to(turn, 0);
        turn_run_list(turn, root, "exit", &root->exit);
    }
    turn->run->phase = PHASE_STOPPED;
    set_state(turn, root, root);
}
