#include "daemon/web/websocket.h"

static void flush(void *context) {
    WebLink *link = context;
    if (link->writing.size)
        return;
    Bytes spare = link->writing;
    link->writing = link->connection->peer.out;
    link->connection->peer.out = spare;
    lws_callback_on_writable(link->socket);
}

static size_t unsent(void *context) {
    WebLink *link = context;
    return link->writing.size - link->written + link->rest.size;
}

static void set_reading(void *context, bool reading) {
    WebLink *link = context;
    lws_rx_flow_control(link->socket, reading);
}

// What was flushed gets a moment to leave, since it may say why.
static void close_link(void *context) {
    WebLink *link = context;
    link->ending = link->connection->server->stopping ? LWS_CLOSE_STATUS_GOINGAWAY
                   : link->connection->dropped        ? LWS_CLOSE_STATUS_POLICY_VIOLATION
                                                      : LWS_CLOSE_STATUS_NORMAL;
    link->connection = NULL;
    lws_rx_flow_control(link->socket, true); // unread input would turn the close into a reset
    lws_set_timeout(link->socket, PENDING_TIMEOUT_USER_OK, LINGER_S);
    lws_callback_on_writable(link->socket);
}

static const Transport transport = {flush, unsent, set_reading, close_link};

static bool write_some(Web *web, WebLink *link) {
    if (!link->rest.size) {
        WireReader reader = {link->writing.data + link->written,
                             link->writing.size - link->written};
        link->rest = (Span){reader.data, reader.size};
        wire_skip(&reader);
        link->rest.size -= reader.size;
        link->written += link->rest.size;
    }
    bool first = !link->mid_message;
    link->mid_message = link->rest.size > WEB_PIECE_BYTES;
    return web_write_piece(web, link,
                           lws_write_ws_flags(LWS_WRITE_BINARY, first, !link->mid_message));
}

// As raw bytes, since libwebsockets 4.1 hangs up before it has sent lws_close_reason's frame.
static void write_close_frame(Web *web, WebLink *link) {
    const uint8_t frame[] = {0x88, 2, (uint8_t)(link->ending >> 8), (uint8_t)link->ending};
    link->rest = (Span){frame, sizeof frame};
    web_write_piece(web, link, LWS_WRITE_HTTP);
    link->rest = (Span){0};
}

static int on_writable(Web *web, WebLink *link) {
    while (unsent(link)) {
        if (!write_some(web, link))
            return -1;
        if (lws_partial_buffered(link->socket))
            break;
    }
    if (unsent(link) || lws_partial_buffered(link->socket)) {
        lws_callback_on_writable(link->socket);
        return 0;
    }
    bytes_empty(&link->writing, link->written);
    link->written = 0;
    server_wake(web->server);
    if (link->connection)
        return 0;
    write_close_frame(web, link);
    return -1;
}

// Stands in for a socket that has gone, while what it sent is still served.
static void do_nothing(void *link) {
    (void)link;
}

static size_t nothing_unsent(void *link) {
    (void)link;
    return 0;
}

static void never_read(void *link, bool reading) {
    (void)link;
    (void)reading;
}

static void on_closed(Web *web, WebLink *link) {
    static const Transport gone = {do_nothing, nothing_unsent, never_read, do_nothing};
    bytes_free(&link->writing);
    web->websockets--;
    web_end_soon(web);
    if (!link->connection)
        return;
    link->connection->transport = &gone;
    connection_output_failed(link->connection);
    connection_input_ended(link->connection);
}

static int on_established(Web *web, WebLink *link) {
    char peer[ADDRESS_BYTES] = "?";
    lws_get_peer_simple(link->socket, peer, sizeof peer);
    link->connection = connection_open(web->server, &transport, link, peer);
    web->websockets++;
    link->ending = LWS_CLOSE_STATUS_POLICY_VIOLATION; // if it is turned away
    if (!link->connection)
        lws_callback_on_writable(link->socket);
    return 0;
}

int websocket_handle(Web *web, WebLink *link, enum lws_callback_reasons reason, Span received) {
    if (reason == LWS_CALLBACK_ESTABLISHED)
        return on_established(web, link);
    if (reason == LWS_CALLBACK_SERVER_WRITEABLE)
        return on_writable(web, link);
    if (reason == LWS_CALLBACK_CLOSED)
        on_closed(web, link);
    else if (link->connection && lws_frame_is_binary(link->socket))
        connection_received(link->connection, received);
    else if (link->connection)
        peer_drop(&link->connection->peer, "WebSocket messages must be binary MessagePack");
    return 0;
}
