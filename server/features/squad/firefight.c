// The two behaviours for a squad in contact: get to cover, and advance from cover to cover.
#include "base/sort.h"
#include "features/cover/cover.h"
#include "features/squad/squad.h"
#include "features/weapons/weapons.h"

static const float WAIT_FOR_FIRE_S = 3;

enum { PHASE_OPENING_FIRE, PHASE_MOVING };

// How well placed a man is to give covering fire; 0 if he cannot.
static float gunner_score(const SquadView *view, uint32_t man) {
    const Self *self = &view->men[man];
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    if (!weapon || !weapon_rounds(&self->beliefs, weapon))
        return 0;
    float fullness = weapon->magazine
                         ? (float)weapon_rounds(&self->beliefs, weapon) / (float)weapon->magazine
                         : 1;
    float score = 1 + fullness - combat_suppression(&self->beliefs) / 2;
    if (cover_sheltered(&self->beliefs))
        return cover_can_fire(&self->beliefs, cover_held(&self->beliefs), view->threat) ? 2 + score
                                                                                        : 0;
    Vec3 mark = ballistics_mark(&self->beliefs, (Value){VALUE_POINT, {.point = view->threat}});
    bool clear = vec3_distance(self->pose->at, view->threat) < weapon->range_m &&
                 space_sight(view->world->space, ballistics_muzzle(&self->beliefs), mark, NULL) &&
                 !ballistics_knows_friend_in_way(&self->beliefs, weapon, mark);
    return clear ? score : 0;
}

// -1 if nobody can fire.
static int32_t best_gunner(const SquadView *view) {
    int32_t best = -1;
    float most = 0;
    for (uint32_t man = 0; man < view->count; man++) {
        float score = gunner_score(view, man);
        if (score > most) {
            best = (int32_t)man;
            most = score;
        }
    }
    return best;
}

static bool send_to_cover(SquadView *view, uint32_t man, Order order, CoverWish wish) {
    Self *self = &view->men[man];
    const CoverState *state = cover_state(&self->beliefs);
    if (!state)
        return false;
    uint32_t point = wish == COVER_NEAR && state->good
                         ? state->point
                         : cover_choose(&self->beliefs, view->threat, wish);
    if (!point)
        return false;
    cover_grant(self, point, view->threat);
    // A claim of his own, made in this very tick, may have lost to another's.
    if (!cover_held(&self->beliefs))
        return false;
    squad_order(view, man, order, cover_held(&self->beliefs)->at, HANDLE_NONE);
    return true;
}

// Keeps the gunner on the latest belief, and lets each mover go as he arrives. The top bit of the
// phase notes that one of them has given up.
static SquadOutcome follow_movers(SquadView *view, Order order) {
    enum { ONE_FAILED = 0x80 };
    bool moving = false;
    for (uint32_t man = 0; man < view->count; man++) {
        Member *member = view->members[man];
        if (member->order == ORDER_FIRE)
            member->to = view->threat;
        if (member->order != order)
            continue;
        const Self *self = &view->men[man];
        if (cover_sheltered(&self->beliefs))
            squad_release(view, man);
        else if (member->report == REPORT_NONE && cover_held(&self->beliefs))
            moving = true;
        else
            view->squad->phase |= ONE_FAILED;
    }
    if (moving)
        return OUTCOME_RUNNING;
    return view->squad->phase & ONE_FAILED ? OUTCOME_FAILED : OUTCOME_SUCCEEDED;
}

bool get_to_cover_begin(SquadView *view) {
    int32_t gunner = best_gunner(view);
    bool sent = false;
    for (uint32_t man = 0; man < view->count; man++)
        if ((int32_t)man != gunner && !cover_sheltered(&view->men[man].beliefs) &&
            squad_in_reach(view, man, view->threat))
            sent |= send_to_cover(view, man, ORDER_COVER, COVER_NEAR);
    if (sent && gunner >= 0)
        squad_order(view, (uint32_t)gunner, ORDER_FIRE, view->threat, HANDLE_NONE);
    return sent;
}

SquadOutcome get_to_cover_run(SquadView *view) {
    return follow_movers(view, ORDER_COVER);
}

static bool fit_to_advance(SquadView *view, uint32_t man) {
    Self *self = &view->men[man];
    const SquadKind *rules = self->kind->features[FEATURE_squad];
    return cover_state(&self->beliefs) && view->members[man]->order == ORDER_NONE &&
           (!rules->fit || expr_holds(rules->fit, &self->mind));
}

// The members, furthest from the threat first.
static void rank_from_rear(const SquadView *view, Sorted order[SQUAD_MAX_MEMBERS]) {
    for (uint32_t man = 0; man < view->count; man++)
        order[man] = (Sorted){
            sort_float_key(-vec3_distance(view->men[man].pose->at, view->threat), man), man};
    sort_by_key(order, view->count);
}

// Nobody moves until the covering fire has begun, so this only looks for someone who could.
bool advance_cover_begin(SquadView *view) {
    int32_t gunner = best_gunner(view);
    if (gunner < 0 || !cover_sheltered(&view->men[gunner].beliefs))
        return false;
    for (uint32_t man = 0; man < view->count; man++) {
        if ((int32_t)man != gunner && fit_to_advance(view, man) &&
            cover_choose(&view->men[man].beliefs, view->threat, COVER_FORWARD)) {
            squad_order(view, (uint32_t)gunner, ORDER_FIRE, view->threat, HANDLE_NONE);
            return true;
        }
    }
    return false;
}

static SquadOutcome open_fire(SquadView *view) {
    bool firing = false, willing = false;
    for (uint32_t man = 0; man < view->count; man++) {
        if (member_busy(view->members[man], ORDER_FIRE)) {
            willing = true;
            firing = combat_state(&view->men[man].beliefs)->shot_at > view->squad->began_at;
        }
    }
    if (!firing)
        return willing && world_age_s(view->world, view->squad->began_at) < WAIT_FOR_FIRE_S
                   ? OUTCOME_RUNNING
                   : OUTCOME_FAILED;
    Sorted order[SQUAD_MAX_MEMBERS];
    uint32_t sent = 0;
    rank_from_rear(view, order);
    for (uint32_t i = 0; i < view->count && sent < (view->count + 1) / 2; i++)
        sent += fit_to_advance(view, (uint32_t)order[i].item) &&
                send_to_cover(view, (uint32_t)order[i].item, ORDER_ADVANCE, COVER_FORWARD);
    view->squad->phase = PHASE_MOVING;
    return sent ? OUTCOME_RUNNING : OUTCOME_FAILED;
}

SquadOutcome advance_cover_run(SquadView *view) {
    return view->squad->phase == PHASE_OPENING_FIRE ? open_fire(view)
                                                    : follow_movers(view, ORDER_ADVANCE);
}
