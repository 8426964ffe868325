// The director's turn in a tick, and what brains and clients can ask of it.
#include "features/director/director.h"
#include "base/text.h"
#include "sim/action/action.h"
#include "sim/feature.h"
#include "sim/state/effects.h"
#include "sim/state/ground.h"
#include "sim/tick/inputs.h"

const char *const pacing_names[] = {"mild", "default", "intense", NULL};
const char *const cue_names[] = {"near", "heard", "seen", "tracked", NULL};

STATE_FIELDS(DirectorState, DIRECTOR_STATE, director_state_fields);
STATE_FIELDS(WatchedPlayer, WATCHED_PLAYER_STATE, watched_player_fields);
STATE_FIELDS(Role, ROLE_STATE, role_fields);

static void direct_cast(World *world, bool lull) {
    PlayerQueue players = director_queue_players(world);
    AGENT_EACH(slot, world) {
        if (!director_is_cast(world, slot))
            continue;
        director_review_branches(world, slot);
        if (director_enabled(world))
            director_direct(world, slot, &players, lull);
    }
}

static void take_turn(World *world, float elapsed_s) {
    bool any_cast = false, any_stalker = false, lull = true;
    AGENT_EACH(slot, world) {
        any_cast |= director_is_cast(world, slot);
        if (director_is_stalker(world, slot)) {
            any_stalker = true;
            lull &= director_role(world, slot)->back;
        }
    }
    AGENT_EACH(slot, world) {
        if (!director_is_player(world, slot))
            continue;
        director_update_player(world, slot, any_stalker ? director_cues(world, slot) : 0,
                               elapsed_s);
        director_review_player(world, slot);
    }
    director_review_clock(world);
    if (any_cast)
        direct_cast(world, lull);
}

static void before_think(World *world) {
    Tick period = defs_ticks(world->defs, DIRECTOR_PERIOD_S);
    DirectorState *direction = director_state(world);
    if (!direction->began_at) {
        direction->began_at = world->clock.now;
        direction->random = random_stream(world->clock.seed, 0xd17ec707u);
    }
    if (period <= 1 || (world->clock.now - (int64_t)direction->began_at) % period == 0)
        take_turn(world, (float)period / (float)world->defs->rate);
}

static void ended(Self *self) {
    WatchedPlayer *watched = director_player(self->world, self->slot);
    if (!watched || !watched->encounter)
        return;
    watched->encounter = false;
    doc_add_text(world_emit(self->world, "encounter", self->handle), "phase", "end");
}

static const Role *role_of(const Beliefs *self) {
    const CastDef *cast = self->kind->features[FEATURE_director];
    return cast && cast->directed ? ROW_AT(Role, self->mind.row, cast->role) : NULL;
}

static const DirectorDef *words_of(const Beliefs *self) {
    return self->defs->features[FEATURE_director];
}

// NULL if it has none, or has finished it.
static const Role *job_of(const Beliefs *self) {
    const Role *role = role_of(self);
    bool exists = role && role->task && role->area < level_area_count(self->defs->level);
    return exists && !role->finished ? role : NULL;
}

QUERY(ask_task) {
    const Role *role = job_of(self);
    const CastDef *cast = self->kind->features[FEATURE_director];
    return cell_symbol(role ? cast->task_names.items[role->task - 1] : NAME_NONE);
}

QUERY(ask_area) {
    return cell_number(job_of(self) ? (float)job_of(self)->area : -1);
}

QUERY(ask_at) {
    const LevelArea *area = job_of(self) ? level_area(self->defs->level, job_of(self)->area) : NULL;
    return cell_point(area ? area->centre : point_none());
}

QUERY(ask_priority) {
    return cell_number(job_of(self) ? job_of(self)->priority : 0);
}

QUERY(ask_age) {
    return cell_number(beliefs_age_s(self, job_of(self) ? job_of(self)->given_at : 0));
}

QUERY(ask_stage) {
    const Role *role = role_of(self);
    return cell_symbol(words_of(self)->stages[role && role->back]);
}

QUERY(ask_unlocked) {
    const CastDef *cast = self->kind->features[FEATURE_director];
    for (size_t i = 0; cast && i < cast->branches.count; i++) {
        const Branch *branch = &cast->branches.items[i];
        if (branch->name == args[0].symbol)
            return cell_bool(branch->open || *ROW_AT(bool, self->mind.row, branch->offset));
    }
    return cell_bool(false);
}

