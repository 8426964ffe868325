// An entry that a state's `params` had overridden, in a world that an edit has left with no such
// `params`. Nothing would put its usual value back, so that is done as the row is read.
#pragma once

#include "base/rows.h"

typedef struct LapsedParams LapsedParams;

// `saved` has read the table's layout from `header`. NULL if no entry is affected.
const LapsedParams *lapsed_params_find(Arena *arena, const RowReader *saved, Reader header,
                                       const Layout *layout, const RowContext *context);
// `in` is at the start of the saved row, which has been read into `row`.
bool lapsed_params_undo(const LapsedParams *lapsed, Reader in, uint8_t *row, Error *error);
