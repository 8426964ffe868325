// Who gets a frame, and when. A slow reader's frames are left out before they are encoded.
#include "net/server_state.h"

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

static void after_tick(Connection *connection, const Scene *scene) {
    Server *server = connection->server;
    stream_hold_events(connection->stream, scene, connection->client);
    size_t held = stream_held_bytes(connection->stream), limit = server->options.max_backlog_bytes;
    if (has_room(connection)) {
        if (connection->owes_frame || held > limit / 4)
            frames_send(connection);
    } else if (held > limit && !connection->steps_left) {
        connection_drop(connection, "it reads too slowly: over %zu KiB of events wait for it",
                        limit >> 10);
    } else {
        server->frames_skipped += connection->owes_frame;
    }
}

// The scene is asked once for all that this tick's frames will need, which is cheaper than in turn.
void frames_after_tick(Server *server) {
    uint32_t parts = 0;
    server->subscribers = 0;
    for (size_t i = 0; i < server->connections.count; i++) {
        Connection *connection = server->connections.items[i];
        if (!connection->stream)
            continue;
        server->subscribers++;
        connection->owes_frame |= ++connection->ticks_unsent >= connection->every_ticks;
        if (connection->owes_frame && has_room(connection))
            parts |= stream_scene_parts(connection->stream);
    }
    if (!server->subscribers)
        return;
    const Scene *scene = server->source->class->scene(server->source, parts);
    for (size_t i = 0; i < server->connections.count; i++) {
        Connection *connection = server->connections.items[i];
        if (!connection->stream)
            continue;
        after_tick(connection, scene);
        // Flat out, several ticks' frames share a write.
        if (ticks_on_clock(server))
            connection_flush(connection);
    }
}

void server_publish(Server *server) {
    for (size_t i = 0; i < server->connections.count; i++) {
        server->connections.items[i]->owes_frame = true;
        frames_catch_up(server->connections.items[i]);
    }
    server_wake(server);
}
