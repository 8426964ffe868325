// The calls that make, change and remove an agent.
#include "base/text.h"
#include "features/features.h"
#include "features/game/game.h"
#include "sim/action/action.h"
#include "sim/life/damage.h"
#include "sim/life/life.h"
#include "sim/state/runtime.h"
#include "sim/state/tags.h"
#include "sim/tick/inputs.h"

#include <string.h>

static SimResult read_tags(const Request *request, const char *key, Tags *tags) {
    *tags = 0;
    DOC_EACH(word, doc_get(request->args, key)) {
        Tags tag = defs_tag_named(request->world->defs, doc_text(word, ""), request->error);
        if (!tag)
            return SIM_BAD_ARGUMENT;
        if (tag & TAG(changed) || (tag & TAG(dead) && strcmp(key, "tags") != 0))
            return request_fail(request, SIM_BAD_ARGUMENT, "the tag '%s' cannot be set or cleared",
                                word->text);
        *tags |= tag;
    }
    return SIM_OK;
}

static SimResult read_settings(const Request *request, const Kind *kind, const Doc *values,
                               Birth *birth) {
    Setting *settings = ARENA_NEW(&request->world->runtime->answers, Setting,
                                  doc_is(values, DOC_MAP) ? values->count : 0);
    birth->settings = settings;
    DOC_EACH(entry, doc_is(values, DOC_MAP) ? values : NULL) {
        const Slot *slot = scope_slot(&kind->scope, entry->key);
        if (!slot) {
            Spelling spelling = {.typed = entry->key};
            for (size_t i = 0; i < kind->scope.slots.count; i++)
                spelling_offer(&spelling, kind->scope.slots.items[i]->name);
            return request_fail(request, SIM_BAD_ARGUMENT,
                                "a %s has no parameter or blackboard entry '%.80s'%s", kind->text,
                                entry->key, spelling_hint(&spelling));
        }
        Value value;
        SimResult result = request_value(request, entry, slot->type, &value);
        if (result)
            return result;
        settings[birth->setting_count++] = (Setting){slot, value.as};
    }
    return SIM_OK;
}

static SimResult read_birth(const Request *request, Birth *birth) {
    const Defs *defs = request->world->defs;
    const Doc *args = request->args, *route = doc_get(args, "route"), *size = doc_get(args, "size");
    *birth = (Birth){.kind = defs_kind(defs, doc_text(doc_get(args, "kind"), ""), request->error),
                     .name = doc_text(doc_get(args, "name"), ""),
                     .facing_deg = request_number(doc_get(args, "facing"), -1e9f, 1e9f, 0),
                     .lifetime_s = request_number(doc_get(args, "seconds"), 0, SIM_FAR, 0)};
    if (!birth->kind ||
        (route && !(birth->route = defs_route_named(defs, doc_text(route, ""), request->error))))
        return SIM_BAD_ARGUMENT;
    if (strlen(birth->name) >= AGENT_NAME_BYTES)
        return request_fail(request, SIM_BAD_ARGUMENT, "a name may be at most %d bytes",
                            AGENT_NAME_BYTES - 1);
    if (*birth->name && inputs_name_taken(request, birth->name))
        return request_fail(request, SIM_REFUSED, "there is already an agent named '%s'",
                            birth->name);
    if (size && (birth->kind->body.type == BODY_CREATURE || !doc_point(size, &birth->size) ||
                 birth->size.x <= 0 || birth->size.y <= 0 || birth->size.z < 0))
        return request_fail(request, SIM_BAD_ARGUMENT,
                            "`size` is for things, and must be above zero");
    SimResult result = request_point(request, doc_get(args, "at"),
                                     birth->kind->body.type == BODY_CREATURE, &birth->at);
    result = result ? result : read_tags(request, "tags", &birth->tags);
    return result ? result : read_settings(request, birth->kind, doc_get(args, "set"), birth);
}

static SimResult check_spawn(const Request *request) {
    Birth birth;
    double id = doc_number(doc_get(request->args, "id"), 0);
    if (request->applying &&
        !(id >= FIRST_CLIENT_ID && id < UINT32_MAX && !request_agent(request, "id")))
        return request_fail(request, SIM_REFUSED, "its id is not free");
    return read_birth(request, &birth);
}

static void apply_spawn(const Request *request, Self *unused) {
    (void)unused;
    Birth birth;
    if (read_birth(request, &birth) != SIM_OK)
        return;
    Handle handle = world_spawn(request->world, &birth,
                                (uint32_t)doc_number(doc_get(request->args, "id"), 0), HANDLE_NONE);
    if (!handle)
        return;
    Agent *agent = &request->world->agents[handle_slot(handle)];
    agent->owner = request->client;
    agent->stay = doc_bool(doc_get(request->args, "keep"), false)     ? STAY_FOR_GOOD
                  : doc_bool(doc_get(request->args, "linger"), false) ? STAY_FOR_GRACE
                                                                      : STAY_NOT;
}

static void apply_despawn(const Request *request, Self *self) {
    world_remove(request->world, self->handle, "despawned");
}

static SimResult check_damage(const Request *request) {
    Value cause;
    SimResult result =
        request_value(request, doc_get(request->args, "cause"), VALUE_SYMBOL, &cause);
    return result ? result : request_check_id(request, "by");
}

static void apply_damage(const Request *request, Self *self) {
    Value cause;
    request_value(request, doc_get(request->args, "cause"), VALUE_SYMBOL, &cause);
    Damage damage = {self->handle, request_agent(request, "by"),
                     request_number(doc_get(request->args, "amount"), 0, 1e9f, 0), cause.as.symbol,
                     point_none()};
    if (!game_ignores_hit(request->world, damage.by))
        world_damage(request->world, &damage);
}

static void apply_heal(const Request *request, Self *self) {
    if (self_alive(self))
        self->agent->health = maths_min(
            self->kind->body.health,
            self->agent->health + request_number(doc_get(request->args, "amount"), 0, 1e9f, 0));
}

static SimResult check_tag(const Request *request) {
    Tags tags;
    SimResult result = read_tags(request, "add", &tags);
    result = result ? result : read_tags(request, "remove", &tags);
    return result ? result : request_check_id(request, "by");
}

static void apply_tag(const Request *request, Self *self) {
    Tags add, remove;
    read_tags(request, "add", &add);
    read_tags(request, "remove", &remove);
    world_tag(request->world, self->handle, add, remove, request_agent(request, "by"));
}

static SimResult check_set(const Request *request) {
    return read_settings(request, request->kind, doc_get(request->args, "values"), &(Birth){0});
}

static void apply_set(const Request *request, Self *self) {
    Birth read = {0};
    read_settings(request, self->kind, doc_get(request->args, "values"), &read);
    for (uint32_t i = 0; i < read.setting_count; i++)
        slot_write(read.settings[i].slot, self->mind.row, read.settings[i].value);
    request->world->index_stale |= self->kind->lamp != NULL;
    self_wake(self);
}

static const InputDef inputs[] = {
    {"spawn", false, check_spawn, apply_spawn},
    {"despawn", true, NULL, apply_despawn},
    {"damage", true, check_damage, apply_damage},
    {"heal", true, NULL, apply_heal},
    {"tag", true, check_tag, apply_tag},
    {"set", true, check_set, apply_set},
    {0},
};

const Feature agents_feature = {.name = "agents", .inputs = inputs};
