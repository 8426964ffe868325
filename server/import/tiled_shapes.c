// The outlines of Tiled's objects and collision shapes, and the cells that they cover.
#include "import/tiled.h"
#include "space/polygon.h"

enum { ELLIPSE_POINTS = 24, CAPSULE_POINTS = ELLIPSE_POINTS + 4 };
// A shape that reaches less far than this into a cell leaves it alone.
#define SLIVER 0.15f

static Vec2 frame_way(Frame frame, Vec2 way) {
    return vec2_add(vec2_scale(frame.across, way.x), vec2_scale(frame.down, way.y));
}

Vec2 frame_point(Frame frame, Vec2 at) {
    return vec2_add(frame.origin, frame_way(frame, at));
}

Frame frame_within(Frame outer, Frame inner) {
    return (Frame){frame_point(outer, inner.origin), frame_way(outer, inner.across),
                   frame_way(outer, inner.down)};
}

Frame frame_turned(Vec2 origin, float degrees) {
    Vec2 across = degrees == 0 ? (Vec2){1, 0} : vec2_heading(degrees);
    return (Frame){origin, across, {-across.y, across.x}};
}

Frame tiled_projection(const TiledMap *map) {
    // An isometric map measures objects along its own axes, in pixels of a tile's height.
    float wide = map->tile_px.x / map->tile_px.y / 2;
    if (map->isometric)
        return (Frame){{0, 0}, {wide, 0.5f}, {-wide, 0.5f}};
    return (Frame){
        {0, 0}, {1, map->skew_px.y / map->tile_px.x}, {map->skew_px.x / map->tile_px.y, 1}};
}

Frame tiled_screen(const TiledMap *map) {
    Vec2 per = {1 / map->tile_px.x, 1 / map->tile_px.y};
    if (map->isometric)
        return (Frame){{0, 0}, {per.x, -per.x}, {per.y, per.y}};
    Frame skew = tiled_projection(map);
    float undo = 1 / (1 - skew.across.y * skew.down.x);
    return frame_within(
        (Frame){{0, 0}, {per.x, 0}, {0, per.y}},
        (Frame){{0, 0}, {undo, -skew.across.y * undo}, {-skew.down.x * undo, undo}});
}

// A rectangle whose shorter sides are half circles: each quarter of a circle, moved to its corner.
static void trace_capsule(Outline *outline, Vec2 size) {
    float radius = maths_min(fabsf(size.x), fabsf(size.y)) / 2;
    Vec2 reach = {fabsf(size.x) / 2 - radius, fabsf(size.y) / 2 - radius};
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec2 centre = {size.x / 2 + (quarter == 0 || quarter == 3 ? reach.x : -reach.x),
                       size.y / 2 + (quarter < 2 ? reach.y : -reach.y)};
        for (int step = 0; step <= ELLIPSE_POINTS / 4; step++) {
            Vec2 way = vec2_heading(90.0f * (float)quarter + 360.0f / ELLIPSE_POINTS * (float)step);
            outline->points[outline->count++] = vec2_add(centre, vec2_scale(way, radius));
        }
    }
    outline->closed = true;
}

Outline tiled_outline(Arena *arena, const Doc *object, Frame frame) {
    const Doc *polygon = doc_get(object, "polygon");
    const Doc *points = polygon ? polygon : doc_get(object, "polyline");
    Vec2 size = tiled_pair(object, "width", "height");
    Outline outline = {ARENA_NEW(arena, Vec2, CAPSULE_POINTS + (points ? points->count : 0))};
    if (doc_first(points)) {
        DOC_EACH(point, points)
            outline.points[outline.count++] = tiled_pair(point, "x", "y");
        outline.closed = polygon;
    } else if (size.x == 0 && size.y == 0) {
        outline.count = 1;
    } else if (doc_bool(doc_get(object, "capsule"), false)) {
        trace_capsule(&outline, size);
    } else if (doc_bool(doc_get(object, "ellipse"), false)) {
        for (; outline.count < ELLIPSE_POINTS; outline.count++) {
            Vec2 way = vec2_heading(360.0f / ELLIPSE_POINTS * (float)outline.count);
            outline.points[outline.count] =
                (Vec2){size.x * (1 + way.x) / 2, size.y * (1 + way.y) / 2};
        }
        outline.closed = true;
    } else {
        outline.points[1].x = outline.points[2].x = size.x;
        outline.points[2].y = outline.points[3].y = size.y;
        outline.count = 4;
        outline.closed = true;
    }
    for (size_t i = 0; i < outline.count; i++) {
        Vec2 at = frame_point(frame, outline.points[i]);
        outline.points[i] = (Vec2){maths_clamp(at.x, -1e5f, 1e5f), maths_clamp(at.y, -1e5f, 1e5f)};
    }
    return outline;
}

