// Lists of steps: the enter, execute, exit and on-message parts.
#include "mind/machine/run.h"

enum { STEP_DEPTH = 2 };

static void trace_call(const MachineTurn *turn, const MachineStep *step, Status status) {
    Mind *mind = turn->mind;
    if (!mind->trace)
        return;
    const char *text = call_text(step->call);
    Where where = call_where(step->call);
    if (status == STATUS_FAILURE) {
        const char *why = mind_failure(mind);
        if (!step->optional)
            gist_failure(mind, call_name(step->call), where);
        trace_line(mind, STEP_DEPTH, TRACE_FAILED, where, "%s failed%s%s", text, *why ? ": " : "",
                   why);
    } else if (status == STATUS_RUNNING) {
        trace_line(mind, STEP_DEPTH, TRACE_CHOSEN, where, "%s is running", text);
    } else {
        trace_line(mind, STEP_DEPTH, TRACE_HELD, where, "%s is done", text);
    }
}

static void trace_part(const MachineTurn *turn, const MachineState *state, const char *part) {
    if (turn->mind->trace)
        trace_line(turn->mind, 1, TRACE_NOTE, state->where, "%s %s", part, state->text);
}

// Runs a step that does not last, and moves `at` on. Returns false if it failed.
static bool run_at_once(MachineTurn *turn, const MachineStep *step, uint16_t *at) {
    ++*at;
    if (step->type == MACHINE_CALL) {
        Ticket unused;
        Status status = call_start(step->call, turn->mind, &unused);
        trace_call(turn, step, status);
        return status != STATUS_FAILURE || step->optional;
    }
    if (step->type == MACHINE_CHANGE)
        turn_raise(turn, (Transition){step->to, &step->cause});
    else if (step->type == MACHINE_SKIP ||
             !trace_condition(turn->mind, STEP_DEPTH, "if", step->condition))
        *at = step->skip_to;
    return true;
}

void turn_run_list(MachineTurn *turn, const MachineState *state, const char *part,
                   const MachineSteps *steps) {
    if (steps->count)
        trace_part(turn, state, part);
    for (uint16_t at = 0; at < steps->count;)
        run_at_once(turn, &steps->items[at], &at);
}

void turn_execute_outer(MachineTurn *turn) {
    for (size_t depth = 0; depth < turn->state->depth; depth++) {
        const MachineState *state = turn->state->path[depth];
        MachineLevel *level = &turn->levels[depth];
        if (level->result != STATUS_RUNNING && !state->repeat)
            continue;
        if (state->execute.count)
            trace_part(turn, state, "execute");
        bool fine = true;
        for (uint16_t at = 0; fine && at < state->execute.count;)
            fine = run_at_once(turn, &state->execute.items[at], &at);
        level->result = fine ? STATUS_SUCCESS : STATUS_FAILURE;
    }
}

static Status run_lasting(MachineTurn *turn, const MachineStep *step) {
    Mind *mind = turn->mind;
    Ticket *ticket = &turn->action->ticket;
    Status status = *ticket ? mind_poll(mind, *ticket) : STATUS_RUNNING;
    if (status == STATUS_RUNNING && step->condition &&
        trace_condition(mind, STEP_DEPTH, "until", step->condition)) {
        turn_halt_action(turn);
        status = STATUS_SUCCESS;
    } else if (!*ticket) {
        status = call_start(step->call, mind, ticket);
    }
    trace_call(turn, step, status);
    if (status != STATUS_RUNNING)
        *ticket = 0;
    return status;
}

void turn_execute(MachineTurn *turn, bool may_last) {
    const MachineSteps *steps = &turn->state->execute;
    MachineAction *action = turn->action;
    uint8_t *result = &turn->levels[turn->state->depth].result;
    bool fine = true, traced = false;
    if (*result != STATUS_RUNNING)
        return;
    while (fine && action->step < steps->count) {
        const MachineStep *step = &steps->items[action->step];
        // A think calls this twice: without `may_last` to poll a running action, then with it to
        // start one.
        bool its_time = !step->lasts || may_last == !action->ticket;
        if (!its_time || turn->raised > turn->taken)
            return;
        if (!traced)
            trace_part(turn, turn->state, "execute");
        traced = true;
        if (!step->lasts) {
            fine = run_at_once(turn, step, &action->step);
            continue;
        }
        Status status = run_lasting(turn, step);
        if (status == STATUS_RUNNING)
            return;
        fine = status == STATUS_SUCCESS || step->optional;
        action->step++;
    }
    *result = fine ? STATUS_SUCCESS : STATUS_FAILURE;
}
