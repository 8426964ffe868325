// Branches that start locked, and the habits and checkpoints that open them. A habit is credited
// only to a player who outlives it, so that dying teaches the enemy nothing.
#include "features/director/director.h"
#include "sim/state/effects.h"

// NULL for a habit that no branch waits for.
static uint32_t *count_of(const World *world, Name habit) {
    const DirectorDef *def = director_def(world);
    for (size_t i = 0; i < def->habits.count; i++)
        if (def->habits.items[i].name == habit)
            return ROW_AT(uint32_t, world->row, def->habits.items[i].offset);
    return NULL;
}

// One that is repeated while it waits counts once, as a flame that is held does.
void director_note_habit(World *world, Handle player, Name habit) {
    WatchedPlayer *watched =
        world_presence(world, player) ? director_player(world, handle_slot(player)) : NULL;
    if (!watched || !count_of(world, habit))
        return;
    int vacant = -1;
    for (int i = 0; i < DIRECTOR_PENDING_HABITS; i++) {
        if (watched->habits[i] == habit)
            return;
        vacant = watched->habits[i] ? vacant : i;
    }
    if (vacant >= 0) {
        watched->habits[vacant] = habit;
        watched->habits_at[vacant] = world->clock.now;
    }
}

void director_reach(World *world, uint32_t checkpoint, Handle by) {
    DirectorState *direction = director_state(world);
    if (checkpoint <= direction->checkpoint)
        return;
    direction->checkpoint = checkpoint;
    doc_add_int(world_emit(world, "checkpoint", by), "number", checkpoint);
}

void director_review_player(World *world, uint32_t slot) {
    const DirectorDef *def = director_def(world);
    WatchedPlayer *watched = director_player(world, slot);
    for (int i = 0; i < DIRECTOR_PENDING_HABITS; i++) {
        if (!watched->habits[i] || world_age_s(world, watched->habits_at[i]) < def->survive_s)
            continue;
        uint32_t *count = count_of(world, watched->habits[i]);
        if (count)
            *count += *count < UINT32_MAX;
        watched->habits[i] = NAME_NONE;
    }
    const Presence *player = &world->presences[slot];
    for (uint32_t i = 0; i < def->checkpoints.count; i++) {
        const Zone *zone = def->checkpoints.items[i].zone;
        if (zone && zone_holds(zone, player->at))
            director_reach(world, i + 1, player->handle);
    }
}

void director_review_clock(World *world) {
    const DirectorDef *def = director_def(world);
    float age_s = world_age_s(world, director_state(world)->began_at);
    for (uint32_t i = 0; i < def->checkpoints.count; i++)
        if (def->checkpoints.items[i].after_s > 0 && age_s >= def->checkpoints.items[i].after_s)
            director_reach(world, i + 1, HANDLE_NONE);
}

void director_unlock(World *world, uint32_t slot, const Branch *branch, const char *cause) {
    bool *open = ROW_AT(bool, world->rows[slot], branch->offset);
    if (*open || branch->open)
        return;
    *open = true;
    Doc *event = world_emit(world, "unlock", world->presences[slot].handle);
    doc_add_text(event, "branch", defs_text(world->defs, branch->name));
    doc_add_text(event, "cause", cause);
}

void director_review_branches(World *world, uint32_t slot) {
    const CastDef *cast = director_cast(world, slot);
    for (size_t i = 0; i < cast->branches.count; i++) {
        const Branch *branch = &cast->branches.items[i];
        const uint32_t *count = count_of(world, branch->habit);
        if (count && *count >= (uint32_t)branch->times)
            director_unlock(world, slot, branch, "habit");
        if (branch->checkpoint && director_state(world)->checkpoint >= (uint32_t)branch->checkpoint)
            director_unlock(world, slot, branch, "checkpoint");
    }
}
