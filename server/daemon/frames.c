#include "daemon/frames.h"

#include "api/frames.h"
#include "daemon/server_state.h"
#include "daemon/ticks.h"

// However late the ticks are, frames get this long after each, and this many are sent.
static const double LEAST_SLICE_S = 0.005;
enum { LEAST_FRAMES = 16, SMALL_FRAME_BYTES = 4096 };

// Goes on from where the last tick had to stop.
static void send_in_turn(Server *server) {
    // The deadline is still that of the tick just run, so the next is one period later.
    double start_s = server_now_s(), now_s = start_s;
    double end_s = fmax(ticks_deadline_s(server) + server->clock.period_s, start_s + LEAST_SLICE_S);
    size_t count = server->service.peers.count, first = server->next_framed, sent = 0, put_off = 0;
    for (size_t i = 0; i < count; i++) {
        Connection *connection = server_connection(server, (first + i) % count);
        if (!connection->peer.stream || !connection->peer.owes_frame)
            continue;
        if (!frames_have_room(&connection->peer)) {
            server->frames_skipped++;
        } else if (sent >= LEAST_FRAMES && now_s > end_s) {
            server->frames_skipped++;
            server->next_framed = put_off++ ? server->next_framed : (first + i) % count;
        } else {
            frames_send(&connection->peer);
            sent++;
            // Off the clock, small frames are not flushed, so that several ticks' share one write.
            if (ticks_on_clock(server) || connection->peer.out.size > SMALL_FRAME_BYTES)
                connection_flush(connection);
            now_s = ticks_on_clock(server) ? server_now_s() : now_s;
        }
    }
}

void frames_after_tick(Server *server) {
    frames_note_tick(&server->service);
    if (server->service.subscribers)
        send_in_turn(server);
}
