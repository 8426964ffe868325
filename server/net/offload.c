// Calls that are answered off the loop, one at a time.
#include "net/server_state.h"

static void start_next(Server *server);

static void on_work(uv_work_t *work) {
    Request *request = work->data;
    request->work(&request->call, request->work_context);
}

static void on_worked(uv_work_t *work, int status) {
    (void)status;
    Request *request = work->data;
    Server *server = request->connection->server;
    server->working = false;
    request->connection->offloaded_at = ++server->offloads;
    call_end(&request->call);
    start_next(server);
}

// The oldest call of the client that has gone longest without one.
static Request *take_next(Server *server) {
    Request **waiting = server->offloaded.items;
    size_t chosen = 0;
    for (size_t i = 1; i < server->offloaded.count; i++)
        if (waiting[i]->connection->offloaded_at < waiting[chosen]->connection->offloaded_at)
            chosen = i;
    Request *request = waiting[chosen];
    server->offloaded.count--;
    for (size_t i = chosen; i < server->offloaded.count; i++)
        waiting[i] = waiting[i + 1];
    return request;
}

static void start_next(Server *server) {
    while (!server->working && server->offloaded.count) {
        Request *request = take_next(server);
        if (!request->connection->link || request->call.unheard) {
            call_end(&request->call);
            continue;
        }
        server->working = true;
        server->work.data = request;
        uv_queue_work(&server->loop, &server->work, on_work, on_worked);
    }
}

void call_offload(Call *call, CallWork work, void *context) {
    Request *request = (Request *)call;
    request->work = work;
    request->work_context = context;
    LIST_PUSH(request->connection->server->offloaded, request);
    start_next(request->connection->server);
}
