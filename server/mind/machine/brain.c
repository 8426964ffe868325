// A kind's machines as one brain: whose turn it is, and what a turn does.
#include "mind/machine/run.h"

// Fits state that came from other definitions to these. The agent stays in the innermost of its
// states that still exists, and enters only what is new within that.
static void mend(MachineTurn *turn) {
    const Machine *machine = turn->machine;
    MachineLevel *levels = turn->levels;
    turn->action->mended = true;
    for (size_t depth = machine->level_count; !turn->run->state && depth-- > 1;)
        turn->run->state = levels[depth].state;
    turn->state = machine_state(machine, turn->mind->row);
    for (size_t depth = 1; depth < machine->level_count; depth++) {
        if (depth > turn->state->depth)
            levels[depth] = (MachineLevel){0};
        else if (levels[depth].state != turn->state->path[depth]->index)
            levels[depth] = (MachineLevel){turn->mind->now, turn->state->path[depth]->index};
    }
    machines_apply_params(turn->all, turn->mind);
    if (!turn->run->paused_at && !turn->state->start)
        turn_decide(turn, &(MachineCause){turn->run->last_reason, turn->run->last_rule});
}

static void resume(MachineTurn *turn) {
    int64_t paused = (int64_t)turn->mind->now - turn->run->paused_at;
    for (size_t depth = 0; depth <= turn->state->depth; depth++)
        turn->levels[depth].entered_at = (Tick)(turn->levels[depth].entered_at + paused);
    turn->run->paused_at = 0;
    turn_decide(turn, &turn->machine->resumed);
}

static void obey(MachineTurn *turn) {
    const Machine *machine = turn->machine;
    MachineRun *run = turn->run;
    const MachineState *ordered = machine->states.items[run->ordered];
    if (run->order == ORDER_ENTER && ordered->depth) {
        if (!machine_within(turn->state, ordered))
            turn_raise(turn, (Transition){ordered, &machine->ordered});
        run->release_at =
            run->order_ticks > 0 ? (Tick)((int64_t)turn->mind->now + run->order_ticks) : 0;
    } else {
        if (turn->state->depth && machine_within(turn->state, ordered))
            turn_raise(turn, (Transition){machine->states.items[0], &machine->released});
        run->release_at = 0;
    }
    run->order = ORDER_NONE;
    turn_settle(turn);
}

// Sees to whatever has happened to the machine since its last turn. False if it has stopped.
static bool wake(MachineTurn *turn) {
    MachineRun *run = turn->run;
    if (run->phase == PHASE_STOPPED)
        return false;
    if (run->phase == PHASE_NEW)
        turn_start(turn);
    if (!turn->action->mended)
        mend(turn);
    if (run->paused_at)
        resume(turn);
    if (turn->state->start) {
        turn_raise(turn, (Transition){turn->state->start, &turn->machine->started});
        turn_settle(turn);
    }
    if (run->order || (run->release_at && turn->mind->now >= run->release_at))
        obey(turn);
    return true;
}

static void suspend(const Machines *all, const Machine *machine, Mind *mind) {
    MachineTurn turn;
    turn_begin(&turn, all, machine, mind);
    turn_halt_action(&turn);
    if (turn.run->phase == PHASE_RUNNING && !turn.run->paused_at)
        turn.run->paused_at = mind->now;
    trace_line(mind, 0, TRACE_NOTE, turn.state->where, "machine %s waits in %s: it is taken over",
               machine->text, machine_target_text(turn.state));
}

static bool has_ended(const MachineTurn *turn) {
    return turn->levels[turn->state->depth].result != STATUS_RUNNING;
}

static bool change(MachineTurn *turn) {
    return turn->raised > turn->taken ||
           (turn->mind->now >= turn->run->stuck_until && turn_try_rules(turn, NAME_NONE));
}

// Runs steps and rules until there is an action to wait for. The steps that follow a finished
// action run before the rules, so that what they record is never lost; the next lasting action
// starts after the rules, so that it is not started in vain.
static void run_turn(MachineTurn *turn) {
    const MachineState *executed = NULL;
    for (int ended_at_once = 0; ended_at_once < 2;) {
        if (executed != turn->state)
            turn_execute_outer(turn);
        executed = turn->state;
        bool was_waiting = turn->action->ticket;
        turn_execute(turn, false);
        if (change(turn)) {
            if (!turn_settle(turn))
                return;
            executed = NULL;
            continue;
        }
        if (has_ended(turn)) {
            if (!turn->state->repeat)
                return;
            turn->levels[turn->state->depth].result = STATUS_RUNNING;
            turn->action->step = 0;
            // No action is running, so another pass in this think would repeat for ever.
            if (!was_waiting)
                return;
        }
        turn_execute(turn, true);
        if (turn->action->ticket)
            return;
        ended_at_once++;
    }
    turn_settle(turn);
}

static void trace_place(const MachineTurn *turn) {
    Mind *mind = turn->mind;
    const char *path = turn->state->depth ? "" : "no state";
    for (size_t depth = 1; depth <= turn->state->depth; depth++)
        path = arena_printf(mind->trace->arena, "%s%s%s", path, *path ? " > " : "",
                            turn->state->path[depth]->text);
    const char *reason = names_text(mind->names, turn->run->last_reason);
    trace_line(mind, 0, TRACE_NOTE, turn->state->where, "machine %s has been in %s for %.1f s%s%s",
               turn->machine->text, path, machine_seconds_in(turn->state, mind),
               *reason ? ": " : "", reason);
}

