// What `serve` and `replay` share: the options for ports and access, and running a server.
#pragma once

#include "cli/cli.h"
#include "daemon/server.h"

// --port, --http-port, --bind, --allow-host, --token-file, --lockstep, --paused, --overlay and the
// limits for slow readers. Opening the --overlay session is left to the source.
extern const Option serving_options[];

// Listens, prints the addresses, and serves until SIGINT or SIGTERM. Returns the exit status.
// The caller then frees the source.
int serving_run(const Doc *args, Source *source);
// Applies --log-level and --log-json, as serving_run does. False after printing why not.
bool serving_start_log(const Doc *args);
// serving_run in two steps, for a source that should be made only once the ports are ours. The
// first gives NULL after printing why. The caller frees the server.
Server *serving_listen(const Doc *args, int *status);
void serving_serve(const Doc *args, Server *server, Source *source);

// Unlike a mistake in the world or the options, this may pass, so a supervisor should try again.
enum { EXIT_PORT_BUSY = 3 };
