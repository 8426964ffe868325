// Which client holds what, and what happens when one goes or comes back.
#include "features/game/game.h"
#include "features/features.h"
#include "sim/life/life.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"

STATE_FIELDS(Hold, HOLD_STATE, hold_fields);

static const GameDefs *game_defs(const World *world) {
    return world->defs->features[FEATURE_game];
}

// Each kind's hold by its index, and after those the hold on hits.
static Hold *hold_at(const World *world, uint32_t index) {
    if (index == world->defs->kind_count)
        return ROW_AT(Hold, world->row, game_defs(world)->hits);
    return ROW_AT(Hold, world->row,
                  ((const GameKind *)world->defs->kinds[index].features[FEATURE_game])->hold);
}

static Hold *hits_hold(const World *world) {
    return hold_at(world, world->defs->kind_count);
}

static bool *standing_in(const World *world) {
    return ROW_AT(bool, world->row, game_defs(world)->standing_in);
}

static bool resolves_hits(const World *world) {
    return hits_hold(world)->client && !hits_hold(world)->absent_until && !*standing_in(world);
}

bool game_ignores(const Self *self) {
    return *standing_in(self->world) && self->kind->brain_count;
}

bool game_ignores_hit(const World *world, Handle by) {
    const Presence *attacker = world_presence(world, by);
    return *standing_in(world) && hits_hold(world)->client && attacker &&
           attacker->kind->brain_count;
}

static bool freezes(const Self *self) {
    return self->agent->driver && self->agent->absent_until &&
           game_defs(self->world)->on_drop == DROP_FREEZE;
}

// Whoever moves the body next is told its intent afresh, with a new id.
static void set_driver(Self *self, Hold hold) {
    if (game_ignores(self))
        hold = (Hold){0};
    bool was_driven = body_is_driven(self);
    self->agent->driver = hold.client;
    self->agent->timed = hold.timed;
    bool same_ways = self->agent->navigates == hold.navigates;
    self->agent->navigates = hold.navigates;
    self->agent->absent_until = hold.absent_until;
    if (hold.absent_until)
        self->world->grace_from = 0;
    if (was_driven == body_is_driven(self) && same_ways)
        return;
    self_legs(self)->intent = self_hands(self)->intent = INTENT_NONE;
    if (was_driven && !body_is_driven(self))
        body_land(self);
    self->agent->placed_at = 0;
    self->pose->velocity = (Vec2){0, 0};
    crowd_stop(self->walker);
}

static void spawned(Self *self) {
    set_driver(self, *hold_at(self->world, self->kind->index));
}

// What a `take` or `release` names. Any of them may be left out.
typedef struct {
    const Kind *kind;
    bool hits, agent;
    Handle handle;
} HoldRequest;

static SimResult read_wanted(const Request *request, HoldRequest *wanted) {
    const Doc *args = request->args, *kind = doc_get(args, "kind");
    *wanted = (HoldRequest){.hits = doc_bool(doc_get(args, "hits"), false),
                            .agent = doc_get(args, "id") || doc_get(args, "name")};
    if (kind &&
        !(wanted->kind = defs_kind(request->world->defs, doc_text(kind, ""), request->error)))
        return SIM_BAD_ARGUMENT;
    if (!kind && !wanted->hits && !wanted->agent)
        return request_fail(request, SIM_BAD_ARGUMENT, "give an agent, a `kind`, or `hits`");
    wanted->handle =
        wanted->agent ? inputs_find(request->world, args, request->error) : HANDLE_NONE;
    return wanted->agent && !wanted->handle &&
                   (request->applying || !sim_find(request->world, args))
               ? SIM_NOT_FOUND
               : SIM_OK;
}

static bool is_anothers(const Request *request, uint32_t client, Tick absent_until) {
    return client && client != request->client && !absent_until;
}

