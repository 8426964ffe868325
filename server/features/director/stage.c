// Directing one agent: when it goes backstage and returns, and when it gets a new job.
#include "features/director/director.h"
#include "sim/perception/mail.h"
#include "sim/state/effects.h"
#include "sim/state/presence.h"

static const float JOB_LEAST_S = 2; // so that a brain which finishes at once cannot spin
static const float FRONT_LEAST_S = 15;

const JobRule *director_rule_of(const World *world, uint32_t slot) {
    const JobRules *rules = &director_cast(world, slot)->jobs;
    for (size_t i = 0; i < rules->count; i++)
        if (rules->items[i].name == director_role(world, slot)->rule)
            return &rules->items[i];
    return NULL;
}

void director_give_job(World *world, uint32_t slot, DirectorJob job) {
    Role *role = director_role(world, slot);
    Handle agent = world->presences[slot].handle;
    role->task = job.task;
    role->area = job.area;
    role->priority = job.priority;
    role->rule = job.rule ? job.rule->name : NAME_NONE;
    role->given_at = world->clock.now;
    role->finished = false;
    if (job.rule && job.rule->cooldown_s > 0)
        *ROW_AT(Tick, world->rows[slot], job.rule->ready_at) =
            world_after(world, job.rule->cooldown_s);
    Doc *event = world_emit(world, "job", agent);
    doc_add_text(event, "task", director_task_text(director_cast(world, slot), job.task));
    doc_add_int(event, "area", job.area);
    doc_add_float(event, "priority", job.priority);
    doc_add_point(event, "at", level_area(world->defs->level, job.area)->centre);
    doc_add_text(event, "cause", job.rule ? job.rule->reason : "a client asked");
    Letter letter = mail_from(world, HANDLE_NONE, director_def(world)->job);
    letter.to = agent;
    letter.quiet = true;
    world_post(world, &letter);
}

// NULL if the agent has no player to attend to, or that player has died.
static WatchedPlayer *focus_of(const World *world, const Role *role) {
    const Presence *player = world_presence(world, role->focus);
    return player && !(player->tags & TAG(dead)) ? director_player(world, handle_slot(role->focus))
                                                 : NULL;
}

// The fullest meter among the player that it attends to and those that it stands close to.
static float pressure(World *world, uint32_t slot) {
    const WatchedPlayer *focus = focus_of(world, director_role(world, slot));
    float most = focus ? focus->meter : 0, reach_m = 2 * director_pacing(world)->near_m;
    Vec3 at = world->presences[slot].at;
    world_index(world);
    const Points *indices[] = {&world->creatures, &world->things};
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        POINTS_EACH(point, indices[i], at, reach_m) {
            const WatchedPlayer *watched = director_player(world, point->item);
            if (director_is_player(world, point->item) && watched->cues &&
                vec3_distance(point->at, at) < reach_m)
                most = maths_max(most, watched->meter);
        }
    }
    return most;
}

// Why it is time to change stage, or NULL.
static const char *cue_to_change(World *world, uint32_t slot) {
    const Role *role = director_role(world, slot);
    const Pacing *pacing = director_pacing(world);
    float meter = pressure(world, slot), turn_s = world_age_s(world, role->staged_at);
    if (role->back) {
        if (role->was_away && !(world->presences[slot].tags & TAG(away)))
            return "it came down";
        bool rested = world->clock.now >= role->back_until;
        return rested && (meter < 0.5f || turn_s > 2 * pacing->back_s) ? "its rest is over" : NULL;
    }
    if (role->withdrawing)
        return "it withdrew";
    if (meter >= 1 && turn_s >= maths_min(FRONT_LEAST_S, pacing->front_s))
        return "the threat meter is full";
    return turn_s >= pacing->front_s ? "it has been on stage long enough" : NULL;
}

static void change_stage(World *world, uint32_t slot, const char *cause) {
    Role *role = director_role(world, slot);
    WatchedPlayer *focus = focus_of(world, role);
    if (focus && role->withdrawing)
        focus->passes = 0;
    role->back = !role->back;
    role->was_away = false;
    role->staged_at = world->clock.now;
    float share = random_between(&director_state(world)->random, 0.75f, 1.25f);
    role->back_until = world_after(world, director_pacing(world)->back_s * share);
    Doc *event = world_emit(world, "stage", world->presences[slot].handle);
    doc_add_text(event, "to", role->back ? "back" : "front");
    doc_add_text(event, "cause", cause);
}

