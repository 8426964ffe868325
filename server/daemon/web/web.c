#include "daemon/web/web.h"

#include "base/text.h"
#include "daemon/web/hosts.h"
#include "daemon/web/metrics.h"
#include "daemon/web/websocket.h"

#include <string.h>

extern const EmbeddedFile viewer_files[];

enum { HEADER_BYTES = 512, REQUEST_HEADERS_BYTES = 16 << 10, MAX_SOCKETS = 256 };
enum { GOODBYES_MS = 100 };
static const char PLAIN_TEXT[] = "text/plain; charset=utf-8";

static const char *content_type(const char *name) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_ends_with(name, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

bool web_write_piece(Web *web, WebLink *link, int protocol) {
    size_t size = link->rest.size < WEB_PIECE_BYTES ? link->rest.size : WEB_PIECE_BYTES;
    memcpy(web->piece + LWS_PRE, link->rest.data, size);
    link->rest = (Span){link->rest.data + size, link->rest.size - size};
    return lws_write(link->socket, web->piece + LWS_PRE, size, (enum lws_write_protocol)protocol) >=
           0;
}

static const char *more_headers(const char *status) {
    if (strncmp(status, "401", 3) == 0)
        return "WWW-Authenticate: Bearer\r\nConnection: close\r\n";
    if (strncmp(status, "405", 3) == 0)
        return "Allow: GET, HEAD\r\nConnection: close\r\n";
    return *status == '2' ? "" : "Connection: close\r\n";
}

// Written as text, since libwebsockets answers an unparsed upgrade as HTTP/1.0, and with a page.
static bool write_head(Web *web, struct lws *socket, const char *status, const char *type,
                       size_t size, const char *body) {
    char *text = (char *)web->piece + LWS_PRE;
    int length = snprintf(text, WEB_PIECE_BYTES,
                          "HTTP/1.1 %s\r\n"
                          "Content-Type: %s\r\n"
                          "Content-Length: %zu\r\n"
                          "%s"
                          "Cache-Control: no-cache\r\n"
                          "X-Content-Type-Options: nosniff\r\n"
                          "Referrer-Policy: no-referrer\r\n"
                          "Content-Security-Policy: default-src 'self'; "
                          "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
                          "base-uri 'none'; frame-ancestors 'none'\r\n"
                          "\r\n%s",
                          status, type, size, more_headers(status), body);
    return lws_write(socket, (uint8_t *)text, (size_t)length, LWS_WRITE_HTTP_HEADERS) >= 0;
}

// Returns what makes libwebsockets close the socket.
static int refuse(Web *web, struct lws *socket, const char *status, const char *why) {
    write_head(web, socket, status, PLAIN_TEXT, strlen(why), why);
    return -1;
}

// "" if it is absent; "?" if it is too long, which no check accepts.
static const char *header(struct lws *socket, enum lws_token_indexes token,
                          char text[HEADER_BYTES]) {
    text[0] = 0;
    return lws_hdr_copy(socket, text, HEADER_BYTES, token) < 0 ? "?" : text;
}

static int check_host(Web *web, struct lws *socket) {
    char text[HEADER_BYTES];
    const char *host = header(socket, WSI_TOKEN_HOST, text);
    if (hosts_include(web->hosts, host))
        return 0;
    log_limited(&web->server->log, LOG_WARNING,
                "refused a request for the host '%s'; see --allow-host", host);
    return refuse(web, socket, "403 Forbidden",
                  "This server does not go by that name. Start it with --allow-host to add one.\n");
}

static int check_upgrade(Web *web, struct lws *socket, const char *protocol) {
    char texts[2][HEADER_BYTES];
    if (check_host(web, socket) != 0)
        return -1;
    if (!text_same(protocol, "websocket") ||
        strcmp(header(socket, WSI_TOKEN_GET_URI, texts[0]), "/ws") != 0)
        return refuse(web, socket, "404 Not Found", "The only upgrade is to a WebSocket at /ws.\n");
    // Browsers always send an Origin. A program that sends none could as well use the TCP port.
    const char *origin = header(socket, WSI_TOKEN_ORIGIN, texts[0]);
    if (!*origin || hosts_same_origin(origin, header(socket, WSI_TOKEN_HOST, texts[1])))
        return 0;
    log_limited(&web->server->log, LOG_WARNING, "refused a WebSocket from the origin '%s'", origin);
    return refuse(web, socket, "403 Forbidden", "Only this server's own page may connect.\n");
}

static const EmbeddedFile *find_file(const char *path) {
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (*path == '/');
    for (const EmbeddedFile *file = viewer_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

static int continue_response(WebLink *link) {
    if (!link->rest.size) {
        bytes_free(&link->page);
        return lws_http_transaction_completed(link->socket) ? -1 : 0;
    }
    lws_callback_on_writable(link->socket);
    return 0;
}

static int respond(Web *web, WebLink *link, const char *type, Span body) {
    if (!write_head(web, link->socket, "200 OK", type, body.size, ""))
        return -1;
    link->rest = lws_hdr_total_length(link->socket, WSI_TOKEN_HEAD_URI) ? (Span){0} : body;
    return continue_response(link);
}

static bool has_token(const Access *access, struct lws *socket) {
    char text[HEADER_BYTES];
    const char *value = header(socket, WSI_TOKEN_HTTP_AUTHORIZATION, text);
    char *space = value == text ? strchr(text, ' ') : NULL;
    if (!space)
        return false;
    *space = 0;
    return text_same(text, "Bearer") && access_token(access, space + 1);
}

static int answer_metrics(Web *web, WebLink *link) {
    const Access *access = &web->server->access;
    if (access_needs_token(access) && !has_token(access, link->socket))
        return refuse(web, link->socket, "401 Unauthorized",
                      "Send `Authorization: Bearer TOKEN`.\n");

    metrics_write(web->server, &link->page);
    return respond(web, link, "text/plain; version=0.0.4; charset=utf-8", bytes_span(&link->page));
}

static int answer(Web *web, WebLink *link, const char *path) {
    struct lws *socket = link->socket;
    if (check_host(web, socket) != 0)
        return -1;
    if (!lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) &&
        !lws_hdr_total_length(socket, WSI_TOKEN_GET_URI))
        return refuse(web, socket, "405 Method Not Allowed", "Only GET and HEAD are served.\n");
    if (strcmp(path, "/healthz") == 0)
        return respond(web, link, PLAIN_TEXT, (Span){(const uint8_t *)"ok\n", strlen("ok\n")});
    if (strcmp(path, "/metrics") == 0)
        return answer_metrics(web, link);
    const EmbeddedFile *file = find_file(path);
    if (!file)
        return refuse(web, socket, "404 Not Found", "There is no such file.\n");
    return respond(web, link, content_type(file->name), file->bytes);
}

static int write_body(Web *web, WebLink *link) {
    if (!link->rest.size)
        return 0;
    bool last = link->rest.size <= WEB_PIECE_BYTES;
    if (!web_write_piece(web, link, last ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP))
        return -1;
    return continue_response(link);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    WebLink *link = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return check_upgrade(lws_context_user(lws_get_context(socket)), socket, in);
    case LWS_CALLBACK_HTTP:
        link->socket = socket;
        return answer(lws_context_user(lws_get_context(socket)), link, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return link ? write_body(lws_context_user(lws_get_context(socket)), link) : 0;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        if (link)
            bytes_free(&link->page);
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLOSED:
        link->socket = socket;
        return websocket_handle(lws_context_user(lws_get_context(socket)), link, reason,
                                (Span){in, size});
    default: return 0;
    }
}

bool web_listen(Server *server, const char *host, int *port, Error *error) {
    static const struct lws_protocols protocols[] = {
        {"menace", on_event, sizeof(WebLink), WEB_PIECE_BYTES, 0, NULL, 2 * WEB_PIECE_BYTES}, {0}};
    // No pings: a page that is stopped in a debugger should stay connected.
    static const lws_retry_bo_t no_pings = {0};
    Web *web = memory_new(1, sizeof *web);
    web->server = server;
    web->hosts = hosts_ours(&web->arena, host, server->options.allow_hosts);
    doc_add_text(web->hosts, NULL, server->options.bind);
    void *loops[] = {&server->loop};
    bool everywhere = strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
    struct lws_context_creation_info info = {
        .port = *port,
        .iface = everywhere ? NULL : host,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (strchr(host, ':') ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6),
        .foreign_loops = loops,
        .pcontext = &web->context,
        .user = web,
        .fd_limit_per_thread = MAX_SOCKETS,
        .max_http_header_data = REQUEST_HEADERS_BYTES,
        .retry_and_idle_policy = &no_pings,
        .gid = -1,
        .uid = -1,
    };
    lws_set_log_level(0, NULL);
    web->context = lws_create_context(&info);
    struct lws_vhost *vhost = web->context ? lws_create_vhost(web->context, &info) : NULL;
    if (vhost && lws_get_vhost_listen_port(vhost) > 0)
        *port = lws_get_vhost_listen_port(vhost);
    else if (web->context)
        error_set(error,
                  "cannot listen on %s, which may be in use; choose another with "
                  "--http-port, or none with --no-viewer",
                  server->http_address);
    else
        error_set(error, "cannot start the viewer: libwebsockets lacks its libuv plugin "
                         "(libwebsockets-evlib-uv); --no-viewer does without");
    server->port_is_busy = web->context && !(vhost && *port > 0);
    server->web = web;
    return vhost && *port > 0;
}

static void on_last_call(uv_timer_t *timer) {
    Web *web = timer->data;
    uv_close((uv_handle_t *)timer, NULL);
    lws_context_destroy(web->context);
}

void web_end_soon(Web *web) {
    if (web->stopping && !web->websockets && !uv_is_closing((uv_handle_t *)&web->last_call))
        uv_timer_start(&web->last_call, on_last_call, 0, 0);
}

// Destroying the context cuts WebSockets off, so they first get a moment to close properly.
void web_stop(Web *web) {
    if (!web || !web->context)
        return;
    web->stopping = true;
    uv_timer_init(&web->server->loop, &web->last_call);
    web->last_call.data = web;
    uv_update_time(&web->server->loop);
    uv_timer_start(&web->last_call, on_last_call, GOODBYES_MS, 0);
    web_end_soon(web);
}

// On a loop that it does not own, libwebsockets needs a second call once its handles have closed.
void web_free(Web *web) {
    if (!web)
        return;
    if (web->context)
        lws_context_destroy(web->context);
    arena_free(&web->arena);
    free(web);
}
