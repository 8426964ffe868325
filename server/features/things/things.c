// Actions on things: using them, tagging them, making and removing them.
#include "features/features.h"
#include "sim/action/action.h"
#include "sim/life/life.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"
#include "sim/state/presence.h"
#include "sim/state/tags.h"
#include "sim/tick/request.h"

enum { USE_CLAIMING, USE_WALKING, USE_ARRIVED, USE_PLAYING };

typedef struct {
    Handle thing, user;
    bool arrived; // and so comes before one who has claimed it and is still on his way
} Use;

static void apply_claim(World *world, const void *data) {
    const Use *use = data;
    if (!world_presence(world, use->thing) || !world_presence(world, use->user) ||
        world->agents[handle_slot(use->user)].claim != use->thing)
        return;
    Agent *thing = &world->agents[handle_slot(use->thing)];
    if (!world_presence(world, thing->user) ||
        world->agents[handle_slot(thing->user)].claim != use->thing ||
        (use->arrived && world->acts[handle_slot(thing->user)].phase < USE_ARRIVED))
        thing->user = use->user;
    world_refresh(world, handle_slot(use->thing));
}

static void give(Self *user, const Doc *values) {
    DOC_EACH(entry, values) {
        const Slot *slot = scope_slot(&user->kind->scope, entry->key);
        if (slot && slot->type == VALUE_NUMBER && doc_is_number(entry))
            slot_write(slot, user->mind.row, cell_number(request_number(entry, -1e30f, 1e30f, 0)));
        else if (slot && slot->type == VALUE_BOOL && entry->type == DOC_BOOL)
            slot_write(slot, user->mind.row, cell_bool(entry->number != 0));
        else if (slot && slot->type == VALUE_SYMBOL && entry->type == DOC_TEXT)
            slot_write(slot, user->mind.row,
                       cell_symbol(names_find(user->defs->names, entry->text)));
    }
}

static void apply_use(World *world, const void *data) {
    const Use *use = data;
    if (!world_presence(world, use->thing))
        return;
    Self thing = world_self(world, handle_slot(use->thing));
    doc_add_int(world_emit(world, "use", use->user), "thing", thing.agent->id);
    Letter letter = mail_from(world, use->user, WORD_used);
    letter.to = use->thing;
    letter.about = use->user;
    letter.quiet = true;
    mail_open(&thing, &letter);
    // The user stands in for any claimant while the effects run, so that they are credited to it.
    Handle claimant = thing.agent->user;
    thing.agent->user = use->user;
    Ticket unused;
    for (uint32_t i = 0; i < thing.kind->usable->effects.count; i++)
        call_start(thing.kind->usable->effects.items[i], &thing.mind, &unused);
    thing.agent->user = claimant;
    world_refresh(world, thing.slot);
    world_post(world, &letter);
}

static Status use_start(Self *self, const Value *args) {
    const Kind *kind = beliefs_kind(&self->beliefs, args[0].as.agent);
    if (!kind || !kind->usable)
        return action_fail(self, kind ? "that cannot be used" : "there is nothing to use");
    if (!kind->usable->shared) {
        self->agent->claim = args[0].as.agent;
        self_queue(self, apply_claim, &(Use){args[0].as.agent, self->handle}, sizeof(Use));
    }
    return STATUS_RUNNING;
}

static Status approach(Self *self, Handle thing, const Kind *kind, Gait gait) {
    Vec3 at = memory_locate(&self->beliefs, (Value){VALUE_AGENT, {.agent = thing}});
    const Presence *presence = world_presence(self->world, thing);
    float within_m =
        kind->usable->reach_m +
        (kind->obstacle ? beliefs_extent_m(&self->beliefs, thing) + self->kind->body.radius_m : 0);
    bool there = vec3_distance(at, self->pose->at) <= within_m &&
                 space_sight(self->space, vec3_raise(self->pose->at, 1.3f),
                             vec3_raise(at, presence ? presence->top_m : 1), NULL);
    if (there)
        return STATUS_SUCCESS;
    Status status = body_go_to(self, &(Walk){.to = at,
                                             .within_m = within_m * 0.9f,
                                             .gait = gait,
                                             .target = thing,
                                             .near_enough = true});
    if (status == STATUS_SUCCESS && !body_is_driven(self) &&
        vec3_distance(at, self->pose->at) > within_m + 1)
        return action_fail(self, "it cannot get near enough");
    return status;
}