static JobQuestion question_for(const World *world, uint32_t slot, bool lull) {
    const Role *role = director_role(world, slot);
    const CastDef *cast = director_cast(world, slot);
    Assignee who = {cast->stalks,
                    role->back,
                    lull,
                    level_area_at(world->defs->level, world->presences[slot].at),
                    role->task ? (int32_t)role->area : -1,
                    role->task ? cast->task_names.items[role->task - 1] : NAME_NONE};
    for (size_t i = 0; i < cast->jobs.count; i++) {
        const JobRule *rule = &cast->jobs.items[i];
        if (rule->cooldown_s > 0 &&
            world->clock.now < *ROW_AT(Tick, world->rows[slot], rule->ready_at))
            who.cooling |= (uint64_t)1 << i;
    }
    Briefing briefing = focus_of(world, role) ? director_briefing(world, handle_slot(role->focus))
                                              : (Briefing){.area = -1, .zone_rings = -1};
    return (JobQuestion){
        &cast->jobs, world->defs, director_pacing(world), director_state(world)->checkpoint,
        who,         briefing};
}

// What job rules run in. It has the world only to report through, and they cannot ask it anything.
typedef struct {
    Mind mind; // first, so that the host can find the rest
    World *world;
    Handle agent;
} JobMind;

static Doc *emit_for_rule(Mind *mind, const char *type) {
    const JobMind *asked = (const JobMind *)mind;
    return world_emit(asked->world, type, asked->agent);
}

static DirectorJob choose_job(World *world, uint32_t slot, bool lull, float above, Random *random) {
    static const MindHost host = {.emit = emit_for_rule};
    JobQuestion question = question_for(world, slot, lull);
    JobMind asked = {{&host, world->defs->names, (uint8_t *)&question, random},
                     world,
                     world->presences[slot].handle};
    return director_choose_job(world->space, &asked.mind, above);
}

static void assign(World *world, uint32_t slot, PlayerQueue *players, bool lull) {
    Role *role = director_role(world, slot);
    const JobRule *last = director_rule_of(world, slot);
    bool stalks = director_cast(world, slot)->stalks;
    WatchedPlayer *focus = focus_of(world, role);
    if (focus && last && last->tightens && role->finished && focus->passes < UINT8_MAX)
        focus->passes++;
    // It keeps to one player for a turn on stage, or it would spend its time between them.
    if (!focus || !stalks || role->staged_at == world->clock.now)
        role->focus = director_next_player(world, players);
    focus = focus_of(world, role);
    if (focus && stalks && !role->back)
        focus->served_at = world->clock.now;
    DirectorJob job = choose_job(world, slot, lull, -1, &director_state(world)->random);
    if (job.task)
        director_give_job(world, slot, job);
    else
        role->task = 0;
}

// A job is left to be finished unless one that matters more has come up. A client's always is.
static bool is_outranked(World *world, uint32_t slot, bool lull) {
    const Role *role = director_role(world, slot);
    Random random = director_state(world)->random;
    return role->rule && choose_job(world, slot, lull, role->priority, &random).task;
}

void director_direct(World *world, uint32_t slot, PlayerQueue *players, bool lull) {
    Role *role = director_role(world, slot);
    bool stalks = director_cast(world, slot)->stalks;
    if (!role->staged_at)
        role->staged_at = world->clock.now;
    const char *change = stalks ? cue_to_change(world, slot) : NULL;
    if (change)
        change_stage(world, slot, change);
    role->withdrawing = false;
    role->was_away |= role->back && (world->presences[slot].tags & TAG(away));
    float age_s = world_age_s(world, role->given_at);
    const JobRule *rule = director_rule_of(world, slot);
    bool due = role->finished || !director_job_area(world, role) ||
               age_s > (rule ? rule->seconds : DIRECTOR_JOB_S) || is_outranked(world, slot, lull);
    if ((change || (due && age_s >= JOB_LEAST_S)) && level_area_count(world->defs->level))
        assign(world, slot, players, lull);
}
