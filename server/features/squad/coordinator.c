// Chooses a squad's behaviour, and watches it for success, failure and timeout.
#include "base/assert.h"
#include "features/squad/squad.h"
#include "sim/perception/mail.h"
#include "sim/state/effects.h"

static const float REGROUP_EVERY_S = 1;
static const float LOOK_AGAIN_S = 1; // after no behaviour could begin

void squad_tell(const SquadView *view, Name message, Handle about, Vec3 at) {
    for (uint32_t man = 0; man < view->count; man++) {
        if (view->men[man].handle == about)
            continue;
        Letter letter = mail_from(view->world, view->leader, message);
        letter.to = view->men[man].handle;
        letter.about = about;
        letter.at = at;
        letter.quiet = true;
        world_post(view->world, &letter);
    }
}

static Doc *report(const SquadView *view, const char *type) {
    Doc *event = world_emit(view->world, type, view->leader);
    doc_add_text(event, "behaviour", defs_text(view->world->defs, view->squad->behaviour));
    return event;
}

// The latest comes first, and the oldest is forgotten.
static void note_tried(Squad *squad) {
    size_t at = 0;
    while (at < SQUAD_MAX_TRIED - 1 && squad->tried[at] != squad->behaviour)
        at++;
    memmove(squad->tried + 1, squad->tried, at * sizeof *squad->tried);
    squad->tried[0] = squad->behaviour;
}

void coordinator_end(SquadView *view, SquadOutcome outcome) {
    ASSERT(view->squad->behaviour && outcome != OUTCOME_RUNNING);
    static const char *const outcomes[] = {[OUTCOME_SUCCEEDED] = "succeeded",
                                           [OUTCOME_FAILED] = "failed",
                                           [OUTCOME_TIMED_OUT] = "timed_out",
                                           [OUTCOME_INTERRUPTED] = "interrupted"};
    Squad *squad = view->squad;
    doc_add_text(report(view, "squad_end"), "outcome", outcomes[outcome]);
    for (uint32_t man = 0; man < view->count; man++) {
        squad_release(view, man);
        view->members[man]->last_order = NAME_NONE;
    }
    const SquadBehaviour *behaviour = squad_behaviour(view->men[0].kind, squad->behaviour);
    squad->rests_until = 0;
    if (behaviour && outcome != OUTCOME_INTERRUPTED) {
        note_tried(squad);
        if (behaviour->tell)
            squad_tell(view, behaviour->tell, HANDLE_NONE, squad->goal);
        squad->rests_until = world_after(view->world, behaviour->pause_s < 0 ? view->rules->pause_s
                                                                             : behaviour->pause_s);
    }
    squad->behaviour = NAME_NONE;
}

uint32_t squad_holds(SquadView *view, Name behaviour, SquadCondition condition) {
    for (uint32_t man = 0; man < view->count; man++) {
        const SquadBehaviour *his = squad_behaviour(view->men[man].kind, behaviour);
        if (his && (his->conditions[condition]
                        ? expr_holds(his->conditions[condition], &view->men[man].mind)
                        : condition == SQUAD_WHEN))
            return man + 1;
    }
    return 0;
}

static SquadOutcome watch(SquadView *view) {
    const SquadBehaviour *behaviour = squad_behaviour(view->men[0].kind, view->squad->behaviour);
    if (!behaviour || view->squad->step >= behaviour->steps.count ||
        squad_holds(view, behaviour->name, SQUAD_INTERRUPT))
        return OUTCOME_INTERRUPTED;
    if (world_age_s(view->world, view->squad->began_at) > behaviour->timeout_s)
        return OUTCOME_TIMED_OUT;
    return squad_run_step(view, behaviour);
}

static bool begin(SquadView *view, const SquadBehaviour *behaviour) {
    Squad *squad = view->squad;
    squad->room_count = 0;
    if (!squad_holds(view, behaviour->name, SQUAD_WHEN) ||
        squad_holds(view, behaviour->name, SQUAD_UNLESS) ||
        squad_begin_step(view, behaviour, 0) != OUTCOME_RUNNING)
        return false;
    squad->behaviour = behaviour->name;
    squad->began_at = view->world->clock.now;
    Doc *members = doc_add_list(report(view, "squad"), "members");
    for (uint32_t man = 0; man < view->count; man++)
        world_add_id(view->world, members, NULL, view->men[man].handle);
    return true;
}

static bool begin_any(SquadView *view, bool only_urgent) {
    for (size_t i = 0; i < view->rules->behaviours.count; i++) {
        const SquadBehaviour *behaviour = &view->rules->behaviours.items[i];
        if ((!only_urgent || squad_holds(view, behaviour->name, SQUAD_URGENT)) &&
            begin(view, behaviour))
            return true;
    }
    return false;
}

static void choose(SquadView *view) {
    Squad *squad = view->squad;
    if (squad_alarm_moved(squad, view->rules))
        memset(squad->tried, 0, sizeof squad->tried);
    if (squad->news == NEWS_ALARM)
        squad->goal = squad->news_at;
    bool began = begin_any(view, true);
    squad->engaged = squad->news == NEWS_THREAT;
    if (!began && view->world->clock.now >= squad->rests_until && !begin_any(view, false) &&
        squad->news)
        squad->rests_until = world_after(view->world, LOOK_AGAIN_S);
}

void coordinator_update(World *world, Handle leader) {
    Squad *squad = squad_led_by(world, leader);
    if (squad && world_age_s(world, squad->regrouped_at) >= REGROUP_EVERY_S && squad->count) {
        squad->regrouped_at = world->clock.now;
        squad_regroup(world, leader);
    }
    SquadView view;
    if (!squad_view(world, leader, &view))
        return;
    view.squad->news = NEWS_NONE;
    if (view.count < 2)
        return;
    squad_pool_beliefs(&view);
    SquadOutcome outcome = view.squad->behaviour ? watch(&view) : OUTCOME_RUNNING;
    if (outcome != OUTCOME_RUNNING)
        coordinator_end(&view, outcome);
    if (!view.squad->behaviour)
        choose(&view);
}
