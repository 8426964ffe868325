// libmenace: a world inside your own process. It speaks the daemon's protocol, as bytes in and
// bytes out, and gives the daemon's results. It never prints, exits or aborts. Any number of worlds
// may be open at once, and any thread may make these calls, so long as closing a world is the last.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MenaceLocal MenaceLocal;

// What makes ticks run. With the last two the world keeps time as a daemon's does, and takes
// `pause`, `resume` and `speed`. It also stands still while the game has stopped receiving.
enum {
    MENACE_TICK_ON_STEP,   // the `step` call, inside menace_local_send
    MENACE_TICK_IN_LOOP,   // the clock, inside menace_local_receive
    MENACE_TICK_ON_THREAD, // the clock, on a thread of the world's own, which also answers the
                           // calls
};

// Start from MENACE_LOCAL_DEFAULTS. Each callback may be NULL, and none may call into its own
// world.
typedef struct {
    uint64_t seed;
    int32_t ticking;  // a MENACE_TICK_
    int32_t threads;  // how many share a tick, up to 64; results do not depend on it
    size_t log_bytes; // the memory for menace_local_log and `why`; 0 keeps no log

    // A pack that is already in memory, read during the open. `world` is then only its name.
    const void *pack;
    size_t pack_size;

    void *context; // for each callback
    // All the world's memory, aligned as malloc's is. Give both or neither. If `allocate` returns
    // NULL the world ends. Every thread that works for the world calls them.
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    // A whole file, or NULL if there is none. The bytes are copied at once.
    const void *(*read_file)(void *context, const char *path, size_t *size);
    // Calls task(data, index) for each index below `count`, on any threads and in any order, and
    // returns when all have. With this, `threads` starts none.
    void (*run_tasks)(void *context, void (*task)(void *data, int32_t index), void *data,
                      int32_t count);
    // The time in seconds, which never goes back, in place of the system's steady clock.
    double (*seconds)(void *context);
} MenaceLocalOptions;

#define MENACE_LOCAL_DEFAULTS \
    { 1, MENACE_TICK_ON_STEP, 1, 8 << 20, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL }

// `world` is the UTF-8 path of a pack. A world whose level is `rows` may also be given as its file,
// its folder or its built-in name. `options` may be NULL. The result is NULL if it cannot be
// opened, and `error`, which may be NULL, then has the cause in at most `room` bytes.
MenaceLocal *menace_local_open(const char *world, const MenaceLocalOptions *options, char *error,
                               size_t room);
// The protocol, as over TCP: messages may be split or joined anywhere.
void menace_local_send(MenaceLocal *local, const void *bytes, size_t size);
// 0 when nothing waits. Call it until then, once in each of the game's frames.
size_t menace_local_receive(MenaceLocal *local, void *bytes, size_t room);
// Waits for at most `seconds`. True if there is something to receive, or the world has ended.
bool menace_local_wait(MenaceLocal *local, double seconds);
// NULL until the world has ended, for lack of memory or for bytes that are not the protocol, and
// all that it sent has been received. Then it is the cause, until the world is closed.
const char *menace_local_error(MenaceLocal *local);
// Writes as much of the last two minutes' play as fits, for `menace session`, and returns its size.
// 0 if there is no log, or too little room for even the shortest.
size_t menace_local_log(MenaceLocal *local, void *bytes, size_t room);
// Gives back all its memory, and stops its threads. `local` may be NULL.
void menace_local_close(MenaceLocal *local);

#ifdef __cplusplus
}
#endif
