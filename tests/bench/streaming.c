// What streaming adds to the tick. The server is the one that `serve --lockstep --no-record` runs,
// on a thread of its own, with the crowd scene and real sockets on loopback. All the CPU time that
// its thread spends outside the simulation counts: the scene, the frames and the system's writes.
#include "base/doc_pack.h"
#include "base/list.h"
#include "base/packer.h"
#include "daemon/live_source.h"
#include "daemon/log.h"
#include "proto/poses.h"
#include "tests/bench/bench.h"
#include "tests/bench/plaza.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { AGENTS = 10000, CLIENTS = 100, RADIUS_M = 42, SETTLING_TICKS = 3, TICKS = 90 };

typedef struct {
    int socket;
    Bytes in;
    uint8_t watches[AGENTS + 1];
    uint32_t watched;
} Client;

typedef struct {
    const char *name, *topics[7];
    bool whole_world, has_target;
} Row;

typedef struct {
    double frames, frame_bytes, pose_bytes, poses, watched;
} Tally;

typedef struct {
    Recorder *recorder;
    Source *source;
    Server *server;
    uv_async_t stop;
    pthread_t thread;
    Client clients[CLIENTS], stepper;
} Rig;

// The live source's own, but for a clock round each tick.
static SourceClass timed_class;
static bool (*advance)(Source *source);
static _Atomic double tick_ms;

static bool timed_advance(Source *source) {
    double start_s = bench_cpu_s();
    bool moved = advance(source);
    tick_ms = (bench_cpu_s() - start_s) * 1e3;
    return moved;
}

static void need(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "streaming: cannot %s\n", what);
    exit(1);
}

static void on_stop(uv_async_t *stop) {
    server_stop(stop->data);
    uv_close((uv_handle_t *)stop, NULL);
}

static void *serve(void *context) {
    Rig *rig = context;
    server_run(rig->server, rig->source);
    return NULL;
}