static const QueryDef queries[] = {
    {"job.task",
     VALUE_SYMBOL,
     {0},
     ask_task,
     "Its job's task, or none. The standard ones are sweep, investigate, roam and ambush.",
     .words = "its job is '#'|it has no job"},
    {"job.area",
     VALUE_NUMBER,
     {0},
     ask_area,
     "The number of its job's area; -1 without a job.",
     .words = "its job's area is number #"},
    {"job.at",
     VALUE_POINT,
     {0},
     ask_at,
     "The middle of its job's area.",
     .words = "the director has given it an area|the director has given it no area|its job's area"},
    {"job.priority",
     VALUE_NUMBER,
     {0},
     ask_priority,
     "Its job's priority; 0 without a job. The standard ones run from 1 (routine) to 3.",
     .words = "its job's priority is #",
     .range = {0, 100}},
    {"job.age",
     VALUE_NUMBER,
     {0},
     ask_age,
     "Seconds since it was given the job.",
     .words = "it was given its job # s ago|it has no job"},
    {"stage",
     VALUE_SYMBOL,
     {0},
     ask_stage,
     "Where the director wants it: front or back.",
     .words = "the director wants it # stage|it has no director"},
    {"unlocked",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_unlocked,
     "Whether one of its branches is open.",
     "branch",
     .symbols = "branch",
     .words = "it has learnt '$1'|it has not yet learnt '$1'"},
    {0},
};

static Status finish_job(Self *self, const Value *args) {
    (void)args;
    Role *role = director_role(self->world, self->slot);
    if (role)
        role->finished = true;
    return STATUS_SUCCESS;
}

static Status withdraw(Self *self, const Value *args) {
    (void)args;
    Role *role = director_role(self->world, self->slot);
    if (role)
        role->withdrawing = director_enabled(self->world);
    return STATUS_SUCCESS;
}

typedef struct {
    Handle player;
    Name habit;
} HabitNote;

static void apply_habit(World *world, const void *data) {
    const HabitNote *note = data;
    director_note_habit(world, note->player, note->habit);
}

static Status habit(Self *self, const Value *args) {
    HabitNote note = {args[1].as.agent, args[0].as.symbol};
    self_queue(self, apply_habit, &note, sizeof note);
    return STATUS_SUCCESS;
}

static const ActionDef actions[] = {
    {"finish_job", "Tells the director that its job is done.", AT_ONCE(finish_job)},
    {"withdraw", "Asks the director to send it backstage.", AT_ONCE(withdraw)},
    {"habit",
     "Tells the director of something that a player has done, towards unlocking a branch.",
     {{"habit", VALUE_SYMBOL, NULL, "As a branch's `habit` names it."},
      {"who", VALUE_AGENT, "self", "The player."}},
     AT_ONCE(habit)},
    {0},
};

static int pick(const char *const *names, size_t count, const Request *request, const char *key) {
    return defs_pick(names, count, doc_text(doc_get(request->args, key), ""), key, request->error);
}

// Offers every branch to `spelling`, and returns the one that it has typed, or NULL.
static const Branch *find_branch(const Kind *kind, const Defs *defs, Spelling *spelling) {
    const CastDef *cast = kind->features[FEATURE_director];
    for (size_t i = 0; cast && i < cast->branches.count; i++) {
        const char *name = defs_text(defs, cast->branches.items[i].name);
        if (text_same(name, spelling->typed))
            return &cast->branches.items[i];
        spelling_offer(spelling, name);
    }
    return NULL;
}

static SimResult check_direct(const Request *request) {
    const Defs *defs = request->world->defs;
    if (doc_get(request->args, "pacing") && pick(pacing_names, PACING_COUNT, request, "pacing") < 0)
        return SIM_BAD_ARGUMENT;
    Spelling spelling = {doc_text(doc_get(request->args, "unlock"), NULL)};
    for (uint32_t i = 0; i < defs->kind_count; i++)
        if (!spelling.typed || find_branch(&defs->kinds[i], defs, &spelling))
            return SIM_OK;
    return request_fail(request, SIM_NOT_FOUND, "no kind has the branch '%s'%s", spelling.typed,
                        spelling_hint(&spelling));
}

