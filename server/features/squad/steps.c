// Taking a behaviour's steps in turn: forming teams, and waiting for each man to do his part.
#include "features/squad/squad.h"

static const float LOOK_M = 6;

// The man nearest to a place, of those who are in no team yet.
static uint32_t draft(const SquadView *view, bool *taken, Vec3 near) {
    uint32_t best = 0;
    float best_m = INFINITY;
    for (uint32_t man = 0; man < view->count; man++) {
        float distance_m = vec3_distance(view->men[man].pose->at, near);
        if (!taken[man] && distance_m < best_m) {
            best = man;
            best_m = distance_m;
        }
    }
    taken[best] = true;
    return best;
}

// Each forms round whoever is nearest to the news. Returns how many there are.
static uint32_t form_teams(SquadView *view, uint32_t size) {
    bool taken[SQUAD_MAX_MEMBERS] = {false};
    uint32_t teams = size && size <= view->count ? view->count / size : 1, left = view->count;
    for (uint32_t team = 0; team < teams; team++) {
        Vec3 near = view->squad->news ? view->squad->news_at : view->men[0].pose->at;
        for (uint32_t i = 0; left && (i < size || team + 1 == teams); i++, left--) {
            uint32_t man = draft(view, taken, near);
            view->members[man]->team = (uint8_t)team;
            near = i ? near : view->men[man].pose->at;
        }
    }
    return teams;
}

SquadOutcome squad_begin_step(SquadView *view, const SquadBehaviour *behaviour, uint32_t first) {
    for (uint32_t index = first; index < behaviour->steps.count; index++) {
        const SquadStep *step = &behaviour->steps.items[index];
        bool dealt = false;
        for (uint32_t team = 0, teams = form_teams(view, (uint32_t)step->team_size); team < teams;
             team++)
            dealt |= squad_deal(view, behaviour->name, step, team);
        if (dealt) {
            view->squad->step = (uint8_t)index;
            view->squad->step_at = view->world->clock.now;
            view->squad->one_failed = false;
            return OUTCOME_RUNNING;
        }
        if (!step->optional)
            return OUTCOME_FAILED;
    }
    return OUTCOME_SUCCEEDED;
}

// NULL if he has none.
static const SquadRole *role_of(const SquadView *view, uint32_t man) {
    const Member *member = view->members[man];
    return member->order
               ? squad_role(view->men[man].kind, view->squad->behaviour, member->step, member->role)
               : NULL;
}

static void keep_up_to_date(SquadView *view, uint32_t man, const SquadRole *role) {
    Member *member = view->members[man];
    Self *self = &view->men[man];
    Vec3 to = role->follows && role->at ? expr_run(role->at, &self->mind).point : point_none();
    member->to = point_is_set(to) ? to : member->to;
    const Presence *ahead = role->look ? world_presence(view->world, member->behind) : NULL;
    if (ahead) {
        float degrees = vec2_angle(vec3_toward(self->pose->at, ahead->at)) +
                        expr_run(role->look, &self->mind).number;
        member->look =
            vec3_shift(self->pose->at, vec2_scale(vec2_heading(maths_wrap(degrees)), LOOK_M));
    }
}

static void check_on(SquadView *view, uint32_t man, const SquadRole *role) {
    Member *member = view->members[man];
    Mind *mind = &view->men[man].mind;
    bool done = member->report == REPORT_DONE || (role->done && expr_holds(role->done, mind));
    if (!done && member->report == REPORT_NONE && !(role->failed && expr_holds(role->failed, mind)))
        return;
    view->squad->one_failed |= !done;
    member->awaited = false;
    if (!done || !role->stays)
        squad_release(view, man);
}

static bool is_waiting(const SquadView *view, uint32_t team) {
    for (uint32_t man = 0; man < view->count; man++)
        if (view->members[man]->team == team && view->members[man]->awaited)
            return true;
    return false;
}

static void go_again(SquadView *view, const SquadStep *step, uint32_t team) {
    for (uint32_t man = 0; man < view->count; man++)
        if (view->members[man]->team == team && view->members[man]->step == step->name)
            squad_release(view, man);
    squad_deal(view, view->squad->behaviour, step, team);
}

// A step with `until` goes on for as long as anyone is still at his order.
static SquadOutcome await_condition(SquadView *view, const SquadStep *step) {
    bool willing = false;
    for (uint32_t man = 0; man < view->count; man++) {
        const SquadStep *his = squad_step(view->men[man].kind, view->squad->behaviour, step->name);
        if (his && his->until && expr_holds(his->until, &view->men[man].mind))
            return OUTCOME_SUCCEEDED;
        willing |= view->members[man]->order && view->members[man]->report == REPORT_NONE;
    }
    return willing ? OUTCOME_RUNNING : OUTCOME_FAILED;
}

static SquadOutcome progress(SquadView *view, const SquadStep *step) {
    bool waited[SQUAD_MAX_MEMBERS] = {false}, waiting = false;
    for (uint32_t man = 0; man < view->count; man++) {
        const SquadRole *role = role_of(view, man);
        waited[view->members[man]->team] |= view->members[man]->awaited;
        if (role)
            keep_up_to_date(view, man, role);
        if (role && view->members[man]->awaited)
            check_on(view, man, role);
    }
    for (uint32_t team = 0; team < SQUAD_MAX_MEMBERS; team++) {
        if (step->repeats && waited[team] && !is_waiting(view, team))
            go_again(view, step, team);
        waiting |= is_waiting(view, team);
    }
    if (step->until)
        return await_condition(view, step);
    return waiting                                     ? OUTCOME_RUNNING
           : view->squad->one_failed && !step->repeats ? OUTCOME_FAILED
                                                       : OUTCOME_SUCCEEDED;
}

SquadOutcome squad_run_step(SquadView *view, const SquadBehaviour *behaviour) {
    const SquadStep *step = &behaviour->steps.items[view->squad->step];
    SquadOutcome outcome = progress(view, step);
    if (outcome == OUTCOME_RUNNING && step->timeout_s > 0 &&
        world_age_s(view->world, view->squad->step_at) >= step->timeout_s)
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_RUNNING || (outcome == OUTCOME_FAILED && !step->optional))
        return outcome;
    for (uint32_t man = 0; man < view->count; man++) {
        const SquadRole *role = role_of(view, man);
        if (!role || !role->support)
            squad_release(view, man);
    }
    return squad_begin_step(view, behaviour, view->squad->step + 1u);
}
