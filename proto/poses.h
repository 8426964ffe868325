// The packed records in a frame's `poses`. guide.md gives the encoding.
#pragma once

#include "wire.h"

enum { POSE_MAX_BYTES = 24 };

typedef struct {
    uint32_t id;
    int64_t move_cm[3]; // from where the mirror has the agent; within 2^32 of zero
    uint16_t facing_deg;
} PoseChange;

// Writes one record, and returns its size. `previous_id` is the last record's, or 0.
size_t pose_write(uint8_t out[POSE_MAX_BYTES], uint32_t previous_id, const PoseChange *change);
// Reads the record after the one in `change`, so zero that before the first. Call it while
// `reader->size` is not 0. False if the record is cut short or out of range.
bool pose_read(WireReader *reader, PoseChange *change);
