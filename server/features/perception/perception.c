// Queries about itself and about what it has perceived; and calls by which a game feeds the senses.
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/perception/known.h"
#include "sim/perception/memory.h"
#include "sim/perception/senses.h"
#include "sim/tick/inputs.h"

static inline const Percept *recall(const Beliefs *self, Handle subject) {
    static const Percept nothing = {0};
    const Percept *percept = memory_find(self, subject);
    return percept ? percept : &nothing;
}

static inline const Percept *believe(const Beliefs *self, Handle subject, Percept *scratch) {
    const Percept *belief = memory_believed(self, subject, scratch);
    if (!belief)
        *scratch = (Percept){.at = point_none()};
    return belief ? belief : scratch;
}

QUERY(ask_maker) {
    return cell_agent(beliefs_agent(self, self->agent->maker));
}
QUERY(ask_own_at) {
    return cell_point(self->pose->at);
}
QUERY(ask_own_facing) {
    return cell_number(self->pose->facing_deg);
}
QUERY(ask_own_speed) {
    return cell_number(vec2_length(self->pose->velocity));
}
QUERY(ask_own_is) {
    return cell_bool(memory_has_aspect(self, self->handle, args[0].symbol));
}
QUERY(ask_at) {
    Percept scratch;
    return cell_point(believe(self, args[0].agent, &scratch)->at);
}
QUERY(ask_facing) {
    Percept scratch;
    return cell_number(believe(self, args[0].agent, &scratch)->facing_deg);
}
QUERY(ask_speed) {
    Percept scratch;
    return cell_number(vec2_length(believe(self, args[0].agent, &scratch)->velocity));
}
QUERY(ask_is) {
    return cell_bool(memory_has_aspect(self, args[0].agent, args[1].symbol));
}
QUERY(ask_signal) {
    return cell_number(recall(self, args[0].agent)->level);
}
QUERY(ask_visible) {
    return cell_bool(recall(self, args[0].agent)->visible);
}
QUERY(ask_seen) {
    return cell_bool(recall(self, args[0].agent)->awareness >= AWARE_SEEN);
}
QUERY(ask_suspicious) {
    return cell_bool(recall(self, args[0].agent)->awareness >= AWARE_SUSPICIOUS);
}
QUERY(ask_known) {
    Percept scratch;
    return cell_bool(point_is_set(believe(self, args[0].agent, &scratch)->at));
}
QUERY(ask_sense) {
    return cell_symbol(recall(self, args[0].agent)->sense);
}
QUERY(ask_age) {
    const Percept *percept = recall(self, args[0].agent);
    return cell_number(percept->contacts ? 0 : beliefs_age_s(self, percept->sensed_at));
}

QUERY(ask_ahead) {
    Percept scratch, belief = *believe(self, args[0].agent, &scratch);
    return cell_point(
        point_is_set(belief.at)
            ? vec3_shift(belief.at, vec2_scale(vec2_heading(belief.facing_deg),
                                               maths_clamp(args[1].number, -SIM_FAR, SIM_FAR)))
            : belief.at);
}

QUERY(ask_predict) {
    Percept scratch, belief = *believe(self, args[0].agent, &scratch);
    return cell_point(point_is_set(belief.at)
                          ? vec3_shift(belief.at, vec2_scale(belief.velocity,
                                                             maths_clamp(args[1].number, 0, 1000)))
                          : belief.at);
}

QUERY(ask_behind) {
    Percept scratch, belief = *believe(self, args[0].agent, &scratch);
    return cell_bool(point_is_set(belief.at) &&
                     fabsf(maths_turn(belief.facing_deg,
                                      vec2_angle(vec3_toward(belief.at, self->pose->at)))) > 100);
}

static Cell nearest(const Beliefs *self, Name aspect, Vec3 centre, bool only_free) {
    return cell_agent(known_nearest(self, &(Sought){aspect, centre, SIM_FAR, only_free}).handle);
}

QUERY(ask_count) {
    return cell_number(
        (float)known_count(self, &(Sought){args[0].symbol, self->pose->at, SIM_FAR}));
}
QUERY(ask_count_within) {
    return cell_number(
        (float)known_count(self, &(Sought){args[0].symbol, self->pose->at, args[1].number}));
}
QUERY(ask_nearest) {
    return nearest(self, args[0].symbol, self->pose->at, false);
}
QUERY(ask_nearest_to) {
    return nearest(self, args[0].symbol, args[1].point, false);
}
QUERY(ask_nearest_free) {
    return nearest(self, args[0].symbol, self->pose->at, true);
}
QUERY(ask_named) {
    return cell_agent(beliefs_named(self, args[0].symbol));
}
QUERY(ask_random) {
    return cell_number(random_unit(self->mind.random));
}
QUERY(ask_random_between) {
    return cell_number(random_between(self->mind.random, args[0].number, args[1].number));
}
QUERY(ask_chance) {
    return cell_bool(random_unit(self->mind.random) < args[0].number);
}

