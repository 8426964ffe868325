// Who is in which squad.
#include "features/squad/squad.h"
#include "sim/state/effects.h"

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

bool muster_council(World *world, Handle leader, Council *council) {
    Squad *squad = squad_led_by(world, leader);
    if (!squad)
        return false;
    council->world = world;
    council->squad = squad;
    council->rules = rules_of(world, leader);
    council->leader = leader;
    council->count = 0;
    // An edit to the world can take a member's kind out of squads.
    for (uint32_t i = 0; i < squad->count; i++) {
        Handle handle = squad->members[i];
        Member *member = squad_member(world, handle);
        if (!member)
            continue;
        squad->members[council->count] = handle;
        council->members[council->count] = member;
        council->men[council->count++] = world_self(world, handle_slot(handle));
    }
    squad->count = (uint8_t)council->count;
    return council->count > 0;
}

static void announce(World *world, Handle leader) {
    const Squad *squad = squad_led_by(world, leader);
    Doc *members = doc_add_list(world_emit(world, "squad_formed", leader), "members");
    for (uint32_t i = 0; i < squad->count; i++)
        world_add_id(world, members, NULL, squad->members[i]);
}

// The squad carries on without him, under the next in line if he led it.
static void remove_member(Council *council, uint32_t man) {
    World *world = council->world;
    Squad rest = *council->squad;
    *council->members[man] = (Member){0};
    memmove(rest.members + man, rest.members + man + 1, (--rest.count - man) * sizeof(Handle));
    rest.members[rest.count] = HANDLE_NONE;
    *council->squad = (Squad){0};
    if (!rest.count)
        return;
    *squad_led_by(world, rest.members[0]) = rest;
    for (uint32_t i = 0; i < rest.count; i++)
        squad_member(world, rest.members[i])->leader = rest.members[0];
    announce(world, rest.members[0]);
}

void muster_discharge(World *world, Handle agent) {
    const Member *member = squad_member(world, agent);
    Council council;
    if (!member || !muster_council(world, member->leader, &council))
        return;
    for (uint32_t man = 0; man < council.count; man++) {
        if (council.men[man].handle != agent)
            continue;
        if (council.squad->behaviour)
            coordinator_end(&council, OUTCOME_FAILED);
        if (!self_alive(&council.men[man]))
            council_tell(&council, squad_words(world->defs)->man_down, agent,
                         council.men[man].pose->at);
        remove_member(&council, man);
        return;
    }
}

static bool close_by(Vec3 a, Vec3 b, float range_m) {
    return fabsf(a.z - b.z) < STOREY_M && vec3_distance(a, b) <= range_m;
}

// The last member who is far from all the others, or -1.
static int32_t straggler(const Council *council) {
    for (uint32_t man = council->count; council->count > 1 && man-- > 0;) {
        bool alone = true;
        for (uint32_t other = 0; other < council->count; other++)
            alone &= other == man ||
                     vec3_distance(council->men[man].pose->at, council->men[other].pose->at) >
                         council->rules->range_m * SLACK;
        if (alone)
            return (int32_t)man;
    }
    return -1;
}

static bool can_join(const Council *council, const Presence *other, Handle their_leader) {
    const World *world = council->world;
    const Squad *theirs = squad_led_by(world, their_leader);
    const Self *leader = &council->men[0];
    return theirs && their_leader != council->leader && theirs->count &&
           rules_of(world, their_leader)->coordinates &&
           other->kind->faction == leader->kind->faction &&
           council->count + theirs->count <= (uint32_t)council->rules->size &&
           level_island(world->defs->level, other->at) ==
               level_island(world->defs->level, leader->pose->at);
}

// The leader of the nearest squad that would fit into this one, or none.
static Handle nearest_recruits(const Council *council) {
    const World *world = council->world;
    Handle best = HANDLE_NONE;
    float best_m = SIM_FAR;
    for (uint32_t man = 0; man < council->count; man++) {
        Vec3 at = council->men[man].pose->at;
        POINTS_EACH(point, &world->creatures, at, council->rules->range_m) {
            const Presence *other = &world->presences[point->item];
            if (other->faction != council->men[0].kind->faction)
                continue;
            const Member *member = close_by(at, other->at, council->rules->range_m)
                                       ? squad_member(world, other->handle)
                                       : NULL;
            float distance_m = vec3_distance(at, other->at);
            if (!member || distance_m > best_m || !can_join(council, other, member->leader) ||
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
static bool merge(Council *ours, Council *theirs) {
    if (theirs->squad->behaviour)
        return false;
    for (uint32_t man = 0; man < theirs->count; man++) {
        ours->squad->members[ours->squad->count++] = theirs->men[man].handle;
        theirs->members[man]->leader = ours->leader;
    }
    *theirs->squad = (Squad){0};
    return true;
}

void muster_reform(World *world, Handle leader) {
    Council ours, theirs;
    if (!muster_council(world, leader, &ours))
        return;
    int32_t gone = ours.squad->behaviour ? -1 : straggler(&ours);
    if (gone >= 0) {
        remove_member(&ours, (uint32_t)gone);
        return;
    }
    bool grew = false;
    while (ours.count < (uint32_t)ours.rules->size &&
           muster_council(world, nearest_recruits(&ours), &theirs) && merge(&ours, &theirs))
        grew = muster_council(world, leader, &ours);
    if (grew)
        announce(world, leader);
}
