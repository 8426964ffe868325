// The start and end of reading any grid.
#include "import/job.h"
#include "import/surfaces.h"

#include <string.h>

Doc *cells_summarise(LevelJob *job, const char *orientation, int width, int height) {
    Doc *summary = job->out->summary;
    doc_add_text(summary, "type", "grid");
    doc_add_text(summary, "orientation", orientation);
    doc_add_int(summary, "width", width);
    doc_add_int(summary, "height", height);
    return doc_add_list(summary, "layers");
}

uint8_t cells_light(float light) {
    return (uint8_t)maths_round(maths_clamp(light, 0, 1) * 255);
}

bool cells_start(LevelJob *job, int64_t width, int64_t height, Cells *cells) {
    Report *report = job->loader->report;
    if (width < 1 || height < 1)
        return report_error(report, job->where, "the level has no cells");
    if (width > GRID_MAX_SIDE || height > GRID_MAX_SIDE || width * height > GRID_MAX_CELLS)
        return report_error(report, job->where,
                            "the level is %lld by %lld cells; the limit is %d a side and %d in all",
                            (long long)width, (long long)height, GRID_MAX_SIDE, GRID_MAX_CELLS);
    size_t count = (size_t)(width * height);
    cells->cells = arena_alloc(job->loader->scratch, count);
    cells->light = arena_alloc(job->loader->scratch, count);
    cells->surface = arena_alloc(job->loader->scratch, count);
    memset(cells->light, cells_light(job->settings.light), count);
    cells->plan = (GridPlan){.width = (int)width,
                             .height = (int)height,
                             .cell_m = job->settings.cell_m > 0 ? job->settings.cell_m : 1,
                             .cells = cells->cells,
                             .light = cells->light};
    return true;
}

int64_t cells_finish(LevelJob *job, const Cells *cells) {
    GridPlan plan = cells->plan;
    int64_t count = (int64_t)plan.width * plan.height, totals[TERRAINS] = {0};
    uint8_t brightest = 255;
    for (int64_t i = 0; i < count; i++) {
        totals[plan.cells[i]]++;
        brightest &= plan.light[i];
    }
    if (brightest == 255)
        plan.light = NULL;
    Error error;
    job->out->level = grid_level_new(&plan, &error);
    if (!job->out->level) {
        report_error(job->loader->report, job->where, "%s", error.message);
        return -1;
    }
    surfaces_add(job, cells);
    Doc *counts = doc_add_map(job->out->summary, "cells");
    for (int terrain = 0; terrain < TERRAIN_DARK; terrain++)
        doc_add_int(counts, terrain_names[terrain], totals[terrain]);
    return count - totals[TERRAIN_FLOOR];
}
