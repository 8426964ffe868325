// A soak client's connection to the daemon on loopback, as plain TCP or as a WebSocket.
#pragma once

#include "base/bytes.h"

#include <uv.h>

typedef struct SwarmSocket SwarmSocket;

typedef struct {
    int port;
    bool websocket;
    int receive_buffer_bytes; // 0 for the system's own
    // Gets each whole MessagePack value. If NULL, what arrives is thrown away.
    void (*on_message)(void *context, Span message);
    // The other end has closed it, or broken the framing. The link is then gone.
    void (*on_lost)(void *context, const char *why);
    void *context;
} SwarmSocketOptions;

// NULL if the system has no socket to spare. No handler is called before this returns.
SwarmSocket *swarm_socket_open(uv_loop_t *loop, const SwarmSocketOptions *options);
// It may be called at once; the bytes wait for the connection.
void swarm_socket_send(SwarmSocket *link, Span bytes);
size_t swarm_socket_unsent(const SwarmSocket *link);
void swarm_socket_set_reading(SwarmSocket *link, bool reading);
// No handler is called after this. An abrupt close resets the connection, as a crash does.
void swarm_socket_close(SwarmSocket *link, bool abruptly);
