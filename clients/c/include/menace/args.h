// Writing a call's arguments. Inside a list, pass NULL for `key`. A mistake, such as a list left
// open, makes the call fail when it is sent.
#pragma once

#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MenaceArgs MenaceArgs;

void menace_put_bool(MenaceArgs *args, const char *key, bool value);
void menace_put_int(MenaceArgs *args, const char *key, int64_t value);
void menace_put_id(MenaceArgs *args, const char *key, MenaceId id);
void menace_put_float(MenaceArgs *args, const char *key, double value);
// NULL is nil, which the server takes as absent.
void menace_put_text(MenaceArgs *args, const char *key, const char *text);
void menace_put_bytes(MenaceArgs *args, const char *key, const void *bytes, size_t size);
void menace_put_point(MenaceArgs *args, const char *key, MenacePoint point);
// A point with no height: on a mesh, the lowest floor there.
void menace_put_xy(MenaceArgs *args, const char *key, double x, double y);
void menace_put_value(MenaceArgs *args, const char *key, const MenaceValue *value);

// What is put between either of these and menace_end goes inside it.
void menace_put_list(MenaceArgs *args, const char *key);
void menace_put_map(MenaceArgs *args, const char *key);
void menace_end(MenaceArgs *args);

#ifdef __cplusplus
}
#endif
