// A grid drawn in a world file as rows of characters, with a legend for the world's own.
#include "base/text.h"
#include "import/markup.h"
#include "import/surfaces.h"

#include <string.h>

enum { LETTERS = 128 };

typedef struct {
    const char *text;
    size_t length;
    Where where;
} Row;

typedef struct {
    Meaning meaning;
    uint8_t light;
    bool join;
    Where where;
    uint8_t surface;
    LIST(Vec3) points; // the middles of its cells, for a route or a zone
} Letter;

typedef struct {
    LevelJob *job;
    LIST(Row) rows;
    Letter letters[LETTERS];
    Cells cells;
    bool *taken; // cells already part of a joined thing
} Drawing;

static void add_row(Drawing *drawing, const char *text, size_t length, Where where) {
    while (length && text[length - 1] == ' ')
        length--;
    if (length)
        LIST_PUSH_IN(drawing->job->loader->scratch, drawing->rows, (Row){text, length, where});
}

// A list of texts, or one block of text.
static bool split_rows(Drawing *drawing, const Doc *rows) {
    Report *report = drawing->job->loader->report;
    if (!doc_is(rows, DOC_LIST) && !doc_is(rows, DOC_TEXT))
        return report_error(report, rows->where, "`rows` must be a list of texts, not %s",
                            doc_type_name(rows));
    DOC_EACH(row, rows) {
        if (!doc_is(row, DOC_TEXT))
            return report_error(report, row->where,
                                "a row must be text in quotes; without them, # starts a comment");
        add_row(drawing, row->text, strlen(row->text), row->where);
    }
    Where where = rows->where;
    for (const char *at = doc_text(rows, ""); *at; at += *at == '\n') {
        size_t length = strcspn(at, "\n");
        where.line++;
        add_row(drawing, at, length, where);
        at += length;
    }
    return true;
}

static void define(Drawing *drawing, char character, Meaning meaning, Where where) {
    const LevelSettings *settings = &drawing->job->settings;
    float dark = maths_min(settings->light, settings->dark_light);
    double light = meaning.terrain == TERRAIN_DARK ? dark : settings->light;
    drawing->letters[(uint8_t)character] =
        (Letter){meaning, cells_light((float)doc_number(doc_get(meaning.entry, "light"), light)),
                 doc_bool(doc_get(meaning.entry, "join"), false), where,
                 surfaces_number(drawing->job, doc_text(doc_get(meaning.entry, "surface"), NULL))};
}

static void read_legend(Drawing *drawing) {
    LevelJob *job = drawing->job;
    static const char usual[TERRAINS] = {'.', '#', '=', '%', ','};
    for (Terrain terrain = 0; terrain < TERRAINS; terrain++)
        define(drawing, usual[terrain], (Meaning){ROLE_TERRAIN, .terrain = terrain}, job->where);
    DOC_EACH(entry, job->settings.legend) {
        if (strlen(entry->key) != 1 || (uint8_t)entry->key[0] >= LETTERS) {
            report_error(job->loader->report, entry->key_where,
                         "a key of `legend` must be one ASCII character, not '%s'", entry->key);
            continue;
        }
        Meaning meaning = markup_entry(job, entry);
        if (meaning.role == ROLE_LINK)
            report_error(job->loader->report, entry->where,
                         "a link cannot be drawn in `rows`; give it under the world's `links`");
        else if (meaning.role >= ROLE_ROUTE && !meaning.word)
            report_error(job->loader->report, entry->where,
                         "this needs a name, as in {route: NAME} or {zone: NAME}");
        else
            define(drawing, entry->key[0], meaning, entry->where);
    }
}

static bool draw_row(Drawing *drawing, size_t index) {
    Report *report = drawing->job->loader->report;
    const Row *row = &drawing->rows.items[index];
    size_t width = (size_t)drawing->cells.plan.width;
    for (size_t column = 0; column < row->length; column++) {
        uint8_t character = (uint8_t)row->text[column];
        if (character >= LETTERS || drawing->letters[character].meaning.role == ROLE_NONE)
            return report_error(report, row->where,
                                "character %zu of this row, '%c', is none of # . = %% , and is "
                                "not in `legend`",
                                column + 1, character < LETTERS ? character : '?');
    }
    if (row->length != width)
        return report_error(report, row->where, "this row has %zu cells, but the first has %zu",
                            row->length, width);
    for (size_t column = 0; column < width; column++) {
        const Letter *letter = &drawing->letters[(uint8_t)row->text[column]];
        Terrain terrain = letter->meaning.terrain;
        drawing->cells.cells[index * width + column] =
            (uint8_t)(terrain == TERRAIN_DARK ? TERRAIN_FLOOR : terrain);
        drawing->cells.light[index * width + column] = letter->light;
        drawing->cells.surface[index * width + column] = letter->surface;
    }
    return true;
}

