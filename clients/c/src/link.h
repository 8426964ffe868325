// One TCP connection that never blocks, or else a world in this process.
#pragma once

#include "buffer.h"
#include "menace/client.h"

// Zero to start.
typedef struct {
    struct addrinfo *addresses;
    unsigned attempt; // chooses among the addresses
    uintptr_t socket;
    bool started, exists, established;
    MenaceLocal *local;
    MenaceLibrary library; // set for good if it has had a local world
    Buffer unsent, received;
    char cause[512];
} Link;

// Those that return text give NULL for success, and otherwise the cause.
const char *menace_link_resolve(Link *link, const char *host, int port);
const char *menace_link_connect(Link *link);
// Sends what it can of `unsent`. A failure shows in the next receive.
void menace_link_flush(Link *link);
// Appends what has come to `received`.
const char *menace_link_receive(Link *link);
void menace_link_wait(Link *link, double seconds);
void menace_link_close(Link *link);
void menace_link_free(Link *link);
// On a clock that never goes back.
double menace_link_seconds(void);