static void apply_direct(const Request *request, Self *self) {
    (void)self;
    World *world = request->world;
    DirectorState *direction = director_state(world);
    const Doc *enabled = doc_get(request->args, "enabled");
    if (doc_get(request->args, "pacing"))
        direction->pacing = (uint8_t)(1 + pick(pacing_names, PACING_COUNT, request, "pacing"));
    if (enabled)
        direction->enabled = 1 + doc_bool(enabled, true);
    float checkpoint = (float)doc_number(doc_get(request->args, "checkpoint"), 0);
    director_reach(world, (uint32_t)maths_clamp(checkpoint, 0, 1e6f), HANDLE_NONE);
    Spelling spelling = {doc_text(doc_get(request->args, "unlock"), NULL)};
    AGENT_EACH(slot, world) {
        if (!director_is_cast(world, slot))
            continue;
        if (enabled && !director_enabled(world))
            *director_role(world, slot) = (Role){0};
        const Branch *branch =
            spelling.typed ? find_branch(world->presences[slot].kind, world->defs, &spelling)
                           : NULL;
        if (branch)
            director_unlock(world, slot, branch, "client");
    }
}

// -1 if the call names none.
static int32_t area_asked(const Request *request) {
    const Level *level = request->world->defs->level;
    Vec3 at;
    int numbers = doc_point(doc_get(request->args, "at"), &at);
    if (numbers)
        return world_floor(request->world, at, numbers, &at) ? level_area_at(level, at) : -1;
    double area = doc_number(doc_get(request->args, "area"), -1);
    return area >= 0 && area < level_area_count(level) ? (int32_t)area : -1;
}

static SimResult check_job(const Request *request) {
    const CastDef *cast = request->kind->features[FEATURE_director];
    if (!cast || !cast->directed)
        return request_fail(request, SIM_REFUSED, "the kind %s is not directed",
                            request->kind->text);
    if (pick(cast->tasks.items, cast->tasks.count, request, "task") < 0)
        return SIM_BAD_ARGUMENT;
    if (area_asked(request) < 0)
        return request_fail(request, SIM_BAD_ARGUMENT,
                            "give `at`, a point on the floor, or `area`, below %u",
                            level_area_count(request->world->defs->level));
    return SIM_OK;
}

static void apply_job(const Request *request, Self *self) {
    const CastDef *cast = director_cast(request->world, self->slot);
    Task task = (Task)(1 + pick(cast->tasks.items, cast->tasks.count, request, "task"));
    float priority = (float)doc_number(doc_get(request->args, "priority"), 2);
    director_give_job(
        request->world, self->slot,
        (DirectorJob){task, (uint32_t)area_asked(request), maths_clamp(priority, 0, 100), NULL});
}

static void apply_habit_call(const Request *request, Self *self) {
    const char *text = doc_text(doc_get(request->args, "habit"), "");
    director_note_habit(request->world, self->handle, names_find(self->defs->names, text));
}

static SimResult check_habit(const Request *request) {
    const DirectorDef *def = director_def(request->world);
    const CastDef *cast = request->kind->features[FEATURE_director];
    if (!cast || !cast->player)
        return request_fail(request, SIM_REFUSED, "a %s is not a player", request->kind->text);
    Spelling spelling = {doc_text(doc_get(request->args, "habit"), "")};
    for (size_t i = 0; i < def->habits.count; i++) {
        if (def->habits.items[i].name == names_find(request->world->defs->names, spelling.typed))
            return SIM_OK;
        spelling_offer(&spelling, defs_text(request->world->defs, def->habits.items[i].name));
    }
    return request_fail(request, SIM_NOT_FOUND, "no branch waits for the habit '%s'%s",
                        spelling.typed, spelling_hint(&spelling));
}

static const InputDef inputs[] = {
    {"direct", false, check_direct, apply_direct},
    {"job", true, check_job, apply_job},
    {"habit", true, check_habit, apply_habit_call},
    {0},
};

extern const LoadSection director_section;

const Feature director_feature = {
    .name = "director",
    .keys = &director_section,
    .actions = actions,
    .queries = queries,
    .inputs = inputs,
    .before_think = before_think,
    .hurt = director_feel_hurt,
    .ended = ended,
    .inspect = director_inspect,
    .explain = director_explain,
    .director = director_report,
    .director_key = director_report_key,
};
