// The `menace serve` process that a swarm soaks.
#pragma once

#include "base/bytes.h"

#include <uv.h>

typedef struct {
    int port, http_port; // 0 until it has said
    bool running;
    int64_t status;
    int signal; // that ended it, or 0
    Bytes log;  // the end of its stderr

    uv_process_t process;
    uv_pipe_t pipes[3];
    Bytes said;
    char buffer[4096];
} ServerProcess;

// `words` is the program and its arguments, ended by NULL. Zero the daemon first. Whether or not
// this works, run the loop to its end before daemon_free.
bool server_process_start(ServerProcess *daemon, uv_loop_t *loop, char **words, Error *error);
// Closes its input, on which it should finish its session and exit.
void server_process_stop(ServerProcess *daemon);
void server_process_kill(ServerProcess *daemon);
void server_process_free(ServerProcess *daemon);
