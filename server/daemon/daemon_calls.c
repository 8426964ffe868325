#include "daemon/daemon_calls.h"

#include "base/text.h"
#include "daemon/frames.h"
#include "daemon/server_state.h"
#include "daemon/ticks.h"
#include "daemon/web/metrics.h"
#include "proto/wire.h"

#include <string.h>

static uint32_t tick_of(Server *server) {
    return server->source->class->tick(server->source);
}

static void end_with_tick(Call *call, Server *server) {
    doc_add_int(call->result, "tick", tick_of(server));
    call_end(call);
}

static void tell_source(Server *server, uint32_t client, const char *method) {
    if (server->source->class->client_changed)
        server->source->class->client_changed(server->source, client, method);
}

// The older connection may be dead without either end knowing yet. Its agents never leave.
static void take_over(Server *server, Identity *identity) {
    for (size_t i = 0; i < server->connections.count; i++) {
        Connection *older = server->connections.items[i];
        if (older->client != identity->client || !older->link)
            continue;
        bool has_acted = older->has_acted;
        older->has_acted = false;
        rpc_notice(older, "error", "another connection has come with this client's key", NULL,
                   WIRE_OK);
        connection_close(older);
        identity->has_acted = has_acted;
    }
}

static void rejoin(Connection *connection, Identity *identity) {
    Server *server = connection->server;
    Identity *given_up = access_by_client(&server->access, connection->client);
    if (given_up)
        given_up->connected = false;
    if (connection->has_acted)
        tell_source(server, connection->client, "leave");
    if (identity->connected)
        take_over(server, identity);
    else if (identity->has_acted)
        tell_source(server, identity->client, "rejoin");
    log_limited(&server->log, LOG_INFO, "client %u is client %u, come back", connection->client,
                identity->client);
    connection->client = identity->client;
    connection->has_acted = identity->has_acted;
}

static void hello(Call *call, Connection *connection) {
    Server *server = connection->server;
    const char *token = doc_text(doc_get(call->args, "token"), "");
    Role role = connection->role;
    bool judged = access_needs_token(&server->access) && (*token || !connection->admitted);
    if (judged && !access_accepts(&server->access, token, &role)) {
        log_limited(&server->log, LOG_WARNING, "client %u (%s) did not give the token",
                    connection->client, connection->peer);
        connection_finish(connection);
        call_fail(call, WIRE_UNAUTHORIZED,
                  *token ? "that is not this server's token" : "this server needs a `token`");
        return;
    }
    double protocol = doc_number(doc_get(call->args, "protocol"), WIRE_PROTOCOL);
    if (protocol > WIRE_PROTOCOL) {
        call_fail(call, WIRE_REFUSED, "this server speaks protocol %d, and the client needs %.0f",
                  WIRE_PROTOCOL, protocol);
        return;
    }
    Identity *known = access_by_key(&server->access, doc_text(doc_get(call->args, "key"), ""));
    known = known && known->role <= role ? known : NULL;
    if (known && known->client != connection->client)
        rejoin(connection, known);
    Identity *identity = access_by_client(&server->access, connection->client);
    if (!identity && !(identity = access_add(&server->access, connection->client))) {
        call_fail(call, WIRE_REFUSED, "the system has no random bytes to make a key from");
        return;
    }
    identity->connected = connection->admitted = connection->greeted = true;
    identity->role = connection->role = role;

    const Source *source = server->source;
    doc_add_int(call->result, "protocol", WIRE_PROTOCOL);
    doc_add_int(call->result, "rate", source->rate);
    doc_add_text(call->result, "world", source->name);
    doc_add_int(call->result, "client", connection->client);
    doc_add_text(call->result, "key", identity->key);
    doc_add_text(call->result, "role", schema_role_names[role]);
    doc_add_bool(call->result, "rejoined", known);
    doc_add_bool(call->result, "replay", source->class->seek);
    doc_add_bool(call->result, "lockstep", server->options.lockstep);
    doc_add_bool(call->result, "paused", server->paused);
    doc_add_bool(call->result, "overlay", source->has_overlay);
    end_with_tick(call, server);
}

