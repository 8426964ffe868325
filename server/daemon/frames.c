#include "daemon/frames.h"

#include "daemon/server_state.h"
#include "daemon/ticks.h"

// However late the ticks are, frames get this long after each, and this many are sent.
static const double LEAST_SLICE_S = 0.005;
enum { LEAST_FRAMES = 16 };

void frames_send(Connection *connection) {
    if (!connection->stream)
        return;
    Server *server = connection->server;
    rpc_begin_notification(&connection->out, "frame");
    stream_write_frame(
        connection->stream,
        server->source->class->scene(server->source, stream_scene_parts(connection->stream)),
        &connection->out);
    connection->ticks_unsent = 0;
    connection->owes_frame = false;
    server->frames_sent++;
}

static bool has_room(const Connection *connection) {
    return connection_unsent(connection) <= SKIP_FRAMES_BYTES;
}

bool frames_catch_up(Connection *connection) {
    // Where no next tick is coming, `every` must not hide the last ones.
    bool resting = !ticks_on_clock(connection->server) && !connection->server->stepping;
    bool owed = connection->owes_frame || (resting && connection->ticks_unsent);
    if (!owed || !connection->stream || !has_room(connection))
        return false;
    frames_send(connection);
    return true;
}

static void hold_events(Connection *connection, const Scene *scene) {
    Server *server = connection->server;
    stream_hold_events(connection->stream, scene, connection->client);
    size_t held = stream_held_bytes(connection->stream), limit = server->options.max_backlog_bytes;
    if (has_room(connection) && held > limit / 4)
        frames_send(connection);
    else if (held > limit && !connection->steps_left)
        connection_drop(connection, "it reads too slowly: over %zu KiB of events wait for it",
                        limit >> 10);
}

// Goes on from where the last tick had to stop. Returns about what the rest would have taken.
static double send_in_turn(Server *server) {
    // The deadline is still that of the tick just run, so the next is one period later.
    double start_s = server_now_s(), now_s = start_s;
    double end_s = fmax(ticks_deadline_s(server) + server->clock.period_s, start_s + LEAST_SLICE_S);
    size_t count = server->connections.count, first = server->next_framed, sent = 0, put_off = 0;
    for (size_t i = 0; i < count; i++) {
        Connection *connection = server->connections.items[(first + i) % count];
        if (!connection->stream || !connection->owes_frame)
            continue;
        if (!has_room(connection)) {
            server->frames_skipped++;
        } else if (sent >= LEAST_FRAMES && now_s > end_s) {
            server->frames_skipped++;
            server->next_framed = put_off++ ? server->next_framed : (first + i) % count;
        } else {
            frames_send(connection);
            sent++;
            // Off the clock, frames are not flushed, so that several ticks' share one write.
            if (ticks_on_clock(server)) {
                connection_flush(connection);
                now_s = server_now_s();
            }
        }
    }
    return put_off ? (now_s - start_s) / (double)sent * (double)put_off : 0;
}

// The scene is asked once for all that this tick's frames will need, which is cheaper than in turn.
FramesOutcome frames_after_tick(Server *server) {
    uint32_t parts = 0;
    server->subscribers = server->subscribed_games = 0;
    for (size_t i = 0; i < server->connections.count; i++) {
        Connection *connection = server->connections.items[i];
        if (!connection->stream)
            continue;
        server->subscribers++;
        server->subscribed_games += connection->role == ROLE_GAME;
        connection->owes_frame |= ++connection->ticks_unsent >= connection->every_ticks;
        if (connection->owes_frame && has_room(connection))
            parts |= stream_scene_parts(connection->stream);
    }
    if (!server->subscribers)
        return (FramesOutcome){0};
    const Scene *scene = server->source->class->scene(server->source, parts);
    for (size_t i = 0; i < server->connections.count; i++)
        if (server->connections.items[i]->stream)
            hold_events(server->connections.items[i], scene);
    size_t event_bytes = stream_hub_event_bytes(server->streams);
    return (FramesOutcome){send_in_turn(server), event_bytes};
}

void server_publish(Server *server) {
    for (size_t i = 0; i < server->connections.count; i++) {
        server->connections.items[i]->owes_frame = true;
        frames_catch_up(server->connections.items[i]);
    }
    server_wake(server);
}
