// The calls that show the world.
#include "features/features.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"
#include "sim/tick/request.h"
#include "sim/view/agent_view.h"

static void add_basics(const Self *self, Doc *out) {
    doc_add_int(out, "id", self->agent->id);
    agent_view_status(self, out);
    doc_add_point(out, "at", self->pose->at);
    doc_add_float(out, "facing", self->pose->facing_deg);
}

static SimResult inspect(const Request *request, Self *self) {
    // Brains and features may use keys that live in the definitions, which the result may outlast.
    Doc *out = doc_new(&request->world->runtime->answers, DOC_MAP);
    self->mind.rehearsing = true;
    add_basics(self, out);
    doc_add_point(out, "velocity", (Vec3){self->pose->velocity.x, self->pose->velocity.y, 0});
    agent_view_decision(self, out);
    agent_view_blackboard(self, out);
    agent_view_percepts(self, out);
    agent_view_brains(self, out);
    for (int i = 0; i < feature_count; i++)
        if (features[i]->inspect)
            features[i]->inspect(self, out);
    DOC_EACH(entry, out)
        doc_add_copy(request->result, entry->key, entry);
    return SIM_OK;
}

static SimResult list_agents(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    const Doc *wanted = doc_get(request->args, "kind");
    const Kind *kind = wanted ? defs_kind(world->defs, doc_text(wanted, ""), request->error) : NULL;
    if (wanted && !kind)
        return SIM_BAD_ARGUMENT;
    Doc *agents = doc_add_list(request->result, "agents");
    AGENT_EACH(slot, world) {
        Self self = world_self(world, slot);
        if (!kind || self.kind == kind)
            add_basics(&self, doc_add_map(agents, NULL));
    }
    return SIM_OK;
}

static SimResult describe_world(const Request *request, Self *unused) {
    (void)unused;
    for (Doc *entry = defs_describe(request->world->defs, request->result->arena)->first, *next;
         entry; entry = next) {
        next = entry->next;
        doc_add(request->result, entry->key, entry);
    }
    return SIM_OK;
}

static const ViewDef views[] = {{"inspect", true, inspect},
                                {"agents", false, list_agents},
                                {"world", false, describe_world},
                                {0}};

const Feature inspect_feature = {.name = "inspect", .views = views};
