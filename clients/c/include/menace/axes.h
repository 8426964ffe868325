// Conversion between Menace's axes and an engine's. None of them mirrors the level.
#pragma once

#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

// A yaw is the engine's rotation about its up axis, in degrees from 0 to 360.
typedef struct {
    double units_per_metre;
    bool y_up;
    int y_sign; // -1 where the engine's second level axis runs against Menace's y
    int yaw_sign;
    double yaw_offset; // the yaw at facing 0
} MenaceAxes;

extern const MenaceAxes MENACE_UNITY, MENACE_UNREAL, MENACE_GODOT, MENACE_BLENDER;
// A 2D engine whose y runs down the screen.
MenaceAxes menace_pixels(double pixels_per_metre);

MenacePoint menace_to_engine(MenaceAxes axes, MenacePoint at);
MenacePoint menace_from_engine(MenaceAxes axes, MenacePoint at);
double menace_yaw(MenaceAxes axes, double facing);
double menace_facing(MenaceAxes axes, double yaw);

#ifdef __cplusplus
}
#endif
