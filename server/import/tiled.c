// A Tiled map into a grid: its layers, its extent and its tiles.
#include "import/tiled.h"

#include <string.h>

// A rectangle of cells: a whole layer, or one chunk of it.
typedef struct {
    int column, row, width, height;
} Patch;

typedef struct {
    TiledMap *map;
    LIST(uint32_t) gids;
    bool *painted; // cells with a tile on any layer
    bool has_ground;
} Painter;

static void gather_layers(TiledMap *map, const Doc *list, Layer group) {
    DOC_EACH(doc, list) {
        Layer layer = group;
        layer.doc = doc;
        layer.name = doc_text(doc_get(doc, "name"), "");
        layer.offset_px = vec2_add(group.offset_px, tiled_pair(doc, "offsetx", "offsety"));
        Doc *properties =
            tiled_class_properties(map, map->arena, doc_text(doc_get(doc, "class"), ""));
        tiled_add_properties(map, properties, doc_get(doc, "properties"));
        tiled_mark_layer(map, &layer, properties);
        LIST_PUSH_IN(map->arena, map->layers, layer);
        gather_layers(map, doc_get(doc, "layers"), layer);
    }
}

static bool has_tiles(const Layer *layer) {
    return !strcmp(doc_text(doc_get(layer->doc, "type"), ""), "tilelayer");
}

static bool is_infinite(const TiledMap *map) {
    return tiled_number(map->doc, "infinite", 0) != 0;
}

static const Doc *first_patch(const TiledMap *map, const Layer *layer) {
    const Doc *chunks = doc_get(layer->doc, "chunks");
    if (!has_tiles(layer))
        return NULL;
    return chunks || (is_infinite(map) && !*doc_text(doc_get(layer->doc, "data"), ""))
               ? doc_first(chunks)
               : layer->doc;
}

static const Doc *next_patch(const Layer *layer, const Doc *patch) {
    return patch == layer->doc ? NULL : patch->next;
}

static Patch patch_of(const TiledMap *map, const Layer *layer, const Doc *doc) {
    Vec2 at = tiled_pair(doc, "x", "y");
    Vec2 size = tiled_pair(doc_get(doc, "width") ? doc : map->doc, "width", "height");
    // An isometric layer is offset to show height, which does not move it over the ground.
    if (!map->isometric)
        at = vec2_add(at, frame_point(tiled_screen(map), layer->offset_px));
    return (Patch){maths_round(maths_clamp(at.x, -1e8f, 1e8f)),
                   maths_round(maths_clamp(at.y, -1e8f, 1e8f)), maths_floor(size.x),
                   maths_floor(size.y)};
}

// Checks every size before anything is unpacked. An infinite map is as large as its chunks.
static bool measure(TiledMap *map, Patch *extent) {
    int low[2] = {INT32_MAX, INT32_MAX}, high[2] = {INT32_MIN, INT32_MIN};
    int64_t tiles = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const Layer *layer = &map->layers.items[i];
        for (const Doc *doc = first_patch(map, layer); doc; doc = next_patch(layer, doc)) {
            Patch patch = patch_of(map, layer, doc);
            int64_t count = (int64_t)patch.width * patch.height;
            if (patch.width < 0 || patch.height < 0 || count > GRID_MAX_CELLS)
                return report_error(map->report, doc->where,
                                    "layer '%s' is %d by %d cells; the limit is %d in all",
                                    layer->name, patch.width, patch.height, GRID_MAX_CELLS);
            tiles += count;
            if (tiles > TILED_MAX_TILES)
                return report_error(map->report, doc->where,
                                    "the layers hold more than %d cells between them",
                                    TILED_MAX_TILES);
            int starts[2] = {patch.column, patch.row}, sizes[2] = {patch.width, patch.height};
            for (int axis = 0; axis < 2 && count; axis++) {
                int end = starts[axis] + sizes[axis];
                low[axis] = starts[axis] < low[axis] ? starts[axis] : low[axis];
                high[axis] = end > high[axis] ? end : high[axis];
            }
        }
    }
    if (is_infinite(map) && tiles)
        *extent = (Patch){low[0], low[1], high[0] - low[0], high[1] - low[1]};
    return true;
}

