// Runs every benchmark, or those whose name holds one of the words given.
#include "base/list.h"
#include "import/import.h"
#include "tests/bench/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    const char *name;
    void (*run)(void);
} Bench;

static LIST(Bench) benches;

void bench_register(const char *name, void (*run)(void)) {
    LIST_PUSH(benches, (Bench){name, run});
}

static double seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double bench_cpu_s(void) {
    return seconds(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_s(void) {
    return seconds(CLOCK_MONOTONIC);
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double bench_quantile(double *samples, size_t count, double share) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[(size_t)(share * (double)(count - 1))];
}

static void print_row(const char *what, double value, const char *verdict, const char *detail,
                      va_list args) {
    printf("  %-52s %10.4g  %-22s ", what, value, verdict);
    vprintf(detail, args);
    printf("\n");
    fflush(stdout);
}

void bench_at_most(const char *what, double value, double target, const char *detail, ...) {
    char verdict[48];
    snprintf(verdict, sizeof verdict, "%s (<= %g)", value <= target ? "met" : "MISSED", target);
    va_list args;
    va_start(args, detail);
    print_row(what, value, verdict, detail, args);
    va_end(args);
}

void bench_at_least(const char *what, double value, double target, const char *detail, ...) {
    char verdict[48];
    snprintf(verdict, sizeof verdict, "%s (>= %g)", value >= target ? "met" : "MISSED", target);
    va_list args;
    va_start(args, detail);
    print_row(what, value, verdict, detail, args);
    va_end(args);
}

void bench_note(const char *what, double value, const char *detail, ...) {
    va_list args;
    va_start(args, detail);
    print_row(what, value, "", detail, args);
    va_end(args);
}

const char *bench_shared_file(const char *name) {
    static char path[512];
    snprintf(path, sizeof path, "../shared/data/%s", name);
    if (access(path, R_OK) == 0)
        return path;
    printf("  skipped: there is no %s\n", path);
    return NULL;
}

int main(int argc, char **argv) {
    import_start();
    for (size_t i = 0; i < benches.count; i++) {
        bool wanted = argc == 1;
        for (int word = 1; word < argc; word++)
            wanted |= strstr(benches.items[i].name, argv[word]) != NULL;
        if (!wanted)
            continue;
        printf("%s\n", benches.items[i].name);
        benches.items[i].run();
    }
    return 0;
}