static void describe(Call *call, Connection *connection) {
    schema_describe(connection->server->schema, call->result);
    call_end(call);
}

// Whether a status, which is a MessagePack map, has that `name`.
static bool has_name(Span status, const char *name) {
    WireReader reader = {status.data, status.size};
    WireToken map, token;
    wire_next(&reader, &map);
    for (uint32_t i = 0; i < map.count && wire_next(&reader, &token); i++) {
        if (wire_is_text(&token, "name"))
            return wire_next(&reader, &token) && wire_is_text(&token, name);
        wire_skip(&reader);
    }
    return false;
}

static const SceneAgent *find_agent(const Scene *scene, const Doc *args) {
    const char *name = doc_text(doc_get(args, "name"), NULL);
    double id = doc_number(doc_get(args, "id"), 0);
    for (uint32_t i = 0; i < scene->count; i++)
        if (name ? has_name(scene->agents[i].status, name) : scene->agents[i].id == id)
            return &scene->agents[i];
    return NULL;
}

static WireCode read_near(Server *server, const Doc *near, StreamFilter *filter, Error *error) {
    if (near->count != 2) {
        error_set(error, "subscribe: `near` needs one of `at`, `id` and `name`");
        return WIRE_BAD_ARGUMENT;
    }
    filter->near = true;
    filter->radius_m = (float)doc_number(doc_get(near, "radius"), 0);
    Vec3 at;
    if (doc_point(doc_get(near, "at"), &at)) {
        filter->centre = vec3_flat(at);
        return WIRE_OK;
    }
    // The source knows of an agent that has been spawned for the next tick.
    Source *source = server->source;
    const SceneAgent *agent = find_agent(source->class->scene(source, SCENE_STATUS), near);
    filter->centre_id = agent                 ? agent->id
                        : source->class->find ? source->class->find(source, near)
                                              : 0;
    filter->centre = (Vec2){INFINITY, INFINITY};
    if (filter->centre_id)
        return WIRE_OK;
    error_set(error, "subscribe: `near` names an agent that is not in the world");
    return WIRE_NOT_FOUND;
}

static void unsubscribe(Call *call, Connection *connection) {
    if (connection->stream && stream_held_bytes(connection->stream))
        frames_send(connection);
    stream_free(connection->stream);
    connection->stream = NULL;
    call_end(call);
}

static void subscribe(Call *call, Connection *connection) {
    Server *server = connection->server;
    StreamFilter filter = {0};
    DOC_EACH(topic, doc_get(call->args, "topics"))
        filter.topics |= stream_topic(topic->text);
    const Doc *near = doc_get(call->args, "near");
    call->code = near ? read_near(server, near, &filter, &call->error) : WIRE_OK;
    if (call->code != WIRE_OK) {
        call_end(call);
        return;
    }
    if (!filter.topics) {
        unsubscribe(call, connection);
        return;
    }
    bool first = !connection->stream;
    connection->stream = first ? stream_new(server->streams) : connection->stream;
    connection->every_ticks = (uint32_t)doc_number(doc_get(call->args, "every"), 1);
    connection->greeted = true;
    stream_set_filter(connection->stream, filter);
    call_end(call);
    frames_send(connection);
    if (first)
        bytes_add(&connection->out, server->standing.data, server->standing.size);
}

// Leaves the error in the call if it fails.
static bool jump(Call *call, Connection *connection, double tick) {
    Server *server = connection->server;
    Source *source = server->source;
    if (!source->class->seek) {
        call->code = WIRE_REFUSED;
        return error_set(&call->error, "only a replay can go to another tick; `frame_at` shows a "
                                       "live world's past");
    }
    if (!source->class->seek(source, (uint32_t)fmax(0, tick), &call->error)) {
        call->code = WIRE_REFUSED;
        return false;
    }
    for (size_t i = 0; i < server->connections.count; i++)
        if (server->connections.items[i]->stream)
            stream_restart(server->connections.items[i]->stream);
    server_publish(server);
    if (connection->owes_frame)
        frames_send(connection);
    return true;
}

