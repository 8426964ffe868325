#include "soak/swarm/server_process.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_BYTES = 4000 };

static void close_once(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

// The port that follows a prefix in the server's output; 0 until that line is complete.
static int port_after(const char *said, const char *start) {
    const char *line = strstr(said, start);
    return line && strchr(line, '\n') ? (int)strtol(line + strlen(start), NULL, 10) : 0;
}

static void on_allocate(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer) {
    ServerProcess *daemon = pipe->data;
    (void)suggested;
    *buffer = uv_buf_init(daemon->buffer, sizeof daemon->buffer);
}

static void on_read(uv_stream_t *pipe, ssize_t size, const uv_buf_t *buffer) {
    ServerProcess *daemon = pipe->data;
    if (size < 0) {
        close_once(pipe);
        return;
    }
    Bytes *text = pipe == (uv_stream_t *)&daemon->pipes[1] ? &daemon->said : &daemon->log;
    bytes_add(text, buffer->base, (size_t)size);
    if (text->size > KEPT_BYTES) {
        memmove(text->data, text->data + text->size - KEPT_BYTES, KEPT_BYTES);
        text->size = KEPT_BYTES;
    }
    if (daemon->http_port)
        return;
    daemon->port = port_after(bytes_text(&daemon->said), "listening on 127.0.0.1:");
    daemon->http_port = port_after(bytes_text(&daemon->said), "viewer at http://127.0.0.1:");
}

static void on_ended(uv_process_t *process, int64_t status, int signal_number) {
    ServerProcess *daemon = process->data;
    daemon->running = false;
    daemon->status = status;
    daemon->signal = signal_number;
    close_once(process);
    close_once(&daemon->pipes[0]);
}

bool server_process_start(ServerProcess *daemon, uv_loop_t *loop, char **words, Error *error) {
    uv_stdio_container_t stdio[3];
    for (int i = 0; i < 3; i++) {
        uv_pipe_init(loop, &daemon->pipes[i], 0);
        daemon->pipes[i].data = daemon;
        stdio[i].flags = UV_CREATE_PIPE | (i ? UV_WRITABLE_PIPE : UV_READABLE_PIPE);
        stdio[i].data.stream = (uv_stream_t *)&daemon->pipes[i];
    }
    uv_process_options_t options = {
        .exit_cb = on_ended, .file = words[0], .args = words, .stdio_count = 3, .stdio = stdio};
    int code = uv_spawn(loop, &daemon->process, &options);
    daemon->process.data = daemon;
    daemon->running = code == 0;
    for (int i = 1; i < 3; i++)
        if (code || uv_read_start((uv_stream_t *)&daemon->pipes[i], on_allocate, on_read))
            close_once(&daemon->pipes[i]);
    if (!code)
        return true;
    on_ended(&daemon->process, 0, 0);
    return error_set(error, "cannot start %s: %s", words[0], uv_strerror(code));
}

void server_process_stop(ServerProcess *daemon) {
    close_once(&daemon->pipes[0]);
}

void server_process_kill(ServerProcess *daemon) {
    if (daemon->running)
        uv_process_kill(&daemon->process, SIGKILL);
}

void server_process_free(ServerProcess *daemon) {
    bytes_free(&daemon->log);
    bytes_free(&daemon->said);
}
