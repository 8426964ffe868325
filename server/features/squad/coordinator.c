// Chooses a squad's behaviour, and watches it for success, failure and timeout.
#include "features/cover/cover.h"
#include "features/dialogue/dialogue.h"
#include "features/squad/squad.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"

static const float MUSTER_EVERY_S = 1;
static const float LOOK_AGAIN_S = 1; // after no behaviour could begin
static const float ORDER_FRESH_S = 2;
static const float SAME_PLACE_M = 6;
static const float NEARBY_M = 14;

static const struct {
    bool (*begin)(Council *council);
    SquadOutcome (*run)(Council *council);
    float timeout_s;
} behaviours[SQUAD_BEHAVIOURS] = {
    [SQUAD_GET_TO_COVER] = {get_to_cover_begin, get_to_cover_run, 8},
    [SQUAD_ADVANCE_COVER] = {advance_cover_begin, advance_cover_run, 12},
    [SQUAD_ORDERLY_ADVANCE] = {orderly_advance_begin, orderly_advance_run, 45},
    [SQUAD_SEARCH] = {search_begin, search_run, 75},
};

void council_order(Council *council, uint32_t man, Order order, Vec3 to, Handle behind) {
    const SquadWords *words = squad_words(council->world->defs);
    Member *member = council->members[man];
    Self *self = &council->men[man];
    *member = (Member){member->leader, (uint8_t)order, REPORT_NONE, 0, member->beat_at, to,
                       point_none(),   behind};
    self_wake(self);
    Doc *event = world_emit(council->world, "squad_order", self->handle);
    doc_add_text(event, "order", defs_text(self->defs, words->orders[order]));
    doc_add_point(event, "at", to);
    world_add_id(council->world, event, "behind", behind);
    if (man > 0)
        dialogue_request(&council->men[0],
                         (Remark){.topic = words->topics[order],
                                  .to = self->handle,
                                  .until = world_after(council->world, ORDER_FRESH_S)});
}

void council_release(Council *council, uint32_t man) {
    Member *member = council->members[man];
    if (!member->order)
        return;
    dialogue_withdraw(&council->men[0], squad_words(council->world->defs)->topics[member->order],
                      council->men[man].handle);
    member->order = ORDER_NONE;
    self_wake(&council->men[man]);
}

void council_tell(const Council *council, Name message, Handle about, Vec3 at) {
    for (uint32_t man = 0; man < council->count; man++) {
        if (council->men[man].handle == about)
            continue;
        Letter letter = mail_from(council->world, council->leader, message);
        letter.to = council->men[man].handle;
        letter.about = about;
        letter.at = at;
        letter.quiet = true;
        world_post(council->world, &letter);
    }
}

static Doc *report(const Council *council, const char *type) {
    const Defs *defs = council->world->defs;
    Doc *event = world_emit(council->world, type, council->leader);
    doc_add_text(event, "behaviour",
                 defs_text(defs, squad_words(defs)->behaviours[council->squad->behaviour]));
    return event;
}

void coordinator_end(Council *council, SquadOutcome outcome) {
    static const char *const outcomes[] = {[OUTCOME_SUCCEEDED] = "succeeded",
                                           [OUTCOME_FAILED] = "failed",
                                           [OUTCOME_TIMED_OUT] = "timed_out",
                                           [OUTCOME_INTERRUPTED] = "interrupted"};
    Squad *squad = council->squad;
    doc_add_text(report(council, "squad_end"), "outcome", outcomes[outcome]);
    for (uint32_t man = 0; man < council->count; man++)
        council_release(council, man);
    bool finished = outcome != OUTCOME_INTERRUPTED;
    if (finished && squad->behaviour == SQUAD_ORDERLY_ADVANCE)
        squad->arrived = true;
    if (finished && squad->behaviour == SQUAD_SEARCH)
        council_tell(council, squad_words(council->world->defs)->all_clear, HANDLE_NONE,
                     squad->goal);
    squad->ended_at = council->world->clock.now;
    bool straight_on = !finished || squad->behaviour == SQUAD_ORDERLY_ADVANCE;
    squad->rests_until = straight_on ? 0 : world_after(council->world, council->rules->pause_s);
    squad->behaviour = SQUAD_IDLE;
}

// An order to fire or to take cover is no use to a man who does not know where the enemy is.
static void pass_on(Council *council, const Percept *news) {
    for (uint32_t man = 0; man < council->count; man++) {
        Self *self = &council->men[man];
        const Percept *known = memory_find(self, news->subject);
        if (!known || known->sensed_at < news->sensed_at)
            memory_note(self, &(Impression){.subject = news->subject,
                                            .sense = WORD_told,
                                            .signal = 1,
                                            .at = news->at,
                                            .when = news->sensed_at});
    }
}

