// A client's call, and reading its arguments.
#pragma once

#include "sim/state/world.h"

// A client's call. Its arguments may come from a damaged file, so read them with fallbacks.
typedef struct {
    World *world;
    uint32_t client;
    const Doc *args;
    const Kind *kind; // of the agent named, which may still be waiting to spawn
    bool applying;    // it was accepted earlier, and its tick has come
    Doc *result;
    Error *error;
} Request;

// Sets the request's error, and returns `result`.
SimResult request_fail(const Request *request, SimResult result, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Checks that a point is given and, if `must_stand`, that it is on a floor. `point` may be NULL.
SimResult request_point(const Request *request, const Doc *doc, bool must_stand, Vec3 *point);
// A number within a range, or the fallback.
float request_number(const Doc *doc, float least, float most, float fallback);
// A plain value as one of that type. Text must be a name that the world's files have.
SimResult request_value(const Request *request, const Doc *doc, ValueType type, Value *value);
