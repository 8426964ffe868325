#include "daemon/transport/tcp.h"

#include "daemon/server_state.h"

#include <stdio.h>

enum { READ_BYTES = 64 << 10, KEEPALIVE_S = 15, ACCEPT_BACKLOG = 1024 };

struct Tcp {
    uv_tcp_t listener;
    Server *server;
};

typedef struct {
    uv_tcp_t socket;
    Connection *connection; // NULL once it is closing
    uv_write_t write;
    Bytes writing; // empty unless `write` is in progress
} Link;

static void on_closed(uv_handle_t *handle) {
    Link *link = handle->data;
    bytes_free(&link->writing);
    free(link);
}

static void close_link(void *context) {
    Link *link = context;
    link->connection = NULL;
    uv_close((uv_handle_t *)&link->socket, on_closed);
}

// A read is copied out before the next begins, so one buffer does for every socket of a loop.
static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    static _Thread_local char bytes[READ_BYTES];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer) {
    Link *link = socket->data;
    if (size >= 0) {
        connection_received(link->connection, (Span){(uint8_t *)buffer->base, (size_t)size});
        return;
    }
    if (size != UV_EOF)
        connection_output_failed(link->connection);
    connection_input_ended(link->connection);
}

static void set_reading(void *context, bool reading) {
    Link *link = context;
    if (!reading)
        uv_read_stop((uv_stream_t *)&link->socket);
    else if (uv_read_start((uv_stream_t *)&link->socket, on_allocate, on_read) != 0)
        connection_input_ended(link->connection);
}

static void on_written(uv_write_t *write, int status) {
    Link *link = write->handle->data;
    bytes_empty(&link->writing, 0);
    if (link->connection && status != 0)
        connection_output_failed(link->connection);
    else if (link->connection)
        server_wake(link->connection->server);
}

// Most output leaves at once. The rest swaps buffers with the connection, to wait for the socket.
static void flush(void *context) {
    Link *link = context;
    if (link->writing.size)
        return;
    uv_stream_t *socket = (uv_stream_t *)&link->socket;
    Bytes out = link->connection->peer.out;
    uv_buf_t buffer = uv_buf_init((char *)out.data, (unsigned)out.size);
    int written = uv_try_write(socket, &buffer, 1);
    written = written == UV_EAGAIN ? 0 : written;
    link->connection->peer.out.size = 0;
    if (written >= 0 && (size_t)written == out.size)
        return;
    if (written >= 0)
        buffer = uv_buf_init((char *)out.data + written, (unsigned)(out.size - (size_t)written));
    if (written < 0 || uv_write(&link->write, socket, &buffer, 1, on_written) != 0) {
        connection_output_failed(link->connection);
        return;
    }
    link->connection->peer.out = link->writing;
    link->writing = out;
}

static size_t unsent(void *context) {
    Link *link = context;
    return uv_stream_get_write_queue_size((uv_stream_t *)&link->socket);
}

static const Transport transport = {flush, unsent, set_reading, close_link};

static void on_connection(uv_stream_t *listener, int status) {
    Tcp *tcp = listener->data;
    if (status != 0) {
        log_limited(&tcp->server->log, LOG_ERROR, "cannot take a connection: %s",
                    uv_strerror(status));
        return;
    }
    Link *link = memory_new(1, sizeof *link);
    uv_tcp_init(listener->loop, &link->socket);
    link->socket.data = link;
    if (uv_accept(listener, (uv_stream_t *)&link->socket) == 0) {
        struct sockaddr_storage address;
        int size = sizeof address;
        char peer[ADDRESS_BYTES] = "?";
        if (uv_tcp_getpeername(&link->socket, (struct sockaddr *)&address, &size) == 0)
            uv_ip_name((struct sockaddr *)&address, peer, sizeof peer);
        link->connection = connection_open(tcp->server, &transport, link, peer);
    }
    if (!link->connection) {
        close_link(link);
        return;
    }
    int buffer_bytes = SOCKET_BUFFER_BYTES;
    uv_send_buffer_size((uv_handle_t *)&link->socket, &buffer_bytes);
    uv_tcp_nodelay(&link->socket, true);
    uv_tcp_keepalive(&link->socket, true, KEEPALIVE_S);
    set_reading(link, true);
}

Tcp *tcp_listen(Server *server, const struct sockaddr *address, int *port, Error *error) {
    Tcp *tcp = memory_new(1, sizeof *tcp);
    tcp->server = server;
    uv_tcp_init(&server->loop, &tcp->listener);
    tcp->listener.data = tcp;
    struct sockaddr_storage bound = {0};
    int size = sizeof bound;
    int status = uv_tcp_bind(&tcp->listener, address, 0);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&tcp->listener, ACCEPT_BACKLOG, on_connection);
    if (status == 0)
        status = uv_tcp_getsockname(&tcp->listener, (struct sockaddr *)&bound, &size);
    if (status != 0) {
        server->port_is_busy = status == UV_EADDRINUSE || status == UV_EADDRNOTAVAIL;
        error_set(error, "cannot listen on %s: %s%s", server->address, uv_strerror(status),
                  status == UV_EADDRINUSE ? "; choose another with --port" : "");
        tcp_stop(tcp);
        return NULL;
    }
    *port = ntohs(bound.ss_family == AF_INET6 ? ((struct sockaddr_in6 *)&bound)->sin6_port
                                              : ((struct sockaddr_in *)&bound)->sin_port);
    return tcp;
}

static void on_stopped(uv_handle_t *listener) {
    free(listener->data);
}

void tcp_stop(Tcp *tcp) {
    if (tcp)
        uv_close((uv_handle_t *)&tcp->listener, on_stopped);
}
