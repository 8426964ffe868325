// Calls that are answered off the loop, one at a time.
#include "daemon/server_state.h"

#include "daemon/limits/budget.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

static void start_next(Server *server);

// Where cores are short, the ticks come first. Only Linux gives each thread its own niceness.
static void give_way(void) {
#ifdef __linux__
    enum { NICENESS = 10 };
    if (getpriority(PRIO_PROCESS, 0) < NICENESS)
        setpriority(PRIO_PROCESS, 0, NICENESS);
#endif
}

static void on_work(uv_work_t *work) {
    give_way();
    Request *request = work->data;
    double start_s = server_now_s();
    request->work(&request->call, request->work_context);
    request->work_s = server_now_s() - start_s;
}

static void on_worked(uv_work_t *work, int status) {
    (void)status;
    Request *request = work->data;
    Server *server = request->connection->server;
    server->working = false;
    request->connection->offloaded_at = ++server->offloads;
    budget_charge_calls(server, request->call.client, request->work_s);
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
