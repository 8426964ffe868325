// Calls that are answered off the loop, one at a time.
#include "daemon/server_state.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

static void start_next(Server *server);

static Connection *caller(const OpenCall *request) {
    return (Connection *)request->peer;
}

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
    OpenCall *request = work->data;
    request->work(&request->call, request->work_context);
}

static void on_worked(uv_work_t *work, int status) {
    (void)status;
    OpenCall *request = work->data;
    Server *server = caller(request)->server;
    server->working = false;
    caller(request)->offloaded_at = ++server->offloads;
    call_end(&request->call);
    start_next(server);
}

// Clients take turns: this is the oldest call of the client that was served longest ago.
static OpenCall *take_next(Server *server) {
    OpenCall **waiting = server->offloaded.items;
    size_t chosen = 0;
    for (size_t i = 1; i < server->offloaded.count; i++)
        if (caller(waiting[i])->offloaded_at < caller(waiting[chosen])->offloaded_at)
            chosen = i;
    OpenCall *request = waiting[chosen];
    server->offloaded.count--;
    for (size_t i = chosen; i < server->offloaded.count; i++)
        waiting[i] = waiting[i + 1];
    return request;
}

static void start_next(Server *server) {
    while (!server->working && server->offloaded.count) {
        OpenCall *request = take_next(server);
        if (!caller(request)->link || request->call.unheard) {
            call_end(&request->call);
            continue;
        }
        server->working = true;
        server->work.data = request;
        uv_queue_work(&server->loop, &server->work, on_work, on_worked);
    }
}

void call_offload(Call *call, CallWork work, void *context) {
    OpenCall *request = (OpenCall *)call;
    request->work = work;
    request->work_context = context;
    LIST_PUSH(caller(request)->server->offloaded, request);
    start_next(caller(request)->server);
}