static const QueryDef queries[] = {
    {"self", VALUE_AGENT, .doc = "Itself.", .field = offsetof(Self, handle),
     .words = "it is #|it is nobody"},
    {"it", VALUE_AGENT, .doc = "In a target rule, the subject being judged.",
     .field = offsetof(Self, it), .words = "it is judging #|it is judging nobody"},
    {"maker",
     VALUE_AGENT,
     {0},
     ask_maker,
     "The agent that spawned it.",
     .words = "it was spawned by #|no agent spawned it"},
    {"time", VALUE_NUMBER, .doc = "Seconds on the world's clock.", .field = offsetof(Mind, now_s),
     .words = "the world's clock is at # s"},
    {"at",
     VALUE_POINT,
     {0},
     ask_own_at,
     "Where it is.",
     .words = "it is at #|it is nowhere|where it stands"},
    {"facing",
     VALUE_NUMBER,
     {0},
     ask_own_facing,
     "Which way it faces, in degrees.",
     .words = "it faces # degrees"},
    {"speed",
     VALUE_NUMBER,
     {0},
     ask_own_speed,
     "Its speed, in metres a second.",
     .words = "it is moving at # m/s"},
    {"is",
     VALUE_BOOL,
     {VALUE_SYMBOL},
     ask_own_is,
     "Whether it has an aspect or a tag.",
     "aspect",
     .symbols = "aspect",
     .words = "it is '$1'|it is not '$1'"},
    {"at",
     VALUE_POINT,
     {VALUE_AGENT},
     ask_at,
     "Where it last perceived an agent; `none` if it does not remember.",
     "agent",
     .words = "it believes that $1 is at #|it does not know where $1 is|$1"},
    {"facing",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_facing,
     "Which way an agent faced when it was last perceived, in degrees.",
     "agent",
     .words = "$1 was facing # degrees"},
    {"speed",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_speed,
     "How fast an agent moved when it was last perceived, in metres a second.",
     "agent",
     .words = "$1 was moving at # m/s"},
    {"is",
     VALUE_BOOL,
     {VALUE_AGENT, VALUE_SYMBOL},
     ask_is,
     "Whether an agent has an aspect, had a tag when last perceived, or is a `friend`, `enemy`, "
     "`prey` or `neutral`.",
     "agent, aspect",
     .symbols = "aspect",
     .words = "$1 is '$2'|$1 is not '$2'"},
    {"signal",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_signal,
     "How sure it is of an agent, from 0 to 1.",
     "agent",
     .words = "its signal for $1 is #",
     .range = {0, 1}},
    {"visible",
     VALUE_BOOL,
     {VALUE_AGENT},
     ask_visible,
     "Whether an agent is in its sight now, however faintly.",
     "agent",
     .words = "it sees $1|it does not see $1"},
    {"seen",
     VALUE_BOOL,
     {VALUE_AGENT},
     ask_seen,
     "Whether its signal for an agent has reached the `seen` threshold.",
     "agent",
     .words = "it is sure of $1|it is not sure of $1"},
    {"suspicious",
     VALUE_BOOL,
     {VALUE_AGENT},
     ask_suspicious,
     "Whether its signal for an agent has reached the `suspicious` threshold.",
     "agent",
     .words = "it suspects $1|it does not suspect $1"},
    {"known",
     VALUE_BOOL,
     {VALUE_AGENT},
     ask_known,
     "Whether it has any idea where an agent is.",
     "agent",
     .words = "it knows where $1 is|it does not know where $1 is"},
    {"sense",
     VALUE_SYMBOL,
     {VALUE_AGENT},
     ask_sense,
     "The sense that last perceived an agent; or `told`, `pain` or `stimulus`.",
     "agent",
     .words = "it last perceived $1 by '#'|it does not remember $1"},
    {"age",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_age,
     "Seconds since it last perceived an agent; a million if it does not remember.",
     "agent",
     .words = "it last perceived $1 # s ago|it does not remember $1"},
    {"ahead",
     VALUE_POINT,
     {VALUE_AGENT, VALUE_NUMBER},
     ask_ahead,
     "A point in front of an agent.",
     "agent, metres",
     .words =
         "there is a point $2 m ahead of $1|it does not know where $1 is|a point $2 m ahead of $1"},
    {"predict",
     VALUE_POINT,
     {VALUE_AGENT, VALUE_NUMBER},
     ask_predict,
     "Where an agent would get to, going on as last perceived.",
     "agent, seconds",
     .words = "it can tell where $1 is heading|it does not know where $1 is|where $1 is heading"},
    {"behind",
     VALUE_BOOL,
     {VALUE_AGENT},
     ask_behind,
     "Whether it stands behind an agent.",
     "agent",
     .words = "it is behind $1|it is not behind $1"},
    {"count",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_count,
     "How many fixtures and remembered agents have an aspect.",
     "aspect",
     .symbols = "aspect",
     .effort = 2 * EFFORT_SIGHT,
     .words = "it knows of # of the sort '$1'"},
    {"count",
     VALUE_NUMBER,
     {VALUE_SYMBOL, VALUE_NUMBER},
     ask_count_within,
     "How many fixtures and remembered agents with an aspect are within a distance.",
     "aspect, metres",
     .symbols = "aspect",
     .effort = 2 * EFFORT_SIGHT,
     .words = "it knows of # of the sort '$1' within $2 m"},
    {"nearest",
     VALUE_AGENT,
     {VALUE_SYMBOL},
     ask_nearest,
     "The nearest fixture or remembered agent that has an aspect.",
     "aspect",
     .symbols = "aspect",
     .effort = 2 * EFFORT_SIGHT,
     .words = "the nearest $1 is #|it knows of no $1"},
    {"nearest",
     VALUE_AGENT,
     {VALUE_SYMBOL, VALUE_POINT},
     ask_nearest_to,
     "Of the fixtures and remembered agents with an aspect, the one nearest to a point.",
     "aspect, point",
     .symbols = "aspect",
     .effort = 2 * EFFORT_SIGHT,
     .words = "the $1 nearest to $2 is #|it knows of no $1"},
    {"nearest_free",
     VALUE_AGENT,
     {VALUE_SYMBOL},
     ask_nearest_free,
     "The nearest with an aspect that it does not know someone else to have claimed.",
     "aspect",
     .symbols = "aspect",
     .effort = 2 * EFFORT_SIGHT,
     .words = "the nearest free $1 is #|it knows of no free $1"},
    {"named",
     VALUE_AGENT,
     {VALUE_SYMBOL},
     ask_named,
     "The agent with a name, as an address. It tells nothing of where the agent is. "
     "Except as an action's argument, a creature gets `none` for a newcomer of whom it has no "
     "sign.",
     "name",
     .words = "there is an agent called $1|there is no agent called $1"},
    {"random",
     VALUE_NUMBER,
     {0},
     ask_random,
     "A random number, from 0 up to 1.",
     .random = true,
     .words = "it drew #"},
    {"random",
     VALUE_NUMBER,
     {VALUE_NUMBER, VALUE_NUMBER},
     ask_random_between,
     "A random number between two others.",
     "low, high",
     .random = true,
     .words = "it drew # from between $1 and $2"},
    {"chance",
     VALUE_BOOL,
     {VALUE_NUMBER},
     ask_chance,
     "True with a probability.",
     "probability",
     .random = true,
     .words = "a chance of $1 came up|a chance of $1 did not come up",
     .takes = {0, 1}},
    {0},
};

