// What the readers of each level format share: the world's settings, and the result so far.
#pragma once

#include "base/list.h"
#include "load/level.h"
#include "load/level_settings.h"

typedef struct {
    Loader *loader;
    LevelSettings settings;
    const BundleFile *file; // NULL for rows
    Where where;            // the file, or the rows
    LoadedLevel *out;
    const char *unplayable; // why, if it is

    // For markup.c: texts already used, and how often each.
    Names *seen;
    LIST(uint32_t) uses;
    size_t markers, warnings;
    const char *surfaces[SPACE_MAX_MARKS]; // see surfaces.h
    uint8_t surface_count;
} LevelJob;

// Each fills in `job->out`, or reports why not.
bool rows_read(LevelJob *job);
bool movingai_read(LevelJob *job);
bool tiled_read(LevelJob *job);
bool mesh_read(LevelJob *job);

// The level file's text, in the scratch arena. NULL after a report.
char *job_text(LevelJob *job, const BundleFile *file);
// The Terrain of that name, or TERRAINS.
Terrain terrain_named(const char *name);

// Starts a grid's summary, and returns its list of layers.
Doc *cells_summarise(LevelJob *job, const char *orientation, int width, int height);
// A grid being drawn: all floor, and lit by the level's `light`.
typedef struct {
    GridPlan plan;
    uint8_t *cells, *light, *surface;
} Cells;

bool cells_start(LevelJob *job, int64_t width, int64_t height, Cells *cells);
uint8_t cells_light(float light);
// Makes the level, and returns how many cells stop feet; or -1, after a report.
int64_t cells_finish(LevelJob *job, const Cells *cells);
