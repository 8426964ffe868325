// Who is in which squad.
#include "base/assert.h"
#include "features/squad/squad.h"
#include "sim/state/effects.h"
#include "space/nearest.h"

static const float STOREY_M = 2.5f;
// A member may stray this many times the joining range, so that the edge of a squad does not
// flicker.
static const float SLACK = 2;

static const SquadKind *rules_of(const World *world, Handle agent) {
    const Presence *presence = world_presence(world, agent);
    return presence ? presence->kind->features[FEATURE_squad] : NULL;
}

Member *squad_member(const World *world, Handle agent) {
    const SquadKind *rules = rules_of(world, agent);
    return rules ? ROW_AT(Member, world->rows[handle_slot(agent)], rules->member_offset) : NULL;
}

Squad *squad_led_by(const World *world, Handle leader) {
    const SquadKind *rules = rules_of(world, leader);
    return rules ? ROW_AT(Squad, world->rows[handle_slot(leader)], rules->squad_offset) : NULL;
}

bool squad_view(World *world, Handle leader, SquadView *view) {
    Squad *squad = squad_led_by(world, leader);
    if (!squad)
        return false;
    view->world = world;
    view->squad = squad;
    view->rules = rules_of(world, leader);
    view->leader = leader;
    view->count = 0;
    // An edit to the world can take a member's kind out of squads.
    for (uint32_t i = 0; i < squad->count; i++) {
        Handle handle = squad->members[i];
        Member *member = squad_member(world, handle);
        if (!member)
            continue;
        squad->members[view->count] = handle;
        view->members[view->count] = member;
        view->men[view->count++] = world_self(world, handle_slot(handle));
    }
    squad->count = (uint8_t)view->count;
    return view->count > 0;
}

static void announce(World *world, Handle leader) {
    const Squad *squad = squad_led_by(world, leader);
    Doc *members = doc_add_list(world_emit(world, "squad_formed", leader), "members");
    for (uint32_t i = 0; i < squad->count; i++)
        world_add_id(world, members, NULL, squad->members[i]);
}

// The squad carries on without him, under the next in line if he led it.
static void remove_member(SquadView *view, uint32_t man) {
    World *world = view->world;
    Squad rest = *view->squad;
    *view->members[man] = (Member){0};
    memmove(rest.members + man, rest.members + man + 1, (--rest.count - man) * sizeof(Handle));
    rest.members[rest.count] = HANDLE_NONE;
    *view->squad = (Squad){0};
    if (!rest.count)
        return;
    *squad_led_by(world, rest.members[0]) = rest;
    for (uint32_t i = 0; i < rest.count; i++)
        squad_member(world, rest.members[i])->leader = rest.members[0];
    announce(world, rest.members[0]);
}

void squad_leave(World *world, Handle agent) {
    const Member *member = squad_member(world, agent);
    SquadView view;
    if (!member || !squad_view(world, member->leader, &view))
        return;
    for (uint32_t man = 0; man < view.count; man++) {
        if (view.men[man].handle != agent)
            continue;
        if (view.squad->behaviour)
            coordinator_end(&view, OUTCOME_FAILED);
        if (!self_alive(&view.men[man])) {
            view.squad->losses++;
            view.squad->loss_tick = world->clock.now;
            view.squad->loss_at = view.men[man].pose->at;
            squad_tell(&view, squad_words(world->defs)->man_down, agent, view.men[man].pose->at);
        }
        remove_member(&view, man);
        return;
    }
}

static bool close_by(Vec3 a, Vec3 b, float range_m) {
    return fabsf(a.z - b.z) < STOREY_M && vec3_distance(a, b) <= range_m;
}

// The last member who is far from all the others, or -1.
static int32_t straggler(const SquadView *view) {
    for (uint32_t man = view->count; view->count > 1 && man-- > 0;) {
        bool alone = true;
        for (uint32_t other = 0; other < view->count; other++)
            alone &=
                other == man || vec3_distance(view->men[man].pose->at, view->men[other].pose->at) >
                                    view->rules->range_m * SLACK;
        if (alone)
            return (int32_t)man;
    }
    return -1;
}

static bool can_join(const SquadView *view, const Presence *other, Handle their_leader) {
    const World *world = view->world;
    const Squad *theirs = squad_led_by(world, their_leader);
    const Self *leader = &view->men[0];
    return theirs && their_leader != view->leader && theirs->count &&
           rules_of(world, their_leader)->coordinates &&
           other->kind->faction == leader->kind->faction &&
           view->count + theirs->count <= (uint32_t)view->rules->size &&
           level_island(world->defs->level, other->at) ==
               level_island(world->defs->level, leader->pose->at);
}

// The leader of the nearest squad that would fit into this one, or none.
static Handle nearest_recruits(const SquadView *view) {
    const World *world = view->world;
    Handle best = HANDLE_NONE;
    float best_m = SIM_FAR;
    for (uint32_t man = 0; man < view->count; man++) {
        Vec3 at = view->men[man].pose->at;
        NEIGHBOURS_EACH(point, &world->creatures, at, view->rules->range_m) {
            const Presence *other = &world->presences[point->item];
            if (other->faction != view->men[0].kind->faction)
                continue;
            const Member *member = close_by(at, other->at, view->rules->range_m)
                                       ? squad_member(world, other->handle)
                                       : NULL;
            float distance_m = vec3_distance(at, other->at);
            if (!member || distance_m > best_m || !can_join(view, other, member->leader) ||
                (distance_m == best_m && world_id(world, member->leader) > world_id(world, best)))
                continue;
            best = member->leader;
            best_m = distance_m;
        }
    }
    return best;
}

// The squad that is in the middle of something takes the other in, and the newcomers wait for the
// next behaviour. Two that are both busy finish first.
static bool merge(SquadView *ours, SquadView *theirs) {
    ASSERT(ours->squad->count + theirs->count <= SQUAD_MAX_MEMBERS);
    if (theirs->squad->behaviour)
        return false;
    for (uint32_t man = 0; man < theirs->count; man++) {
        ours->squad->members[ours->squad->count++] = theirs->men[man].handle;
        theirs->members[man]->leader = ours->leader;
        theirs->members[man]->team = 0;
    }
    *theirs->squad = (Squad){0};
    return true;
}

void squad_regroup(World *world, Handle leader) {
    SquadView ours, theirs;
    if (!squad_view(world, leader, &ours))
        return;
    int32_t gone = ours.squad->behaviour ? -1 : straggler(&ours);
    if (gone >= 0) {
        remove_member(&ours, (uint32_t)gone);
        return;
    }
    bool grew = false;
    while (ours.count < (uint32_t)ours.rules->size &&
           squad_view(world, nearest_recruits(&ours), &theirs) && merge(&ours, &theirs))
        grew = squad_view(world, leader, &ours);
    if (grew)
        announce(world, leader);
}
