#include "soak/swarm/socket.h"

#include "base/arena.h"
#include "proto/wire.h"

#include <stdlib.h>
#include <string.h>

enum { READ_BYTES = 64 << 10, MAX_MESSAGE_BYTES = 1 << 30 };
// RFC 6455's frame header.
enum { WS_FINAL = 0x80, WS_MASKED = 0x80, WS_BINARY = 2, WS_CLOSE = 8, WS_16 = 126, WS_64 = 127 };

static const char UPGRADE[] = "GET /ws HTTP/1.1\r\n"
                              "Host: 127.0.0.1\r\n"
                              "Upgrade: websocket\r\n"
                              "Connection: Upgrade\r\n"
                              "Sec-WebSocket-Key: c29hay1zb2FrLXNvYWstcw==\r\n"
                              "Sec-WebSocket-Version: 13\r\n\r\n";

struct SwarmSocket {
    SwarmSocketOptions options;
    uv_tcp_t socket;
    uv_connect_t connect;
    uv_write_t write;
    bool connected, upgraded, reading, closed;
    Bytes waiting, writing;
    Bytes framed, in; // a WebSocket's bytes pass through both
    WireScan scan;
};

static void on_closed(uv_handle_t *socket) {
    SwarmSocket *link = socket->data;
    bytes_free(&link->waiting);
    bytes_free(&link->writing);
    bytes_free(&link->framed);
    bytes_free(&link->in);
    free(link);
}

void swarm_socket_close(SwarmSocket *link, bool abruptly) {
    link->closed = true;
    if (!abruptly || !link->connected || uv_tcp_close_reset(&link->socket, on_closed) != 0)
        uv_close((uv_handle_t *)&link->socket, on_closed);
}

static void lose(SwarmSocket *link, const char *why) {
    if (link->closed)
        return;
    swarm_socket_close(link, false);
    link->options.on_lost(link->options.context, why);
}

static void flush(SwarmSocket *link);

static void on_written(uv_write_t *write, int status) {
    SwarmSocket *link = write->handle->data;
    link->writing.size = 0;
    // A socket that is being read learns of the loss there, after any message that explains it.
    if (status != 0 && !link->reading)
        lose(link, uv_strerror(status));
    else if (status == 0 && !link->closed)
        flush(link);
}

static void start_writing(SwarmSocket *link) {
    uv_buf_t buffer = uv_buf_init((char *)link->writing.data, (unsigned)link->writing.size);
    if (uv_write(&link->write, (uv_stream_t *)&link->socket, &buffer, 1, on_written) != 0)
        link->writing.size = 0;
}

static void flush(SwarmSocket *link) {
    if (!link->connected || link->upgraded != link->options.websocket || link->writing.size ||
        !link->waiting.size)
        return;
    Bytes spare = link->writing;
    link->writing = link->waiting;
    link->waiting = spare;
    start_writing(link);
}

// The mask is zero, which leaves the payload as it is.
static void add_frame_header(Bytes *out, uint64_t size) {
    int size_bytes = size < WS_16 ? 0 : size <= UINT16_MAX ? 2 : 8;
    *bytes_extend(out, 1) = WS_FINAL | WS_BINARY;
    *bytes_extend(out, 1) =
        (uint8_t)(WS_MASKED | (!size_bytes ? (int)size : WS_16 + size_bytes / 8));
    while (size_bytes--)
        *bytes_extend(out, 1) = (uint8_t)(size >> 8 * size_bytes);
    bytes_add(out, "\0\0\0", 4);
}

void swarm_socket_send(SwarmSocket *link, Span bytes) {
    if (link->options.websocket)
        add_frame_header(&link->waiting, bytes.size);
    bytes_add(&link->waiting, bytes.data, bytes.size);
    flush(link);
}

size_t swarm_socket_unsent(const SwarmSocket *link) {
    return link->waiting.size + link->writing.size;
}

static void discard(Bytes *bytes, size_t size) {
    bytes->size -= size;
    if (size)
        memmove(bytes->data, bytes->data + size, bytes->size);
}

