// Stores a tick's events as rows and shapes: see format/views.h.
#pragma once

#include "session/format/db.h"
#include "session/write/shapes.h"

// Zero to start.
typedef struct {
    int64_t last_id; // ids go on from one part to the next, so that a cursor does too
    Shapes shapes;
    Bytes json;
} EventRows;

void event_rows_add(EventRows *rows, Db *db, uint32_t tick, const Doc *events);
void event_rows_free(EventRows *rows);
