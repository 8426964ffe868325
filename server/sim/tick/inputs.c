#include "sim/tick/inputs.h"

#include "sim/feature.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "sim/state/scenery.h"
#include "sim/tick/preview.h"
#include "sim/tick/samples.h"

#include <string.h>

enum { MAX_QUEUED = 1 << 18, MAX_QUEUED_BYTES = 256 << 20, TIDY_FROM_BYTES = 1 << 20 };

static const InputDef *find_input(const char *method) {
    for (int i = 0; i < feature_count; i++)
        for (const InputDef *def = features[i]->inputs; def && def->method; def++)
            if (strcmp(def->method, method) == 0)
                return def;
    return NULL;
}

static const ViewDef *find_view(const char *method) {
    for (int i = 0; i < feature_count; i++)
        for (const ViewDef *def = features[i]->views; def && def->method; def++)
            if (strcmp(def->method, method) == 0)
                return def;
    return NULL;
}

bool sim_is_input(const char *method) {
    return find_input(method) != NULL;
}

bool inputs_show_at_once(const char *method) {
    const InputDef *def = find_input(method);
    return def && def->shows_at_once;
}

bool sim_is_query(const char *method) {
    return find_view(method) != NULL;
}

static uint32_t id_in(const Doc *doc) {
    double id = doc_number(doc, 0);
    return id >= 1 && id <= UINT32_MAX ? (uint32_t)id : 0;
}

static void say_missing(const Doc *args, Error *error) {
    if (doc_get(args, "id"))
        error_set(error, "there is no agent with the id %.0f", doc_number(doc_get(args, "id"), 0));
    else if (doc_get(args, "name"))
        error_set(error, "there is no agent named '%.80s'", doc_text(doc_get(args, "name"), ""));
    else
        error_set(error, "name an agent, by `id` or `name`");
}

Handle inputs_find(const World *world, const Doc *args, Error *error) {
    const Doc *id = doc_get(args, "id");
    Handle agent = id ? world_find(world, id_in(id))
                      : world_find_named(world, doc_text(doc_get(args, "name"), ""));
    if (!agent)
        say_missing(args, error);
    return agent;
}

// An agent as it will be once the queued inputs are applied; its id is 0 if there will be none.
static Pending foresee(const World *world, uint32_t id, const char *name) {
    const Inputs *inputs = &world->runtime->inputs;
    const Presence *now =
        world_presence(world, id ? world_find(world, id) : world_find_named(world, name));
    Pending found = now ? (Pending){now->id, now->kind->text} : (Pending){0};
    for (size_t i = 0; i < inputs->pending.count; i++) {
        const Pending *next = &inputs->pending.items[i];
        if (next->leaves && next->id == found.id)
            found = (Pending){0};
        else if (!next->leaves && (id ? next->id == id : *name && strcmp(next->name, name) == 0))
            found = *next;
    }
    return found;
}

static Pending foresee_named(const World *world, const Doc *args) {
    const Doc *id = doc_get(args, "id");
    return foresee(world, id_in(id), id ? "" : doc_text(doc_get(args, "name"), ""));
}

uint32_t sim_find(const World *world, const Doc *args) {
    uint32_t present = world_id(world, inputs_find(world, args, NULL));
    return present ? present : foresee_named(world, args).id;
}

bool inputs_name_taken(const Request *request, const char *name) {
    return foresee(request->world, 0, name).id != 0;
}

SimResult request_check_id(const Request *request, const char *key) {
    const Doc *id = doc_get(request->args, key);
    if (!id || request->applying || foresee(request->world, id_in(id), "").id)
        return SIM_OK;
    return request_fail(request, SIM_NOT_FOUND, "`%s`: there is no agent with the id %.0f", key,
                        doc_number(id, 0));
}

Handle request_agent(const Request *request, const char *key) {
    return world_find(request->world, id_in(doc_get(request->args, key)));
}

static size_t doc_bytes(const Doc *doc) {
    size_t size = sizeof *doc + (doc->text ? doc->count : 0);
    DOC_EACH(item, doc)
        size += doc_bytes(item);
    return size;
}