// Whether a tile's picture is just its cell, so that any shape in it counts for that cell.
static bool fits_cell(const TiledMap *map, const Tileset *tileset, const Tile *tile) {
    return map->isometric || map->oblique ||
           (tile->size_px.x == map->tile_px.x && tile->size_px.y == map->tile_px.y &&
            tileset->offset_px.x == 0 && tileset->offset_px.y == 0) ||
           !strcmp(doc_text(doc_get(tileset->doc, "tilerendersize"), ""), "grid");
}

// A larger picture grows up and to the right from its cell.
static void stamp_large(TiledMap *map, uint32_t gid, int column, int row) {
    TilesetUse use = tiled_use(map, gid);
    const Tile *tile = tiled_tile(use, gid);
    Vec2 size =
        gid & TILED_FLIP_DIAGONAL ? (Vec2){tile->size_px.y, tile->size_px.x} : tile->size_px;
    Frame cell = tiled_screen(map);
    cell.origin = (Vec2){(float)column, (float)row + 1};
    Vec2 corner = vec2_add(use.tileset->offset_px, (Vec2){0, -size.y});
    tiled_stamp_tile(map, tile, gid, frame_within(cell, (Frame){corner, {size.x, 0}, {0, size.y}}));
}

typedef struct {
    uint32_t id;
    Marks marks;
    bool large; // its shapes are to be stamped where they fall
} Brush;

static Brush brush_for(const TiledMap *map, const Layer *layer, uint32_t id) {
    TilesetUse use = tiled_use(map, id);
    const Tile *tile = tiled_tile(use, id);
    Brush brush = {id, tile ? tiled_marks_over(tile->marks, layer->marks) : layer->marks};
    if (tile && doc_first(tile->shapes) && brush.marks.terrain == TERRAINS) {
        brush.large = !fits_cell(map, use.tileset, tile);
        brush.marks = brush.large ? brush.marks : tiled_marks_over(brush.marks, tile->shape_marks);
    }
    return brush;
}

static void paint(Painter *painter, const Layer *layer, Patch patch) {
    TiledMap *map = painter->map;
    const GridPlan *plan = &map->cells.plan;
    uint8_t dark_light = cells_light(map->job->settings.dark_light);
    Brush brushes[256] = {0}; // the last seen with each low byte
    const uint32_t *gid = painter->gids.items;
    for (int row = patch.row; row < patch.row + patch.height; row++) {
        for (int column = patch.column; column < patch.column + patch.width; column++, gid++) {
            uint32_t id = *gid & TILED_ID_BITS;
            int x = column - plan->first_column, y = row - plan->first_row;
            if (!id || x < 0 || y < 0 || x >= plan->width || y >= plan->height)
                continue;
            Brush *brush = &brushes[id % COUNT_OF(brushes)];
            if (brush->id != id)
                *brush = brush_for(map, layer, id);
            size_t index = (size_t)y * (size_t)plan->width + (size_t)x;
            painter->painted[index] = true;
            tiled_mark_cell(&map->cells, index, brush->marks, dark_light);
            if (brush->large && map->work <= TILED_MAX_TILES)
                stamp_large(map, *gid, column, row);
        }
    }
}

static bool read_layer(Painter *painter, const Layer *layer, Doc *summary) {
    TiledMap *map = painter->map;
    int64_t tiles = 0;
    for (const Doc *doc = first_patch(map, layer); doc; doc = next_patch(layer, doc)) {
        Patch patch = patch_of(map, layer, doc);
        size_t count = (size_t)patch.width * (size_t)patch.height;
        LIST_RESERVE(painter->gids, count + 1);
        Error error;
        if (!tiled_decode(layer->doc, doc, painter->gids.items, count, &error))
            return report_add(map->report, &error);
        for (size_t i = 0; i < count; i++)
            tiles += (painter->gids.items[i] & TILED_ID_BITS) != 0;
        if (count && map->cells.cells && !layer->ignored)
            paint(painter, layer, patch);
    }
    painter->has_ground |= layer->ground && !layer->ignored && tiles;
    doc_add_text(summary, "name", layer->name);
    doc_add_int(summary, "tiles", tiles);
    return true;
}