bool council_in_reach(const Council *council, uint32_t man, Vec3 threat) {
    const Self *self = &council->men[man];
    float eye_m = self->kind->body.height_m;
    return cover_held(self) || vec3_distance(self->pose->at, threat) < NEARBY_M ||
           space_sight(council->world->space, vec3_raise(self->pose->at, eye_m),
                       vec3_raise(threat, eye_m), NULL);
}

static bool within_reach(const Council *council, Vec3 threat) {
    for (uint32_t man = 0; man < council->count; man++)
        if (council_in_reach(council, man, threat))
            return true;
    return false;
}

// Pools what the members believe.
static void confer(Council *council) {
    Percept freshest = {0};
    Vec3 alarm = point_none();
    for (uint32_t man = 0; man < council->count; man++) {
        Self *self = &council->men[man];
        const SquadKind *rules = self->kind->features[FEATURE_squad];
        Percept belief;
        Handle enemy = expr_run(rules->enemy, &self->mind).agent;
        if (enemy && memory_belief(self, enemy, &belief) && belief.sensed_at > freshest.sensed_at)
            freshest = belief;
        if (rules->alarm && !point_is_set(alarm))
            alarm = expr_run(rules->alarm, &self->mind).point;
    }
    bool fresh = world_age_s(council->world, freshest.sensed_at) < council->rules->contact_s;
    if (fresh)
        pass_on(council, &freshest);
    council->threat = council->lead = point_none();
    if (fresh && within_reach(council, freshest.at))
        council->threat = freshest.at;
    else
        council->lead = fresh || (freshest.sensed_at && !point_is_set(alarm)) ? freshest.at : alarm;
}

static bool cover_went_bad(const Council *council) {
    for (uint32_t man = 0; man < council->count; man++) {
        const CoverState *cover = cover_state(&council->men[man]);
        if (cover && cover->lost_at > council->squad->began_at &&
            !cover_sheltered(&council->men[man]))
            return true;
    }
    return false;
}

static bool lead_moved(const Council *council) {
    return point_is_set(council->lead) &&
           vec3_distance(council->lead, council->squad->goal) > SAME_PLACE_M;
}

static SquadOutcome watch(Council *council) {
    const Squad *squad = council->squad;
    bool fighting = squad->behaviour <= SQUAD_ADVANCE_COVER;
    if (fighting != point_is_set(council->threat) || (!fighting && lead_moved(council)) ||
        (squad->behaviour == SQUAD_ADVANCE_COVER && cover_went_bad(council)))
        return OUTCOME_INTERRUPTED;
    if (world_age_s(council->world, squad->began_at) > behaviours[squad->behaviour].timeout_s)
        return OUTCOME_TIMED_OUT;
    return behaviours[squad->behaviour].run(council);
}

static bool begin(Council *council, SquadBehaviour behaviour) {
    Squad *squad = council->squad;
    squad->phase = 0;
    if (!behaviours[behaviour].begin(council))
        return false;
    squad->behaviour = (uint8_t)behaviour;
    squad->began_at = council->world->clock.now;
    Doc *members = doc_add_list(report(council, "squad"), "members");
    for (uint32_t man = 0; man < council->count; man++)
        world_add_id(council->world, members, NULL, council->men[man].handle);
    return true;
}

static void choose(Council *council) {
    Squad *squad = council->squad;
    bool contact = point_is_set(council->threat);
    bool urgent = contact && (!squad->engaged || cover_went_bad(council));
    squad->engaged = contact;
    if ((urgent && begin(council, SQUAD_GET_TO_COVER)) ||
        council->world->clock.now < squad->rests_until)
        return;
    if (contact) {
        if (!begin(council, SQUAD_ADVANCE_COVER))
            begin(council, SQUAD_GET_TO_COVER);
    } else if (point_is_set(council->lead)) {
        squad->arrived &= !lead_moved(council);
        squad->goal = council->lead;
        if (squad->arrived || !begin(council, SQUAD_ORDERLY_ADVANCE))
            begin(council, SQUAD_SEARCH);
    }
    if (!squad->behaviour && (contact || point_is_set(council->lead)))
        squad->rests_until = world_after(council->world, LOOK_AGAIN_S);
}

void coordinator_beat(World *world, Handle leader) {
    Squad *squad = squad_led_by(world, leader);
    if (squad && world_age_s(world, squad->mustered_at) >= MUSTER_EVERY_S && squad->count) {
        squad->mustered_at = world->clock.now;
        muster_reform(world, leader);
    }
    Council council;
    if (!muster_council(world, leader, &council) || council.count < 2)
        return;
    confer(&council);
    SquadOutcome outcome = council.squad->behaviour ? watch(&council) : OUTCOME_RUNNING;
    if (outcome != OUTCOME_RUNNING)
        coordinator_end(&council, outcome);
    if (!council.squad->behaviour)
        choose(&council);
}
