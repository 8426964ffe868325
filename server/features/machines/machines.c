// Lets clients set and clear the states of an agent's machines.
#include "base/text.h"
#include "features/features.h"
#include "mind/machine/machine.h"
#include "sim/tick/inputs.h"

static const Machines *machines_of(const Kind *kind) {
    for (uint32_t i = 0; i < kind->brain_count; i++)
        if (kind->brains[i].type == &machines_brain)
            return kind->brains[i].def;
    return NULL;
}

// The states that a request means. With no state named, that is the root of the machine named, or
// of every outer machine.
typedef struct {
    const MachineState *items[MACHINES_MAX];
    size_t count;
} NamedStates;

static void match_states(const Machine *machine, Spelling *state, NamedStates *meant) {
    for (size_t i = 1; i < machine->states.count; i++) {
        spelling_offer(state, machine->states.items[i]->text);
        if (text_same(machine->states.items[i]->text, state->typed))
            meant->items[meant->count++] = machine->states.items[i];
    }
}

static SimResult resolve(const Request *request, NamedStates *meant) {
    const Machines *all = machines_of(request->kind);
    Spelling machine = {.typed = doc_text(doc_get(request->args, "machine"), "")};
    Spelling state = {.typed = doc_text(doc_get(request->args, "state"), "")};
    bool found = !*machine.typed;
    for (size_t i = 0; all && i < all->machines.count; i++) {
        const Machine *each = all->machines.items[i];
        spelling_offer(&machine, each->text);
        if (*machine.typed && !text_same(each->text, machine.typed))
            continue;
        found = true;
        if (*state.typed)
            match_states(each, &state, meant);
        else if (*machine.typed || each->outer)
            meant->items[meant->count++] = each->states.items[0];
    }
    if (!found)
        return request_fail(request, SIM_BAD_ARGUMENT, "%s has no machine '%s'%s",
                            request->kind->text, machine.typed, spelling_hint(&machine));
    if (*state.typed && !meant->count)
        return request_fail(request, SIM_BAD_ARGUMENT, "%s has no state '%s'%s",
                            request->kind->text, state.typed, spelling_hint(&state));
    return SIM_OK;
}

static SimResult check_clear(const Request *request) {
    return resolve(request, &(NamedStates){0});
}

static SimResult check_set(const Request *request) {
    NamedStates meant = {0};
    SimResult result = resolve(request, &meant);
    if (result != SIM_OK)
        return result;
    if (!meant.count || !meant.items[0]->depth)
        return request_fail(request, SIM_BAD_ARGUMENT, "set_state needs a state");
    if (meant.count > 1)
        return request_fail(
            request, SIM_BAD_ARGUMENT, "both '%s' and '%s' have a state '%s'; give the machine too",
            meant.items[0]->machine->text, meant.items[1]->machine->text, meant.items[0]->text);
    return SIM_OK;
}

static void apply_set(const Request *request, Self *self) {
    NamedStates meant = {0};
    resolve(request, &meant);
    double seconds = doc_number(doc_get(request->args, "seconds"), 0);
    if (meant.count)
        machine_order(meant.items[0], self->mind.row,
                      defs_ticks(self->defs, seconds > 0 && seconds <= 1e6 ? (float)seconds : 0));
    self_wake(self);
}

static void apply_clear(const Request *request, Self *self) {
    NamedStates meant = {0};
    resolve(request, &meant);
    for (size_t i = 0; i < meant.count; i++)
        machine_release(meant.items[i], self->mind.row);
    self_wake(self);
}

static const InputDef inputs[] = {
    {"set_state", true, check_set, apply_set},
    {"clear_state", true, check_clear, apply_clear},
    {0},
};

const Feature machines_feature = {.name = "machines", .inputs = inputs};
