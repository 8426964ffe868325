#include "daemon/limits/input_costs.h"

#include "base/doc_pack.h"
#include "daemon/limits/budget.h"

#include <string.h>

enum { ID_BYTES = 5 }; // the most that MessagePack takes for one
// To find an event's hearers and record it, which an input's own time leaves out.
static const double MAKING_BYTE_S = 4e-8;

static size_t all_hearers_bytes(const InputCosts *costs) {
    return (size_t)sim_agent_count(costs->world) * ID_BYTES;
}

void input_costs_foresee(InputCosts *costs, SimInput input) {
    if (strcmp(input.method, "noise") == 0 || strcmp(input.method, "send") == 0)
        budget_reserve(costs->server, input.client, all_hearers_bytes(costs));
}

void input_costs_note(void *context, uint32_t client, const char *method, uint64_t ns) {
    InputCosts *costs = context;
    LIST_PUSH(costs->applied, (InputCost){client, sim_events(costs->world)->count, ns,
                                          strcmp(method, "send") == 0});
}

static size_t size_of(InputCosts *costs, const Doc *event) {
    costs->packed.size = 0;
    doc_pack(event, &costs->packed);
    return costs->packed.size;
}

static void charge(InputCosts *costs, uint32_t client, uint64_t ns, size_t bytes) {
    budget_charge(costs->server, client, (double)ns / 1e9 + (double)bytes * MAKING_BYTE_S, bytes);
}

// A message does not say which client sent it, so the tick's senders share them all.
static void charge_messages(InputCosts *costs, const Doc *event, size_t sends) {
    size_t bytes = 0, most = all_hearers_bytes(costs);
    for (; event; event = event->next)
        if (strcmp(doc_text(doc_get(event, "type"), ""), "message") == 0)
            bytes += size_of(costs, event);
    for (size_t i = 0; i < costs->applied.count; i++)
        if (costs->applied.items[i].sends)
            charge(costs, costs->applied.items[i].client, 0,
                   bytes / sends < most ? bytes / sends : most);
}

void input_costs_charge(InputCosts *costs) {
    const Doc *event = doc_first(sim_events(costs->world));
    size_t passed = 0, sends = 0;
    for (size_t i = 0; i < costs->applied.count; i++) {
        const InputCost *cost = &costs->applied.items[i];
        size_t bytes = 0;
        for (; event && passed < cost->events; event = event->next, passed++)
            bytes += size_of(costs, event);
        charge(costs, cost->client, cost->ns, bytes);
        sends += cost->sends;
    }
    if (sends)
        charge_messages(costs, event, sends);
    costs->applied.count = 0;
}

void input_costs_free(InputCosts *costs) {
    LIST_FREE(costs->applied);
    bytes_free(&costs->packed);
}
