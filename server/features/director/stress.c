// Each player's stress, which rises with wounds and with enemies close by, and then fades.
#include "features/director/director.h"
#include "sim/life/damage.h"
#include "sim/state/presence.h"

enum { MOST_FELT = 8 }; // enemies at once

static void add_stress(const World *world, WatchedPlayer *player, float amount) {
    player->stress = maths_min(player->stress + amount, 1);
    player->stressed_at = world->clock.now;
}

void director_feel_hurt(Self *self, const Damage *damage) {
    WatchedPlayer *player = director_player(self->world, self->slot);
    if (!player)
        return;
    float taken = damage->amount * *ROW_AT(float, self->mind.row, self->kind->damage_scale);
    add_stress(self->world, player,
               director_def(self->world)->stress.hurt *
                   maths_clamp(taken / self->kind->body.health, 0, 1));
}

static uint32_t enemies_near(World *world, const Presence *player, float range_m) {
    uint32_t count = 0;
    world_index(world);
    POINTS_EACH(point, &world->creatures, player->at, range_m) {
        const Presence *other = &world->presences[point->item];
        count += count < MOST_FELT && vec3_distance(other->at, player->at) <= range_m &&
                 !(other->tags & (TAG(dead) | TAG(away) | TAG(hidden))) &&
                 defs_relation(world->defs, player->kind, other->kind) == RELATION_ENEMY &&
                 space_sight(world->space, vec3_raise(player->at, player->top_m),
                             vec3_raise(other->at, other->top_m), NULL);
    }
    return count;
}

void director_update_stress(World *world, uint32_t slot, float elapsed_s) {
    const StressTuning *tuning = &director_def(world)->stress;
    WatchedPlayer *player = director_player(world, slot);
    uint32_t enemies = enemies_near(world, &world->presences[slot], tuning->range_m);
    if (enemies)
        add_stress(world, player, tuning->near * (float)enemies * elapsed_s);
    else if (world_age_s(world, player->stressed_at) >= tuning->delay_s)
        player->stress = maths_max(player->stress - tuning->fade * elapsed_s, 0);
}
