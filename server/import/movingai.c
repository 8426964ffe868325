// Moving AI Lab's .map files: a header of `type`, `height` and `width`, the word `map`, then rows.
#include "base/text.h"
#include "import/job.h"

#include <string.h>

typedef struct {
    char *rest;
    Where where;
} Lines;

// The next line that is not blank, without the white space around it; NULL at the end.
static char *next_line(Lines *lines) {
    while (*lines->rest) {
        char *line = lines->rest + strspn(lines->rest, " \t"), *end = line + strcspn(line, "\n");
        lines->rest = end + (*end != 0);
        lines->where.line++;
        while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = 0;
        if (*line)
            return line;
    }
    return NULL;
}

static bool read_header(Report *report, Lines *lines, long *width, long *height) {
    for (char *line; (line = next_line(lines));) {
        char *value = line + strcspn(line, " \t"), *end = NULL;
        if (*value)
            *value++ = 0;
        if (text_same(line, "map"))
            return (*width && *height) ||
                   report_error(report, lines->where,
                                "`width` and `height` must come before `map`");
        long *side = text_same(line, "width") ? width : text_same(line, "height") ? height : NULL;
        if (side)
            *side = strtol(value, &end, 10);
        if (side && (*end || *side < 1))
            return report_error(report, lines->where, "`%s` must be a whole number from 1 up",
                                line);
        if (!side && !text_same(line, "type"))
            return report_error(report, lines->where,
                                "not a Moving AI map: expected `type`, `height`, `width` or `map`");
    }
    return report_error(report, lines->where, "the file ends before the line `map`");
}

static bool read_row(Report *report, Where where, const char *line, int width, uint8_t *cells) {
    size_t length = strlen(line);
    if (length != (size_t)width)
        return report_error(report, where, "this row has %zu cells, but the width is %d", length,
                            width);
    for (int column = 0; column < width; column++) {
        char letter = line[column];
        if (letter == '.' || strchr("GSgs", letter))
            continue;
        where.column = column + 1;
        if (!strchr("@TOWtow", letter))
            return report_error(report, where, "a cell is one of . G S (floor) or @ O T W (wall)");
        cells[column] = GRID_WALL;
    }
    return true;
}

bool movingai_read(LevelJob *job) {
    Report *report = job->loader->report;
    Lines lines = {job_text(job, job->file), {job->where.file, 0, 1}};
    long width = 0, height = 0;
    Cells cells;
    if (!lines.rest || !read_header(report, &lines, &width, &height) ||
        !cells_start(job, width, height, &cells))
        return false;
    for (long row = 0; row < height; row++) {
        const char *line = next_line(&lines);
        if (!line)
            return report_error(report, lines.where, "the file is cut short: %ld of %ld rows", row,
                                height);
        if (!read_row(report, lines.where, line, (int)width, cells.cells + row * width))
            return false;
    }
    if (next_line(&lines))
        return report_error(report, lines.where, "there are more rows than the height, %ld",
                            height);
    Doc *layer = doc_add_map(cells_summarise(job, "orthogonal", (int)width, (int)height), NULL);
    int64_t walls = cells_finish(job, &cells);
    doc_add_text(layer, "name", "walls");
    doc_add_int(layer, "tiles", walls);
    return walls >= 0;
}