static SimResult check_hold(const Request *request) {
    const World *world = request->world;
    HoldRequest wanted;
    SimResult result = read_wanted(request, &wanted);
    if (result || doc_bool(doc_get(request->args, "force"), false))
        return result;
    const Hold *kind = wanted.kind ? hold_at(world, wanted.kind->index) : &(Hold){0},
               *hits = wanted.hits ? hits_hold(world) : &(Hold){0};
    const Agent *agent = wanted.handle ? &world->agents[handle_slot(wanted.handle)] : &(Agent){0};
    if (is_anothers(request, kind->client, kind->absent_until) ||
        is_anothers(request, hits->client, hits->absent_until) ||
        is_anothers(request, agent->driver, agent->absent_until))
        return request_fail(request, SIM_REFUSED,
                            "another client holds that; `force` takes it all the same");
    return SIM_OK;
}

// Or it would leave with the client that it was taken from.
static void change_owner(Agent *agent, uint32_t taker) {
    if (!taker || !agent->owner || !(agent->leaves_at || agent->driver == agent->owner))
        return;
    agent->owner = taker;
    agent->leaves_at = 0;
}

static void change_hold(const Request *request, Hold hold) {
    World *world = request->world;
    HoldRequest wanted;
    if (read_wanted(request, &wanted) != SIM_OK)
        return;
    if (wanted.hits)
        *hits_hold(world) = hold;
    if (wanted.kind)
        *hold_at(world, wanted.kind->index) = hold;
    bool force = doc_bool(doc_get(request->args, "force"), false);
    AGENT_EACH(slot, world) {
        Self self = world_self(world, slot);
        if (self.handle == wanted.handle ||
            (wanted.kind && self.kind == wanted.kind &&
             (force || !is_anothers(request, self.agent->driver, self.agent->absent_until)))) {
            change_owner(self.agent, hold.client);
            set_driver(&self, hold);
        }
    }
}

static void apply_take(const Request *request, Self *unused) {
    (void)unused;
    change_hold(request, (Hold){.client = request->client,
                                .timed = doc_bool(doc_get(request->args, "timed"), false),
                                .navigates = doc_bool(doc_get(request->args, "navigates"), false)});
}

static void apply_release(const Request *request, Self *unused) {
    (void)unused;
    change_hold(request, (Hold){0});
}

// Marks everything that a client holds as waiting until then, or with 0 as its again.
// Returns whether it holds anything.
static bool mark_holds(World *world, uint32_t client, Tick absent_until) {
    bool holds = false;
    for (uint32_t i = 0; i <= world->defs->kind_count; i++) {
        if (hold_at(world, i)->client != client)
            continue;
        hold_at(world, i)->absent_until = absent_until;
        holds = true;
    }
    AGENT_EACH(slot, world) {
        Self self = world_self(world, slot);
        if (self.agent->driver != client)
            continue;
        set_driver(&self, (Hold){client, absent_until, self.agent->timed, self.agent->navigates});
        holds = true;
    }
    return holds;
}

static void drop_client(World *world, uint32_t client, bool lingers) {
    Tick until = world_after(world, maths_max(game_defs(world)->grace_s, 0.001f));
    world->grace_from = 0;
    bool is_game = mark_holds(world, client, until);
    for (size_t i = world->order.count; i-- > 0;) {
        Self self = world_self(world, world->order.items[i]);
        if (self.agent->owner != client)
            continue;
        self.act->drives_on = false;
        if (self.walker->status == WALK_DRIVEN)
            crowd_stop(self.walker);
        if (self.agent->stay == STAY_NOT && !is_game && !lingers)
            world_remove(world, self.handle, "left");
        else if (self.agent->stay != STAY_FOR_GOOD)
            self.agent->leaves_at = until;
    }
}

static void apply_leave(const Request *request, Self *unused) {
    (void)unused;
    if (request->client)
        drop_client(request->world, request->client, false);
}

// A client that the world takes to be there; 0 if there is none.
static uint32_t any_present_client(const World *world) {
    for (uint32_t i = 0; i <= world->defs->kind_count; i++)
        if (hold_at(world, i)->client && !hold_at(world, i)->absent_until)
            return hold_at(world, i)->client;
    AGENT_EACH(slot, world) {
        const Agent *agent = &world->agents[slot];
        if (agent->driver && !agent->absent_until)
            return agent->driver;
        if (agent->owner && agent->stay != STAY_FOR_GOOD && !agent->leaves_at)
            return agent->owner;
    }
    return 0;
}

