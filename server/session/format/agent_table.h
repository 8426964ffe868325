// An array with an item for each agent, in id order, that follows agents as they come and go.
#pragma once

#include "base/list.h"
#include "sim/view/scene.h"

// Set `item_size`, and zero the rest, to start. An item begins with its agent's uint32_t id.
typedef struct {
    size_t item_size;
    void (*drop)(void *context, void *item); // called for an agent that has gone; may be NULL
    void *context;
    void *items;
    uint32_t count;
    Bytes now, spare;
} AgentTable;

// Makes the items those of the agents given, which are in id order; a new one is zeroed but for its
// id. False if they were so already. The items move.
bool agent_table_follow(AgentTable *table, const SceneAgent *agents, uint32_t count);
// Drops every item.
void agent_table_free(AgentTable *table);