static Status find_taken(Self *self, Handle thing) {
    memory_learn_taken(self, thing);
    return action_fail(self, "someone else has it");
}

// On the way, it goes by what it believes. Success means that it is there, and its claim is
// settled.
static Status go_to_use(Self *self, Handle handle, Gait gait) {
    const Kind *kind = beliefs_kind(&self->beliefs, handle);
    if (!kind || !kind->usable || memory_has_aspect(&self->beliefs, handle, WORD_dead))
        return action_fail(self, "the thing has gone");
    bool shared = kind->usable->shared, claiming = self->act->phase == USE_CLAIMING;
    self->act->phase = USE_WALKING;
    if (!shared && claiming)
        return STATUS_RUNNING;
    const Presence *thing = world_presence(self->world, handle);
    bool own = shared || (thing && thing->user == self->handle);
    if (!own && beliefs_taken(&self->beliefs, handle))
        return find_taken(self, handle);
    Status status = approach(self, handle, kind, gait);
    if (status != STATUS_SUCCESS)
        return status;
    self->act->phase = USE_ARRIVED;
    if (!own)
        self_queue(self, apply_claim, &(Use){handle, self->handle, true}, sizeof(Use));
    return own ? STATUS_SUCCESS : STATUS_RUNNING;
}

static Status use_step(Self *self, const Value *args) {
    Act *act = self->act;
    Status way = act->phase < USE_ARRIVED
                     ? go_to_use(self, args[0].as.agent, gait_of(args[2].as.symbol))
                     : STATUS_SUCCESS;
    if (way != STATUS_SUCCESS)
        return way;
    const Presence *thing = world_presence(self->world, args[0].as.agent);
    if (!thing)
        memory_learn_gone(self, args[0].as.agent);
    if (!thing || !thing->kind->usable || thing->tags & TAG(dead))
        return action_fail(self, "the thing has gone");
    const UsableDef *def = thing->kind->usable;
    if (!def->shared && thing->user != self->handle)
        return find_taken(self, thing->handle);
    if (act->phase == USE_ARRIVED) {
        act->phase = USE_PLAYING;
        crowd_stop(self->walker);
        self->agent->granted = def->grants & ~self->agent->tags;
        self_tag(self, self->handle, def->grants, 0);
        if (def->grants & TAG(hidden) && !thing->kind->obstacle)
            body_place(self, thing->at);
    }
    float seconds = args[1].type == VALUE_NONE ? def->seconds : args[1].as.number;
    Status status = body_use(self, thing->handle, def->animation, seconds > 0 ? seconds : SIM_FAR);
    body_face(self, thing->kind->obstacle || def->shared
                        ? thing->at
                        : vec3_shift(thing->at, vec2_scale(vec2_heading(thing->facing_deg), 10)));
    if (status != STATUS_SUCCESS)
        return status;
    if (thing->tags & def->refuses)
        return action_fail(self, "it will not work");
    give(self, def->gives);
    self_queue(self, apply_use, &(Use){thing->handle, self->handle}, sizeof(Use));
    return STATUS_SUCCESS;
}

static Handle whom(const Self *self, Value who) {
    return who.type == VALUE_NONE ? self->handle : who.as.agent;
}

static Status change_tag(Self *self, const Value *args, bool add) {
    Tags tag = defs_tag(self->defs, args[0].as.symbol);
    if (!tag || !beliefs_kind(&self->beliefs, whom(self, args[1])))
        return action_fail(self, tag ? "there is nobody to tag" : "there is no such tag");
    self_tag(self, whom(self, args[1]), add ? tag : 0, add ? 0 : tag);
    return STATUS_SUCCESS;
}

