// Cuts a world's obstacles out of its copy of the floor, exactly. What lies under a gate is kept,
// as pieces that only a plan may enter. Each change starts again from the baked floor, so the
// result depends on the list of obstacles alone.
#include "space/mesh/carve.h"

#include "base/sort.h"
#include "space/mesh/locate.h"

#include <string.h>

enum { SPARE_BLOCKS = 2048, MAX_PIECES = 2048 }; // the second is for one baked polygon

// A polygon being clipped: each of a box's sides can add a corner.
typedef struct {
    Vec3 corners[2 * (NAV_MAX_CORNERS + 4)];
    uint32_t count;
} Clipped;

static uint32_t block_count(size_t polys) {
    return (uint32_t)((polys + DETOUR_BLOCK - 1) / DETOUR_BLOCK);
}

Space *mesh_space_new(const Level *base) {
    const Nav *baked = &((const MeshLevel *)base)->floor.nav;
    MeshSpace *space = memory_new(1, sizeof *space);
    for (size_t i = 0; i < baked->polys.count; i++)
        LIST_PUSH(space->nav.polys, baked->polys.items[i]);
    for (size_t i = 0; i < baked->portals.count; i++)
        LIST_PUSH(space->nav.portals, baked->portals.items[i]);
    uint32_t blocks = block_count(baked->polys.count);
    space->max_polys = (blocks + SPARE_BLOCKS) * DETOUR_BLOCK;
    space->stale = memory_new(blocks + SPARE_BLOCKS, sizeof *space->stale);
    space->detour = detour_new(blocks + SPARE_BLOCKS);
    for (uint32_t block = 0; block < blocks; block++)
        detour_set_block(space->detour, &space->nav, block);
    space->searching = memory_new(1, sizeof *space->searching);
    return &space->space;
}

void mesh_space_free(Space *base) {
    MeshSpace *space = (MeshSpace *)base;
    free(space->searching);
    detour_free(space->detour);
    LIST_FREE(space->nav.polys);
    LIST_FREE(space->nav.portals);
    LIST_FREE(space->touched);
    LIST_FREE(space->cuts);
    LIST_FREE(space->pieces[0]);
    LIST_FREE(space->pieces[1]);
    free(space->stale);
    free(space);
}

static Box keep_out(const MeshLevel *level, const Obstacle *obstacle) {
    Vec3 pad = {level->walker.radius_m, level->walker.radius_m, 0};
    return (Box){vec3_sub(obstacle->footprint.low, pad), vec3_add(obstacle->footprint.high, pad)};
}

// How far a point is outside one of a box's four sides; 0 if it is as good as on it.
static float beyond(Box box, int side, Vec3 at) {
    float gaps[] = {box.low.x - at.x, at.x - box.high.x, box.low.y - at.y, at.y - box.high.y};
    return fabsf(gaps[side]) < NAV_TOUCH_M / 2 ? 0 : gaps[side];
}

// The part on the outer (1) or inner (-1) side of a line; with no corners if none of it is.
static Clipped clip(const Clipped *whole, Box box, int side, float sign) {
    Clipped part = {0};
    bool any = false;
    for (uint32_t i = 0; i < whole->count && part.count + 2 <= COUNT_OF(part.corners); i++) {
        Vec3 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        float from = sign * beyond(box, side, a), to = sign * beyond(box, side, b);
        any |= from > 0;
        if (from >= 0)
            part.corners[part.count++] = a;
        if (from * to < 0)
            part.corners[part.count++] =
                vec3_add(a, vec3_scale(vec3_sub(b, a), from / (from - to)));
    }
    part.count = any ? part.count : 0;
    return part;
}

// As a fan of polygons, if it has too many corners for one.
static void keep(MeshSpace *space, const Clipped *part, NavPoly piece) {
    for (uint32_t next = 1; next + 1 < part->count; next--) {
        piece.corners[0] = part->corners[0];
        for (piece.count = 1; piece.count < NAV_MAX_CORNERS && next < part->count;)
            piece.corners[piece.count++] = part->corners[next++];
        if (nav_area(&piece) > 0 && space->pieces[1].count < MAX_PIECES)
            LIST_PUSH(space->pieces[1], piece);
    }
}

static void cut_piece(MeshSpace *space, NavPoly piece, const Obstacle *obstacle) {
    const MeshLevel *level = mesh_of(&space->space);
    Box box = keep_out(level, obstacle);
    Clipped inner = {.count = piece.count}, outer[4];
    memcpy(inner.corners, piece.corners, sizeof piece.corners);
    for (int side = 0; side < 4; side++) {
        outer[side] = clip(&inner, box, side, 1);
        inner = clip(&inner, box, side, -1);
    }
    // Only now is it known where on a sloping polygon the obstacle stands.
    Vec2 middle = {0, 0};
    for (uint32_t i = 0; i < inner.count; i++)
        middle = vec2_add(middle, vec2_scale(vec3_flat(inner.corners[i]), 1 / (float)inner.count));
    if (inner.count < 3 || (piece.gate && obstacle->given.gate) ||
        !mesh_in_the_way(level, box, floor_height(&level->floor, piece.base, middle))) {
        LIST_PUSH(space->pieces[1], piece);
        return;
    }
    for (int side = 0; side < 4; side++)
        keep(space, &outer[side], piece);
    piece.gate = obstacle->given.gate;
    piece.gate_id = obstacle->given.id;
    if (piece.gate)
        keep(space, &inner, piece);
}

