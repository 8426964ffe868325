#include "space/near_hops.h"

#include "space/backend.h"

size_t space_hops_near(const Space *space, Vec3 at, float range_m, const Agility *agility,
                       Hop *hops, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < space->links.count; i++) {
        for (int back = 0; back <= !space->links.items[i].one_way && count < most; back++) {
            Hop hop = link_hop(&space->links.items[i], back);
            if (!space->level->has_storeys)
                hop.from.z = hop.to.z = 0;
            if (vec3_distance(hop.from, at) <= range_m && link_permits(agility, &hop))
                hops[count++] = hop;
        }
    }
    for (size_t i = 0; i < space->level->hops.count && count < most; i++) {
        const Hop *hop = &space->level->hops.items[i];
        if (fabsf(hop->from.x - at.x) <= range_m && vec3_distance(hop->from, at) <= range_m &&
            link_permits(agility, hop) && !space_hop_is_blocked(space, hop))
            hops[count++] = *hop;
    }
    return count;
}
