// What marks a file as a session, and the numbers that its writer and readers share.
// The tables are in write/writer.c, and docs/session-format.md describes them.
#pragma once

enum {
    FORMAT_APPLICATION_ID = 0x4d4e4345, // "MNCE"
    // Raise it only for a change that an earlier release would misread.
    FORMAT_VERSION = 2,
    FORMAT_KEYFRAME_S = 5,
    FORMAT_LARGE_STATE_BYTES = 1 << 20,
    FORMAT_MAX_MARKS = 10000, // in one recording
    FORMAT_MAX_TICK = 0x7fffffff,
};
