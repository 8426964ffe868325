// Numbers the shapes that a file has (see format/views.h). Texts that never repeat would take ever
// more memory, so past a limit all are forgotten, and get new numbers if they come again.
#pragma once

#include "base/bytes.h"
#include "base/names.h"

// Zero to start.
typedef struct {
    Bytes key; // the caller's to fill
    Names *known;
    uint32_t forgotten;
    size_t bytes;
} Shapes;

// Gives the number of the shape in `key`. True if that is new, and so must be stored.
bool shapes_number(Shapes *shapes, uint32_t *number);
void shapes_free(Shapes *shapes);
