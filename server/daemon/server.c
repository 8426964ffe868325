// The loop. Sockets only buffer; all the work is done in turns, each of which gives the clients
// and then the ticks a short slice, so that neither can starve the other.
#include "daemon/server.h"

#include "api/frames.h"
#include "daemon/hello.h"
#include "daemon/server_state.h"
#include "daemon/ticks.h"
#include "daemon/web/metrics.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const double CALLS_SLICE_S = 0.002, CLIENT_SLICE_S = 0.0002, TICKS_SLICE_S = 0.002;
static const double LATE_SLICE_S = 0.1;
enum { CHORES_EVERY_MS = 250, THROTTLED_POLL_MS = 5 };

// Returns the time at its end.
static double serve_client(Connection *connection, double start_s) {
    double now_s = start_s;
    while (now_s < start_s + CLIENT_SLICE_S && connection_can_be_served(connection, now_s)) {
        connection_serve(connection, now_s);
        now_s = server_now_s();
    }
    if (!ticks_on_clock(connection->server))
        return now_s;
    // Replies must not wait behind the tick.
    connection_flush(connection);
    return server_now_s();
}

// Gives each client a slice in turn, going on next time from where it stopped.
static void serve_clients(Server *server) {
    double now_s = server_now_s(), end_s = now_s + CALLS_SLICE_S;
    for (size_t idle = 0; idle < server->service.peers.count && now_s < end_s;) {
        server->next_served = (server->next_served + 1) % server->service.peers.count;
        Connection *connection = server_connection(server, server->next_served);
        idle = connection_can_be_served(connection, now_s) ? 0 : idle + 1;
        if (!idle)
            now_s = serve_client(connection, now_s);
    }
}

// True if a client may have more calls or steps to be served.
static bool settle_clients(Server *server, bool *throttled) {
    double now_s = server_now_s(), deadline_s = ticks_deadline_s(server);
    bool more = false;
    size_t kept = 0;
    for (size_t i = 0; i < server->service.peers.count; i++) {
        Connection *connection = server_connection(server, i);
        if (now_s < deadline_s && frames_catch_up(&connection->peer)) {
            now_s = server_now_s();
            more = true;
        }
        connection_settle(connection);
        *throttled |= connection_is_throttled(connection, now_s);
        more |= connection_can_be_served(connection, now_s);
    }
    for (size_t i = 0; i < server->service.peers.count; i++) {
        Connection *connection = server_connection(server, i);
        if (connection->link || connection->peer.open_calls)
            server->service.peers.items[kept++] = &connection->peer;
        else
            connection_free(connection);
    }
    server->service.peers.count = kept;
    return more;
}

static void on_alarm(uv_timer_t *alarm) {
    server_wake(alarm->data);
}

static void on_turn(uv_idle_t *turn) {
    Server *server = turn->data;
    double start_s = server_now_s();
    serve_clients(server);
    // A call is never cut short, so after a long one the ticks get as long. While they are late,
    // they get twice what the calls and the sockets have had.
    double slice_s = fmax(TICKS_SLICE_S, server_now_s() - start_s);
    if (ticks_are_late(server))
        slice_s = fmax(slice_s, fmin(2 * (server_now_s() - server->ticked_s), LATE_SLICE_S));
    bool more = ticks_run(server, slice_s);
    server->ticked_s = server_now_s();
    bool throttled = false;
    if (settle_clients(server, &throttled) || more)
        return;
    uv_idle_stop(turn);
    double wait_ms = throttled ? THROTTLED_POLL_MS : CHORES_EVERY_MS;
    if (ticks_on_clock(server))
        wait_ms = fmin(wait_ms, ceil((server->clock.due_s - server_now_s()) * 1000));
    uv_update_time(&server->loop);
    uv_timer_start(&server->alarm, on_alarm, (uint64_t)fmax(1, wait_ms), 0);
}

void server_wake(Server *server) {
    if (server->service.source && !server->stopping)
        uv_idle_start(&server->turn, on_turn);
}

static void on_chores(uv_timer_t *chores) {
    Server *server = chores->data;
    Error warning;
    while (server->service.source->class->take_warning(server->service.source, &warning)) {
        log_line(LOG_WARNING, "%s", warning.message);
        for (size_t i = 0; i < server->service.peers.count; i++)
            rpc_notice(&server_connection(server, i)->peer, "warning", warning.message, NULL,
                       WIRE_OK);
    }
    ticks_tell_pace(server);
    double now_s = server_now_s();
    for (size_t i = 0; i < server->service.peers.count; i++)
        connection_check_deadlines(server_connection(server, i), now_s);
    server_wake(server);
}

void server_keep_keys(Server *server, const ClientKey *keys, size_t count,
                      void (*keep)(Source *source, const ClientKey *key)) {
    server->keep_key = keep;
    for (size_t i = 0; i < count; i++) {
        access_restore(&server->access, &keys[i]);
        server->service.keeps_events = true;
        keep(server->service.source, &keys[i]);
    }
}

void server_announce(Server *server, const char *name, const Doc *fields, bool standing) {
    service_announce(&server->service, name, fields, standing);
}

void server_publish(Server *server) {
    frames_publish(&server->service);
}

void server_stop(Server *server) {
    if (server->stopping)
        return;
    server->stopping = true;
    for (size_t i = 0; i < server->service.peers.count; i++) {
        rpc_notice(&server_connection(server, i)->peer, "warning", "the server is stopping", NULL,
                   WIRE_OK);
        connection_close(server_connection(server, i));
    }
    if (server->service.source && server->service.source->class->stop)
        server->service.source->class->stop(server->service.source);
    tcp_stop(server->tcp);
    web_stop(server->web);
    uv_close((uv_handle_t *)&server->turn, NULL);
    uv_close((uv_handle_t *)&server->alarm, NULL);
    uv_close((uv_handle_t *)&server->chores, NULL);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++)
        uv_unref((uv_handle_t *)&server->signals[i]);
}

