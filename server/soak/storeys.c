// Plans of a 3D level's storeys, for the heat maps. A storey begins where floor lies over floor.
#include "base/doc_pack.h"
#include "base/sort.h"
#include "sim/defs/defs.h"
#include "soak/heat_map.h"
#include "soak/report.h"

#include <string.h>

#define HEADROOM_M 1.8f
#define STEP_M 0.6f // the top of a stair is on the storey that it leads to
#define PROBE_M 0.5f
#define LEAST_AREA_M2 12.0f

enum { MOST_PROBES = 200, MOST_STOREYS = 16, MOST_WALLS = 4000 };

typedef struct {
    Space *space;
    Box bounds;
    float cell_m;
    size_t width, height;
} Survey;

// The floor nearest to a height, in the middle of a cell.
static bool floor_z(const Survey *survey, size_t x, size_t y, float z, bool lowest, float *found) {
    Vec3 at = vec3_shift(survey->bounds.low, (Vec2){((float)x + 0.5f) * survey->cell_m,
                                                    ((float)y + 0.5f) * survey->cell_m});
    at.z = z;
    bool any = space_floor(survey->space, at, lowest, &at);
    *found = at.z;
    return any;
}

// The area of floor within half a probe of a height; if `upper`, only what has floor beneath it.
static float area_at(const Survey *survey, float z, bool upper) {
    float area_m2 = 0, own, lowest;
    for (size_t y = 0; y < survey->height; y++)
        for (size_t x = 0; x < survey->width; x++)
            if (floor_z(survey, x, y, z, false, &own) && fabsf(own - z) <= PROBE_M / 2 &&
                (!upper || (floor_z(survey, x, y, z, true, &lowest) && own - lowest >= HEADROOM_M)))
                area_m2 += survey->cell_m * survey->cell_m;
    return area_m2;
}

static size_t find_floors(const Survey *survey, float floors[MOST_STOREYS]) {
    size_t count = 0;
    for (int i = 0; i < MOST_PROBES && count < MOST_STOREYS; i++) {
        float z = survey->bounds.low.z + (float)i * PROBE_M;
        if (z > survey->bounds.high.z + PROBE_M)
            break;
        if ((!count || z - floors[count - 1] >= HEADROOM_M) &&
            area_at(survey, z, count > 0) >= LEAST_AREA_M2)
            floors[count++] = z;
    }
    return count;
}

static void add_rows(const Survey *survey, float z, float low, float high, Doc *rows) {
    char *row = ARENA_NEW(rows->arena, char, survey->width + 1);
    for (size_t y = 0; y < survey->height; y++) {
        float own;
        for (size_t x = 0; x < survey->width; x++)
            row[x] = floor_z(survey, x, y, z, false, &own) && own >= low && own < high ? '.' : '#';
        doc_add_text(rows, NULL, row);
    }
}

// The page draws the floor itself, and over it only the longest walls of a storey.
typedef struct {
    float z;
    Box ends[MOST_WALLS];
    size_t count;
} Walls;

static bool is_longer(const void *a, const void *b, const void *context) {
    (void)context;
    const Box *first = a, *second = b;
    return vec2_length(vec3_toward(first->low, first->high)) >
           vec2_length(vec3_toward(second->low, second->high));
}

// A wall is x0, y0, low z, x1, y1 and high z.
static void offer_wall(void *context, const Doc *wall) {
    Walls *walls = context;
    float n[6];
    for (uint32_t i = 0; i < COUNT_OF(n); i++)
        n[i] = (float)doc_number(doc_at(wall, i), 0);
    Box ends = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    if (ends.low.z < walls->z + HEADROOM_M - PROBE_M && ends.high.z > walls->z + STEP_M)
        walls->count = SORT_INSERT(walls->ends, walls->count, MOST_WALLS, &ends, is_longer, NULL);
}

static void add_walls(const Doc *all, float z, Doc *out) {
    Walls *walls = memory_new(1, sizeof *walls);
    walls->z = z;
    doc_each_packed(all, offer_wall, walls);
    for (const Box *ends = walls->ends; walls->count--; ends++) {
        Doc *wall = doc_add_list(out, NULL);
        const float n[] = {ends->low.x,  ends->low.y,  ends->low.z,
                           ends->high.x, ends->high.y, ends->high.z};
        for (size_t i = 0; i < COUNT_OF(n); i++)
            doc_add_float(wall, NULL, n[i]);
    }
    free(walls);
}

void heat_map_add_storeys(Doc *floor, const Defs *defs) {
    Arena scratch = {0};
    const Doc *walls = doc_get(level_describe(defs->level, &scratch), "walls");
    Survey survey = {
        space_new(defs->level), level_bounds(defs->level), (float)report_number(floor, "cell"),
        strlen(doc_text(doc_first(doc_get(floor, "rows")), "")), report_count(floor, "rows")};
    float floors[MOST_STOREYS];
    size_t count = walls ? find_floors(&survey, floors) : 0, ground = 0;
    for (size_t i = 0; i < count; i++)
        ground = fabsf(floors[i]) < fabsf(floors[ground]) ? i : ground;
    Doc *storeys = count ? doc_add_list(floor, "storeys") : NULL;
    for (size_t i = 0; i < count; i++) {
        Doc *storey = doc_add_map(storeys, NULL);
        float low = i ? floors[i] - STEP_M : survey.bounds.low.z - 1;
        doc_add_text(storey, "name",
                     i == ground  ? "ground floor"
                     : i > ground ? arena_printf(&scratch, "floor %zu", i - ground)
                                  : arena_printf(&scratch, "basement %zu", ground - i));
        doc_add_float(storey, "low", low);
        add_rows(&survey, floors[i], low, i + 1 < count ? floors[i + 1] - STEP_M : INFINITY,
                 doc_add_list(storey, "rows"));
        add_walls(walls, floors[i], doc_add_list(storey, "walls"));
    }
    space_free(survey.space);
    arena_free(&scratch);
}
