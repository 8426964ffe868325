#include "soak/script/script.h"

#include "sim/state/world.h"
#include "soak/script/arguments.h"

enum { SCRIPT_CLIENT = 1 };

// A `walk` is an order to go to each point in turn, so that it finds its way and opens doors.
typedef struct {
    const ScriptCall *call;
    const Doc *args;
    const Doc *point; // where it is going; NULL once it has ended
    uint32_t agent;
} Walk;

struct Script {
    World *world;
    uint32_t first_tick;
    size_t next;
    LIST(Walk) walks;
    Arena arena, scratch;
    Error *error; // NULL once this tick has had a failure
};

Script *script_new(World *world) {
    Script *script = memory_new(1, sizeof *script);
    *script = (Script){world, world->tick};
    return script;
}

void script_free(Script *script) {
    LIST_FREE(script->walks);
    arena_free(&script->arena);
    arena_free(&script->scratch);
    free(script);
}

static void fail(Script *script, const ScriptCall *call, const char *cause) {
    if (call->optional)
        return;
    error_at(script->error, call->doc->where, "%s: %s", call->method, cause);
    script->error = NULL;
}

static bool submit(Script *script, const ScriptCall *call, const char *method, const Doc *args) {
    Error error;
    SimResult result = sim_submit(script->world, (SimInput){SCRIPT_CLIENT, method, args},
                                  doc_new(&script->scratch, DOC_MAP), &error);
    if (result != SIM_OK)
        fail(script, call, error.message);
    return result == SIM_OK;
}

static void walk_to(Script *script, Walk *walk, const Doc *point) {
    walk->point = point;
    if (!point)
        return;
    Doc *order = doc_new(&script->scratch, DOC_MAP);
    doc_add_int(order, "id", walk->agent);
    doc_add_text(order, "action", "go_to");
    Doc *args = doc_add_map(order, "args");
    doc_add_copy(args, "to", point);
    doc_add_copy(args, "gait", doc_get(walk->args, "gait"));
    if (!submit(script, walk->call, "order", order))
        walk->point = NULL;
}

static Walk *walk_of(Script *script, uint32_t agent) {
    for (size_t i = 0; i < script->walks.count; i++)
        if (script->walks.items[i].agent == agent && script->walks.items[i].point)
            return &script->walks.items[i];
    return NULL;
}

static void follow_walks(Script *script) {
    DOC_EACH(event, script->walks.count ? sim_events(script->world) : NULL) {
        Walk *walk = walk_of(script, (uint32_t)doc_number(doc_get(event, "agent"), 0));
        const char *type = doc_text(doc_get(event, "type"), "");
        if (walk && strcmp(type, "unreachable") == 0) {
            fail(script, walk->call,
                 arena_printf(&script->scratch, "there is no way to [%g, %g]",
                              walk->point->first->number, walk->point->first->next->number));
            walk->point = NULL;
        } else if (walk && strcmp(type, "order_done") == 0 &&
                   doc_bool(doc_get(event, "ok"), false)) {
            walk_to(script, walk, walk->point->next);
        } else if (walk && strcmp(type, "death") == 0) {
            walk->point = NULL;
        }
    }
}

static void resubmit(Script *script, const ScriptCall *call, Doc *args) {
    Doc *input = doc_new(&script->scratch, DOC_MAP);
    doc_add_int(input, "client", call->client);
    doc_add_text(input, "method", call->method);
    doc_add(input, "args", args);
    sim_resubmit(script->world, input);
}

static void make_call(Script *script, const ScriptCall *call) {
    Error error;
    bool walks = strcmp(call->method, "walk") == 0;
    Doc *args = script_arguments(walks ? &script->arena : &script->scratch, script->world->defs,
                                 script->world, call, NULL, &error);
    if (!args) {
        fail(script, call, error.message);
        return;
    }
    if (call->recorded) {
        resubmit(script, call, args);
        return;
    }
    // Another walk, an order or a move takes the place of the walk that the agent is on.
    uint32_t agent = sim_find(script->world, args);
    Walk *earlier = walk_of(script, agent);
    if (earlier && (walks || !strcmp(call->method, "order") || !strcmp(call->method, "move")))
        earlier->point = NULL;
    if (walks) {
        LIST_PUSH(script->walks, (Walk){call, args, NULL, agent});
        walk_to(script, &script->walks.items[script->walks.count - 1],
                doc_first(doc_get(args, "route")));
    } else {
        submit(script, call, call->method, args);
    }
}

bool script_play(Script *script, Error *error) {
    const Defs *defs = script->world->defs;
    const Scenario *scenario = scenario_of(defs);
    script->error = error;
    arena_reset(&script->scratch);
    follow_walks(script);
    for (; script->next < scenario->script.count; script->next++) {
        const ScriptCall *call = &scenario->script.items[script->next];
        if ((uint32_t)defs_ticks(defs, call->time_s) > script->world->tick - script->first_tick)
            break;
        make_call(script, call);
    }
    return script->error != NULL;
}
