// The state of the web port, which its HTTP and WebSocket sides share.
#pragma once

#include "daemon/server_state.h"

#include <libwebsockets.h>

enum { WEB_PIECE_BYTES = 64 << 10 };

struct Web {
    Server *server;
    struct lws_context *context;
    Arena arena;
    Doc *hosts;
    uint32_t websockets;  // that are open
    uv_timer_t last_call; // while the server stops
    bool stopping;
    uint8_t piece[LWS_PRE + WEB_PIECE_BYTES]; // libwebsockets writes its header before the bytes
};

// One socket's state, which libwebsockets allocates, zeroed, and frees.
struct WebLink {
    struct lws *socket;
    Span rest;              // of the HTTP body or the WebSocket message that is being sent
    bool mid_message;       // some of that message has gone
    Connection *connection; // NULL for HTTP, and once closing
    uint16_t ending;        // the code that its close frame will have
    Bytes page;             // an HTTP body that was made for this request
    Bytes writing;          // whole messages, taken from the connection
    size_t written;
};