static void take_bytes(SwarmSocket *link, Span bytes) {
    if (!link->options.on_message || !bytes.size)
        return;
    bytes_add(&link->in, bytes.data, bytes.size);
    size_t used = 0;
    while (!link->closed && used < link->in.size) {
        const uint8_t *start = link->in.data + used;
        WireStatus status = wire_scan(&link->scan, start, link->in.size - used, MAX_MESSAGE_BYTES);
        if (status == WIRE_PARTIAL)
            break;
        if (status != WIRE_WHOLE) {
            lose(link, "what arrived is not MessagePack");
            return;
        }
        Span message = {start, link->scan.size};
        link->scan.size = link->scan.values = 0;
        used += message.size;
        link->options.on_message(link->options.context, message);
    }
    discard(&link->in, used);
}

static void take_upgrade(SwarmSocket *link) {
    const char *head = bytes_text(&link->framed), *end = strstr(head, "\r\n\r\n");
    if (!end)
        return;
    if (strncmp(head, "HTTP/1.1 101", strlen("HTTP/1.1 101")) != 0) {
        lose(link, "the upgrade to a WebSocket was refused");
        return;
    }
    discard(&link->framed, (size_t)(end + 4 - head));
    link->upgraded = true;
    flush(link);
    swarm_socket_set_reading(link, link->reading);
}

// False if the frame is not all there yet.
static bool take_frame(SwarmSocket *link, Reader *reader) {
    const uint8_t *header = reader_take(reader, 2);
    if (!header)
        return false;
    uint64_t size = header[1];
    size_t size_bytes = size == WS_16 ? 2 : size == WS_64 ? 8 : 0;
    const uint8_t *digits = reader_take(reader, size_bytes);
    for (size_t i = 0; digits && i < size_bytes; i++)
        size = (i ? size << 8 : 0) | digits[i];
    const uint8_t *payload = reader_take(reader, (size_t)size);
    if (reader->failed)
        return false;
    if (header[0] & WS_CLOSE)
        lose(link, "the server closed the WebSocket");
    else
        take_bytes(link, (Span){payload, (size_t)size});
    return true;
}

static void take_frames(SwarmSocket *link, Span bytes) {
    bytes_add(&link->framed, bytes.data, bytes.size);
    if (!link->upgraded)
        take_upgrade(link);
    Reader reader = {bytes_span(&link->framed)};
    size_t used = 0;
    while (link->upgraded && !link->closed && take_frame(link, &reader))
        used = link->framed.size - reader.rest.size;
    discard(&link->framed, used);
}

static void on_allocate(uv_handle_t *socket, size_t suggested, uv_buf_t *buffer) {
    static _Thread_local char bytes[READ_BYTES];
    (void)socket;
    (void)suggested;
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer) {
    SwarmSocket *link = socket->data;
    if (size < 0)
        lose(link, size == UV_EOF ? "the server closed the connection" : uv_strerror((int)size));
    else
        (link->options.websocket ? take_frames : take_bytes)(
            link, (Span){(const uint8_t *)buffer->base, (size_t)size});
}

void swarm_socket_set_reading(SwarmSocket *link, bool reading) {
    link->reading = reading;
    if (link->connected && (reading || link->upgraded != link->options.websocket))
        uv_read_start((uv_stream_t *)&link->socket, on_allocate, on_read);
    else if (link->connected)
        uv_read_stop((uv_stream_t *)&link->socket);
}

static void on_connected(uv_connect_t *connect, int status) {
    SwarmSocket *link = connect->handle->data;
    if (status != 0)
        lose(link, uv_strerror(status));
    if (link->closed)
        return;
    link->connected = true;
    uv_tcp_nodelay(&link->socket, true);
    swarm_socket_set_reading(link, link->reading);
    if (link->options.websocket) {
        bytes_add(&link->writing, UPGRADE, strlen(UPGRADE));
        start_writing(link);
    }
    flush(link);
}

SwarmSocket *swarm_socket_open(uv_loop_t *loop, const SwarmSocketOptions *options) {
    SwarmSocket *link = memory_new(1, sizeof *link);
    *link = (SwarmSocket){.options = *options, .reading = true};
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", options->port, &address);
    if (uv_tcp_init_ex(loop, &link->socket, AF_INET) != 0) {
        free(link);
        return NULL;
    }
    link->socket.data = link;
    if (options->receive_buffer_bytes)
        uv_recv_buffer_size((uv_handle_t *)&link->socket, &link->options.receive_buffer_bytes);
    if (uv_tcp_connect(&link->connect, &link->socket, (struct sockaddr *)&address, on_connected) ==
        0)
        return link;
    swarm_socket_close(link, false);
    return NULL;
}
