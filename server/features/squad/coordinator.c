// Chooses a squad's behaviour, and watches it for success, failure and timeout.
#include "base/assert.h"
#include "features/cover/cover.h"
#include "features/dialogue/dialogue.h"
#include "features/squad/squad.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"

static const float REGROUP_EVERY_S = 1;
static const float LOOK_AGAIN_S = 1; // after no behaviour could begin
static const float ORDER_FRESH_S = 2;
static const float SAME_PLACE_M = 6;
static const float NEARBY_M = 14;

static const struct {
    bool (*begin)(SquadView *view);
    SquadOutcome (*run)(SquadView *view);
    float timeout_s;
} behaviours[SQUAD_BEHAVIOURS] = {
    [SQUAD_GET_TO_COVER] = {get_to_cover_begin, get_to_cover_run, 8},
    [SQUAD_ADVANCE_COVER] = {advance_cover_begin, advance_cover_run, 12},
    [SQUAD_ORDERLY_ADVANCE] = {orderly_advance_begin, orderly_advance_run, 45},
    [SQUAD_SEARCH] = {search_begin, search_run, 75},
};

void squad_order(SquadView *view, uint32_t man, Order order, Vec3 to, Handle behind) {
    ASSERT(man < view->count && order != ORDER_NONE);
    const SquadWords *words = squad_words(view->world->defs);
    Member *member = view->members[man];
    Self *self = &view->men[man];
    *member = (Member){member->leader, (uint8_t)order, REPORT_NONE, 0, member->beat_at, to,
                       point_none(),   behind};
    self_wake(self);
    Doc *event = world_emit(view->world, "squad_order", self->handle);
    doc_add_text(event, "order", defs_text(self->defs, words->orders[order]));
    doc_add_point(event, "at", to);
    world_add_id(view->world, event, "behind", behind);
    if (man > 0)
        dialogue_request(&view->men[0], (Remark){.topic = words->topics[order],
                                                 .to = self->handle,
                                                 .until = world_after(view->world, ORDER_FRESH_S)});
}

void squad_release(SquadView *view, uint32_t man) {
    Member *member = view->members[man];
    if (!member->order)
        return;
    dialogue_withdraw(&view->men[0], squad_words(view->world->defs)->topics[member->order],
                      view->men[man].handle);
    member->order = ORDER_NONE;
    self_wake(&view->men[man]);
}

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
    const Defs *defs = view->world->defs;
    Doc *event = world_emit(view->world, type, view->leader);
    doc_add_text(event, "behaviour",
                 defs_text(defs, squad_words(defs)->behaviours[view->squad->behaviour]));
    return event;
}

void coordinator_end(SquadView *view, SquadOutcome outcome) {
    ASSERT(view->squad->behaviour != SQUAD_IDLE && outcome != OUTCOME_RUNNING);
    static const char *const outcomes[] = {[OUTCOME_SUCCEEDED] = "succeeded",
                                           [OUTCOME_FAILED] = "failed",
                                           [OUTCOME_TIMED_OUT] = "timed_out",
                                           [OUTCOME_INTERRUPTED] = "interrupted"};
    Squad *squad = view->squad;
    doc_add_text(report(view, "squad_end"), "outcome", outcomes[outcome]);
    for (uint32_t man = 0; man < view->count; man++)
        squad_release(view, man);
    bool finished = outcome != OUTCOME_INTERRUPTED;
    if (finished && squad->behaviour == SQUAD_ORDERLY_ADVANCE)
        squad->arrived = true;
    if (finished && squad->behaviour == SQUAD_SEARCH)
        squad_tell(view, squad_words(view->world->defs)->all_clear, HANDLE_NONE, squad->goal);
    squad->ended_at = view->world->clock.now;
    bool straight_on = !finished || squad->behaviour == SQUAD_ORDERLY_ADVANCE;
    squad->rests_until = straight_on ? 0 : world_after(view->world, view->rules->pause_s);
    squad->behaviour = SQUAD_IDLE;
}

// An order to fire or to take cover is no use to a man who does not know where the enemy is.
static void pass_on(SquadView *view, const Percept *news) {
    for (uint32_t man = 0; man < view->count; man++) {
        Self *self = &view->men[man];
        const Percept *known = memory_find(&self->beliefs, news->subject);
        if (!known || known->sensed_at < news->sensed_at)
            memory_note(self, &(Impression){.subject = news->subject,
                                            .sense = WORD_told,
                                            .signal = 1,
                                            .at = news->at,
                                            .when = news->sensed_at});
    }
}

bool squad_in_reach(const SquadView *view, uint32_t man, Vec3 threat) {
    const Self *self = &view->men[man];
    float eye_m = self->kind->body.height_m;
    return cover_held(&self->beliefs) || vec3_distance(self->pose->at, threat) < NEARBY_M ||
           space_sight(view->world->space, vec3_raise(self->pose->at, eye_m),
                       vec3_raise(threat, eye_m), NULL);
}

