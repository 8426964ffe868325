// host hash TICKS WORLD...   runs the worlds at once, in the environment's locale and in odd
//                            floating-point modes, and prints each one's hashes
// host lend PACK             checks the lent files and clock
// host cost WORLD TICKING   prints what a frame costs, for `make bench`
// host starve WORLD, host starve-threads WORLD
#include "tests/library/host.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { MOST_WORLDS = 64, WAYS = 3 };

typedef struct {
    const char *world;
    int ticks;
    char hashes[WAYS][17];
    pthread_t thread;
} Run;

// As engines do: tiny numbers are zero, and rounding is not to the nearest.
static void spoil_floats(int rounding) {
    EXPECT(!fesetround(rounding));
#ifdef __x86_64__
    enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };
    _mm_setcsr(_mm_getcsr() | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO);
#endif
}

// Alone, with the game's job system, and with its own threads.
static void *run_each_way(void *context) {
    static const int roundings[WAYS] = {FE_UPWARD, FE_TOWARDZERO, FE_DOWNWARD};
    Run *run = context;
    for (int way = 0; way < WAYS; way++) {
        Ledger ledger = {0};
        MenaceLocalOptions options = host_options(&ledger);
        options.threads = way + 1;
        options.run_tasks = way == 1 ? host_run_tasks : NULL;
        spoil_floats(roundings[way]);
        char error[512], before[16], after[16];
        snprintf(before, sizeof before, "%.1f", 0.5);
        MenaceLocal *local = menace_local_open(run->world, &options, error, sizeof error);
        if (!local)
            host_fail(__FILE__, __LINE__, error);
        EXPECT(host_step(local, run->ticks, run->hashes[way]));
        menace_local_close(local);
        snprintf(after, sizeof after, "%.1f", 0.5);
        EXPECT(fegetround() == roundings[way] && strcmp(before, after) == 0);
        EXPECT(ledger.asked && !ledger.held_blocks && !ledger.held_bytes);
    }
    return NULL;
}

static void print_hashes(int ticks, int count, char **worlds) {
    static Run runs[MOST_WORLDS];
    EXPECT(count <= MOST_WORLDS && setlocale(LC_ALL, ""));
    printf("%.1f\n", 0.5);
    for (int i = 0; i < count; i++) {
        runs[i] = (Run){worlds[i], ticks};
        EXPECT(!pthread_create(&runs[i].thread, NULL, run_each_way, &runs[i]));
    }
    for (int i = 0; i < count; i++) {
        pthread_join(runs[i].thread, NULL);
        printf("%s %s %s\n", runs[i].hashes[0], runs[i].hashes[1], runs[i].hashes[2]);
    }
}

typedef struct {
    uint8_t pack[1 << 20];
    size_t size;
    double now_s;
} Game;

static const void *read_file(void *context, const char *path, size_t *size) {
    const Game *game = context;
    *size = game->size;
    return strcmp(path, "assets:/one") == 0 || strcmp(path, "assets:/two") == 0 ? game->pack : NULL;
}

static double seconds(void *game) {
    return ((Game *)game)->now_s;
}

// Prints the hash after a second of the game's time, at 60 frames a second.
static void lend(const char *path) {
    static Game game;
    FILE *file = fopen(path, "rb");
    EXPECT(file && (game.size = fread(game.pack, 1, sizeof game.pack, file)) && !fclose(file));
    MenaceLocalOptions options = MENACE_LOCAL_DEFAULTS;
    options.ticking = MENACE_TICK_IN_LOOP;
    options.context = &game;
    options.read_file = read_file;
    options.seconds = seconds;
    char hash[17], error[8];
    EXPECT(!menace_local_open(path, &options, error, sizeof error) && strlen(error) < sizeof error);
    MenaceLocal *local = menace_local_open("assets:/one", &options, NULL, 0);
    EXPECT(local);
    for (int frame = 0; frame <= 60; frame++) {
        game.now_s = frame * 1.001 / 60;
        // A reply that already waits must not keep the ticks from running.
        menace_local_send(local,
                          "\x94\x00\x01\xa5"
                          "alive\x90",
                          10);
        while (menace_local_receive(local, hash, sizeof hash))
            ;
    }
    EXPECT(host_call(local, "pause", "\x80", NULL) && host_step(local, 0, hash));
    EXPECT(host_call(local, "load_world", "\x81\xa5world\xa3two", NULL));
    menace_local_close(local);
    puts(hash);
}

int main(int argc, char **argv) {
    EXPECT(argc >= 3);
    if (strcmp(argv[1], "hash") == 0)
        print_hashes((int)strtol(argv[2], NULL, 10), argc - 3, argv + 3);
    else if (strcmp(argv[1], "lend") == 0)
        lend(argv[2]);
    else if (strcmp(argv[1], "cost") == 0 && argc == 4)
        host_cost(argv[2], (int32_t)strtol(argv[3], NULL, 10));
    else
        host_starve(argv[2], strcmp(argv[1], "starve-threads") == 0);
    return 0;
}
