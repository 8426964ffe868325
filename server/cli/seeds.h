// What the commands that run many seeds share: `--seeds`, `--shard`, and printing a report.
#pragma once

#include "base/list.h"
#include "cli/cli.h"

typedef struct {
    LIST(uint64_t) seeds; // this shard's
    uint64_t shard, shards;
} Share;

// `seeds` is like "1..5,9", and `shard` like "2/5".
bool seeds_read(Arena *arena, const char *seeds, const char *shard, Share *share, Error *error);
// The value of --jobs, or else one for each core.
int seeds_jobs(const Doc *args);

// Prints a run's failures with their commands, until `printed` has counted ten.
void seeds_print_failures(const Doc *run, const char *label, int *printed);
// Writes a report in one of its forms, making the folders that lead to the file.
bool seeds_save(const Doc *report, void (*write)(const Doc *, Bytes *), const char *path,
                Error *error);
