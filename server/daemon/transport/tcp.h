// Connections over TCP.
#pragma once

#include "daemon/server.h"

typedef struct Tcp Tcp;

// Sets `port` to the one that was bound. NULL on failure.
Tcp *tcp_listen(Server *server, const struct sockaddr *address, int *port, Error *error);
void tcp_stop(Tcp *tcp);
