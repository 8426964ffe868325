#include "space/grid/overlay.h"

#include "space/grid/hops.h"
#include "space/grid/sight.h"

// The cells that a stretch overlaps by more than a tenth of a cell, or a quarter of itself.
static void cover_cells(double *low, double *high, int cells) {
    double sliver = grid_clamp((*high - *low) / 4, 0, 0.1);
    *low = grid_clamp(grid_floor(*low + sliver), 0, cells);
    *high = grid_clamp(-grid_floor(sliver - *high), 0, cells);
}

CellRect grid_rect(const GridLevel *grid, Box box) {
    GridPoint low = grid_from_world(grid, box.low), high = grid_from_world(grid, box.high);
    return (CellRect){(int)(low.x + 0.5), (int)(low.y + 0.5), (int)(high.x + 0.5),
                      (int)(high.y + 0.5)};
}

bool grid_footprint(const Level *level, Obstacle *obstacle) {
    const GridLevel *grid = (const GridLevel *)level;
    Box box = obstacle->extent;
    GridPoint low = grid_from_world(grid, box.low), high = grid_from_world(grid, box.high);
    cover_cells(&low.x, &high.x, grid->plan.width);
    cover_cells(&low.y, &high.y, grid->plan.height);
    Box cells = {grid_to_world(grid, low), grid_to_world(grid, high)};
    // The cells of a turned box stick out from it, by half a cell on average.
    Box *footprint = &obstacle->footprint;
    *footprint = obstacle->turned ? box_widened(*footprint, grid->plan.cell_m / 2) : cells;
    footprint->low.z = -1000;
    footprint->high.z = 1000;
    obstacle->extent = box_union(box, obstacle_bounds(obstacle, *footprint));
    return low.x < high.x && low.y < high.y;
}

// An obstacle's cells come as rectangles: one, or if it is turned one for each row.
typedef struct {
    const GridLevel *grid;
    const Obstacle *obstacle;
    int row, end_row;
} Strips;

static Strips strips_of(const GridLevel *grid, const Obstacle *obstacle) {
    if (!obstacle->turned)
        return (Strips){grid, obstacle, 0, 1};
    Box box = obstacle_bounds(obstacle, obstacle->given.box);
    GridPoint low = grid_from_world(grid, box.low), high = grid_from_world(grid, box.high);
    cover_cells(&low.y, &high.y, grid->plan.height);
    return (Strips){grid, obstacle, (int)low.y, (int)high.y};
}

static bool next_strip(Strips *strips, CellRect *rect) {
    const Obstacle *obstacle = strips->obstacle;
    if (strips->row >= strips->end_row)
        return false;
    int row = strips->row++;
    if (!obstacle->turned) {
        *rect = grid_rect(strips->grid, obstacle->footprint);
        return true;
    }
    Box box = obstacle->given.box;
    const Vec3 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        GridPoint a = grid_from_far(strips->grid, obstacle_turn(obstacle, corners[i], 1));
        GridPoint b = grid_from_far(strips->grid, obstacle_turn(obstacle, corners[(i + 1) % 4], 1));
        if (a.y == b.y || grid_max(a.y, b.y) < row || grid_min(a.y, b.y) > row + 1)
            continue;
        for (int y = row; y <= row + 1; y++) {
            double x = grid_between(a, b, grid_clamp((y - a.y) / (b.y - a.y), 0, 1)).x;
            low = grid_min(low, x);
            high = grid_max(high, x);
        }
    }
    low = grid_clamp(low, 0, strips->grid->plan.width);
    high = grid_clamp(high, low, strips->grid->plan.width);
    cover_cells(&low, &high, strips->grid->plan.width);
    *rect = (CellRect){(int)low, row, (int)high, row + (low < high)};
    return true;
}

static bool is_stamped(const SpaceObstacle *given, const SpaceRoute *route) {
    if (route && route->sound)
        return given->muffles;
    return given->stops_feet && !(route && obstacle_lets_pass(given, route));
}

void grid_view_update(GridView *view, const Space *space, int span, const SpaceRoute *route) {
    const GridSpace *own = (const GridSpace *)space;
    const GridLevel *grid = grid_of(space);
    const BitGrid *bare = route && route->sound
                              ? grid->has_low_cover ? &grid->mufflers : &grid->solid
                          : own->bridged.rows.memory ? &own->bridged
                                                     : &grid->solid;
    if (!view->bits.rows.memory || view->bridges != own->bridges) {
        grid_view_free(view);
        bitgrid_erode(&view->bits, bare, span);
        if (span > 1)
            bitgrid_erode(&view->unstamped, &view->bits, 1);
        view->bridges = own->bridges;
    }
    for (size_t i = 0; i < view->stamps.count; i++)
        bitgrid_restore(&view->bits, view->stamps.items[i], span > 1 ? &view->unstamped : bare);
    view->stamps.count = 0;
    for (size_t i = 0; i < space->obstacles.all.count; i++) {
        const Obstacle *obstacle = &space->obstacles.all.items[i];
        if (!is_stamped(&obstacle->given, route))
            continue;
        Strips strips = strips_of(grid, obstacle);
        for (CellRect rect; next_strip(&strips, &rect);) {
            if (rect.x0 >= rect.x1 || rect.y0 >= rect.y1)
                continue;
            rect.x0 = rect.x0 < span ? 0 : rect.x0 - span + 1;
            rect.y0 = rect.y0 < span ? 0 : rect.y0 - span + 1;
            bitgrid_fill(&view->bits, rect, true);
            LIST_PUSH(view->stamps, rect);
        }
    }
}

