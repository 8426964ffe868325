#include "api/peer.h"

#include "api/steps.h"
#include "base/assert.h"

#include <stdio.h>
#include <string.h>

// A buffer that one large message has grown past this is given back.
enum { KEPT_BUFFER_BYTES = 2 << 20 };
// Input that has been served is cleared away once there is this much.
enum { USED_INPUT_BYTES = 256 << 10 };

void peer_open(Peer *peer, Service *service) {
    *peer = (Peer){.service = service,
                   .client = ++service->last_client,
                   .admitted = true,
                   .role = ROLE_ADMIN,
                   .message_limit = MAX_MESSAGE_BYTES};
    LIST_PUSH(service->peers, peer);
}

static void discard_used_input(Peer *peer) {
    Bytes *in = &peer->in;
    ASSERT(peer->in_used <= in->size);
    in->size -= peer->in_used;
    if (peer->in_used)
        memmove(in->data, in->data + peer->in_used, in->size);
    peer->in_used = 0;
}

size_t peer_receive(Peer *peer, Span bytes) {
    if (peer->in_used > USED_INPUT_BYTES)
        discard_used_input(peer);
    bytes_add(&peer->in, bytes.data, bytes.size);
    return peer->in.size - peer->in_used - peer->scan.size;
}

// Only a list (fixarray, array 16 or array 32) can be a message, so one byte can refuse the rest.
static bool starts_like_a_message(Span input) {
    return (input.data[0] & 0xf0) == 0x90 || input.data[0] == 0xdc || input.data[0] == 0xdd;
}

static WireStatus scan(Peer *peer, Span input) {
    if (!starts_like_a_message(input))
        return WIRE_MALFORMED;
    WireStatus status = wire_scan(&peer->scan, input.data, input.size, peer->message_limit);
    if (status != WIRE_TOO_LARGE || peer->message_limit > MAX_MESSAGE_BYTES)
        return status;
    peer->message_limit = rpc_limit(peer, input);
    return wire_scan(&peer->scan, input.data, input.size, peer->message_limit);
}

static void wait_for_input(Peer *peer) {
    discard_used_input(peer);
    if (!peer->in.size && peer->in.capacity > KEPT_BUFFER_BYTES)
        bytes_free(&peer->in);
}

bool peer_serve(Peer *peer) {
    Span input = {peer->in.data + peer->in_used, peer->in.size - peer->in_used};
    switch (input.size ? scan(peer, input) : WIRE_PARTIAL) {
    case WIRE_PARTIAL: wait_for_input(peer); return false;
    case WIRE_MALFORMED:
        peer_drop(peer, input.size >= 4 && memcmp(input.data, "GET ", 4) == 0
                            ? "this port speaks MessagePack-RPC; the viewer has its own"
                            : "it sent something that is not MessagePack-RPC");
        return false;
    case WIRE_TOO_DEEP:
        peer_drop(peer, "a message nests more than %d deep", WIRE_MAX_DEPTH);
        return false;
    case WIRE_TOO_LARGE:
        peer_drop(peer, "a message is over the limit of %zu MiB", peer->message_limit >> 20);
        return false;
    case WIRE_WHOLE: break;
    }
    input.size = peer->scan.size;
    uint64_t values = peer->scan.values;
    peer->scan.size = peer->scan.values = 0;
    peer->message_limit = MAX_MESSAGE_BYTES;
    peer->in_used += input.size;
    rpc_serve(peer, input, values);
    return true;
}

void peer_drop(Peer *peer, const char *format, ...) {
    if (peer->closed)
        return;
    char reason[256];
    va_list args;
    va_start(args, format);
    vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    rpc_notice(peer, "error", reason, NULL, WIRE_OK);
    peer->service->shell->drop(peer, reason);
}

void peer_close(Peer *peer) {
    peer->closed = true;
    stream_free(peer->stream);
    peer->stream = NULL;
    if (peer->steps_left)
        steps_end(peer->awaited);
}

void peer_free(Peer *peer) {
    ASSERT(peer->closed && !peer->open_calls);
    bytes_free(&peer->in);
    bytes_free(&peer->out);
    arena_free(&peer->until_arena);
}
