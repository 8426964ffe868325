// menace level: what was understood of a level file.
#include "cli/cli.h"
#include "cli/cut_off.h"
#include "import/import.h"
#include "space/grid.h"

#include <stdio.h>

static const Option options[] = {
    {"json", OPTION_FLAG, NULL, "Print one JSON document, with the markup in full."},
    {"draw", OPTION_FLAG, NULL, "Draw a grid's cells, in the characters of a world's `rows`."},
    {"cell", OPTION_NUMBER, "METRES", "A cell's side, or the resolution of a mesh's bake.",
     .least = 0.01, .most = 1000},
    {"up", OPTION_TEXT, "AXIS", "The axis of a mesh that points up: y (the default) or z."},
    {"scale", OPTION_NUMBER, "METRES", "The length of one of a mesh's units.", .least = 1e-6,
     .most = 1e6},
    {0},
};

static double number(const Doc *map, const char *key) {
    return doc_number(doc_get(map, key), 0);
}

static void print_grid(const Doc *summary) {
    cli_print("%s grid, %.0f by %.0f cells\n", doc_text(doc_get(summary, "orientation"), ""),
              number(summary, "width"), number(summary, "height"));
    DOC_EACH(layer, doc_get(summary, "layers"))
        cli_print("layer '%s': %.0f tiles\n", doc_text(doc_get(layer, "name"), ""),
                  number(layer, "tiles"));
    const Doc *cells = doc_get(summary, "cells");
    if (cells)
        cli_print("cells: %.0f floor, %.0f wall, %.0f glass, %.0f low cover\n",
                  number(cells, "floor"), number(cells, "wall"), number(cells, "glass"),
                  number(cells, "low_cover"));
}

static void print_mesh(const Doc *summary) {
    cli_print("mesh of %.0f triangles, baked into %.0f polygons\n", number(summary, "triangles"),
              number(summary, "polygons"));
    const Doc *largest = doc_get(summary, "largest_island");
    Vec3 at = {0};
    doc_point(doc_get(largest, "at"), &at);
    cli_print("islands of floor: %.0f; the largest has %.0f square metres, around [%g, %g, %g]\n",
              number(summary, "islands"), number(largest, "floor"), at.x, at.y, at.z);
    cut_off_print(summary);
}

static void print_summary(const LoadedLevel *loaded) {
    (doc_get(loaded->summary, "polygons") ? print_mesh : print_grid)(loaded->summary);
    if (!loaded->level) {
        cli_print("%s\n", doc_text(doc_get(loaded->summary, "unplayable"), ""));
        return;
    }
    Box bounds = level_bounds(loaded->level);
    cli_print("bounds: [%g, %g] to [%g, %g]\n", bounds.low.x, bounds.low.y, bounds.high.x,
              bounds.high.y);
    DOC_EACH(part, loaded->markup)
        cli_print("%s: %u\n", part->key, part->count);
}

static void draw(const GridPlan *plan) {
    size_t count = (size_t)plan->width * (size_t)plan->height;
    uint8_t brightest = 0;
    for (size_t i = 0; plan->light && i < count; i++)
        brightest = plan->light[i] > brightest ? plan->light[i] : brightest;
    for (size_t i = 0; i < count; i++) {
        bool dark = plan->light && plan->light[i] < brightest && plan->cells[i] == GRID_FLOOR;
        putchar(dark ? ',' : ".#=%"[plan->cells[i]]);
        if ((i + 1) % (size_t)plan->width == 0)
            putchar('\n');
    }
}

static int show(const Doc *args, const LoadedLevel *loaded) {
    if (loaded->level)
        cut_off_add(loaded->summary, loaded->level, NULL);
    if (doc_bool(doc_get(args, "draw"), false)) {
        const GridPlan *plan = loaded->level ? grid_plan(loaded->level) : NULL;
        if (!plan)
            return cli_fail("--draw needs a playable grid; the viewer draws meshes");
        draw(plan);
    } else if (doc_bool(doc_get(args, "json"), false)) {
        if (loaded->level) {
            Doc *bounds = doc_add_list(loaded->summary, "bounds");
            doc_add_point(bounds, NULL, level_bounds(loaded->level).low);
            doc_add_point(bounds, NULL, level_bounds(loaded->level).high);
        }
        doc_add(loaded->summary, "markup", loaded->markup);
        cli_print_json(loaded->summary);
    } else {
        print_summary(loaded);
    }
    return EXIT_FINE;
}

static int run(const Doc *args) {
    if (doc_bool(doc_get(args, "draw"), false) && doc_bool(doc_get(args, "json"), false))
        return cli_fail("give --draw or --json, not both");
    Doc *settings = doc_new(args->arena, DOC_MAP);
    static const char *const passed_on[] = {"cell", "up", "scale"};
    for (size_t i = 0; i < sizeof passed_on / sizeof *passed_on; i++)
        if (doc_get(args, passed_on[i]))
            doc_add_copy(settings, passed_on[i], doc_get(args, passed_on[i]));

    LevelRequest request = {
        doc_text(doc_get(args, "FILE"), ""), settings, true, {cli_progress}, doc_get(args, "set")};
    Report report = {0};
    Bundle *bundle;
    LoadedLevel loaded;
    bool ok = level_open(&request, args->arena, &report, &bundle, &loaded);
    cli_print_report(&report, bundle);
    int status = ok ? show(args, &loaded) : EXIT_BAD_INPUT;
    if (loaded.level)
        level_free(loaded.level);
    if (bundle)
        bundle_free(bundle);
    report_free(&report);
    return status;
}

const Command cmd_level = {
    .name = "level",
    .operands = "FILE",
    .summary = "Describe a level file.",
    .details = "FILE is a Moving AI .map, a Tiled map (.tmx, .tmj, .json), a mesh (.obj, .gltf, "
               ".glb),\nor a world, whose level is then read with the world's settings.",
    .options = options,
    .loads_world = true,
    .run = run,
};
