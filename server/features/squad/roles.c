// Dealing a step's roles out among a squad, as orders.
#include "base/sort.h"
#include "features/cover/cover.h"
#include "features/dialogue/dialogue.h"
#include "features/spots/claims.h"
#include "features/squad/squad.h"
#include "sim/state/effects.h"

static const float ORDER_FRESH_S = 2; // for the leader to say it

#define RETURN_NAMED(owner, list, wanted) \
    for (size_t i = 0; (owner) && i < (owner)->list.count; i++) \
        if ((owner)->list.items[i].name == (wanted)) \
            return &(owner)->list.items[i]; \
    return NULL

const SquadBehaviour *squad_behaviour(const Kind *kind, Name name) {
    const SquadKind *rules = kind->features[FEATURE_squad];
    RETURN_NAMED(rules, behaviours, name);
}

const SquadStep *squad_step(const Kind *kind, Name behaviour, Name name) {
    const SquadBehaviour *found = squad_behaviour(kind, behaviour);
    RETURN_NAMED(found, steps, name);
}

const SquadRole *squad_role(const Kind *kind, Name behaviour, Name step, Name name) {
    const SquadStep *found = squad_step(kind, behaviour, step);
    RETURN_NAMED(found, roles, name);
}

void squad_release(SquadView *view, uint32_t man) {
    Member *member = view->members[man];
    Self *self = &view->men[man];
    if (!member->order)
        return;
    const SquadRole *role =
        squad_role(self->kind, view->squad->behaviour, member->step, member->role);
    if (role)
        dialogue_withdraw(&view->men[0], role->topic, self->handle);
    member->last_order = member->order;
    member->order = member->role = NAME_NONE;
    member->awaited = false;
    self_wake(self);
}

// A deal is made twice: first on trial, to see that every role can be filled, and then for real.
typedef struct {
    SquadView *view;
    Name behaviour;
    const SquadStep *step;
    bool trial;
    bool free[SQUAD_MAX_MEMBERS];
    int32_t previous; // the last man to be given an order, or -1
    uint32_t team, ordered;
} Deal;

static Deal deal_for(SquadView *view, Name behaviour, const SquadStep *step, uint32_t team,
                     bool trial) {
    Deal deal = {view, behaviour, step, trial, .previous = -1, .team = team};
    for (uint32_t man = 0; man < view->count; man++)
        deal.free[man] = view->members[man]->team == team && !view->members[man]->order;
    return deal;
}

// -1 for nobody.
static int32_t man_ahead(const Deal *deal, const SquadRole *role) {
    for (uint32_t man = 0; role->behind && !role->behind_previous && man < deal->view->count;
         man++) {
        const Member *member = deal->view->members[man];
        if (member->team == deal->team && member->step == deal->step->name &&
            member->role == role->behind)
            return (int32_t)man;
    }
    return role->behind_previous ? deal->previous : -1;
}

static Vec3 place_in_cover(const Deal *deal, Self *self, Name wish) {
    Vec3 threat = deal->view->squad->news ? deal->view->squad->news_at : point_none();
    uint32_t point = cover_choose(&self->beliefs, threat, wish);
    if (!point || deal->trial)
        return point ? defs_covers(self->defs)->points[point - 1]->at : point_none();
    cover_grant(self, point, threat);
    cover_state(&self->beliefs)->wish = wish;
    // A claim of his own, made in this very tick, may have lost to another's.
    return cover_held(&self->beliefs) ? cover_held(&self->beliefs)->at : point_none();
}

static Vec3 place_in_room(const Deal *deal, const Self *self) {
    Squad *squad = deal->view->squad;
    int32_t room = squad_next_room(deal->view, self->pose->at);
    if (room < 0)
        return point_none();
    Vec3 at =
        squad->room_count ? level_area(self->defs->level, (uint32_t)room)->centre : squad->goal;
    if (!deal->trial)
        squad->rooms[squad->room_count++] = (uint32_t)room;
    return at;
}

static Vec3 place_at_spot(const Deal *deal, Self *self, const SpotRule *rule) {
    if (!deal->trial)
        return spot_grant(self, rule);
    SpotJudgement judgement;
    return spots_judge(&judgement, &self->beliefs, rule) ? judgement.winner->at : point_none();
}

