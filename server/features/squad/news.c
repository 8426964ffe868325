// What a squad knows: the freshest of its members' beliefs.
#include "features/cover/cover.h"
#include "features/squad/squad.h"
#include "sim/perception/memory.h"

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

bool squad_in_reach(const Beliefs *man, Vec3 threat) {
    const SquadKind *rules = man->kind->features[FEATURE_squad];
    float eye_m = man->kind->body.height_m;
    return rules && point_is_set(threat) &&
           (cover_held(man) || vec3_distance(man->pose->at, threat) < rules->near_m ||
            space_sight(man->space, vec3_raise(man->pose->at, eye_m), vec3_raise(threat, eye_m),
                        NULL));
}

static bool within_reach(const SquadView *view, Vec3 threat) {
    for (uint32_t man = 0; man < view->count; man++)
        if (squad_in_reach(&view->men[man].beliefs, threat))
            return true;
    return false;
}

void squad_pool_beliefs(SquadView *view) {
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
    Squad *squad = view->squad;
    squad->news_at = fresh || (freshest.sensed_at && !point_is_set(alarm)) ? freshest.at : alarm;
    squad->news = fresh && within_reach(view, freshest.at) ? NEWS_THREAT
                  : point_is_set(squad->news_at)           ? NEWS_ALARM
                                                           : NEWS_NONE;
}

bool squad_alarm_moved(const Squad *squad, const SquadKind *rules) {
    return squad->news == NEWS_ALARM &&
           vec3_distance(squad->news_at, squad->goal) > rules->same_place_m;
}
