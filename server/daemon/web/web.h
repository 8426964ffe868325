// What the HTTP and WebSocket halves of the web port share.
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
typedef struct {
    struct lws *socket;
    Span rest;              // of the HTTP body or the WebSocket message that is being sent
    bool mid_message;       // some of that message has gone
    Connection *connection; // NULL for HTTP, and once closing
    uint16_t ending;        // the code that its close frame will have
    Bytes page;             // an HTTP body that was made for this request
    Bytes writing;          // whole messages, taken from the connection
    size_t written;
} WebLink;

// Writes the next piece of `link->rest`. False if the socket has failed.
bool web_write_piece(Web *web, WebLink *link, int protocol);
// Once stopping, and with no WebSocket left to say goodbye to, lets go of the port.
void web_end_soon(Web *web);
// Handles the callbacks of a socket that has been upgraded. Not 0 closes it.
int websocket_handle(Web *web, WebLink *link, enum lws_callback_reasons reason, Span received);