// Where the role would send him; point_none() if it has no place for him.
static Vec3 place_for(const Deal *deal, uint32_t man, const SquadRole *role) {
    Self *self = &deal->view->men[man];
    const Squad *squad = deal->view->squad;
    int32_t ahead = man_ahead(deal, role);
    if (role->cover)
        return place_in_cover(deal, self, role->cover);
    if (role->spot)
        return place_at_spot(deal, self, spots_rule(self->kind, role->spot));
    if (role->room)
        return place_in_room(deal, self);
    if (role->at)
        return expr_run(role->at, &self->mind).point;
    return ahead >= 0 && !deal->trial ? deal->view->members[ahead]->to
           : squad->news              ? squad->news_at
                                      : self->pose->at;
}

static void give_order(Deal *deal, uint32_t man, const SquadRole *role, Vec3 to) {
    SquadView *view = deal->view;
    Member *member = view->members[man];
    Self *self = &view->men[man];
    int32_t ahead = man_ahead(deal, role);
    member->order = role->order;
    member->step = deal->step->name;
    member->role = role->name;
    member->awaited = !role->support;
    member->report = REPORT_NONE;
    member->to = to;
    member->look = point_none();
    member->behind = ahead < 0 ? HANDLE_NONE : view->men[ahead].handle;
    self_wake(self);
    Doc *event = world_emit(view->world, "squad_order", self->handle);
    doc_add_text(event, "order", defs_text(self->defs, role->order));
    doc_add_point(event, "at", to);
    world_add_id(view->world, event, "behind", member->behind);
    if (man > 0)
        dialogue_request(&view->men[0], (Remark){.topic = role->topic,
                                                 .to = self->handle,
                                                 .until = world_after(view->world, ORDER_FRESH_S)});
    deal->previous = (int32_t)man;
    deal->ordered++;
}

static const SquadRole *his_role(const Deal *deal, uint32_t man, const SquadRole *role) {
    return squad_role(deal->view->men[man].kind, deal->behaviour, deal->step->name, role->name);
}

// Those who could take the role, the best first.
static uint32_t rank(const Deal *deal, const SquadRole *role, Sorted order[SQUAD_MAX_MEMBERS]) {
    uint32_t count = 0;
    for (uint32_t man = 0; man < deal->view->count; man++) {
        Mind *mind = &deal->view->men[man].mind;
        const SquadRole *his = deal->free[man] ? his_role(deal, man, role) : NULL;
        if (his && !his->order == !role->order && (!his->when || expr_holds(his->when, mind)))
            order[count++] = (Sorted){
                sort_float_key(his->score ? -expr_run(his->score, mind).number : 0, man), man};
    }
    sort_by_key(order, count);
    return count;
}

// Returns how many have taken it.
static int32_t fill(Deal *deal, const SquadRole *role) {
    Sorted order[SQUAD_MAX_MEMBERS];
    uint32_t count = rank(deal, role, order);
    int32_t most =
        role->count
            ? maths_round(maths_clamp(expr_run(role->count, &deal->view->men[0].mind).number, 0,
                                      SQUAD_MAX_MEMBERS))
            : SQUAD_MAX_MEMBERS;
    // Finding places is dear, so a trial stops as soon as it has enough.
    if (deal->trial && (role->cover || role->spot) && most > role->least)
        most = role->least;
    int32_t taken = 0;
    for (uint32_t i = 0; i < count && taken < most; i++) {
        uint32_t man = (uint32_t)order[i].item;
        const SquadRole *his = his_role(deal, man, role);
        Vec3 to = place_for(deal, man, his);
        if (!point_is_set(to))
            continue;
        taken++;
        deal->free[man] = !role->order;
        if (!deal->trial)
            give_order(deal, man, his, to);
    }
    return taken;
}

const SquadRole *squad_unfilled(SquadView *view, Name behaviour, const SquadStep *step,
                                uint32_t team) {
    Deal deal = deal_for(view, behaviour, step, team, true);
    size_t needed = step->roles.count;
    while (needed && !step->roles.items[needed - 1].least)
        needed--;
    for (const SquadRole *role = step->roles.items; role != step->roles.items + needed; role++)
        if (fill(&deal, role) < role->least)
            return role;
    return NULL;
}

bool squad_deal(SquadView *view, Name behaviour, const SquadStep *step, uint32_t team) {
    if (squad_unfilled(view, behaviour, step, team))
        return false;
    Deal deal = deal_for(view, behaviour, step, team, false);
    for (size_t i = 0; i < step->roles.count; i++)
        if (step->roles.items[i].order)
            fill(&deal, &step->roles.items[i]);
    return deal.ordered > 0;
}
