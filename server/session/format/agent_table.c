#include "session/format/agent_table.h"

#include "base/assert.h"

#include <string.h>

static uint32_t *item_at(const AgentTable *table, uint32_t index) {
    return (uint32_t *)((uint8_t *)table->items + index * table->item_size);
}

static bool is_current(const AgentTable *table, const SceneAgent *agents, uint32_t count) {
    if (count != table->count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (*item_at(table, i) != agents[i].id)
            return false;
    return true;
}

// Drops the items from `old` on whose ids are below `id`, and returns the index after them.
static uint32_t drop_below(AgentTable *table, uint32_t old, uint64_t id) {
    for (; old < table->count && *item_at(table, old) < id; old++)
        if (table->drop)
            table->drop(table->context, item_at(table, old));
    return old;
}

bool agent_table_follow(AgentTable *table, const SceneAgent *agents, uint32_t count) {
    if (is_current(table, agents, count))
        return false;
    ASSERT(!count || table->item_size >= sizeof(uint32_t));
    // Merges the two sorted lists into the spare buffer, and then swaps the buffers.
    Bytes next = table->spare;
    next.size = 0;
    uint32_t old = 0;
    for (uint32_t i = 0; i < count; i++) {
        ASSERT(!i || agents[i - 1].id < agents[i].id);
        old = drop_below(table, old, agents[i].id);
        uint8_t *item = bytes_extend(&next, table->item_size);
        if (old < table->count && *item_at(table, old) == agents[i].id) {
            memcpy(item, item_at(table, old++), table->item_size);
        } else {
            memset(item, 0, table->item_size);
            memcpy(item, &agents[i].id, sizeof agents[i].id);
        }
    }
    drop_below(table, old, UINT64_MAX);
    table->spare = table->now;
    table->now = next;
    table->items = next.data;
    table->count = count;
    return true;
}

void agent_table_free(AgentTable *table) {
    agent_table_follow(table, NULL, 0);
    bytes_free(&table->now);
    bytes_free(&table->spare);
    table->items = NULL;
}