static Doc *enqueue(World *world, SimInput input) {
    Inputs *inputs = &world->runtime->inputs;
    Doc *entry = doc_add_map(inputs->queued, NULL);
    doc_add_int(entry, "client", input.client);
    doc_add_text(entry, "method", input.method);
    Doc *args = doc_is(input.args, DOC_MAP) ? doc_add_copy(entry, "args", input.args)
                                            : doc_add_map(entry, "args");
    inputs->queued_bytes += doc_bytes(entry);
    return args;
}

// Notes who a queued input will add or remove, for the calls that come after it.
static void anticipate(World *world, const char *method, const Doc *args) {
    Inputs *inputs = &world->runtime->inputs;
    uint32_t id = id_in(doc_get(args, "id"));
    if (strcmp(method, "spawn") == 0) {
        LIST_PUSH(inputs->pending, (Pending){id, doc_text(doc_get(args, "kind"), ""),
                                             doc_text(doc_get(args, "name"), "")});
        if (id >= inputs->next_client_id && id < UINT32_MAX)
            inputs->next_client_id = id + 1;
    } else if (strcmp(method, "despawn") == 0) {
        id = foresee_named(world, args).id;
        LIST_PUSH(inputs->pending, (Pending){.id = id, .leaves = true});
    }
}

static bool is_sample(const char *method) {
    const InputDef *def = find_input(method);
    return def && def->is_sample;
}

// Gives back the memory of replaced samples. It runs each time that the queue has doubled, so its
// cost for each call is constant.
static void tidy_queue(World *world) {
    Inputs *inputs = &world->runtime->inputs;
    if (inputs->queued_bytes < TIDY_FROM_BYTES + 2 * inputs->tidied_bytes)
        return;
    samples_drop_replaced(inputs->queued, is_sample);
    Arena spare = {0}, *arena = &inputs->arenas[inputs->filling];
    const Doc *kept = doc_copy(&spare, inputs->queued);
    arena_reset(arena);
    inputs->queued = doc_copy(arena, kept);
    arena_free(&spare);
    inputs->queued_bytes = inputs->tidied_bytes = doc_bytes(inputs->queued);
    inputs->pending.count = 0; // it points into the old queue
    DOC_EACH(entry, inputs->queued)
        anticipate(world, doc_text(doc_get(entry, "method"), ""), doc_get(entry, "args"));
}

SimResult sim_submit(World *world, SimInput input, Doc *result, Error *error) {
    Inputs *inputs = &world->runtime->inputs;
    const InputDef *def = find_input(input.method);
    Request request = {.world = world,
                       .client = input.client,
                       .args = input.args,
                       .result = result,
                       .error = error};
    if (!def)
        return request_fail(&request, SIM_BAD_ARGUMENT,
                            "'%.80s' is not a call that changes the world", input.method);
    // A client's going is never refused, or its agents would stay for ever.
    if ((inputs->queued->count >= MAX_QUEUED || inputs->queued_bytes > MAX_QUEUED_BYTES) &&
        strcmp(def->method, "leave") != 0)
        return request_fail(
            &request, SIM_REFUSED,
            "too many calls are waiting for the next tick: the limit is %d, or %d MiB", MAX_QUEUED,
            MAX_QUEUED_BYTES >> 20);
    if (def->names_agent) {
        Pending agent = foresee_named(world, input.args);
        request.kind = agent.id ? defs_kind(world->defs, agent.kind, NULL) : NULL;
        if (!request.kind) {
            say_missing(input.args, error);
            return doc_get(input.args, "id") || doc_get(input.args, "name") ? SIM_NOT_FOUND
                                                                            : SIM_BAD_ARGUMENT;
        }
    }
    arena_reset(&world->runtime->answers);
    SimResult verdict = def->check ? def->check(&request) : SIM_OK;
    if (verdict != SIM_OK)
        return verdict;
    bool spawns = strcmp(def->method, "spawn") == 0;
    uint32_t id = inputs->next_client_id > world->clock.next_client_id
                      ? inputs->next_client_id
                      : world->clock.next_client_id;
    if (spawns &&
        (id == UINT32_MAX || world->order.count + inputs->pending.count >= WORLD_MAX_AGENTS))
        return request_fail(&request, SIM_REFUSED, "the world is full: it may hold %d agents",
                            WORLD_MAX_AGENTS);
    Doc *args = enqueue(world, input);
    if (spawns) {
        doc_remove(args, "id");
        doc_add_int(args, "id", id);
        if (result)
            doc_add_int(result, "id", id);
    }
    anticipate(world, def->method, args);
    tidy_queue(world);
    if (def->shows_at_once)
        preview_begin(world);
    return SIM_OK;
}