static Status forget(Self *self, const Value *args) {
    memory_forget(self, args[0].as.agent);
    return STATUS_SUCCESS;
}

static const ActionDef actions[] = {{"forget",
                                     "Drops a subject from its memory.",
                                     {{"subject", VALUE_AGENT, NULL, "Whom."}},
                                     AT_ONCE(forget)},
                                    {0}};

static SimResult check_stimulus(const Request *request) {
    if (!request->kind->memory.size)
        return request_fail(request, SIM_BAD_ARGUMENT, "a %s has no senses or brain to stimulate",
                            request->kind->text);
    SimResult result = doc_get(request->args, "at")
                           ? request_point(request, doc_get(request->args, "at"), false, NULL)
                           : SIM_OK;
    return result ? result : request_check_id(request, "subject");
}

static void apply_stimulus(const Request *request, Self *self) {
    Impression impression = {.subject = request_agent(request, "subject"),
                             .sense = WORD_stimulus,
                             .signal = request_number(doc_get(request->args, "signal"), 0, 1, 1),
                             .at = point_none()};
    if (doc_get(request->args, "at"))
        request_point(request, doc_get(request->args, "at"), false, &impression.at);
    if (self_alive(self))
        memory_note(self, &impression);
}

static SimResult check_knock_out(const Request *request) {
    const char *which = doc_text(doc_get(request->args, "sense"), "");
    for (uint32_t i = 0; i < request->kind->sense_count; i++)
        if (senses_is(request->world->defs, &request->kind->senses[i], which))
            return SIM_OK;
    return *which ? request_fail(request, SIM_BAD_ARGUMENT,
                                 "a %s has no sense named '%.80s', or of that type",
                                 request->kind->text, which)
                  : SIM_OK;
}

static void apply_knock_out(const Request *request, Self *self) {
    senses_knock_out(self, doc_text(doc_get(request->args, "sense"), ""),
                     request_number(doc_get(request->args, "seconds"), 0, SIM_FAR, 0));
}

static void apply_visibility(const Request *request, Self *self) {
    self->agent->visibility = request_number(doc_get(request->args, "value"), 0, 1, -1);
}

static const InputDef inputs[] = {
    {"stimulus", true, check_stimulus, apply_stimulus},
    {"knock_out", true, check_knock_out, apply_knock_out},
    {"visibility", true, NULL, apply_visibility, .is_sample = true},
    {0},
};

const Feature perception_feature = {
    .name = "perception", .actions = actions, .queries = queries, .inputs = inputs};
