// The parts of the Tiled reader. Maps, tilesets and templates of both formats are first read into
// the shape of Tiled's JSON, so that everything after that is written once.
#pragma once

#include "import/markup.h"

// The top four bits of a tile's id.
#define TILED_FLIP_ACROSS 0x80000000u
#define TILED_FLIP_DOWN 0x40000000u
#define TILED_FLIP_DIAGONAL 0x20000000u
#define TILED_ID_BITS 0x0fffffffu

// Over all layers: 32 full ones of 4096 by 4096. This is what stops a compression bomb.
enum { TILED_MAX_TILES = 1 << 29 };
// Each reader counts these before it builds them. Templates can add more values afterwards.
enum { TILED_MAX_OBJECTS = 500000, TILED_MAX_VALUES = 5000000 };

// Of a tile, a layer or an object.
typedef struct {
    Terrain terrain; // TERRAINS if nothing is said; never TERRAIN_DARK
    bool dark;
    uint8_t surface; // see surfaces.h
} Marks;

typedef struct {
    uint32_t id; // within its tileset
    const char *class_name;
    const Doc *properties, *shapes;
    Marks marks, shape_marks; // the second stands for all its shapes at once
    Vec2 size_px;
} Tile;

typedef struct {
    const char *file; // NULL if it is embedded
    const Doc *doc;
    LIST(Tile) tiles; // those that the tileset says anything about, by id
    Vec2 size_px, offset_px;
} Tileset;

typedef struct {
    uint32_t first_gid;
    const Tileset *tileset;
} TilesetUse;

typedef struct {
    const char *file;
    const Doc *object;
    TilesetUse tiles;
} Template;

// With what it inherits from its groups.
typedef struct {
    const Doc *doc;
    const char *name;
    Marks marks;
    Vec2 offset_px;
    bool ground, ignored;
} Layer;

typedef struct {
    LevelJob *job;
    Arena *arena;
    Report *report;
    const Doc *doc;
    LIST(const Doc *) classes; // of its project: each has its name as its key
    bool isometric, oblique;
    Vec2 tile_px;
    Vec2 skew_px; // of an oblique map: how far each row is shifted in x, and each column in y
    LIST(TilesetUse) uses; // by first_gid
    LIST(Tileset *) tilesets;
    LIST(Template) templates;
    LIST(Layer) layers; // in the document's order, groups included
    Cells cells;        // `cells` is NULL if the map cannot be played
    int64_t work;       // cells and points that shapes have touched
} TiledMap;

// tiled_file.c. `what` is "map", "tileset", "template" or "project". NULL after a report.
Doc *tiled_file(LevelJob *job, const BundleFile *file, const char *what);
Doc *tiled_from_xml(Arena *arena, Span text, const char *file, Error *error);
// A number, whichever way the format wrote it; the fallback if it is absent or not finite.
double tiled_number(const Doc *doc, const char *key, double fallback);
Vec2 tiled_pair(const Doc *doc, const char *x, const char *y);
uint32_t tiled_gid(const Doc *doc, const char *key);
// `class` or `type`, whichever this version of Tiled wrote; "" for neither.
const char *tiled_class(const Doc *doc);

// tiled_properties.c. Lays an element's custom properties over a map of name to value. One that
// points at an object is left as DOC_BYTES, with that object's id as its number.
void tiled_add_properties(const TiledMap *map, Doc *into, const Doc *properties);
// A map of name to value, with the defaults that the project gives a class.
Doc *tiled_class_properties(const TiledMap *map, Arena *arena, const char *class_name);

// tiled_project.c. Reads the classes of the project that the map is in, if there is one.
bool tiled_read_project(TiledMap *map);
// Its defaults, by name, or NULL.
const Doc *tiled_class_members(const TiledMap *map, const char *class_name);

// tiled_data.c. Decodes exactly `count` ids from a layer, or from one of its chunks.
bool tiled_decode(const Doc *layer, const Doc *chunk, uint32_t *gids, size_t count, Error *error);

// tiled_rules.c
Marks tiled_marks(const TiledMap *map, const char *class_name, const Doc *properties);
void tiled_mark_layer(const TiledMap *map, Layer *layer, const Doc *properties);
Marks tiled_marks_of_shape(const TiledMap *map, const Doc *shape, Arena *arena);
// The first's terrain, if it has one.
Marks tiled_marks_over(Marks first, Marks second);
// Reports each layer that the world names and the map lacks.
void tiled_check_rules(const TiledMap *map);

// tiled_tilesets.c
bool tiled_read_tilesets(TiledMap *map);
bool tiled_template(TiledMap *map, const Doc *reference, Template *found);
TilesetUse tiled_use(const TiledMap *map, uint32_t gid);
// NULL if its tileset says nothing about it.
const Tile *tiled_tile(TilesetUse use, uint32_t gid);

// tiled_shapes.c. A point goes to origin + x * across + y * down.
typedef struct {
    Vec2 origin, across, down;
} Frame;

typedef struct {
    Vec2 *points; // in cells
    size_t count;
    bool closed;
} Outline;

Vec2 frame_point(Frame frame, Vec2 at);
// `inner` is in the units of `outer`.
Frame frame_within(Frame outer, Frame inner);
Frame frame_turned(Vec2 origin, float degrees);
// From the pixels in which the file measures objects to those on the screen.
Frame tiled_projection(const TiledMap *map);
// From pixels on the screen, measured from the top corner of cell (0, 0), to cells.
Frame tiled_screen(const TiledMap *map);
// `frame` goes from the object's own pixels to cells.
Outline tiled_outline(Arena *arena, const Doc *object, Frame frame);
void tiled_mark_cell(Cells *cells, size_t index, Marks marks, uint8_t dark_light);
void tiled_stamp(TiledMap *map, Outline outline, Marks marks);
// `frame` goes from the unit square of the tile's picture to cells.
void tiled_stamp_tile(TiledMap *map, const Tile *tile, uint32_t gid, Frame frame);

// tiled_objects.c
bool tiled_read_objects(TiledMap *map);