static SimInput input_of(const Doc *entry) {
    return (SimInput){id_in(doc_get(entry, "client")), doc_text(doc_get(entry, "method"), ""),
                      doc_get(entry, "args")};
}

void sim_resubmit(World *world, const Doc *recorded) {
    SimInput input = input_of(recorded);
    anticipate(world, input.method, enqueue(world, input));
}

const Doc *sim_inputs(const World *world) {
    return world->runtime->inputs.applied;
}

static bool apply(World *world, SimInput input, Error *error) {
    const InputDef *def = find_input(input.method);
    if (!def)
        return error_set(error, "this release has no such call");
    arena_reset(&world->runtime->answers);
    Request request = {.world = world,
                       .client = input.client,
                       .args = input.args,
                       .applying = true,
                       .result = doc_new(&world->runtime->answers, DOC_MAP),
                       .error = error};
    Handle agent = def->names_agent ? inputs_find(world, input.args, error) : HANDLE_NONE;
    if (def->names_agent && !agent)
        return false;
    Self self = agent ? world_self(world, handle_slot(agent)) : (Self){0};
    request.kind = self.kind;
    if (def->check && def->check(&request) != SIM_OK)
        return false;
    if (agent)
        self.pace->rests = 0;
    def->apply(&request, agent ? &self : NULL);
    if (world_presence(world, agent))
        world_refresh(world, handle_slot(agent));
    return true;
}

void inputs_apply(World *world) {
    Inputs *inputs = &world->runtime->inputs;
    samples_drop_replaced(inputs->queued, is_sample);
    inputs->applied = inputs->queued;
    inputs->filling ^= 1;
    arena_reset(&inputs->arenas[inputs->filling]);
    inputs->queued = doc_new(&inputs->arenas[inputs->filling], DOC_LIST);
    inputs->pending.count = inputs->queued_bytes = inputs->tidied_bytes = 0;
    const SimProfile *profile = world->runtime->profile;
    DOC_EACH(entry, inputs->applied) {
        SimInput input = input_of(entry);
        Error error = {"it was refused"};
        if (!apply(world, input, &error)) {
            Doc *event = world_emit(world, "rejected", HANDLE_NONE);
            if (id_in(doc_get(input.args, "id")))
                doc_add_int(event, "agent", id_in(doc_get(input.args, "id")));
            doc_add_text(event, "method", input.method);
            doc_add_int(event, "client", input.client);
            doc_add_text(event, "reason", error.message);
        }
        world_merge(world);
        // Laying obstacles out is dear, and a despawn does not look at them.
        if (!entry->next || strcmp(input_of(entry->next).method, "despawn") != 0)
            scenery_update(world);
        if (profile && profile->applied)
            profile->applied(profile->context, input.client, input.method);
    }
    // Even a spawn that was rejected has used its id.
    if (inputs->next_client_id > world->clock.next_client_id)
        world->clock.next_client_id = inputs->next_client_id;
}

SimResult sim_query(World *world, const char *method, const Doc *args, Doc *result, Error *error) {
    const ViewDef *def = find_view(method);
    Request request = {.world = world, .args = args, .result = result, .error = error};
    if (!def)
        return request_fail(&request, SIM_BAD_ARGUMENT, "'%.80s' is not a query", method);
    arena_reset(&world->runtime->answers);
    if (!def->names_agent)
        return def->answer(&request, NULL);
    Handle agent = inputs_find(world, args, error);
    if (!agent)
        return doc_get(args, "id") || doc_get(args, "name") ? SIM_NOT_FOUND : SIM_BAD_ARGUMENT;
    Self self = world_self(world, handle_slot(agent));
    // Whatever an answer evaluates draws on a copy of the agent's stream.
    Random random = *self.mind.random;
    self.mind.random = &random;
    request.kind = self.kind;
    return def->answer(&request, &self);
}