static void seek(Call *call, Connection *connection) {
    jump(call, connection, doc_number(doc_get(call->args, "tick"), 0));
    end_with_tick(call, connection->server);
}

static void step(Call *call, Connection *connection) {
    Server *server = connection->server;
    double ticks = doc_number(doc_get(call->args, "ticks"), 1);
    bool replay = server->source->class->seek;
    if (ticks < 0 && !replay) {
        call_fail(call, WIRE_BAD_ARGUMENT, "step: `ticks` cannot be negative in a live world");
        return;
    }
    if (ticks != 0 && ticks_on_clock(server)) {
        if (!replay) {
            call_fail(call, WIRE_REFUSED,
                      "the clock is running: `pause` first, or serve with "
                      "--lockstep");
            return;
        }
        ticks_set_clock(server, true, server->speed, "call");
    }
    if (ticks < 0 && !jump(call, connection, tick_of(server) + ticks)) {
        call_end(call);
    } else if (ticks <= 0) {
        ticks_end_step((OpenCall *)call);
    } else {
        connection->steps_left = (uint32_t)ticks;
        call_hold(call);
    }
}

static void pause_clock(Call *call, Connection *connection) {
    Server *server = connection->server;
    if (!server->options.lockstep)
        ticks_set_clock(server, true, server->speed, "call");
    end_with_tick(call, server);
}

static bool check_event_types(const Schema *schema, const Doc *types, Error *error) {
    DOC_EACH(type, types) {
        if (schema_find(schema, SCHEMA_EVENTS, (Span){(const uint8_t *)type->text, type->count}))
            continue;
        Spelling spelling = {.typed = type->text};
        for (size_t i = 0; i < schema->sections[SCHEMA_EVENTS].count; i++)
            spelling_offer(&spelling, schema->sections[SCHEMA_EVENTS].items[i]->name);
        return error_set(error, "resume: there is no event '%.64s'%s", type->text,
                         spelling_hint(&spelling));
    }
    return true;
}

static void resume(Call *call, Connection *connection) {
    Server *server = connection->server;
    const Doc *types = doc_get(call->args, "until");
    if (server->options.lockstep) {
        call_fail(call, WIRE_REFUSED, "in lockstep, ticks run only on `step`");
    } else if (!check_event_types(server->schema, types, &call->error)) {
        call_fail(call, WIRE_BAD_ARGUMENT, "%s", call->error.message);
    } else {
        arena_reset(&server->until_arena);
        server->until = doc_first(types) ? doc_copy(&server->until_arena, call->args) : NULL;
        ticks_set_clock(server, false, server->speed, "call");
        end_with_tick(call, server);
    }
}

static void speed(Call *call, Connection *connection) {
    Server *server = connection->server;
    ticks_set_clock(server, server->paused, doc_number(doc_get(call->args, "factor"), 1), "call");
    call_end(call);
}

static void stats(Call *call, Connection *connection) {
    metrics_add_stats(connection->server, call->result);
    call_end(call);
}

bool daemon_answer(OpenCall *request) {
    static const struct {
        const char *method;
        void (*answer)(Call *call, Connection *connection);
    } handlers[] = {
        {"step", step},           {"hello", hello},   {"describe", describe},
        {"subscribe", subscribe}, {"seek", seek},     {"unsubscribe", unsubscribe},
        {"pause", pause_clock},   {"resume", resume}, {"speed", speed},
        {"stats", stats},
    };
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        if (strcmp(handlers[i].method, request->call.method) == 0) {
            handlers[i].answer(&request->call, request->connection);
            return true;
        }
    }
    return false;
}