// Each cut is a baked polygon's index over an obstacle's; some are listed more than once.
static void list_cuts(MeshSpace *space) {
    const MeshLevel *level = mesh_of(&space->space);
    const Obstacles *obstacles = &space->space.obstacles;
    space->cuts.count = 0;
    for (size_t i = 0; i < obstacles->all.count; i++) {
        if (!obstacles->all.items[i].given.stops_feet)
            continue;
        Box box = keep_out(level, &obstacles->all.items[i]);
        FloorWalk walk = floor_near(&level->floor, box);
        for (uint32_t base; (base = floor_next(&level->floor, &walk)) != NAV_NONE;) {
            Box ground = level->floor.grounds.items[base].box;
            if (ground.low.x < box.high.x && box.low.x < ground.high.x &&
                ground.low.y < box.high.y && box.low.y < ground.high.y &&
                ground.low.z < box.high.z + level->walker.climb_m &&
                box.low.z < ground.high.z + level->walker.height_m)
                LIST_PUSH(space->cuts, (Sorted){(uint64_t)base << 32 | i});
        }
    }
    sort_by_key(space->cuts.items, space->cuts.count);
}

static void cut_all(MeshSpace *space, const Obstacle *obstacle) {
    space->pieces[1].count = 0;
    for (size_t i = 0; i < space->pieces[0].count; i++)
        cut_piece(space, space->pieces[0].items[i], obstacle);
    space->pieces[0].count = 0;
    for (size_t i = 0; i < space->pieces[1].count; i++)
        LIST_PUSH(space->pieces[0], space->pieces[1].items[i]);
}

// Makes every cut of one baked polygon, and returns where the next one's begin.
static size_t carve_polygon(MeshSpace *space, size_t cut) {
    const Sorted *cuts = space->cuts.items;
    uint32_t base = (uint32_t)(cuts[cut].key >> 32);
    NavPoly whole = space->nav.polys.items[base];
    space->pieces[0].count = 0;
    LIST_PUSH(space->pieces[0], whole);
    for (size_t first = cut; cut < space->cuts.count && cuts[cut].key >> 32 == base; cut++)
        if (cut == first || cuts[cut].key != cuts[cut - 1].key)
            cut_all(space, &space->space.obstacles.all.items[(uint32_t)cuts[cut].key]);
    whole.carved = true;
    whole.portal_count = 0;
    whole.first_piece = (uint32_t)space->nav.polys.count;
    // Past the limits, what is left over is simply not floor.
    while (whole.piece_count < space->pieces[0].count &&
           space->nav.polys.count < space->max_polys) {
        LIST_PUSH(space->nav.polys, space->pieces[0].items[whole.piece_count]);
        whole.piece_count++;
    }
    space->nav.polys.items[base] = whole;
    LIST_PUSH(space->touched, base);
    return cut;
}

static void link_to(Nav *nav, uint32_t index, uint32_t base) {
    const NavPoly *other = &nav->polys.items[base];
    uint32_t first = other->carved ? other->first_piece : base;
    uint32_t end = first + (other->carved ? other->piece_count : 1);
    for (uint32_t to = first; to < end; to++) {
        NavPortal portal;
        if (to != index &&
            nav_shared_edge(&nav->polys.items[index], &nav->polys.items[to], &portal)) {
            portal.to = to;
            LIST_PUSH(nav->portals, portal);
        }
    }
}

// Its neighbours are among its sibling pieces, and what has become of its baked neighbours.
static void relink(Nav *nav, const Nav *baked, uint32_t index) {
    NavPoly *poly = &nav->polys.items[index];
    const NavPoly *whole = &baked->polys.items[poly->base];
    poly->first_portal = (uint32_t)nav->portals.count;
    link_to(nav, index, poly->base);
    for (uint32_t i = 0; i < whole->portal_count; i++)
        link_to(nav, index, baked->portals.items[whole->first_portal + i].to);
    poly->portal_count = (uint32_t)nav->portals.count - poly->first_portal;
}

static void relink_around(MeshSpace *space, const Nav *baked) {
    Nav *nav = &space->nav;
    for (size_t i = 0, carved = space->touched.count; i < carved; i++) {
        const NavPoly *whole = &baked->polys.items[space->touched.items[i]];
        for (uint32_t j = 0; j < whole->portal_count; j++) {
            uint32_t to = baked->portals.items[whole->first_portal + j].to;
            const NavPoly *next = &nav->polys.items[to];
            if (!next->carved && next->first_portal == baked->polys.items[to].first_portal) {
                relink(nav, baked, to);
                LIST_PUSH(space->touched, to);
            }
        }
    }
    for (size_t piece = baked->polys.count; piece < nav->polys.count; piece++)
        relink(nav, baked, (uint32_t)piece);
}

void mesh_carve(Space *base) {
    MeshSpace *space = (MeshSpace *)base;
    const Nav *baked = &mesh_of(base)->floor.nav;
    for (size_t i = 0; i < space->touched.count; i++) {
        uint32_t index = space->touched.items[i];
        space->nav.polys.items[index] = baked->polys.items[index];
        space->stale[index / DETOUR_BLOCK] = true;
    }
    space->touched.count = 0;
    space->nav.polys.count = baked->polys.count;
    space->nav.portals.count = baked->portals.count;

    list_cuts(space);
    for (size_t cut = 0; cut < space->cuts.count;)
        cut = carve_polygon(space, cut);
    relink_around(space, baked);

    for (size_t i = 0; i < space->touched.count; i++)
        space->stale[space->touched.items[i] / DETOUR_BLOCK] = true;
    for (uint32_t block = 0; block < block_count(space->nav.polys.count); block++) {
        if (space->stale[block] || block >= baked->polys.count / DETOUR_BLOCK)
            detour_set_block(space->detour, &space->nav, block);
        space->stale[block] = false;
    }
}
