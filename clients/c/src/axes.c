#include "menace/axes.h"

#include "motion.h"

const MenaceAxes MENACE_UNITY = {1, true, -1, 1, 90};
const MenaceAxes MENACE_UNREAL = {100, false, 1, 1, 0};
const MenaceAxes MENACE_GODOT = {1, true, 1, -1, 270};
const MenaceAxes MENACE_BLENDER = {1, false, -1, -1, 0};

MenaceAxes menace_pixels(double pixels_per_metre) {
    return (MenaceAxes){pixels_per_metre, false, 1, 1, 0};
}

MenacePoint menace_to_engine(MenaceAxes axes, MenacePoint at) {
    double scale = axes.units_per_metre;
    double x = at.x * scale, y = at.y * scale * axes.y_sign, z = at.z * scale;
    return axes.y_up ? (MenacePoint){x, z, y} : (MenacePoint){x, y, z};
}

MenacePoint menace_from_engine(MenaceAxes axes, MenacePoint at) {
    double scale = axes.units_per_metre;
    double y = axes.y_up ? at.z : at.y, z = axes.y_up ? at.y : at.z;
    return (MenacePoint){at.x / scale, y / scale * axes.y_sign, z / scale};
}

double menace_yaw(MenaceAxes axes, double facing) {
    return menace_wrap_degrees(axes.yaw_offset + axes.yaw_sign * facing);
}

double menace_facing(MenaceAxes axes, double yaw) {
    return menace_wrap_degrees((yaw - axes.yaw_offset) * axes.yaw_sign);
}
