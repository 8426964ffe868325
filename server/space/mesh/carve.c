// New pieces and portals are appended, and those that they replace lie unused until there are
// enough to be worth starting afresh. So a polygon's index depends on what has gone before, and no
// result may depend on one.
#include "space/mesh/carve.h"

#include "space/mesh/cut.h"
#include "space/mesh/deck_hops.h"
#include "space/mesh/decks.h"
#include "space/mesh/hops.h"

enum { SPARE = 8192 }; // unused polygons and portals that are always put up with
enum { STALE_PORTALS = 1, STALE_PIECES = 2 };

static void mark(MeshSpace *space, uint32_t base, uint8_t stale) {
    if (!space->stale.items[base])
        LIST_PUSH(space->touched, base);
    space->stale.items[base] |= stale;
}

static void mark_near(MeshSpace *space, const Obstacle *obstacle) {
    const MeshLevel *level = &space->view;
    Box box = box_widened(obstacle->extent, obstacle->has_top ? 2 * mesh_apron_m(level)
                                                              : 1.5f * level->walker.radius_m);
    FloorWalk walk = floor_near(&level->floor, box);
    for (uint32_t base; (base = floor_next(&level->floor, &walk)) != NAV_NONE;)
        if (boxes_touch(box, level->floor.grounds.items[base].box))
            mark(space, base, STALE_PIECES);
}

// Lists in `cuts`, in rising order, the polygons that one may share an edge with before any
// cutting.
static void list_neighbours(MeshSpace *space, uint32_t base) {
    const Floor *floor = &space->view.floor;
    const NavPoly *whole = &floor->nav.polys.items[base];
    Box box = box_widened(floor->grounds.items[base].box, NAV_TOUCH_M);
    space->cuts.count = 0;
    for (uint32_t i = 0; i < whole->portal_count; i++)
        LIST_PUSH(space->cuts, (Sorted){floor->nav.portals.items[whole->first_portal + i].to});
    if (floor->grounds.count == floor->indexed)
        return;
    size_t baked = space->cuts.count;
    FloorWalk walk = floor_near(floor, box);
    for (uint32_t other; (other = floor_next(floor, &walk)) != NAV_NONE;)
        if (other != base && (base >= floor->indexed || other >= floor->indexed))
            LIST_PUSH(space->cuts, (Sorted){other});
    sort_by_key(space->cuts.items + baked, space->cuts.count - baked);
}

static void link_to(MeshSpace *space, uint32_t index, uint32_t base) {
    Nav *nav = &space->nav;
    const Floor *floor = &space->view.floor;
    uint32_t own = nav->polys.items[index].base;
    Box box = box_widened(nav->polys.items[index].box, 2 * NAV_TOUCH_M);
    if (!boxes_touch(box, floor->grounds.items[base].box))
        return;
    for (NavPieces to = nav_pieces(nav, base); to.first < to.end; to.first++) {
        NavPortal portal;
        if (to.first == index || !boxes_touch(box, nav->polys.items[to.first].box) ||
            !nav_shared_edge(&nav->polys.items[index], &nav->polys.items[to.first], &portal))
            continue;
        Vec2 middle = vec2_scale(vec2_add(portal.a, portal.b), 0.5f);
        portal.to = to.first;
        if ((own < floor->indexed && base < floor->indexed) ||
            fabsf(floor_height(floor, own, middle) - floor_height(floor, base, middle)) <=
                mesh_step_m(&space->view))
            LIST_PUSH(nav->portals, portal);
    }
}

// A piece's neighbours are among its siblings, and what has become of its polygon's neighbours.
static void relink(MeshSpace *space, uint32_t base) {
    Nav *nav = &space->nav;
    list_neighbours(space, base);
    for (NavPieces own = nav_pieces(nav, base); own.first < own.end; own.first++) {
        NavPoly *poly = &nav->polys.items[own.first];
        poly->first_portal = (uint32_t)nav->portals.count;
        link_to(space, own.first, base);
        for (size_t i = 0; i < space->cuts.count; i++)
            if (!i || space->cuts.items[i].key != space->cuts.items[i - 1].key)
                link_to(space, own.first, (uint32_t)space->cuts.items[i].key);
        poly->portal_count = (uint32_t)nav->portals.count - poly->first_portal;
    }
}

static void carve_polygon(MeshSpace *space, uint32_t base) {
    NavPoly whole = space->view.floor.nav.polys.items[base];
    if (mesh_cut(space, base)) {
        whole.carved = true;
        whole.portal_count = 0;
        whole.first_piece = (uint32_t)space->nav.polys.count;
        for (; whole.piece_count < space->pieces[0].count; whole.piece_count++)
            LIST_PUSH(space->nav.polys, space->pieces[0].items[whole.piece_count]);
    }
    space->nav.polys.items[base] = whole;
}

