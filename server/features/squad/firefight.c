// The two behaviours for a squad in contact: get to cover, and advance from cover to cover.
#include "features/cover/cover.h"
#include "features/squad/squad.h"
#include "features/weapons/weapons.h"

static const float WAIT_FOR_FIRE_S = 3;

enum { PHASE_OPENING_FIRE, PHASE_MOVING };

// How well placed a man is to give covering fire; 0 if he cannot.
static float gunner_score(const Council *council, uint32_t man) {
    const Self *self = &council->men[man];
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    if (!weapon || !weapon_rounds(self, weapon))
        return 0;
    float fullness =
        weapon->magazine ? (float)weapon_rounds(self, weapon) / (float)weapon->magazine : 1;
    float score = 1 + fullness - combat_suppression(self) / 2;
    if (cover_sheltered(self))
        return cover_can_fire(self, cover_held(self), council->threat) ? 2 + score : 0;
    Vec3 mark = ballistics_mark(self, (Value){VALUE_POINT, {.point = council->threat}});
    bool clear = vec3_distance(self->pose->at, council->threat) < weapon->range_m &&
                 space_sight(council->world->space, ballistics_muzzle(self), mark, NULL) &&
                 !ballistics_friend_in_way(self, weapon, mark);
    return clear ? score : 0;
}

// -1 if nobody can fire.
static int32_t best_gunner(const Council *council) {
    int32_t best = -1;
    float most = 0;
    for (uint32_t man = 0; man < council->count; man++) {
        float score = gunner_score(council, man);
        if (score > most) {
            best = (int32_t)man;
            most = score;
        }
    }
    return best;
}

static bool send_to_cover(Council *council, uint32_t man, Order order, CoverWish wish) {
    Self *self = &council->men[man];
    const CoverState *state = cover_state(self);
    if (!state)
        return false;
    uint32_t point = wish == COVER_NEAR && state->good ? state->point
                                                       : cover_choose(self, council->threat, wish);
    if (!point)
        return false;
    cover_grant(self, point, council->threat);
    // A claim of his own, made in this very tick, may have lost to another's.
    if (!cover_held(self))
        return false;
    council_order(council, man, order, cover_held(self)->at, HANDLE_NONE);
    return true;
}

// Keeps the gunner on the latest belief, and lets each mover go as he arrives. The top bit of the
// phase notes that one of them has given up.
static SquadOutcome follow_movers(Council *council, Order order) {
    enum { ONE_FAILED = 0x80 };
    bool moving = false;
    for (uint32_t man = 0; man < council->count; man++) {
        Member *member = council->members[man];
        if (member->order == ORDER_FIRE)
            member->to = council->threat;
        if (member->order != order)
            continue;
        const Self *self = &council->men[man];
        if (cover_sheltered(self))
            council_release(council, man);
        else if (member->report == REPORT_NONE && cover_held(self))
            moving = true;
        else
            council->squad->phase |= ONE_FAILED;
    }
    if (moving)
        return OUTCOME_RUNNING;
    return council->squad->phase & ONE_FAILED ? OUTCOME_FAILED : OUTCOME_SUCCEEDED;
}

bool get_to_cover_begin(Council *council) {
    int32_t gunner = best_gunner(council);
    bool sent = false;
    for (uint32_t man = 0; man < council->count; man++)
        if ((int32_t)man != gunner && !cover_sheltered(&council->men[man]) &&
            council_in_reach(council, man, council->threat))
            sent |= send_to_cover(council, man, ORDER_COVER, COVER_NEAR);
    if (sent && gunner >= 0)
        council_order(council, (uint32_t)gunner, ORDER_FIRE, council->threat, HANDLE_NONE);
    return sent;
}

SquadOutcome get_to_cover_run(Council *council) {
    return follow_movers(council, ORDER_COVER);
}

static bool fit_to_advance(Council *council, uint32_t man) {
    Self *self = &council->men[man];
    const SquadKind *rules = self->kind->features[FEATURE_squad];
    return cover_state(self) && council->members[man]->order == ORDER_NONE &&
           (!rules->fit || expr_holds(rules->fit, &self->mind));
}

// The members, furthest from the threat first.
static void rank_from_rear(const Council *council, uint32_t order[SQUAD_MAX_MEMBERS]) {
    float distances_m[SQUAD_MAX_MEMBERS];
    for (uint32_t man = 0; man < council->count; man++) {
        uint32_t at = man;
        distances_m[man] = vec3_distance(council->men[man].pose->at, council->threat);
        for (; at > 0 && distances_m[order[at - 1]] < distances_m[man]; at--)
            order[at] = order[at - 1];
        order[at] = man;
    }
}

// Nobody moves until the covering fire has begun, so this only looks for someone who could.
bool advance_cover_begin(Council *council) {
    int32_t gunner = best_gunner(council);
    if (gunner < 0 || !cover_sheltered(&council->men[gunner]))
        return false;
    for (uint32_t man = 0; man < council->count; man++) {
        if ((int32_t)man != gunner && fit_to_advance(council, man) &&
            cover_choose(&council->men[man], council->threat, COVER_FORWARD)) {
            council_order(council, (uint32_t)gunner, ORDER_FIRE, council->threat, HANDLE_NONE);
            return true;
        }
    }
    return false;
}

static SquadOutcome open_fire(Council *council) {
    bool firing = false, willing = false;
    for (uint32_t man = 0; man < council->count; man++) {
        if (member_busy(council->members[man], ORDER_FIRE)) {
            willing = true;
            firing = combat_state(&council->men[man])->shot_at > council->squad->began_at;
        }
    }
    if (!firing)
        return willing && world_age_s(council->world, council->squad->began_at) < WAIT_FOR_FIRE_S
                   ? OUTCOME_RUNNING
                   : OUTCOME_FAILED;
    uint32_t order[SQUAD_MAX_MEMBERS], sent = 0;
    rank_from_rear(council, order);
    for (uint32_t i = 0; i < council->count && sent < (council->count + 1) / 2; i++)
        sent += fit_to_advance(council, order[i]) &&
                send_to_cover(council, order[i], ORDER_ADVANCE, COVER_FORWARD);
    council->squad->phase = PHASE_MOVING;
    return sent ? OUTCOME_RUNNING : OUTCOME_FAILED;
}

SquadOutcome advance_cover_run(Council *council) {
    return council->squad->phase == PHASE_OPENING_FIRE ? open_fire(council)
                                                       : follow_movers(council, ORDER_ADVANCE);
}
