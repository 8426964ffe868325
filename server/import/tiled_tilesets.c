// A Tiled map's tilesets and templates, embedded or in files of their own. Images are never opened.
#include "import/tiled.h"

#include <string.h>

enum { MAX_TILESETS = 4096 };

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const Tile *)a)->id, second = ((const Tile *)b)->id;
    return (first > second) - (first < second);
}

static Tile read_tile(const TiledMap *map, const Tileset *tileset, const Doc *doc) {
    // Before Tiled 1.2, JSON kept tiles in maps by id, with their properties apart.
    const Doc *apart = doc->key ? doc_get(doc_get(tileset->doc, "tileproperties"), doc->key) : NULL;
    Doc *properties = tiled_class_properties(map, map->arena, tiled_class(doc));
    tiled_add_properties(map, properties, apart ? apart : doc_get(doc, "properties"));
    Tile tile = {doc->key ? (uint32_t)strtoul(doc->key, NULL, 10) : tiled_gid(doc, "id"),
                 tiled_class(doc), properties, doc_get(doc_get(doc, "objectgroup"), "objects")};
    tile.marks = tiled_marks(map, tile.class_name, properties);
    tile.shape_marks = (Marks){TERRAINS};
    DOC_EACH(shape, tile.shapes)
        tile.shape_marks =
            tiled_marks_over(tile.shape_marks, tiled_marks_of_shape(map, shape, map->arena));
    tile.size_px = tiled_pair(doc, "width", "height");
    if (tile.size_px.x <= 0)
        tile.size_px = tiled_pair(doc, "imagewidth", "imageheight");
    if (tile.size_px.x <= 0)
        tile.size_px = tiled_pair(doc_get(doc, "image"), "width", "height");
    if (tile.size_px.x < 1 || tile.size_px.y < 1)
        tile.size_px = tileset->size_px;
    return tile;
}

static void read_tiles(TiledMap *map, Tileset *tileset) {
    const Doc *tiles = doc_get(tileset->doc, "tiles");
    tileset->size_px = tiled_pair(tileset->doc, "tilewidth", "tileheight");
    if (tileset->size_px.x < 1 || tileset->size_px.y < 1)
        tileset->size_px = map->tile_px;
    tileset->offset_px = tiled_pair(doc_get(tileset->doc, "tileoffset"), "x", "y");
    DOC_EACH(tile, tiles)
        LIST_PUSH_IN(map->arena, tileset->tiles, read_tile(map, tileset, tile));
    DOC_EACH(tile, doc_get(tileset->doc, "tileproperties")) {
        if (tile->key && !doc_get(tiles, tile->key))
            LIST_PUSH_IN(map->arena, tileset->tiles, read_tile(map, tileset, tile));
    }
    if (tileset->tiles.count)
        qsort(tileset->tiles.items, tileset->tiles.count, sizeof(Tile), by_id);
}

static const char *resolve(const TiledMap *map, const Doc *reference) {
    return bundle_resolve(map->arena, reference->where.file, doc_text(reference, ""));
}

static const Doc *open_file(TiledMap *map, const Doc *reference, const char *what) {
    Error error;
    const BundleFile *file = bundle_get(map->job->loader->bundle, resolve(map, reference), &error);
    if (file)
        return tiled_file(map->job, file, what);
    report_error(map->report, reference->where, "the %s '%s' is missing: %s", what,
                 doc_text(reference, ""), error.message);
    return NULL;
}

static bool read_use(TiledMap *map, const Doc *doc, TilesetUse *use) {
    const Doc *source = doc_get(doc, "source");
    const char *file = source ? resolve(map, source) : NULL;
    use->first_gid = tiled_gid(doc, "firstgid");
    for (size_t i = 0; file && i < map->tilesets.count; i++) {
        use->tileset = map->tilesets.items[i];
        if (use->tileset->file && !strcmp(use->tileset->file, file))
            return true;
    }
    Tileset *tileset = ARENA_NEW(map->arena, Tileset, 1);
    tileset->file = file;
    // Tiled's own built-in tilesets, such as the one for automapping, have no file.
    bool built_in =
        !strncmp(doc_text(source, ""), ":/", 2) || !strncmp(doc_text(source, ""), "qrc:", 4);
    tileset->doc = source && !built_in ? open_file(map, source, "tileset") : doc;
    if (!tileset->doc)
        return false;
    read_tiles(map, tileset);
    LIST_PUSH_IN(map->arena, map->tilesets, tileset);
    use->tileset = tileset;
    return true;
}

bool tiled_read_tilesets(TiledMap *map) {
    bool ok = true;
    const Doc *tilesets = doc_get(map->doc, "tilesets");
    if (doc_first(tilesets) && tilesets->count > MAX_TILESETS)
        return report_error(map->report, map->doc->where, "there are over %d tilesets",
                            MAX_TILESETS);
    DOC_EACH(doc, tilesets) {
        TilesetUse use = {0};
        ok &= read_use(map, doc, &use);
        LIST_PUSH_IN(map->arena, map->uses, use);
        TilesetUse *at = &map->uses.items[map->uses.count - 1];
        for (; at > map->uses.items && at[-1].first_gid > use.first_gid; at--)
            at[0] = at[-1];
        *at = use;
    }
    return ok;
}

bool tiled_template(TiledMap *map, const Doc *reference, Template *found) {
    *found = (Template){resolve(map, reference)};
    for (size_t i = 0; i < map->templates.count; i++) {
        if (!strcmp(map->templates.items[i].file, found->file)) {
            *found = map->templates.items[i];
            return true;
        }
    }
    const Doc *doc = open_file(map, reference, "template");
    if (!doc)
        return false;
    found->object = doc_get(doc, "object");
    if (!doc_is(found->object, DOC_MAP))
        return report_error(map->report, doc->where, "the template has no object");
    if (doc_get(doc, "tileset") && !read_use(map, doc_get(doc, "tileset"), &found->tiles))
        return false;
    LIST_PUSH_IN(map->arena, map->templates, *found);
    return true;
}

TilesetUse tiled_use(const TiledMap *map, uint32_t gid) {
    size_t low = 0, high = map->uses.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->uses.items[middle].first_gid <= (gid & TILED_ID_BITS))
            low = middle + 1;
        else
            high = middle;
    }
    return low ? map->uses.items[low - 1] : (TilesetUse){0};
}

const Tile *tiled_tile(TilesetUse use, uint32_t gid) {
    if (!use.tileset || !use.tileset->tiles.count)
        return NULL;
    Tile wanted = {(gid & TILED_ID_BITS) - use.first_gid};
    return bsearch(&wanted, use.tileset->tiles.items, use.tileset->tiles.count, sizeof wanted,
                   by_id);
}
