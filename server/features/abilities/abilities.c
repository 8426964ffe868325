// Abilities: a kind's named lists of actions, which a client or the kind's own brain sets off.
#include "base/text.h"
#include "features/features.h"
#include "sim/action/ability.h"
#include "sim/action/action.h"
#include "sim/perception/memory.h"
#include "sim/tick/inputs.h"

static Status use_ability(Self *self, const Value *args, Ticket *ticket) {
    const Ability *ability = ability_named(self->kind, args[0].as.symbol);
    if (!ability)
        return action_fail(self, "it has no such ability");
    Handle target = args[2].type == VALUE_AGENT   ? args[2].as.agent
                    : args[1].type == VALUE_AGENT ? args[1].as.agent
                                                  : HANDLE_NONE;
    return ability_use(self, ability, args[1].type == VALUE_NONE ? args[2] : args[1], target,
                       ticket);
}

static const ActionDef actions[] = {
    {"ability",
     "Uses one of its own abilities, as a client's `act` does. It takes the body only if the "
     "ability does.",
     {{"name", VALUE_SYMBOL, NULL, "Which.", "ability"},
      {"at", VALUE_POINT, "", "Becomes `request.at`."},
      {"target", VALUE_AGENT, "", "Becomes `request.target`."}},
     LASTING(.delegate = use_ability)},
    {0},
};

QUERY(ask_request_at) {
    return cell_point(memory_locate(self, self->request_at));
}
QUERY(ask_request_target) {
    return cell_agent(self->request_target);
}

QUERY(ask_hands_busy) {
    const ActionDef *legs = action_of(self->defs, self->act);
    return cell_bool(self->act->hands_busy ||
                     (legs && ((const Behaviour *)legs->behaviour)->limbs == LIMBS_ALL));
}

static const QueryDef queries[] = {
    {"request.at",
     VALUE_POINT,
     {0},
     ask_request_at,
     "In an ability, the point that it was aimed at, or else its target's.",
     .words = "it was aimed at #|it was aimed at no place|where it was aimed"},
    {"hands.busy",
     VALUE_BOOL,
     {0},
     ask_hands_busy,
     "Whether an action has its hands, as shooting does, or its whole body, as a roll does.",
     .words = "its hands are busy|its hands are free"},
    {"request.target",
     VALUE_AGENT,
     {0},
     ask_request_target,
     "In an ability, its target.",
     .words = "it was aimed at #|it was given no target"},
    {0},
};

static const Ability *find_ability(const Request *request) {
    const Kind *kind = request->kind;
    Spelling spelling = {.typed = doc_text(doc_get(request->args, "ability"), "")};
    for (size_t i = 0; i < kind->abilities.count; i++) {
        const char *name = defs_text(request->world->defs, kind->abilities.items[i].name);
        if (text_same(name, spelling.typed))
            return &kind->abilities.items[i];
        spelling_offer(&spelling, name);
    }
    request_fail(request, SIM_BAD_ARGUMENT, "a %s has no ability '%.80s'%s", kind->text,
                 spelling.typed, spelling_hint(&spelling));
    return NULL;
}

static SimResult check_act(const Request *request) {
    Value at;
    SimResult result = find_ability(request)
                           ? request_value(request, doc_get(request->args, "at"), VALUE_POINT, &at)
                           : SIM_BAD_ARGUMENT;
    return result ? result : request_check_id(request, "target");
}

static void apply_act(const Request *request, Self *self) {
    const Ability *ability = find_ability(request);
    Handle target = request_agent(request, "target");
    Value at = {VALUE_AGENT, {.agent = target}};
    if (doc_get(request->args, "at"))
        request_value(request, doc_get(request->args, "at"), VALUE_POINT, &at);
    ability_command(self, ability, at, target, request->client);
}

static const InputDef inputs[] = {{"act", true, check_act, apply_act}, {0}};

const Feature abilities_feature = {
    .name = "abilities", .actions = actions, .queries = queries, .inputs = inputs};