// It was the server that went, so every agent has the grace period, whether or not it lingers.
static void apply_restart(const Request *request, Self *unused) {
    (void)unused;
    for (uint32_t client, last = 0; (client = any_present_client(request->world)) && client != last;
         last = client)
        drop_client(request->world, client, true);
}

static void apply_rejoin(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    if (!request->client)
        return;
    mark_holds(world, request->client, 0);
    AGENT_EACH(slot, world) {
        if (world->agents[slot].owner == request->client)
            world->agents[slot].leaves_at = 0;
    }
}

static void end_grace(World *world) {
    Tick now = world->clock.now;
    for (uint32_t i = 0; i <= world->defs->kind_count; i++)
        if (hold_at(world, i)->absent_until && hold_at(world, i)->absent_until <= now)
            *hold_at(world, i) = (Hold){0};
    if (now < world->grace_from)
        return;
    world->grace_from = INT32_MAX;
    for (size_t i = world->order.count; i-- > 0;) {
        uint32_t slot = world->order.items[i];
        Agent *agent = &world->agents[slot];
        if (agent->absent_until || agent->leaves_at)
            world->grace_from = 0;
        if (agent->absent_until && agent->absent_until <= now)
            agent->driver = (uint32_t)(agent->absent_until = 0);
        if (agent->leaves_at && agent->leaves_at <= now)
            world_remove(world, world->presences[slot].handle, "left");
    }
}

static void apply_stand_in(const Request *request, Self *unused) {
    (void)unused;
    *standing_in(request->world) = true;
    AGENT_EACH(slot, request->world) {
        Self self = world_self(request->world, slot);
        if (game_ignores(&self))
            set_driver(&self, (Hold){0});
    }
}

static Hold carried_hold(const World *from, const World *to, Hold hold) {
    if (hold.absent_until)
        hold.absent_until =
            world_after(to, maths_max(-world_age_s(from, hold.absent_until), 0.001f));
    return hold;
}

// Keeps the kinds that clients have taken.
static void carry_holds(const World *from, World *to) {
    *standing_in(to) = *standing_in(from);
    *hits_hold(to) = carried_hold(from, to, *hits_hold(from));
    for (uint32_t i = 0; i < to->defs->kind_count; i++) {
        const Kind *old = defs_kind(from->defs, to->defs->kinds[i].text, NULL);
        *hold_at(to, i) = old ? carried_hold(from, to, *hold_at(from, old->index)) : (Hold){0};
    }
}

void game_hand_over(const World *from, World *to, uint32_t client) {
    carry_holds(from, to);
    AGENT_EACH(slot, to) {
        Self self = world_self(to, slot);
        Handle same = world_find(from, self.agent->id);
        const Agent *now = same ? &from->agents[handle_slot(same)] : NULL;
        if (self.agent->owner)
            self.agent->owner = now && now->owner && !now->leaves_at ? now->owner : client;
        self.agent->leaves_at = 0;
        set_driver(&self, now && now->driver ? carried_hold(from, to,
                                                            (Hold){now->driver, now->absent_until,
                                                                   now->timed, now->navigates})
                                             : *hold_at(to, self.kind->index));
    }
}

static const InputDef inputs[] = {
    {"take", false, check_hold, apply_take},
    {"release", false, check_hold, apply_release},
    {"leave", false, NULL, apply_leave},
    {"rejoin", false, NULL, apply_rejoin},
    {"stand_in", false, NULL, apply_stand_in},
    {"restart", false, NULL, apply_restart},
    {0},
};

extern const LoadSection game_section;

const Feature game_feature = {.name = "game",
                              .keys = &game_section,
                              .inputs = inputs,
                              .merge = end_grace,
                              .spawned = spawned,
                              .next_world = carry_holds,
                              .freezes = freezes,
                              .resolves_hits = resolves_hits};
