#include "decode.h"

#include <string.h>

typedef enum {
    FIELD_NONE,
    FIELD_BOOL,
    FIELD_INT,
    FIELD_ID,
    FIELD_FLOAT,
    FIELD_TEXT,
    FIELD_POINT,
    FIELD_VALUE,
} FieldType;

// A row for each event is followed by a row for each of its fields.
typedef struct {
    const char *name;
    MenaceEventType event;
    FieldType field;
    size_t offset;
} EventRow;

#define EVENT(type, name) {name, type, FIELD_NONE, 0},
#define FIELD(type, name, member) \
    {name, MENACE_EVENT_UNKNOWN, type, offsetof(MenaceEvent, as.member)},
static const EventRow event_rows[] = {
#include "events.def"
    EVENT(MENACE_EVENT_UNKNOWN, NULL)};
#undef EVENT
#undef FIELD

static void read_field(FieldType type, const MenaceValue *value, void *field) {
    switch (type) {
    case FIELD_BOOL: *(bool *)field = menace_bool(value); break;
    case FIELD_INT: *(int64_t *)field = menace_int(value); break;
    case FIELD_ID: *(MenaceId *)field = menace_id(value); break;
    case FIELD_FLOAT: *(double *)field = menace_float(value); break;
    case FIELD_TEXT: *(const char **)field = menace_text(value); break;
    case FIELD_POINT: *(MenacePoint *)field = menace_point(value); break;
    default: *(const MenaceValue **)field = value;
    }
}

void menace_read_event(const MenaceValue *fields, MenaceEvent *event) {
    *event = (MenaceEvent){.name = menace_text(menace_get(fields, "type")),
                           .tick = (uint32_t)menace_int(menace_get(fields, "tick")),
                           .agent = menace_id(menace_get(fields, "agent")),
                           .fields = fields};
    const EventRow *row = event_rows;
    while (row->name && (row->field || strcmp(row->name, event->name) != 0))
        row++;
    if (!row->name)
        return;
    event->type = row->event;
    for (row++; row->field; row++)
        read_field(row->field, menace_get(fields, row->name), (char *)event + row->offset);
}
