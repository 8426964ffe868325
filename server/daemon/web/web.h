// The web port: the viewer's files, health and metrics over HTTP, and the way in to the WebSocket.
#pragma once

#include "api/source.h"

typedef struct Web Web;
typedef struct WebLink WebLink;

// Sets `server->web`, which must be stopped and freed even if this fails.
bool web_listen(Server *server, const char *host, int *port, Error *error);
// Run the loop between these two.
void web_stop(Web *web);
void web_free(Web *web);

// These two are for the WebSocket side.
// Writes the next piece of `link->rest`. False if the socket has failed.
bool web_write_piece(Web *web, WebLink *link, int protocol);
// Once stopping, and with no WebSocket left to say goodbye to, lets go of the port.
void web_end_soon(Web *web);
