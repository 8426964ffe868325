// DetourCrowd, for C. Positions are [x, y] on the floor.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DetourPeer DetourPeer;

// Bakes a square floor whose metre cells `is_wall` describes.
DetourPeer *detour_peer_new(int side_m, bool (*is_wall)(int column, int row), int bodies,
                            float radius_m, float speed_mps);
void detour_peer_free(DetourPeer *peer);
// Bodies are numbered in the order that they are added.
void detour_peer_add(DetourPeer *peer, float x, float y);
void detour_peer_go(DetourPeer *peer, int body, float x, float y);
void detour_peer_step(DetourPeer *peer, float seconds);
void detour_peer_where(const DetourPeer *peer, int body, float *x, float *y);

#ifdef __cplusplus
}
#endif