static bool is_free_run(const Drawing *drawing, char character, int column, int row, int count) {
    const GridPlan *plan = &drawing->cells.plan;
    if (column + count > plan->width || row >= plan->height)
        return false;
    for (int i = column; i < column + count; i++)
        if (drawing->rows.items[row].text[i] != character || drawing->taken[row * plan->width + i])
            return false;
    return true;
}

// The rectangle of like cells that starts at one: as wide, and then as tall, as it can be.
static Box take_cells(Drawing *drawing, int column, int row, bool join) {
    char character = drawing->rows.items[row].text[column];
    int width = 1, height = 1;
    while (join && is_free_run(drawing, character, column + width, row, 1))
        width++;
    while (join && is_free_run(drawing, character, column, row + height, width))
        height++;
    for (int i = row; i < row + height; i++)
        memset(&drawing->taken[i * drawing->cells.plan.width + column], true, (size_t)width);
    float cell_m = drawing->cells.plan.cell_m;
    return (Box){{(float)column * cell_m, (float)row * cell_m},
                 {(float)(column + width) * cell_m, (float)(row + height) * cell_m}};
}

static void mark_cell(Drawing *drawing, int column, int row) {
    Letter *letter = &drawing->letters[(uint8_t)drawing->rows.items[row].text[column]];
    if (letter->meaning.role < ROLE_SPAWN ||
        drawing->taken[row * drawing->cells.plan.width + column])
        return;
    bool alone = letter->meaning.role < ROLE_ROUTE;
    Box box = take_cells(drawing, column, row, alone && letter->join);
    Marker marker = {.where = drawing->rows.items[row].where,
                     .at = vec3_scale(vec3_add(box.low, box.high), 0.5f),
                     .sized = letter->join,
                     .box = box};
    if (alone)
        markup_add(drawing->job, &letter->meaning, &marker);
    else
        LIST_PUSH_IN(drawing->job->loader->scratch, letter->points, marker.at);
}

// One route or zone from every character that names it, in the characters' order.
static void mark_together(Drawing *drawing, Letter *first) {
    for (Letter *other = first + 1; other < drawing->letters + LETTERS; other++) {
        if (other->meaning.role != first->meaning.role ||
            strcmp(other->meaning.word, first->meaning.word) != 0)
            continue;
        for (size_t i = 0; i < other->points.count; i++)
            LIST_PUSH_IN(drawing->job->loader->scratch, first->points, other->points.items[i]);
        other->points.count = 0;
    }
    Marker marker = {.where = first->where,
                     .sized = true,
                     .box = {{INFINITY, INFINITY}, {0}},
                     .line = first->points.items,
                     .line_count = first->points.count};
    float half = drawing->cells.plan.cell_m / 2;
    for (size_t i = 0; i < marker.line_count; i++) {
        Vec3 at = marker.line[i], low = marker.box.low, high = marker.box.high;
        marker.box = (Box){{maths_min(low.x, at.x - half), maths_min(low.y, at.y - half)},
                           {maths_max(high.x, at.x + half), maths_max(high.y, at.y + half)}};
    }
    markup_add(drawing->job, &first->meaning, &marker);
}

bool rows_read(LevelJob *job) {
    Arena *scratch = job->loader->scratch;
    Drawing *drawing = ARENA_NEW(scratch, Drawing, 1);
    drawing->job = job;
    read_legend(drawing);
    if (!split_rows(drawing, job->settings.rows))
        return false;
    size_t height = drawing->rows.count, width = height ? drawing->rows.items[0].length : 0;
    if (!cells_start(job, (int64_t)width, (int64_t)height, &drawing->cells))
        return false;
    bool ok = true;
    for (size_t row = 0; row < height; row++)
        ok &= draw_row(drawing, row);
    if (!ok)
        return false;

    Doc *layer = doc_add_map(cells_summarise(job, "orthogonal", (int)width, (int)height), NULL);
    drawing->taken = ARENA_NEW(scratch, bool, width *height);
    for (int row = 0; row < (int)height && job->markers <= MARKUP_MAX_MARKERS; row++)
        for (int column = 0; column < (int)width; column++)
            mark_cell(drawing, column, row);
    for (Letter *letter = drawing->letters; letter < drawing->letters + LETTERS; letter++)
        if (letter->points.count)
            mark_together(drawing, letter);
    int64_t walls = cells_finish(job, &drawing->cells);
    doc_add_text(layer, "name", "walls");
    doc_add_int(layer, "tiles", walls);
    return walls >= 0;
}