static void carve_marked(MeshSpace *space) {
    for (size_t i = 0, count = space->touched.count; i < count; i++) {
        carve_polygon(space, space->touched.items[i]);
        list_neighbours(space, space->touched.items[i]);
        for (size_t j = 0; j < space->cuts.count; j++)
            mark(space, (uint32_t)space->cuts.items[j].key, STALE_PORTALS);
    }
    for (size_t i = 0; i < space->touched.count; i++) {
        relink(space, space->touched.items[i]);
        space->stale.items[space->touched.items[i]] = 0;
    }
    space->touched.count = 0;
}

static void start_afresh(MeshSpace *space) {
    const Floor *floor = &space->view.floor;
    Nav *nav = &space->nav;
    nav->polys.count = nav->portals.count = 0;
    for (size_t i = 0; i < floor->indexed; i++)
        LIST_PUSH(nav->polys, floor->nav.polys.items[i]);
    for (size_t i = 0; i < floor->nav.portals.count; i++)
        LIST_PUSH(nav->portals, floor->nav.portals.items[i]);
    // The polygons of walkable boxes come next, and are given room to double.
    space->most_bases = 2 * (uint32_t)floor->grounds.count - floor->indexed;
    while (nav->polys.count < space->most_bases)
        LIST_PUSH(nav->polys, (NavPoly){0});
    memset(LIST_RESERVE(space->stale, space->most_bases + 1), 0, space->most_bases);
    for (size_t i = 0; i < space->space.obstacles.all.count; i++)
        if (space->space.obstacles.all.items[i].hash)
            mark_near(space, &space->space.obstacles.all.items[i]);
    for (size_t i = 0; i < space->space.patches.all.count; i++)
        mark_near(space, &space->space.patches.all.items[i]);
    carve_marked(space);
    space->most_parts = 3 * (nav->polys.count + nav->portals.count) + SPARE;
}

static bool is_same_ground(const NavPoly *before, const NavPoly *now) {
    bool same = before->count == now->count;
    for (uint32_t i = 0; same && i < now->count; i++)
        same = vec3_distance(before->corners[i], now->corners[i]) == 0;
    return same;
}

// The polygons of boxes have been numbered afresh, though most keep their numbers. Marks the places
// that hold another now, and whatever led into them.
static void mark_renumbered(MeshSpace *space) {
    const Floor *floor = &space->view.floor;
    Nav *nav = &space->nav;
    for (uint32_t base = floor->indexed; base < space->most_bases; base++) {
        bool exists = base < floor->grounds.count;
        if (exists && is_same_ground(&nav->polys.items[base], &floor->nav.polys.items[base]))
            continue;
        for (NavPieces old = nav_pieces(nav, base); old.first < old.end; old.first++) {
            const NavPoly *piece = &nav->polys.items[old.first];
            for (uint32_t i = 0; i < piece->portal_count; i++) {
                uint32_t to = nav->portals.items[piece->first_portal + i].to;
                if (nav->polys.items[to].base < floor->grounds.count)
                    mark(space, nav->polys.items[to].base, STALE_PIECES);
            }
        }
        if (exists)
            mark(space, base, STALE_PIECES);
    }
    for (size_t base = floor->grounds.count; base < space->most_bases; base++)
        nav->polys.items[base] = (NavPoly){0};
}

void mesh_carve(Space *base) {
    MeshSpace *space = (MeshSpace *)base;
    bool decks = false;
    for (size_t i = 0; i < base->changed.count; i++)
        decks |= base->changed.items[i].has_top;
    if (decks) {
        mesh_lay_decks(space);
        mesh_scout_decks(space);
        mesh_links_changed(base);
    }
    if (space->view.floor.grounds.count > space->most_bases ||
        space->nav.polys.count + space->nav.portals.count > space->most_parts) {
        start_afresh(space);
        return;
    }
    for (size_t i = 0; i < base->changed.count; i++)
        mark_near(space, &base->changed.items[i]);
    if (decks)
        mark_renumbered(space);
    carve_marked(space);
}

Space *mesh_space_new(const Level *base) {
    MeshSpace *space = memory_new(1, sizeof *space);
    space->space.level = base;
    space->view = *(const MeshLevel *)base;
    start_afresh(space);
    mesh_links_changed(&space->space);
    return &space->space;
}

void mesh_space_free(Space *base) {
    MeshSpace *space = (MeshSpace *)base;
    mesh_free_decks(space);
    LIST_FREE(space->nav.polys);
    LIST_FREE(space->nav.portals);
    LIST_FREE(space->placed);
    LIST_FREE(space->deck_hops);
    LIST_FREE(space->walkways);
    LIST_FREE(space->stale);
    LIST_FREE(space->touched);
    LIST_FREE(space->cuts);
    LIST_FREE(space->pieces[0]);
    LIST_FREE(space->pieces[1]);
    free(space);
}