void tiled_mark_cell(Cells *cells, size_t index, Marks marks, uint8_t dark_light) {
    if (marks.dark && cells->light[index] > dark_light)
        cells->light[index] = dark_light;
    if (marks.surface)
        cells->surface[index] = marks.surface;
    // A collision layer is often painted over windows and crates too.
    bool finer = cells->cells[index] == GRID_GLASS || cells->cells[index] == GRID_LOW_COVER;
    if (marks.terrain < TERRAINS && !(marks.terrain == TERRAIN_WALL && finer))
        cells->cells[index] = (uint8_t)marks.terrain;
}

static void stamp_run(TiledMap *map, int first, int last, int row, Marks marks) {
    const GridPlan *plan = &map->cells.plan;
    row -= plan->first_row;
    first = first > plan->first_column ? first - plan->first_column : 0;
    last -= plan->first_column;
    map->work++;
    uint8_t dark_light = cells_light(map->job->settings.dark_light);
    for (; row >= 0 && row < plan->height && first <= last && first < plan->width; first++) {
        tiled_mark_cell(&map->cells, (size_t)row * (size_t)plan->width + (size_t)first, marks,
                        dark_light);
        map->work++;
    }
}

// The cells of one row whose middles are inside.
static void stamp_row(TiledMap *map, Outline outline, int row, Marks marks, float *crossings) {
    Polygon polygon = {outline.points, (uint32_t)outline.count};
    size_t count = polygon_crossings(polygon, (float)row + 0.5f, crossings);
    map->work += (int64_t)outline.count;
    for (size_t i = 0; i + 1 < count; i += 2)
        stamp_run(map, maths_round(crossings[i]), maths_round(crossings[i + 1]) - 1, row, marks);
}

// The cell that a coordinate of an outline counts for, given the outline's extent on that axis.
// False where it only grazes one; but what is thinner than a cell must block somewhere.
static bool cell_under(float at, float low, float high, bool closed, int *cell) {
    bool thin = high - low < 1 - 2 * SLIVER;
    *cell = maths_floor(thin ? (low + high) / 2 : maths_clamp(at, low + 0.01f, high - 0.01f));
    float within = at - (float)*cell;
    return thin || !closed || (within >= SLIVER && within <= 1 - SLIVER);
}

void tiled_stamp(TiledMap *map, Outline outline, Marks marks) {
    if (!map->cells.cells || outline.count < 2 ||
        (marks.terrain == TERRAINS && !marks.dark && !marks.surface))
        return;
    Vec2 low = outline.points[0], high = low;
    for (size_t i = 0; i < outline.count; i++) {
        Vec2 at = outline.points[i];
        low = (Vec2){maths_min(low.x, at.x), maths_min(low.y, at.y)};
        high = (Vec2){maths_max(high.x, at.x), maths_max(high.y, at.y)};
    }
    float *crossings = memory_new(outline.count, sizeof *crossings);
    for (int row = maths_floor(low.y); outline.closed && row <= maths_floor(high.y); row++)
        if (map->work <= TILED_MAX_TILES)
            stamp_row(map, outline, row, marks, crossings);
    free(crossings);
    for (size_t i = 0; i + !outline.closed < outline.count && map->work <= TILED_MAX_TILES; i++) {
        Vec2 from = outline.points[i],
             way = vec2_sub(outline.points[(i + 1) % outline.count], from);
        int steps = 1 + maths_floor(vec2_length(way) * 8), column, row;
        map->work += 4 * (int64_t)steps;
        for (int step = 0; step <= steps; step++) {
            Vec2 at = vec2_add(from, vec2_scale(way, (float)step / (float)steps));
            if (cell_under(at.x, low.x, high.x, outline.closed, &column) &&
                cell_under(at.y, low.y, high.y, outline.closed, &row))
                stamp_run(map, column, column, row, marks);
        }
    }
}

// Tiled swaps the axes first, and then mirrors.
static Frame flipped(Frame frame, uint32_t gid) {
    if (gid & TILED_FLIP_ACROSS)
        frame = frame_within(frame, (Frame){{1, 0}, {-1, 0}, {0, 1}});
    if (gid & TILED_FLIP_DOWN)
        frame = frame_within(frame, (Frame){{0, 1}, {1, 0}, {0, -1}});
    if (gid & TILED_FLIP_DIAGONAL)
        frame = frame_within(frame, (Frame){{0, 0}, {0, 1}, {1, 0}});
    return frame;
}

void tiled_stamp_tile(TiledMap *map, const Tile *tile, uint32_t gid, Frame frame) {
    Frame pixels = {{0, 0}, {1 / tile->size_px.x, 0}, {0, 1 / tile->size_px.y}};
    frame = frame_within(flipped(frame, gid), pixels);
    Arena arena = {0};
    DOC_EACH(shape, tile->shapes) {
        Frame own = frame_turned(tiled_pair(shape, "x", "y"), tiled_pair(shape, "rotation", "").x);
        tiled_stamp(map, tiled_outline(&arena, shape, frame_within(frame, own)),
                    tiled_marks_of_shape(map, shape, &arena));
        map->work += 64;
    }
    arena_free(&arena);
}
