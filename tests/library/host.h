// A stand-in for a game that links libmenace. tests/e2e/library runs it.
#pragma once

#include <menace/local.h>
#include <stdatomic.h>

#define EXPECT(condition) ((condition) ? (void)0 : host_fail(__FILE__, __LINE__, #condition))
_Noreturn void host_fail(const char *file, int line, const char *what);

// The game's allocator, which counts.
typedef struct Ledger {
    atomic_long asked, held_blocks, held_bytes;
    // Whether to refuse this allocation, counting from 1. May be NULL.
    bool (*refuses)(long number);
} Ledger;

MenaceLocalOptions host_options(Ledger *ledger);
// Runs each task on a new thread, which takes after the caller's floating-point mode.
void host_run_tasks(void *context, void (*task)(void *data, int32_t index), void *data,
                    int32_t count);

// Sends a call and waits for its reply. `args` is packed MessagePack. False if the world ends
// first. `hash` gets the reply's, if it has one. It fails the program if the call is refused.
bool host_call(MenaceLocal *local, const char *method, const char *args, char hash[17]);
bool host_step(MenaceLocal *local, int ticks, char hash[17]);

// The commands.
void host_starve(const char *world, bool threads);
void host_cost(const char *world, int32_t ticking);
