// Connections over WebSocket. Incoming binary messages are read as one stream of bytes; each
// outgoing one is a whole MessagePack value, so that a browser needs no stream parser.
#pragma once

#include "daemon/web/web_state.h"

// Handles the callbacks of a socket that has been upgraded. Not 0 closes it.
int websocket_handle(Web *web, WebLink *link, enum lws_callback_reasons reason, Span received);