static void trace_awaited(const MachineTurn *turn) {
    for (size_t i = 0; i < turn->state->message_rules.count; i++) {
        const MachineRule *rule = turn->state->message_rules.items[i];
        trace_line(turn->mind, 1, TRACE_NOTE, rule->cause.where, "%s waits for the message '%s'",
                   rule->name, names_text(turn->mind->names, rule->message));
    }
}

static bool think(const void *def, Mind *mind) {
    const Machines *all = def;
    bool taken_over = false;
    for (size_t i = 0; i < all->machines.count; i++) {
        if (taken_over && !all->machines.items[i]->passive) {
            suspend(all, all->machines.items[i], mind);
            continue;
        }
        MachineTurn turn;
        turn_begin(&turn, all, all->machines.items[i], mind);
        if (!wake(&turn))
            continue;
        if (mind->trace)
            trace_place(&turn);
        run_turn(&turn);
        if (mind->trace)
            trace_awaited(&turn);
        taken_over = taken_over || turn.state->suspends;
    }
    return taken_over;
}

static void run_handlers(MachineTurn *turn, Name message) {
    const MachineState *innermost = turn->state;
    for (size_t depth = 0; depth <= innermost->depth; depth++) {
        const MachineState *state = innermost->path[depth];
        for (size_t i = 0; i < state->handlers.count; i++)
            if (state->handlers.items[i].message == message)
                turn_run_list(turn, state, "on_message of", &state->handlers.items[i].steps);
    }
}

static void receive(const void *def, Mind *mind, Name message) {
    const Machines *all = def;
    bool taken_over = false;
    for (size_t i = 0; message && i < all->machines.count; i++) {
        MachineTurn turn;
        turn_begin(&turn, all, all->machines.items[i], mind);
        if ((taken_over && !turn.machine->passive) || !wake(&turn))
            continue;
        if (mind->trace)
            trace_line(mind, 0, TRACE_NOTE, turn.state->where, "machine %s, in %s, hears '%s'",
                       turn.machine->text, machine_target_text(turn.state),
                       names_text(mind->names, message));
        run_handlers(&turn, message);
        if (turn.raised == turn.taken)
            turn_try_rules(&turn, message);
        turn_settle(&turn);
        taken_over = taken_over || turn.state->suspends;
    }
}

static void halt(const void *def, Mind *mind) {
    const Machines *all = def;
    for (size_t i = 0; i < all->machines.count; i++) {
        MachineTurn turn;
        turn_begin(&turn, all, all->machines.items[i], mind);
        turn_halt_action(&turn);
        if (turn.run->phase == PHASE_RUNNING && !turn.action->mended)
            mend(&turn);
    }
}

static void stop(const void *def, Mind *mind, const char *reason) {
    const Machines *all = def;
    for (size_t i = all->machines.count; i-- > 0;) {
        MachineTurn turn;
        turn_begin(&turn, all, all->machines.items[i], mind);
        turn_stop(&turn, reason);
    }
}

static size_t active_path(const void *def, const uint8_t *row, Name path[BRAIN_MAX_PATH]) {
    const Machines *all = def;
    size_t count = 0;
    for (size_t i = 0; i < all->machines.count; i++) {
        const MachineState *state = machine_state(all->machines.items[i], row);
        for (size_t depth = 1; depth <= state->depth && count < BRAIN_MAX_PATH; depth++)
            path[count++] = state->path[depth]->name;
        if (state->suspends)
            break;
    }
    return count;
}

void machine_order(const MachineState *state, uint8_t *row, Tick ticks) {
    MachineRun *run = machine_run(state->machine, row);
    run->order = ORDER_ENTER;
    run->ordered = state->index;
    run->order_ticks = ticks;
}

void machine_release(const MachineState *state, uint8_t *row) {
    const Machine *machine = state->machine;
    MachineRun *run = machine_run(machine, row);
    bool awaited = run->order == ORDER_ENTER;
    const MachineState *next =
        awaited ? machine->states.items[run->ordered] : machine_state(machine, row);
    if (!machine_within(next, state))
        return;
    // The awaited state would have replaced the present one, so that goes too.
    run->order = ORDER_RELEASE;
    run->ordered = awaited ? 0 : state->index;
}

static const char *way_to(const Machine *machine, const MachineState *state, Mind *mind) {
    Arena *arena = mind->trace->arena;
    const MachineState *now = machine_state(machine, mind->row);
    const char *lead = arena_printf(arena, "has no transition to it from '%s'",
                                    grounds_spoken(arena, machine_target_text(now)));
    for (size_t i = 0; i < now->message_rules.count; i++)
        if (now->message_rules.items[i]->options.items[0].to == state)
            lead = arena_printf(arena, "waits for the message '%s'",
                                names_text(mind->names, now->message_rules.items[i]->message));
    return machine_run(machine, mind->row)->paused_at ? "waits, since its machine is taken over"
                                                      : lead;
}

static void unconsidered(const void *def, Mind *mind) {
    const Machines *all = def;
    for (size_t i = 0; i < all->machines.count; i++) {
        const Machine *machine = all->machines.items[i];
        for (size_t k = 1; k < machine->states.count; k++) {
            const MachineState *state = machine->states.items[k];
            bool within = machine_within(machine_state(machine, mind->row), state);
            gist_add(mind, (Gist){within ? GIST_CHOSEN : GIST_RIVAL, state->text, state->where,
                                  within ? NULL : way_to(machine, state, mind)});
        }
    }
}

const BrainType machines_brain = {.type = "machines",
                                  .think = think,
                                  .receive = receive,
                                  .halt = halt,
                                  .stop = stop,
                                  .path = active_path,
                                  .describe = machines_describe,
                                  .inspect = machines_inspect,
                                  .unconsidered = unconsidered};