// Supervisors often signal twice at once, so only a later repeat means "do not wait".
static void on_signal(uv_signal_t *signal, int number) {
    Server *server = signal->data;
    if (!server->stopping) {
        server->signalled_s = server_now_s();
        server_stop(server);
    } else if (server_now_s() - server->signalled_s > 1) {
        uv_signal_stop(signal);
        raise(number);
    }
}

static void start_handles(Server *server) {
#ifdef _WIN32
    static const int numbers[] = {SIGINT, SIGBREAK, SIGHUP}; // the last is its console's closing
#else
    static const int numbers[] = {SIGINT, SIGTERM};
    signal(SIGPIPE, SIG_IGN);
#endif
    uv_idle_init(&server->loop, &server->turn);
    uv_timer_init(&server->loop, &server->alarm);
    uv_timer_init(&server->loop, &server->chores);
    server->turn.data = server->alarm.data = server->chores.data = server;
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        if (i < COUNT_OF(numbers))
            uv_signal_start(&server->signals[i], on_signal, numbers[i]);
    }
}

// The first IPv4 address that the name has, or else its first.
static bool resolve(Server *server, struct sockaddr_storage *address, Error *error) {
    const char *name = server->options.bind;
    char port[8];
    snprintf(port, sizeof port, "%d", server->options.port);
    uv_getaddrinfo_t lookup;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    int status = uv_getaddrinfo(&server->loop, &lookup, NULL, name, port, &hints);
    if (status != 0)
        return error_set(error, "cannot bind to '%s': %s", name, uv_strerror(status));
    const struct addrinfo *found = lookup.addrinfo;
    while (found->ai_family != AF_INET && found->ai_next)
        found = found->ai_next;
    found = found->ai_family == AF_INET ? found : lookup.addrinfo;
    memcpy(address, found->ai_addr, found->ai_addrlen);
    uv_freeaddrinfo(lookup.addrinfo);
    return true;
}

static void write_address(char out[ADDRESS_BYTES], const char *host, int port) {
    snprintf(out, ADDRESS_BYTES, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
}

static bool open_ports(Server *server, Error *error) {
    struct sockaddr_storage address = {0};
    if (!resolve(server, &address, error))
        return false;
    char host[INET6_ADDRSTRLEN] = "";
    uv_ip_name((struct sockaddr *)&address, host, sizeof host);
    bool loopback = strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
    if (!loopback && !access_needs_token(&server->access))
        return error_set(error, "listening on %s, beyond this machine, needs --token-file", host);

    int port = server->options.port;
    write_address(server->address, host, port);
    server->tcp = tcp_listen(server, (struct sockaddr *)&address, &port, error);
    write_address(server->address, host, port);
    if (!server->tcp || server->options.no_viewer)
        return server->tcp;

    port = server->options.http_port;
    write_address(server->http_address, host, port);
    bool listening = web_listen(server, host, &port, error);
    write_address(server->http_address, host, port);
    return listening;
}

static void wake(Service *service) {
    server_wake((Server *)service);
}

static const Shell shell = {.unsent = connection_peer_unsent,
                            .drop = connection_drop,
                            .greet = hello_judge,
                            .stats = metrics_add_stats,
                            .clock_changed = ticks_restart_clock,
                            .call_ended = connection_call_ended,
                            .wake = wake};

Server *server_new(const ServerOptions *options, bool *may_pass, Error *error) {
    *may_pass = false;
    Server *server = memory_new(1, sizeof *server);
    int status = uv_loop_init(&server->loop);
    if (status != 0) {
        error_set(error, "cannot start the event loop: %s", uv_strerror(status));
        free(server);
        return NULL;
    }
    server->options = *options;
    server->access.limits = options->limits;
    server->service = (Service){.shell = &shell,
                                .lockstep = options->lockstep,
                                .waits_for_game = options->waits_for_game,
                                .paused = options->paused,
                                .max_backlog_bytes = options->max_backlog_bytes};
    start_handles(server);
    if (service_start(&server->service, error) &&
        (!options->token_file || access_read_tokens(&server->access, options->token_file, error)) &&
        (!options->own_token || access_make_token(&server->access, error)) &&
        open_ports(server, error))
        return server;
    *may_pass = server->port_is_busy;
    server_free(server);
    return NULL;
}

const char *server_address(const Server *server) {
    return server->address;
}

const char *server_http_address(const Server *server) {
    return server->web ? server->http_address : NULL;
}

const char *server_own_token(const Server *server) {
    return server->options.own_token ? server->access.tokens.items[0].text : NULL;
}

uv_loop_t *server_loop(Server *server) {
    return &server->loop;
}

void server_run(Server *server, Source *source) {
    server->service.source = source;
    server->service.clients_return = !source->class->seek;
    server->service.last_client = source->last_client;
    server->started_s = server_now_s();
    tick_clock_start(&server->clock, server->started_s, 1.0 / source->rate);
    server->pace = pace_start(server->started_s);
    uv_timer_start(&server->chores, on_chores, 0, CHORES_EVERY_MS);
    if (source->class->start)
        source->class->start(source, server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

void server_free(Server *server) {
    if (!server)
        return;
    server_stop(server);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    web_free(server->web);
    uv_loop_close(&server->loop);
    for (size_t i = 0; i < server->service.peers.count; i++)
        connection_free(server_connection(server, i));
    LIST_FREE(server->offloaded);
    access_free(&server->access);
    service_free(&server->service);
    free(server);
}