static bool read_tiles(TiledMap *map, Doc *summaries) {
    size_t count = (size_t)map->cells.plan.width * (size_t)map->cells.plan.height;
    Painter painter = {map, .painted = ARENA_NEW(map->arena, bool, count)};
    bool ok = true;
    for (size_t i = 0; ok && i < map->layers.count; i++)
        if (has_tiles(&map->layers.items[i]))
            ok = read_layer(&painter, &map->layers.items[i], doc_add_map(summaries, NULL));
    LIST_FREE(painter.gids);
    int empty = map->job->settings.empty;
    if (empty == EMPTY_WALL || (empty == EMPTY_AUTO && painter.has_ground))
        for (size_t i = 0; i < count; i++)
            if (!painter.painted[i] && map->cells.cells[i] == GRID_FLOOR)
                map->cells.cells[i] = GRID_WALL;
    return ok;
}

static bool finish(TiledMap *map) {
    LevelJob *job = map->job;
    if (map->work > TILED_MAX_TILES)
        return report_error(map->report, job->where,
                            "the map's shapes cover more than %d cells between them",
                            TILED_MAX_TILES);
    int64_t walls = cells_finish(job, &map->cells);
    if (walls == (int64_t)map->cells.plan.width * map->cells.plan.height)
        report_warning(map->report, job->where, "the map has no floor: every cell is a wall");
    if (walls == 0)
        report_warning(
            map->report, job->where,
            "the map has no walls at all; name a layer 'Walls', give tiles a `solid` "
            "property or a collision shape, or say which are walls in the level's `wall`");
    return walls >= 0;
}

bool tiled_read(LevelJob *job) {
    TiledMap map = {job, job->loader->scratch, job->loader->report,
                    tiled_file(job, job->file, "map")};
    if (!map.doc)
        return false;
    const char *orientation = doc_text(doc_get(map.doc, "orientation"), NULL);
    map.tile_px = tiled_pair(map.doc, "tilewidth", "tileheight");
    Vec2 size = tiled_pair(map.doc, "width", "height");
    if (!orientation || map.tile_px.x < 1 || map.tile_px.y < 1 || !doc_get(map.doc, "width"))
        return report_error(map.report, map.doc->where,
                            "not a Tiled map: it needs `orientation`, `width`, `height`, "
                            "`tilewidth` and `tileheight`");
    map.isometric = !strcmp(orientation, "isometric");
    map.oblique = !strcmp(orientation, "oblique");
    if (map.oblique)
        map.skew_px = tiled_pair(map.doc, "skewx", "skewy");
    if (!isfinite(tiled_screen(&map).across.x))
        return report_error(map.report, map.doc->where,
                            "with this `skewx` and `skewy`, the whole map lies on one line");
    bool playable = map.isometric || map.oblique || !strcmp(orientation, "orthogonal");
    Patch extent = {0, 0, maths_floor(size.x), maths_floor(size.y)};
    Doc *summaries = cells_summarise(job, orientation, extent.width, extent.height);

    if (!tiled_read_project(&map))
        return false;
    gather_layers(&map, doc_get(map.doc, "layers"), (Layer){.marks = {TERRAINS}});
    tiled_check_rules(&map);
    if (!tiled_read_tilesets(&map) || !measure(&map, &extent) ||
        (playable && !cells_start(job, extent.width, extent.height, &map.cells)))
        return false;
    map.cells.plan.first_column = extent.column;
    map.cells.plan.first_row = extent.row;
    if (!read_tiles(&map, summaries) || !tiled_read_objects(&map))
        return false;
    if (playable)
        return finish(&map);
    job->unplayable = arena_printf(map.arena,
                                   "a %s map cannot be a world's level: its cells do not lie in "
                                   "straight rows and columns, which paths and sight need; "
                                   "orthogonal, isometric and oblique maps do",
                                   orientation);
    doc_add_text(job->out->summary, "unplayable", job->unplayable);
    return true;
}