static double server_cpu_ms(const Rig *rig) {
    clockid_t clock;
    struct timespec time;
    pthread_getcpuclockid(rig->thread, &clock);
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void send_call(const Client *client, bool wants_reply, const char *method, const Doc *args) {
    Bytes out = {0};
    msgpack_packer packer = packer_into(&out);
    msgpack_pack_array(&packer, 3 + wants_reply);
    msgpack_pack_int(&packer, wants_reply ? WIRE_CALL : WIRE_NOTIFICATION);
    if (wants_reply)
        msgpack_pack_int(&packer, 1);
    packer_text(&packer, method);
    msgpack_pack_array(&packer, 1);
    doc_pack(args, &out);
    need(write(client->socket, out.data, out.size) == (ssize_t)out.size, "write to the server");
    bytes_free(&out);
}

// Waits for the next message, and gives its size.
static size_t receive(Client *client) {
    WireScan scan = {0};
    while (wire_scan(&scan, client->in.data, client->in.size, SIZE_MAX / 2) != WIRE_WHOLE) {
        uint8_t buffer[1 << 16];
        bool ready = poll(&(struct pollfd){client->socket, POLLIN}, 1, 600 * 1000) == 1;
        ssize_t size = ready ? read(client->socket, buffer, sizeof buffer) : 0;
        need(size > 0, "read from the server");
        bytes_add(&client->in, buffer, (size_t)size);
    }
    return scan.size;
}

static void discard(Client *client, size_t size) {
    client->in.size -= size;
    memmove(client->in.data, client->in.data + size, client->in.size);
}

static void note_watched(Client *client, WireReader list, bool pairs) {
    WireToken items, token;
    wire_next(&list, &items);
    for (uint32_t i = 0; i < items.count; i++) {
        WireReader item = list;
        wire_skip(&list);
        for (int step = 0; step <= pairs; step++)
            wire_next(&item, &token);
        if (token.number > AGENTS)
            continue; // a grenade or the like
        client->watched += pairs - client->watches[(int)token.number];
        client->watches[(int)token.number] = pairs;
    }
}

static void take_frame(Tally *tally, Client *client) {
    size_t size = receive(client);
    WireReader reader = {client->in.data, size};
    WireToken map, key, poses = {0};
    for (int i = 0; i < 5; i++) // to the map in [2, "frame", [map]]
        wire_next(&reader, &map);
    need(map.type == WIRE_MAP, "read a frame");
    for (uint32_t i = 0; i < map.count && wire_next(&reader, &key); i++) {
        if (wire_is_text(&key, "gone") || wire_is_text(&key, "status"))
            note_watched(client, reader, wire_is_text(&key, "status"));
        if (wire_is_text(&key, "poses"))
            wire_next(&reader, &poses);
        else
            wire_skip(&reader);
    }
    reader = (WireReader){poses.data, poses.count};
    for (PoseChange change = {0}; reader.size && pose_read(&reader, &change);)
        tally->poses++;
    tally->pose_bytes += poses.count;
    tally->frame_bytes += (double)size;
    tally->watched += client->watched;
    tally->frames++;
    discard(client, size);
}

// A `step` that is answered would hash the world, so the wait is for a cheap call after it.
static void step(Rig *rig, Tally *tally) {
    send_call(&rig->stepper, false, "step", NULL);
    send_call(&rig->stepper, true, "unsubscribe", NULL);
    discard(&rig->stepper, receive(&rig->stepper));
    for (int i = 0; i < CLIENTS; i++)
        take_frame(tally, &rig->clients[i]);
}

// Each client follows an agent of its own, so no two want the same frame.
static void subscribe(const Row *row, Client *client, int index) {
    Arena arena = {0};
    Doc *args = doc_new(&arena, DOC_MAP), *topics = doc_add_list(args, "topics");
    for (const char *const *topic = row->topics; *topic; topic++)
        doc_add_text(topics, NULL, *topic);
    if (!row->whole_world) {
        Doc *near = doc_add_map(args, "near");
        doc_add_int(near, "id", 1 + index * (AGENTS / CLIENTS));
        doc_add_int(near, "radius", RADIUS_M);
    }
    memset(client->watches, 0, sizeof client->watches);
    client->watched = 0;
    send_call(client, false, "subscribe", args);
    take_frame(&(Tally){0}, client);
    arena_free(&arena);
}

static void connect_client(const Rig *rig, Client *client) {
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", (int)strtol(strchr(server_address(rig->server), ':') + 1, NULL, 10),
                &address);
    client->socket = socket(AF_INET, SOCK_STREAM, 0);
    need(connect(client->socket, (struct sockaddr *)&address, sizeof address) == 0, "connect");
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

static void start(Rig *rig, World *world) {
    ServerOptions options = {.bind = "127.0.0.1",
                             .no_viewer = true,
                             .lockstep = true,
                             .max_connections = CLIENTS + 1,
                             .limits = {.calls_per_s = 1e5, .event_bytes_per_s = 4 << 20},
                             .max_backlog_bytes = 16 << 20,
                             .max_stall_s = 1e6};
    log_configure(LOG_WARNING, false);
    rig->server = server_new(&options, &(bool){false}, NULL);
    need(rig->server != NULL, "start a server");
    rig->recorder = recorder_new(&(RecorderOptions){.ring = true}, world, NULL, NULL);
    rig->source = live_source_new(&(LiveOptions){world, rig->recorder}, NULL);
    timed_class = *rig->source->class;
    advance = timed_class.advance;
    timed_class.advance = timed_advance;
    rig->source->class = &timed_class;
    uv_async_init(server_loop(rig->server), &rig->stop, on_stop);
    rig->stop.data = rig->server;
    pthread_create(&rig->thread, NULL, serve, rig);
    connect_client(rig, &rig->stepper);
    for (int i = 0; i < CLIENTS; i++)
        connect_client(rig, &rig->clients[i]);
}

static void finish(Rig *rig, World *world) {
    uv_async_send(&rig->stop);
    pthread_join(rig->thread, NULL);
    for (int i = 0; i <= CLIENTS; i++) {
        Client *client = i < CLIENTS ? &rig->clients[i] : &rig->stepper;
        close(client->socket);
        bytes_free(&client->in);
    }
    live_source_free(rig->source);
    server_free(rig->server);
    recorder_close(rig->recorder, world, NULL);
}

static Tally measure(Rig *rig, const Row *row) {
    for (int i = 0; i < CLIENTS; i++)
        subscribe(row, &rig->clients[i], i);
    for (int i = 0; i < SETTLING_TICKS; i++)
        step(rig, &(Tally){0});
    Tally tally = {0};
    double ticks_ms[TICKS], added_ms[TICKS];
    for (int i = 0; i < TICKS; i++) {
        double before_ms = server_cpu_ms(rig);
        step(rig, &tally);
        ticks_ms[i] = tick_ms;
        added_ms[i] = server_cpu_ms(rig) - before_ms - ticks_ms[i];
    }
    double added = bench_quantile(added_ms, TICKS, 0.5),
           tick = bench_quantile(ticks_ms, TICKS, 0.5);
    char detail[200];
    snprintf(detail, sizeof detail,
             "%.1f ms (quartiles %.1f, %.1f) on %.1f; each watches %.0f, in %.0f bytes", added,
             bench_quantile(added_ms, TICKS, 0.25), bench_quantile(added_ms, TICKS, 0.75), tick,
             tally.watched / tally.frames, tally.frame_bytes / tally.frames);
    if (row->has_target)
        bench_at_most(row->name, added / tick, 0.25, "%s", detail);
    else
        bench_note(row->name, added / tick, "%s", detail);
    return tally;
}

BENCH(streaming) {
    static const Row rows[] = {
        {"100 clients who watch 200: poses, added to the tick", {"poses"}, .has_target = true},
        {"the same with decisions and events",
         {"poses", "decisions", "events"},
         .has_target = true},
        {"the same with every topic",
         {"poses", "decisions", "events", "percepts", "paths", "director"},
         .has_target = true},
        {"100 clients who share one frame of every pose", {"poses"}, .whole_world = true}};
    const Defs *defs = plaza_world(AGENTS);
    World *world = sim_new(defs, 1, 1, NULL);
    for (int i = 0; i < PLAZA_WARM_TICKS; i++)
        sim_step(world);
    Rig *rig = memory_new(1, sizeof *rig);
    start(rig, world);
    Tally first = measure(rig, &rows[0]);
    for (size_t i = 1; i < COUNT_OF(rows); i++)
        measure(rig, &rows[i]);
    bench_at_most("bytes of `poses` for each moving agent", first.pose_bytes / first.poses, 8,
                  "%.0f move in a frame", first.poses / first.frames);
    bench_at_most("the same, counting the whole message", first.frame_bytes / first.poses, 8,
                  "with the status of those that arrive or change");
    finish(rig, world);
    free(rig);
    sim_free(world);
    defs_release(defs);
}
