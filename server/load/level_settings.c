#include "load/level_settings.h"

const char *const terrain_names[] = {"floor", "wall", "glass", "low_cover", "dark", NULL};
static const char *const empty_names[] = {"auto", "floor", "wall", NULL};
static const char *const up_names[] = {"y", "z", NULL};

#define RULE_KEYS \
    KEY(TerrainRule, layers, "layers", KEY_WORDS, "Names of layers, or groups, that are this."), \
        KEY(TerrainRule, properties, "properties", KEY_WORDS, \
            "Properties (`name`, or `name=value`) or classes of tiles, layers and objects.")

static const Key rule_keys[] = {
    RULE_KEYS,
    KEY(TerrainRule, shapes, "shapes", KEY_BOOL, "Whether tiles' collision shapes are this.",
        .fallback = "false"),
    {0},
};

static const Key wall_keys[] = {
    RULE_KEYS,
    KEY(TerrainRule, shapes, "shapes", KEY_BOOL, "Whether tiles' collision shapes are walls.",
        .fallback = "true"),
    {0},
};

static const Key walker_keys[] = {
    KEY(LevelWalker, radius_m, "radius", KEY_NUMBER, "How far agents keep from walls, in metres.",
        .fallback = "0.4", .least = 0.05, .most = 20),
    KEY(LevelWalker, height_m, "height", KEY_NUMBER, "The headroom they need, in metres.",
        .fallback = "1.8", .least = 0.2, .most = 50),
    KEY(LevelWalker, climb_m, "climb", KEY_NUMBER, "The highest step they take, in metres.",
        .fallback = "0.5", .least = 0, .most = 20),
    KEY(LevelWalker, slope_deg, "slope", KEY_NUMBER, "The steepest slope they walk, in degrees.",
        .fallback = "45", .least = 1, .most = 85),
    {0},
};

#define SETTING(...) KEY(LevelSettings, __VA_ARGS__)

const Key level_keys[] = {
    SETTING(file, "file", KEY_ANY,
            "A level file: .map, Tiled's .tmx, .tmj or .json, or .obj, .gltf or .glb."),
    SETTING(rows, "rows", KEY_ANY,
            "A grid drawn in text: # wall, . floor, = glass, % low cover, and a comma dark floor."),
    SETTING(legend, "legend", KEY_NAMED, "What further characters of `rows` stand for."),
    SETTING(objects, "objects", KEY_NAMED, "What classes of the file's objects stand for."),
    SETTING(cell_m, "cell", KEY_NUMBER,
            "A grid cell's side in metres (1), or the resolution that a mesh is baked at.",
            .least = 0.01, .most = 1000),
    SETTING(light, "light", KEY_NUMBER, "The light where no lamp shines.", .fallback = "1",
            .most = 1),
    SETTING(dark_light, "dark_light", KEY_NUMBER,
            "The light on dark floor where no lamp shines, from 0 to 1.", .fallback = "0.1",
            .most = 1),
    SETTING(rules[TERRAIN_WALL], "wall", KEY_STRUCT, "Tiled: what stops feet and eyes.",
            .keys = wall_keys),
    SETTING(rules[TERRAIN_GLASS], "glass", KEY_STRUCT, "Tiled: what stops feet alone.",
            .keys = rule_keys),
    SETTING(rules[TERRAIN_LOW_COVER], "low_cover", KEY_STRUCT, "Tiled: what can be seen over.",
            .keys = rule_keys),
    SETTING(rules[TERRAIN_DARK], "dark", KEY_STRUCT, "Tiled: what is unlit.", .keys = rule_keys),
    SETTING(rules[TERRAIN_FLOOR], "floor", KEY_STRUCT,
            "Tiled: what can be walked on whatever lies under it, as a bridge can.",
            .keys = rule_keys),
    SETTING(empty, "empty", KEY_CHOICE,
            "Tiled: what a cell with no tile is; `auto` is wall if there is a ground layer.",
            .fallback = "auto", .choices = empty_names),
    SETTING(up, "up", KEY_CHOICE, "Meshes: the file's axis that points up.", .fallback = "y",
            .choices = up_names),
    SETTING(scale, "scale", KEY_NUMBER, "Meshes: the metres in one of the file's units.",
            .fallback = "1", .least = 1e-6, .most = 1e6),
    SETTING(agent, "agent", KEY_STRUCT, "Meshes: the body that the floor is baked for.",
            .keys = walker_keys),
    {0},
};
