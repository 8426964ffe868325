// States' `params`. They are laid afresh over the usual values at each change, so states may end in
// any order and leave nothing behind.
#include "mind/machine/run.h"

static void hold_usual(const Machines *all, const Slot *slot, uint8_t *row) {
    for (size_t i = 0; i < all->overlays.count; i++) {
        const MachineOverlay *overlay = &all->overlays.items[i];
        if (overlay->slot == slot && !row[overlay->held]) {
            slot_write(&overlay->usual, row, slot_read(slot, row));
            row[overlay->held] = true;
        }
    }
}

static void apply_state(const Machines *all, const MachineState *state, Mind *mind) {
    for (size_t i = 0; i < state->params.count; i++) {
        const MachineParam *param = &state->params.items[i];
        hold_usual(all, param->slot, mind->row);
        slot_write(param->slot, mind->row, expr_run(param->value, mind));
    }
}

void machines_apply_params(const Machines *all, Mind *mind) {
    for (size_t i = 0; i < all->overlays.count; i++) {
        const MachineOverlay *overlay = &all->overlays.items[i];
        if (mind->row[overlay->held])
            slot_write(overlay->slot, mind->row, slot_read(&overlay->usual, mind->row));
        mind->row[overlay->held] = false;
    }
    // Backwards, so that the machine which thinks first has the last word.
    for (size_t i = all->machines.count; i-- > 0;) {
        const Machine *machine = all->machines.items[i];
        if (machine_run(machine, mind->row)->phase != PHASE_RUNNING)
            continue;
        const MachineState *innermost = machine_state(machine, mind->row);
        for (size_t depth = 0; depth <= innermost->depth; depth++)
            apply_state(all, innermost->path[depth], mind);
    }
}
