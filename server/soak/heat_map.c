#include "soak/heat_map.h"

#include "soak/hot_spots.h"
#include "soak/html.h"
#include "soak/report.h"

#include <string.h>

enum { HEAT_CELLS = 40, SHADES = 4 };

static const char *const COLOURS[SHADES] = {"#fdc15b", "#f88a37", "#e2462b", "#a3102f"};

// Lengths are in the floor's cells, unless they end in _m.
typedef struct {
    const Doc *report;
    const char *key;
    Vec3 origin;
    size_t width, height;
    double cell_m, step;
    int counts[HEAT_CELLS][HEAT_CELLS], total;
    int hottest; // of all the storeys so far, which share one key
} Heat;

static int square_of(const Heat *heat, double from_origin_m) {
    return (int)fmin(fmax(from_origin_m / heat->cell_m / heat->step, 0), HEAT_CELLS - 1);
}

static void count_points(Heat *heat, const Doc *storey, bool lowest) {
    double low = lowest ? -INFINITY : report_number(storey, "low"),
           high = storey->next ? report_number(storey->next, "low") : INFINITY;
    memset(heat->counts, 0, sizeof heat->counts);
    heat->total = 0;
    DOC_EACH(run, doc_get(heat->report, "runs")) {
        DOC_EACH(place, doc_get(run, heat->key)) {
            Vec3 at = {0};
            int many = hot_spots_read(place, &at);
            if (!many || heat->total > INT32_MAX / 2 || at.z < low || at.z >= high)
                continue;
            int *count = &heat->counts[square_of(heat, at.y - heat->origin.y)]
                                      [square_of(heat, at.x - heat->origin.x)];
            *count += many;
            heat->hottest = *count > heat->hottest ? *count : heat->hottest;
            heat->total += many;
        }
    }
}

// How many counts share a colour.
static int span_of(const Heat *heat) {
    return (heat->hottest + SHADES - 1) / SHADES;
}

void heat_map_write_plan(Bytes *out, const Doc *floor, const Doc *storey) {
    const Doc *walls = doc_get(storey, "walls"), *rows = doc_get(storey, "rows");
    double cell_m = report_number(floor, "cell");
    Vec3 origin = {0};
    doc_point(doc_get(floor, "origin"), &origin);
    // In a building, what is not floor is mostly open air, so the walls are drawn as lines.
    bytes_printf(out, "<g opacity=%g>", walls ? 0.35 : 1);
    html_add_walls(out, rows);
    bytes_printf(out,
                 "</g><path fill=none stroke=currentColor vector-effect=non-scaling-stroke d='");
    DOC_EACH(wall, walls)
        for (size_t end = 0; end <= 3; end += 3)
            bytes_printf(out, "%c%.1f %.1f", end ? 'L' : 'M',
                         (doc_number(doc_at(wall, end), 0) - origin.x) / cell_m,
                         (doc_number(doc_at(wall, end + 1), 0) - origin.y) / cell_m);
    bytes_printf(out, "'/>");
}

static void add_squares(Bytes *out, const Heat *heat) {
    double step = heat->step, step_m = step * heat->cell_m;
    for (int y = 0; y < HEAT_CELLS; y++)
        for (int x = 0; x < HEAT_CELLS; x++)
            if (heat->counts[y][x])
                bytes_printf(
                    out,
                    "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='%.1f' fill='%s'>"
                    "<title>%d near [%.0f, %.0f]</title></rect>",
                    x * step, y * step, step, step, step / 5,
                    COLOURS[(heat->counts[y][x] - 1) / span_of(heat)], heat->counts[y][x],
                    heat->origin.x + (x + 0.5) * step_m, heat->origin.y + (y + 0.5) * step_m);
}

static void add_key(Bytes *out, const Heat *heat) {
    bytes_printf(out, "<p class=key>");
    if (heat->hottest)
        bytes_printf(out, "How many in a square of %.1f m:&emsp;", heat->step * heat->cell_m);
    for (int shade = 0, span = span_of(heat); shade < SHADES && shade * span < heat->hottest;
         shade++) {
        bytes_printf(out, "<span style='color:%s'>&#9632;</span> %d", COLOURS[shade],
                     shade * span + 1);
        bytes_printf(out, span > 1 ? " to %d&emsp;" : "&emsp;", (shade + 1) * span);
    }
    bytes_printf(out, "Grey is not floor, and the map is %.0f m wide.\n",
                 (double)heat->width * heat->cell_m);
}

void heat_map_write(Bytes *out, const Doc *report, const char *key, const char *title) {
    const Doc *floor = doc_get(report, "floor"), *storeys = doc_get(floor, "storeys");
    Heat heat = {report, key, .width = strlen(doc_text(doc_first(doc_get(floor, "rows")), "")),
                 .height = report_count(floor, "rows"), .cell_m = report_number(floor, "cell")};
    if (!heat.width || !(heat.cell_m > 0))
        return;
    heat.step = fmax((double)(heat.width > heat.height ? heat.width : heat.height) / HEAT_CELLS, 1);
    doc_point(doc_get(floor, "origin"), &heat.origin);
    // A flat level is its own one storey.
    Doc flat = *floor;
    flat.next = NULL;
    const Doc *first = doc_first(storeys) ? storeys->first : &flat;
    for (const Doc *storey = first; storey; storey = storey->next)
        count_points(&heat, storey, storey == first);
    for (const Doc *storey = first; storey; storey = storey->next) {
        count_points(&heat, storey, storey == first);
        bytes_printf(out, "<figure><figcaption>%s", title);
        if (first->next)
            html_add_between(out, ", ", report_text(storey, "name"), "");
        bytes_printf(out, ": %d</figcaption><svg class=map viewBox='0 0 %zu %zu'>", heat.total,
                     heat.width, heat.height);
        heat_map_write_plan(out, floor, storey);
        add_squares(out, &heat);
        bytes_printf(out, "</svg></figure>\n");
    }
    add_key(out, &heat);
}
