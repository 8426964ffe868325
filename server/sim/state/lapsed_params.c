#include "sim/state/lapsed_params.h"

#include <string.h>

// As mind/machine/link.c names its fields.
static const char OVERLAID[] = "overlaid.";

typedef struct {
    const Field *entry;
    uint32_t held, usual; // offsets in a row of `lost`
} Lapsed;

struct LapsedParams {
    LIST(Lapsed) entries;
    Layout lost; // the saved fields that the kind no longer has
    const RowReader *reader;
    uint8_t *row;
};

static void add_entry(LapsedParams *lapsed, const Layout *layout, const char *name) {
    Layout *lost = &lapsed->lost;
    const Field *entry = layout_find(layout, arena_printf(lost->arena, "blackboard.%s", name));
    const char *usual_name = arena_printf(lost->arena, "usual.%s", name);
    if (!entry || layout_find(lost, usual_name))
        return;
    Field held = {arena_printf(lost->arena, "%s%s", OVERLAID, name), FIELD_flag};
    Lapsed found = {entry, layout_add(lost, held)};
    found.usual = layout_add(lost, (Field){usual_name, entry->type, .flags = entry->flags});
    memcpy(lost->defaults + found.usual, layout->defaults + entry->offset, field_size(entry->type));
    LIST_PUSH_IN(lost->arena, lapsed->entries, found);
}

const LapsedParams *lapsed_params_find(Arena *arena, const RowReader *saved, Reader header,
                                       const Layout *layout, const RowContext *context) {
    LapsedParams *lapsed = ARENA_NEW(arena, LapsedParams, 1);
    lapsed->lost.arena = arena;
    size_t count;
    const RowLoss *losses = row_losses(saved, &count);
    for (size_t i = 0; i < count; i++)
        if (strncmp(losses[i].field, OVERLAID, strlen(OVERLAID)) == 0)
            add_entry(lapsed, layout, losses[i].field + strlen(OVERLAID));
    if (!lapsed->entries.count)
        return NULL;
    lapsed->reader = row_reader(arena, &header, &lapsed->lost, context);
    lapsed->row = arena_alloc(arena, lapsed->lost.size);
    return lapsed;
}

bool lapsed_params_undo(const LapsedParams *lapsed, Reader in, uint8_t *row, Error *error) {
    memcpy(lapsed->row, lapsed->lost.defaults, lapsed->lost.size);
    if (!row_read(lapsed->reader, &in, lapsed->row, error))
        return false;
    for (size_t i = 0; i < lapsed->entries.count; i++) {
        const Lapsed *it = &lapsed->entries.items[i];
        if (lapsed->row[it->held])
            memcpy(row + it->entry->offset, lapsed->row + it->usual, field_size(it->entry->type));
    }
    return true;
}
