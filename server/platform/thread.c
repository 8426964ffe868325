#include "platform/thread.h"

#include <time.h>

enum { STACK_BYTES = 8 << 20, NS_PER_S = 1000000000 };
// Callers wait again, so this only keeps the sum below from overflowing.
static const double LONGEST_WAIT_S = 1;

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

uint64_t thread_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_S + (uint64_t)now.tv_nsec;
}

void thread_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, double seconds) {
    if (!(seconds > 0))
        return;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    int64_t ns =
        until.tv_nsec + (int64_t)((seconds < LONGEST_WAIT_S ? seconds : LONGEST_WAIT_S) * NS_PER_S);
    until.tv_sec += ns / NS_PER_S;
    until.tv_nsec = (long)(ns % NS_PER_S);
    pthread_cond_timedwait(condition, mutex, &until);
}