static bool within_reach(const SquadView *view, Vec3 threat) {
    for (uint32_t man = 0; man < view->count; man++)
        if (squad_in_reach(view, man, threat))
            return true;
    return false;
}

// Pools what the members believe.
static void pool_beliefs(SquadView *view) {
    Percept freshest = {0};
    Vec3 alarm = point_none();
    for (uint32_t man = 0; man < view->count; man++) {
        Self *self = &view->men[man];
        const SquadKind *rules = self->kind->features[FEATURE_squad];
        Percept belief;
        Handle enemy = expr_run(rules->enemy, &self->mind).agent;
        if (enemy && memory_belief(&self->beliefs, enemy, &belief) &&
            belief.sensed_at > freshest.sensed_at)
            freshest = belief;
        if (rules->alarm && !point_is_set(alarm))
            alarm = expr_run(rules->alarm, &self->mind).point;
    }
    bool fresh = world_age_s(view->world, freshest.sensed_at) < view->rules->contact_s;
    if (fresh)
        pass_on(view, &freshest);
    view->threat = view->lead = point_none();
    if (fresh && within_reach(view, freshest.at))
        view->threat = freshest.at;
    else
        view->lead = fresh || (freshest.sensed_at && !point_is_set(alarm)) ? freshest.at : alarm;
}

static bool cover_went_bad(const SquadView *view) {
    for (uint32_t man = 0; man < view->count; man++) {
        const CoverState *cover = cover_state(&view->men[man].beliefs);
        if (cover && cover->lost_at > view->squad->began_at &&
            !cover_sheltered(&view->men[man].beliefs))
            return true;
    }
    return false;
}

static bool lead_moved(const SquadView *view) {
    return point_is_set(view->lead) && vec3_distance(view->lead, view->squad->goal) > SAME_PLACE_M;
}

static SquadOutcome watch(SquadView *view) {
    const Squad *squad = view->squad;
    bool fighting = squad->behaviour <= SQUAD_ADVANCE_COVER;
    if (fighting != point_is_set(view->threat) || (!fighting && lead_moved(view)) ||
        (squad->behaviour == SQUAD_ADVANCE_COVER && cover_went_bad(view)))
        return OUTCOME_INTERRUPTED;
    if (world_age_s(view->world, squad->began_at) > behaviours[squad->behaviour].timeout_s)
        return OUTCOME_TIMED_OUT;
    return behaviours[squad->behaviour].run(view);
}

static bool begin(SquadView *view, SquadBehaviour behaviour) {
    Squad *squad = view->squad;
    squad->phase = 0;
    if (!behaviours[behaviour].begin(view))
        return false;
    squad->behaviour = (uint8_t)behaviour;
    squad->began_at = view->world->clock.now;
    Doc *members = doc_add_list(report(view, "squad"), "members");
    for (uint32_t man = 0; man < view->count; man++)
        world_add_id(view->world, members, NULL, view->men[man].handle);
    return true;
}

static void choose(SquadView *view) {
    Squad *squad = view->squad;
    bool contact = point_is_set(view->threat);
    bool urgent = contact && (!squad->engaged || cover_went_bad(view));
    squad->engaged = contact;
    if ((urgent && begin(view, SQUAD_GET_TO_COVER)) || view->world->clock.now < squad->rests_until)
        return;
    if (contact) {
        if (!begin(view, SQUAD_ADVANCE_COVER))
            begin(view, SQUAD_GET_TO_COVER);
    } else if (point_is_set(view->lead)) {
        squad->arrived &= !lead_moved(view);
        squad->goal = view->lead;
        if (squad->arrived || !begin(view, SQUAD_ORDERLY_ADVANCE))
            begin(view, SQUAD_SEARCH);
    }
    if (!squad->behaviour && (contact || point_is_set(view->lead)))
        squad->rests_until = world_after(view->world, LOOK_AGAIN_S);
}

void coordinator_update(World *world, Handle leader) {
    Squad *squad = squad_led_by(world, leader);
    if (squad && world_age_s(world, squad->mustered_at) >= REGROUP_EVERY_S && squad->count) {
        squad->mustered_at = world->clock.now;
        squad_regroup(world, leader);
    }
    SquadView view;
    if (!squad_view(world, leader, &view) || view.count < 2)
        return;
    pool_beliefs(&view);
    SquadOutcome outcome = view.squad->behaviour ? watch(&view) : OUTCOME_RUNNING;
    if (outcome != OUTCOME_RUNNING)
        coordinator_end(&view, outcome);
    if (!view.squad->behaviour)
        choose(&view);
}
