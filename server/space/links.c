#include "space/links.h"

#define GRAVITY_MPS2 14.0f // above the real figure, as in most games, which would else feel slow
#define CLIMBING_MPS 1.5f
#define LIFT_MPS 2.0f
#define STAND_BACK_M 0.5f // how far from its edge a designer puts each end of a jump
#define LEVEL_M 0.3f      // ends that differ by less are on one level
#define SLACK_M 0.02f

const char *const link_type_names[] = {"walk", "jump", "drop", "vault", "ladder", "lift", NULL};

static float flat_m(Vec3 from, Vec3 to) {
    return vec2_length(vec3_toward(from, to));
}

Hop link_hop(const SpaceLink *link, bool back) {
    Hop hop = {.from = back ? link->to : link->from,
               .to = back ? link->from : link->to,
               .gap_m = maths_max(flat_m(link->from, link->to) - 2 * STAND_BACK_M, 0),
               .id = link->id,
               .type = (uint8_t)link->type};
    if (back && link->type == LINK_DROP)
        hop.type = LINK_JUMP;
    else if (back && link->type == LINK_JUMP && hop.to.z < hop.from.z - LEVEL_M)
        hop.type = LINK_DROP;
    return hop;
}

bool link_permits(const Agility *agility, const Hop *hop) {
    float rise_m = hop->to.z - hop->from.z;
    bool in_height = rise_m <= maths_max(agility->up_m, LEVEL_M) + SLACK_M &&
                     -rise_m <= maths_max(agility->down_m, LEVEL_M) + SLACK_M;
    bool in_width = hop->gap_m <= agility->across_m + SLACK_M;
    switch ((LinkType)hop->type) {
    case LINK_JUMP:
        return in_height && in_width && agility->up_m + agility->down_m + agility->across_m > 0;
    // A designer who places a drop has seen to it that falling gets a body there.
    case LINK_DROP: return in_height && agility->down_m > 0 && (in_width || hop->id);
    case LINK_VAULT: return in_height && agility->vaults;
    case LINK_LADDER: return agility->climbs;
    default: return true;
    }
}

float link_cost_m(LinkType type, Vec3 from, Vec3 to) {
    float length_m = flat_m(from, to) + fabsf(to.z - from.z);
    return (type == LINK_LADDER ? 1.5f : 1) * length_m + 2;
}

static float peak_z(LinkType type, Vec3 from, Vec3 to) {
    float top_z = maths_max(from.z, to.z);
    if (type == LINK_VAULT)
        return top_z + LINK_VAULT_HIGH_M + 0.2f;
    // Enough to clear the lip of the higher floor, which lies about half way.
    return top_z + 0.15f + 0.1f * flat_m(from, to) + 0.12f * fabsf(to.z - from.z);
}

float link_seconds(LinkType type, Vec3 from, Vec3 to, float speed_mps) {
    if (type == LINK_LIFT)
        return maths_max(vec3_distance(from, to) / LIFT_MPS, 0.5f);
    if (type == LINK_LADDER) {
        float climbing_mps = maths_max(CLIMBING_MPS, speed_mps / 2);
        return maths_max((flat_m(from, to) + fabsf(to.z - from.z)) / climbing_mps, 0.5f);
    }
    float peak = peak_z(type, from, to);
    return sqrtf(2 * (peak - from.z) / GRAVITY_MPS2) + sqrtf(2 * (peak - to.z) / GRAVITY_MPS2);
}

static Vec3 between(Vec3 from, Vec3 to, float share) {
    return vec3_add(from, vec3_scale(vec3_sub(to, from), share));
}

// A ladder stands at the lower end, so a body climbs first and then steps off.
static Vec3 ladder_point(Vec3 from, Vec3 to, float share) {
    Vec3 bend = from.z < to.z ? (Vec3){from.x, from.y, to.z} : (Vec3){to.x, to.y, from.z};
    float first_m = vec3_distance(from, bend), second_m = vec3_distance(bend, to);
    float gone_m = share * (first_m + second_m);
    return gone_m < first_m ? between(from, bend, gone_m / first_m)
                            : between(bend, to, (gone_m - first_m) / maths_max(second_m, 1e-6f));
}

Vec3 link_point(LinkType type, Vec3 from, Vec3 to, float share) {
    if (share >= 1)
        return to;
    if (type == LINK_LADDER)
        return ladder_point(from, to, share);
    Vec3 at = between(from, to, share);
    if (type == LINK_LIFT)
        return at;
    // In free fall the time from the peak goes as the root of the depth below it.
    float peak = peak_z(type, from, to), before = sqrtf(peak - from.z);
    float from_peak = share * (before + sqrtf(peak - to.z)) - before;
    at.z = peak - from_peak * from_peak;
    return at;
}
