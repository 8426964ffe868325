#include "cli/serving.h"

#include "base/text.h"
#include "daemon/log.h"

#include <stdio.h>

enum { GAME_PORT = 7777, VIEWER_PORT = 7778 };

const Option serving_options[] = {
    {"port", OPTION_INT, "N", "The port for games; 0 takes any free one (default 7777).", NULL, 0,
     65535},
    {"http-port", OPTION_INT, "N", "The viewer's port; 0 takes any free one (default 7778).", NULL,
     0, 65535},
    {"no-viewer", OPTION_FLAG, NULL, "Open no HTTP port: no viewer, health or metrics."},
    {"bind", OPTION_TEXT, "ADDRESS",
     "Where to listen (default 127.0.0.1). Beyond loopback needs --token-file."},
    {"allow-host", OPTION_TEXTS, "NAME", "Another name by which browsers may reach the viewer."},
    {"token-file", OPTION_TEXT, "FILE", "Clients must say hello with a token from this file."},
    {"lockstep", OPTION_FLAG, NULL, "Run ticks only when a client calls `step`."},
    {"paused", OPTION_FLAG, NULL, "Start with the clock stopped."},
    {"wait-for-game", OPTION_FLAG, NULL, "Run the clock only while a game keeps calling `alive`."},
    {"run-on", OPTION_FLAG, NULL, "Undo --wait-for-game, which the clients' launchers give."},
    {"overlay", OPTION_TEXT, "SESSION", "A second session, for the viewer to lay over this one."},
    {"log-level", OPTION_TEXT, "LEVEL", "The least to log: debug, info, warning or error.", "info"},
    {"log-json", OPTION_FLAG, NULL, "Log one JSON object on each line."},
    {"max-connections", OPTION_INT, "N", "Turn clients away past this many.", "1000", 1, 100000},
    {"max-calls", OPTION_INT, "N",
     "Calls a second for one token, or else one client; the rest wait.", "100000", 10, 1e9},
    {"max-backlog", OPTION_INT, "KIB", "Drop a client that is this far behind on events.", "16384",
     16, 1 << 20},
    {"max-stall", OPTION_NUMBER, "SECONDS", "Drop a client that reads nothing for this long.", "60",
     0.5, 1e6},
    {0}};

bool serving_start_log(const Doc *args) {
    const char *name = doc_text(doc_get(args, "log-level"), "");
    for (LogLevel level = 0; level < LOG_LEVELS; level++) {
        if (text_same(name, log_level_names[level])) {
            log_configure(level, doc_bool(doc_get(args, "log-json"), false));
            return true;
        }
    }
    cli_fail("--log-level must be debug, info, warning or error, not '%s'", name);
    return false;
}

Server *serving_listen(const Doc *args, int *status) {
    bool embedded = doc_get(args, "embedded");
    ServerOptions options = {
        .bind = doc_text(doc_get(args, "bind"), "127.0.0.1"),
        .port = (int)doc_number(doc_get(args, "port"), embedded ? 0 : GAME_PORT),
        .http_port = (int)doc_number(doc_get(args, "http-port"), VIEWER_PORT),
        .no_viewer = doc_get(args, "no-viewer") || (embedded && !doc_get(args, "http-port")),
        .own_token = embedded,
        .allow_hosts = doc_get(args, "allow-host"),
        .token_file = doc_text(doc_get(args, "token-file"), NULL),
        .lockstep = doc_bool(doc_get(args, "lockstep"), false),
        .paused = doc_bool(doc_get(args, "paused"), false),
        .waits_for_game = doc_get(args, "wait-for-game") && !doc_get(args, "run-on"),
        .max_connections = (uint32_t)doc_number(doc_get(args, "max-connections"), 0),
        .limits = {doc_number(doc_get(args, "max-agents"), 0),
                   doc_number(doc_get(args, "max-calls"), 0),
                   doc_number(doc_get(args, "max-events"), 1) * 1024},
        .max_backlog_bytes = (size_t)doc_number(doc_get(args, "max-backlog"), 0) << 10,
        .max_stall_s = doc_number(doc_get(args, "max-stall"), 0),
    };
    Error error;
    bool may_pass;
    Server *server = server_new(&options, &may_pass, &error);
    if (!server) {
        cli_fail("%s", error.message);
        *status = may_pass ? EXIT_PORT_BUSY : EXIT_BAD_INPUT;
    }
    return server;
}

void serving_serve(const Doc *args, Server *server, Source *source) {
    cli_print("listening on %s\n", server_address(server));
    const char *token = server_own_token(server);
    const Doc *agent = doc_get(args, "agent");
    const char *fragment = token   ? arena_printf(args->arena, "#token=%s", token)
                           : agent ? arena_printf(args->arena, "#agent=%.0f", agent->number)
                                   : "";
    if (server_http_address(server))
        cli_print("viewer at http://%s/%s\n", server_http_address(server), fragment);
    if (token)
        cli_print("token %s\n", token);
    fflush(stdout);
    server_run(server, source);
}

int serving_run(const Doc *args, Source *source) {
    int status = EXIT_BAD_INPUT;
    Server *server = serving_start_log(args) ? serving_listen(args, &status) : NULL;
    if (!server)
        return status;
    serving_serve(args, server, source);
    server_free(server);
    return EXIT_FINE;
}
