#include "sim/tick/think.h"

#include "sim/action/action.h"
#include "sim/action/pace.h"
#include "sim/feature.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/perception/noise.h"
#include "sim/perception/targets.h"
#include "sim/state/runtime.h"

static void drift(Self *self) {
    float elapsed_s =
        self->agent->thought_at ? world_age_s(self->world, self->agent->thought_at) : 0;
    for (size_t i = 0; i < self->kind->drives.count; i++) {
        const Drive *drive = &self->kind->drives.items[i];
        if (drive->slot->type != VALUE_NUMBER)
            continue;
        float *value = ROW_AT(float, self->mind.row, drive->slot->offset);
        float change = drive->rate ? expr_run(drive->rate, &self->mind).number * elapsed_s : 0;
        *value = maths_clamp(*value + change, drive->least, drive->most);
    }
}

static void forget_the_gone(Self *self) {
    for (size_t i = 0; i < self->kind->scope.slots.count; i++) {
        const Slot *slot = self->kind->scope.slots.items[i];
        if (slot->type != VALUE_AGENT)
            continue;
        Handle *agent = ROW_AT(Handle, self->mind.row, slot->offset);
        *agent = beliefs_agent(&self->beliefs, *agent);
    }
}

static void run_brains(Self *self) {
    if (self_is_ordered(self))
        return;
    uint8_t taker = 0, before = self->agent->taken_over;
    for (uint32_t i = 0; i < self->kind->brain_count; i++) {
        const Brain *brain = &self->kind->brains[i];
        if (!taker)
            taker = brain->type->think(brain->def, &self->mind) ? (uint8_t)(i + 1) : 0;
        else if (!before || i < before) // it thought last time
            brain->type->halt(brain->def, &self->mind);
    }
    self->agent->taken_over = taker;
}

static void start_trace(Self *self) {
    Watch *watch = &self->world->runtime->watch;
    if (watch->id != self->agent->id)
        return;
    Arena *arena = &watch->arenas[watch->last.arena == &watch->arenas[0]];
    arena_reset(arena);
    watch->previous = watch->last;
    watch->last = (WatchedThink){self->world->tick, arena, doc_new(arena, DOC_LIST)};
    // Copies, since a reload may free the definitions before anyone asks.
    watch->was_doing = arena_text(arena, defs_text(self->defs, self->agent->doing));
    watch->was_reason = arena_text(arena, defs_text(self->defs, self->agent->reason));
    watch->was_rule = arena_text(arena, defs_text(self->defs, self->agent->rule));
    self->mind.trace = watch->last.trace;
    self->mind.gists = &watch->last.gists;
}

// One that was woken from a rest has the whole of this tick's turn.
static void open_turn(Self *self) {
    Pace *pace = self->pace;
    pace->woken = false;
    pace->rests = 0;
    if (!pace->slower || !pace_thinks(self))
        return;
    pace->alarmed = memory_noise_level(&self->beliefs) >= NOISE_ALARMING;
    for (int i = 0; i < PACE_MAX_TOLD; i++)
        pace->told[i] = NAME_NONE;
}

void think_run(Self *self) {
    const Kind *kind = self->kind;
    Agent *agent = self->agent;
    open_turn(self);
    start_trace(self);
    memory_fade(self);
    noise_follow(self);
    forget_the_gone(self);
    drift(self);
    targets_choose(self);
    DOC_EACH(line, self->mind.trace)
        doc_add_text((Doc *)line, "section", "targets");
    for (uint64_t left = kind->thinkers; left; left &= left - 1)
        features[__builtin_ctzll(left)]->think(self);
    // Each letter gets a think of its own, so that whatever it sets off reads its payload.
    bool opened = false;
    while (mail_open_next(self)) {
        opened = true;
        for (uint32_t i = 0; i < kind->brain_count; i++)
            if (kind->brains[i].type->receive)
                kind->brains[i].type->receive(kind->brains[i].def, &self->mind,
                                              memory_attention(&self->beliefs)->message_name);
        run_brains(self);
    }
    if (!opened)
        run_brains(self);
    agent->thought_at = self->mind.now;
}

void think_halt(Self *self) {
    for (uint32_t i = 0; i < self->kind->brain_count; i++)
        self->kind->brains[i].type->halt(self->kind->brains[i].def, &self->mind);
    action_halt_if(self, false);
}

void think_carry_over(Self *self) {
    self->agent->carried = false;
    if (!self_alive(self))
        return;
    think_halt(self);
    action_halt(self);
    body_release(self);
    FEATURES_CALL(self, carried, self);
    self_wake(self);
}
