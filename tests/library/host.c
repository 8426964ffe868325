#include "tests/library/host.h"

#include "proto/wire.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TASKS = 64, MOST_UNREAD_BYTES = 1 << 20 };

void host_fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, what);
    _Exit(1);
}

static void *allocate(void *context, size_t size) {
    Ledger *ledger = context;
    long number = ++ledger->asked;
    if (ledger->refuses && ledger->refuses(number))
        return NULL;
    ledger->held_blocks++;
    ledger->held_bytes += (long)size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    Ledger *ledger = context;
    ledger->held_blocks--;
    ledger->held_bytes -= (long)size;
    free(memory);
}

MenaceLocalOptions host_options(Ledger *ledger) {
    MenaceLocalOptions options = MENACE_LOCAL_DEFAULTS;
    options.context = ledger;
    options.allocate = allocate;
    options.release = release;
    return options;
}

typedef struct {
    void (*task)(void *data, int32_t index);
    void *data;
    int32_t index;
    pthread_t thread;
} Task;

static void *run_task(void *context) {
    const Task *task = context;
    task->task(task->data, task->index);
    return NULL;
}

void host_run_tasks(void *context, void (*task)(void *data, int32_t index), void *data,
                    int32_t count) {
    (void)context;
    Task tasks[MOST_TASKS];
    for (int32_t i = 0; i < count; i++) {
        tasks[i] = (Task){task, data, count - 1 - i};
        EXPECT(!pthread_create(&tasks[i].thread, NULL, run_task, &tasks[i]));
    }
    for (int32_t i = 0; i < count; i++)
        pthread_join(tasks[i].thread, NULL);
}

// False if the message is no reply.
static bool read_reply(WireReader reader, char hash[17]) {
    WireToken type, error, result, token;
    EXPECT(wire_next(&reader, &token) && wire_next(&reader, &type));
    if (type.number != WIRE_REPLY)
        return false;
    EXPECT(wire_skip(&reader) && wire_next(&reader, &error));
    if (error.type != WIRE_NIL && wire_skip(&reader) && wire_next(&reader, &token))
        fprintf(stderr, "%.*s\n", (int)token.count, token.data);
    EXPECT(error.type == WIRE_NIL && wire_next(&reader, &result));
    for (uint32_t i = 0; hash && i < result.count && wire_next(&reader, &token); i++) {
        if (wire_is_text(&token, "hash") && wire_next(&reader, &token))
            snprintf(hash, 17, "%.16s", token.data);
        else
            wire_skip(&reader);
    }
    return true;
}

static bool await_reply(MenaceLocal *local, uint8_t *unread, char hash[17]) {
    bool replied = false;
    for (size_t size = 0; !replied || size;) {
        WireScan scan = {0};
        WireStatus status = size ? wire_scan(&scan, unread, size, MOST_UNREAD_BYTES) : WIRE_PARTIAL;
        EXPECT(status == WIRE_WHOLE || status == WIRE_PARTIAL);
        if (status == WIRE_WHOLE) {
            replied |= read_reply((WireReader){unread, scan.size}, hash);
            memmove(unread, unread + scan.size, size -= scan.size);
        } else if (menace_local_error(local)) {
            EXPECT(size == 0); // never half a message
            return false;
        } else {
            EXPECT(menace_local_wait(local, 60));
            size += menace_local_receive(local, unread + size, MOST_UNREAD_BYTES - size);
        }
    }
    return true;
}

static bool call(MenaceLocal *local, const char *method, const void *args, size_t size,
                 char hash[17]) {
    uint8_t unread[MOST_UNREAD_BYTES];
    const uint8_t head[] = {0x94, WIRE_CALL, 1, (uint8_t)(0xa0 | strlen(method))};
    menace_local_send(local, head, sizeof head);
    menace_local_send(local, method, strlen(method));
    menace_local_send(local, "\x91", 1);
    menace_local_send(local, args, size);
    return await_reply(local, unread, hash);
}

bool host_call(MenaceLocal *local, const char *method, const char *args, char hash[17]) {
    return call(local, method, args, strlen(args), hash);
}

bool host_step(MenaceLocal *local, int ticks, char hash[17]) {
    const uint8_t args[] = {
        0x81, 0xa5, 't', 'i', 'c', 'k', 's', 0xcd, (uint8_t)(ticks >> 8), (uint8_t)ticks};
    return call(local, "step", args, sizeof args, hash);
}
