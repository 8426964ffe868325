// Threads and the steady clock through POSIX alone, which the library can use as well as the
// daemon.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

// Its stack is as large on every system.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
uint64_t thread_now_ns(void);
// As pthread_cond_wait, for at most `seconds`.
void thread_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, double seconds);
