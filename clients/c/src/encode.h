// The state behind menace/args.h.
#pragma once

#include "buffer.h"
#include "menace/args.h"
#include "proto/wire.h"

struct MenaceArgs {
    Buffer bytes; // `method, [{...}]`: what calls and notifications share
    struct {
        size_t count_at;
        uint32_t count;
        bool is_map;
    } open[WIRE_MAX_DEPTH];
    int depth;
    bool broken;
};

void menace_args_start(MenaceArgs *args, const char *method);
// False if they were not written well.
bool menace_args_finish(MenaceArgs *args);
void menace_big_endian(uint8_t *out, uint64_t number, int width);
