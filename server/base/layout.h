// Named fields of state. One declaration gives the C struct, and the Layout that drives hashing,
// saving and restoring by name (rows.h), so no field can be left out of any of them.
//
//     #define LAMP_STATE(FIELD, ARRAY) FIELD(tick, lit_until, 0) ARRAY(f32, glow, 3, 0)
//     STATE_STRUCT(Lamp, LAMP_STATE);             // in a header
//     STATE_FIELDS(Lamp, LAMP_STATE, lamp_fields); // in one source file
//     uint32_t offset = layout_embed(layout, "lamp", lamp_fields(), 0);
//
// The last argument is a limit: an unsigned field must be below it (0 for any). A restore enforces
// it, so give one to everything that is used as an index or a count.
#pragma once

#include "base/list.h"
#include "base/maths.h"
#include "base/names.h"

// A moment on the world's clock, which a save carries with it. The first tick is 1, so 0 can mean
// "never".
typedef int32_t Tick;

// An agent's slot and that slot's generation. It may be stale: resolve it at each use.
typedef uint32_t Handle;
enum { HANDLE_NONE = 0 };

typedef enum {
    FIELD_flag, // a bool
    FIELD_u8,
    FIELD_u16,
    FIELD_u32,
    FIELD_u64,
    FIELD_i32,
    FIELD_f32, // a restore refuses one that is not finite
    FIELD_vec2,
    FIELD_vec3,
    FIELD_tick, // rescaled if the tick rate has changed
    FIELD_name, // saved as text; NAME_NONE if the new world lacks it
    FIELD_handle,
    FIELD_letter, // an ARRAY of these is NUL-terminated UTF-8
    FIELD_choice, // 1 + an index into `choices`, or 0; saved as that choice's text
    FIELD_bits,   // bit i stands for choices[i]
    FIELD_TYPES
} FieldType;

typedef bool state_flag;
typedef uint8_t state_u8;
typedef uint16_t state_u16;
typedef uint32_t state_u32;
typedef uint64_t state_u64;
typedef int32_t state_i32;
typedef float state_f32;
typedef Vec2 state_vec2;
typedef Vec3 state_vec3;
typedef Tick state_tick;
typedef Name state_name;
typedef Handle state_handle;
typedef char state_letter;
typedef uint16_t state_choice;
typedef uint64_t state_bits;

typedef enum {
    // Means something only under the very same definitions (a node's index, a running action).
    // In an edited world it starts afresh.
    FIELD_EXACT = 1,
    // A designer's parameter. In an edited world it takes the new default, unless it had been
    // changed from the old one.
    FIELD_TUNING = 2,
} FieldFlags;

typedef struct {
    const char *name;
    FieldType type;
    uint32_t offset;
    uint32_t count; // elements, side by side; 0 is taken as 1
    uint32_t limit; // for a choice or bits: how many `choices` there are
    uint32_t flags;
    const char *const *choices;
} Field;

// The fields of one struct.
typedef struct {
    const Field *fields;
    size_t count, size;
} Fields;

// A row's fields. Set `arena`, and zero the rest, to start.
typedef struct {
    Arena *arena;
    LIST(Field) fields;
    uint32_t size;
    uint8_t *defaults; // the row that a new agent starts with: zeroes, unless written to
    size_t capacity;
} Layout;

size_t field_size(FieldType type);

// Each grows the row and returns the new part's offset. Names are copied, and must be unique and
// outlast edits to a world: build them from designers' names ("machine.life.state"), not indices.
uint32_t layout_add(Layout *layout, Field field);
uint32_t layout_embed(Layout *layout, const char *prefix, Fields fields, uint32_t flags);
// `count` structs side by side, named "prefix.0.field" and so on.
uint32_t layout_embed_array(Layout *layout, const char *prefix, Fields fields, uint32_t count,
                            uint32_t flags);
// To give an embedded field its choices or a limit known only on load. NULL if there is none.
Field *layout_find(const Layout *layout, const char *name);

#define STATE_MEMBER(type, name, limit) state_##type name;
#define STATE_MEMBERS(type, name, count, limit) state_##type name[count];
#define STATE_STRUCT(Type, STATE) \
    typedef struct Type { \
        STATE(STATE_MEMBER, STATE_MEMBERS) \
    } Type

#define STATE_ENTRIES(type, name, count, limit) \
    {#name, FIELD_##type, offsetof(Declared, name), count, limit, 0, NULL},
#define STATE_ENTRY(type, name, limit) STATE_ENTRIES(type, name, 1, limit)
// Defines `Fields function(void)`. Put `static` before it, or declare it in the header.
#define STATE_FIELDS(Type, STATE, function) \
    Fields function(void) { \
        typedef Type Declared; \
        static const Field fields[] = {STATE(STATE_ENTRY, STATE_ENTRIES)}; \
        return (Fields){fields, COUNT_OF(fields), sizeof(Declared)}; \
    } \
    Fields function(void)