void grid_view_free(GridView *view) {
    bitgrid_free(&view->bits);
    bitgrid_free(&view->unstamped);
    LIST_FREE(view->stamps);
}

static void lay_bridges(GridSpace *own) {
    const Obstacles *obstacles = &own->space.obstacles;
    const GridLevel *grid = grid_of(&own->space);
    own->bridges = obstacles->floor_hash;
    bitgrid_free(&own->bridged);
    if (obstacles->top_count)
        bitgrid_erode(&own->bridged, &grid->solid, 1);
    for (size_t i = 0; i < obstacles->all.count; i++) {
        if (!obstacles->all.items[i].given.walkable)
            continue;
        Strips strips = strips_of(grid, &obstacles->all.items[i]);
        for (CellRect rect; next_strip(&strips, &rect);)
            bitgrid_fill(&own->bridged, rect, false);
    }
}

void grid_obstacles_changed(Space *space) {
    GridSpace *own = (GridSpace *)space;
    if (own->bridges != space->obstacles.floor_hash)
        lay_bridges(own);
    if (space->changed.count || !own->revision)
        grid_view_update(&own->view, space, 1, NULL);
    own->revision++;
}

static bool patch_holds(const GridLevel *grid, const Obstacle *patch, int x, int y) {
    if (patch->given.patch == SPACE_PATCH_ALL)
        return true;
    Vec3 at = grid_to_world(grid, (GridPoint){x + 0.5, y + 0.5}), lamp = obstacle_centre(patch);
    if (patch->given.patch == SPACE_PATCH_AMBIENT)
        return level_light(&grid->level, at) >= 0.5f;
    return vec2_length(vec3_toward(lamp, at)) <= patch->given.box.high.x - lamp.x &&
           grid_sight(&grid->level, lamp, vec3_raise(at, SPACE_LOW_COVER_M + 0.1f), NULL);
}

// Works out afresh the marks of the cells in a box.
static void mark_cells(GridSpace *own, Box box) {
    const GridLevel *grid = grid_of(&own->space);
    CellRect within = grid_rect(grid, box_widened(box, grid->plan.cell_m));
    within.x1 = within.x1 < grid->plan.width ? within.x1 : grid->plan.width;
    within.y1 = within.y1 < grid->plan.height ? within.y1 : grid->plan.height;
    for (int y = within.y0; y < within.y1; y++)
        for (int x = within.x0; x < within.x1; x++)
            own->marks[y * grid->plan.width + x] = 0;
    ObstacleWalk walk =
        obstacles_near(&own->space.patches, box.low, box.high, 2 * grid->plan.cell_m);
    for (const Obstacle *patch; (patch = obstacles_next(&walk));) {
        Strips strips = strips_of(grid, patch);
        for (CellRect rect; patch->given.marks && next_strip(&strips, &rect);) {
            rect = grid_overlap(rect, within);
            for (int y = rect.y0; y < rect.y1; y++)
                for (int x = rect.x0; x < rect.x1; x++)
                    if (patch_holds(grid, patch, x, y))
                        own->marks[y * grid->plan.width + x] |= patch->given.marks;
        }
    }
}

void grid_patches_changed(Space *space) {
    GridSpace *own = (GridSpace *)space;
    const GridPlan *plan = &grid_of(space)->plan;
    if (!own->marks) {
        own->marks = memory_new((size_t)plan->width * (size_t)plan->height, sizeof(FloorMarks));
        mark_cells(own, space->level->bounds);
        return;
    }
    for (size_t i = 0; i < space->changed.count; i++)
        mark_cells(own, space->changed.items[i].extent);
}

Space *grid_space_new(const Level *level) {
    GridSpace *own = memory_new(1, sizeof *own);
    own->space.level = level;
    grid_obstacles_changed(&own->space);
    grid_links_changed(&own->space);
    return &own->space;
}

void grid_space_free(Space *space) {
    GridSpace *own = (GridSpace *)space;
    grid_view_free(&own->view);
    bitgrid_free(&own->bridged);
    free(own->marks);
    LIST_FREE(own->hops);
    free(own);
}