static Status tag(Self *self, const Value *args) {
    return change_tag(self, args, true);
}

static Status untag(Self *self, const Value *args) {
    return change_tag(self, args, false);
}

static Status toggle(Self *self, const Value *args) {
    return change_tag(self, args,
                      !memory_has_aspect(&self->beliefs, whom(self, args[1]), args[0].as.symbol));
}

static Status spawn(Self *self, const Value *args) {
    Birth birth = {.kind = defs_kind(self->defs, defs_text(self->defs, args[0].as.symbol), NULL),
                   .facing_deg = self->pose->facing_deg,
                   .at = args[1].type == VALUE_NONE ? self->pose->at
                                                    : memory_locate(&self->beliefs, args[1]),
                   .lifetime_s = args[3].as.number};
    if (!birth.kind || !point_is_set(birth.at) || vec3_length(birth.at) > 1e7f)
        return action_fail(self,
                           birth.kind ? "it does not know where that is" : "there is no such kind");
    if (birth.kind->body.type == BODY_CREATURE &&
        !space_nearest(self->world->space, birth.at, birth.kind->body.radius_m, 3, &birth.at))
        return action_fail(self, "there is no room there");
    float size_m = maths_clamp(args[2].as.number, 0, 1000);
    birth.size = (Vec3){size_m, size_m, 0};
    self_spawn(self, &birth);
    return STATUS_SUCCESS;
}

static void apply_vanish(World *world, const void *data) {
    world_remove(world, *(const Handle *)data, "vanished");
}

static Status vanish(Self *self, const Value *args) {
    Handle who = whom(self, args[0]);
    const Presence *presence = world_presence(self->world, who);
    if (!beliefs_kind(&self->beliefs, who))
        return action_fail(self, "it has already gone");
    // A client's agent is the client's to remove.
    if (presence && (presence->id < FIRST_CLIENT_ID || presence->kind->brain_count ||
                     presence->kind->body.type != BODY_CREATURE))
        self_queue(self, apply_vanish, &who, sizeof who);
    return STATUS_SUCCESS;
}

#define TAG_PARAMS \
    { \
        {"tag", VALUE_SYMBOL, NULL, "Which tag.", "tag"}, { \
            "who", VALUE_AGENT, "", "Whose; by default, its own." \
        } \
    }

static const ActionDef actions[] = {
    {"use",
     "Claims a thing that is `usable`, walks to it, and plays its animation. Then the thing's "
     "effects happen.",
     {{"thing", VALUE_AGENT, NULL, "What to use."},
      {"seconds", VALUE_NUMBER, "", "In place of the thing's own; 0 lasts until it is halted."},
      {"gait", VALUE_SYMBOL, "walk", "On the way there.", "gait"}},
     LASTING(.start = use_start, .step = use_step)},
    {"tag", "Sets a tag: `open` on a door, `off` on a light, `crouching`.", TAG_PARAMS,
     AT_ONCE(tag)},
    {"untag", "Clears a tag.", TAG_PARAMS, AT_ONCE(untag)},
    {"toggle", "Sets a tag that is clear, or clears one that is set.", TAG_PARAMS, AT_ONCE(toggle)},
    {"spawn",
     "Makes an agent or a thing, whose `maker` it is.",
     {{"kind", VALUE_SYMBOL, NULL, "What to make.", "kind"},
      {"at", VALUE_POINT, "", "Where; by default, here."},
      {"size", VALUE_NUMBER, "0", "A thing's width, in metres; 0 for the kind's."},
      {"seconds", VALUE_NUMBER, "0", "How long it lasts; 0 for the kind's lifetime."}},
     AT_ONCE(spawn)},
    {"vanish",
     "Removes an agent from the world, unless it is a client's player.",
     {{"who", VALUE_AGENT, "", "By default, itself."}},
     AT_ONCE(vanish)},
    {0},
};

const Feature things_feature = {.name = "things", .actions = actions};
