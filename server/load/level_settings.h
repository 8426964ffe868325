// The keys of a world's `level`.
#pragma once

#include "load/keys.h"
#include "space/grid.h"

// What a cell or a surface can be said to be. The first four are the GridCell values.
typedef enum {
    TERRAIN_FLOOR = GRID_FLOOR,
    TERRAIN_WALL = GRID_WALL,
    TERRAIN_GLASS = GRID_GLASS,
    TERRAIN_LOW_COVER = GRID_LOW_COVER,
    TERRAIN_DARK,
    TERRAINS
} Terrain;

extern const char *const terrain_names[]; // by Terrain, and ended by NULL

// How to tell one terrain in a Tiled map. A NULL list stands for the usual names.
typedef struct {
    const Doc *layers, *properties;
    bool shapes;
} TerrainRule;

typedef enum { EMPTY_AUTO, EMPTY_FLOOR, EMPTY_WALL } EmptyCells;
typedef enum { UP_Y, UP_Z } UpAxis;

typedef struct {
    float radius_m, height_m, climb_m, slope_deg;
} LevelWalker;

typedef struct {
    const Doc *file, *rows, *legend, *objects;
    float cell_m; // 0 if not given
    float light, dark_light;
    TerrainRule rules[TERRAINS];
    int empty; // an EmptyCells
    int up;    // an UpAxis
    float scale;
    LevelWalker agent;
} LevelSettings;

extern const Key level_keys[];
