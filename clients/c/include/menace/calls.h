// Ready-made calls, for what a game sends most. Any other is written with menace_begin.
#pragma once

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

// Where the game has a body. A `z` of NAN is the floor, and a `facing` of NAN the way that it goes.
typedef struct {
    MenaceId id;
    MenacePose pose;
} MenaceReport;

// Notifies `poses`, packed. Call it once a frame, for the players and every body that you hold.
void menace_report(MenaceClient *client, const MenaceReport *bodies, size_t count);

// Each returns its call's number, as menace_call does.
// The reply has `points`, `reached` and `length`. `kind` may be NULL.
uint32_t menace_path(MenaceClient *client, MenacePoint from, MenacePoint to, const char *kind);
// The reply has `clear` and, where sight is blocked, `at`.
uint32_t menace_line(MenaceClient *client, MenacePoint from, MenacePoint to);
// The reply has `at`, the nearest place to stand.
uint32_t menace_floor(MenaceClient *client, MenacePoint at);

#ifdef __cplusplus
}
#endif
