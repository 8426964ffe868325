#include "import/surfaces.h"

#include "base/text.h"
#include "import/markup.h"

uint8_t surfaces_number(LevelJob *job, const char *name) {
    if (!name)
        return 0;
    for (uint8_t i = 0; i < job->surface_count; i++)
        if (text_same(job->surfaces[i], name))
            return i + 1;
    DOC_EACH(kind, job->surface_count < SPACE_MAX_MARKS ? job->loader->kinds : NULL) {
        DOC_EACH(cost, doc_get(kind, "costs")) {
            if (cost->key && text_same(cost->key, name)) {
                job->surfaces[job->surface_count++] = cost->key;
                return job->surface_count;
            }
        }
    }
    return 0;
}

static int run_of(const uint8_t *cells, uint8_t number, int most) {
    int count = 0;
    while (count < most && cells[count] == number)
        count++;
    return count;
}

void surfaces_add(LevelJob *job, const Cells *cells) {
    const GridPlan *plan = &cells->plan;
    for (int row = 0; job->surface_count && row < plan->height; row++) {
        for (int column = 0; column < plan->width; column++) {
            uint8_t *first = cells->surface + (size_t)row * (size_t)plan->width + column,
                    number = *first;
            if (!number)
                continue;
            // The rectangle that starts here: as wide, and then as tall, as it can be.
            int width = run_of(first, number, plan->width - column), height = 0;
            for (; row + height < plan->height && run_of(first, number, width) == width;
                 first += plan->width, height++)
                memset(first, 0, (size_t)width);
            Vec3 low = {(float)(plan->first_column + column), (float)(plan->first_row + row), 0};
            Box box = {
                vec3_scale(low, plan->cell_m),
                vec3_scale(vec3_shift(low, (Vec2){(float)width, (float)height}), plan->cell_m)};
            markup_add_surface(job, job->surfaces[number - 1], box);
        }
    }
}
