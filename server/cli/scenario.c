#include "cli/scenario.h"

#include "base/text.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SCENARIO_BYTES = 64 << 20 };

static char *skip_blanks(char *text) {
    return text + strspn(text, " \t");
}

// Cuts the last word off a line. A row is read from its end, since a map's name may hold spaces.
static char *take_last_word(const char *line, char **end) {
    while (*end > line && strchr(" \t", (*end)[-1])) {
        --*end;
    }
    **end = '\0';
    while (*end > line && !strchr(" \t", (*end)[-1])) {
        --*end;
    }
    return *end;
}

enum { ROW_WIDTH, ROW_HEIGHT, ROW_FROM_X, ROW_FROM_Y, ROW_TO_X, ROW_TO_Y, ROW_LENGTH, ROW_NUMBERS };

static bool read_numbers(char *line, Where where, double *numbers, int *columns, Error *error) {
    static const char *const names[] = {"width",  "height", "start x", "start y",
                                        "goal x", "goal y", "length"};
    char *end = line + strlen(line), *words[ROW_NUMBERS], *rest;
    for (int i = ROW_NUMBERS; i-- > 0;) {
        words[i] = take_last_word(line, &end);
    }
    if (skip_blanks(line) >= end) {
        return error_at(error, where,
                        "a row must hold a bucket, a map, its width and height, "
                        "the start's x and y, the goal's x and y, and a length");
    }
    for (int i = 0; i < ROW_NUMBERS; i++) {
        where.column = columns[i] = (int)(words[i] - line) + 1;
        numbers[i] = strtod(words[i], &rest);
        if (*rest || (i != ROW_LENGTH && numbers[i] != floor(numbers[i]))) {
            return error_at(error, where, "the %s must be a%s number, not '%.40s'", names[i],
                            i == ROW_LENGTH ? "" : " whole", words[i]);
        }
    }
    return true;
}

static bool read_row(char *line, Where where, const GridPlan *plan, Trip *trip, Error *error) {
    double numbers[ROW_NUMBERS] = {0};
    int columns[ROW_NUMBERS] = {0};
    if (!read_numbers(line, where, numbers, columns, error)) {
        return false;
    }
    if (numbers[ROW_WIDTH] != plan->width || numbers[ROW_HEIGHT] != plan->height) {
        where.column = columns[ROW_WIDTH];
        return error_at(error, where,
                        "this row is for a map of %g by %g cells, but the level is %d by %d",
                        numbers[ROW_WIDTH], numbers[ROW_HEIGHT], plan->width, plan->height);
    }
    for (int i = ROW_FROM_X; i <= ROW_TO_X; i += 2) {
        const char *name = i == ROW_FROM_X ? "start" : "goal";
        double x = numbers[i], y = numbers[i + 1];
        where.column = columns[i];
        if (x < 0 || x >= plan->width || y < 0 || y >= plan->height) {
            return error_at(error, where, "the %s (%g, %g) is outside the level", name, x, y);
        }
        if (i == ROW_FROM_X && plan->cells[(int)y * plan->width + (int)x] != GRID_FLOOR) {
            return error_at(error, where, "the start (%g, %g) is inside a wall", x, y);
        }
        *(i == ROW_FROM_X ? &trip->from : &trip->to) =
            (Vec3){(float)(x + plan->first_column + 0.5) * plan->cell_m,
                   (float)(y + plan->first_row + 0.5) * plan->cell_m, 0};
    }
    return true;
}

static bool is_version_line(const char *line) {
    char word[sizeof "version"] = {0};
    snprintf(word, sizeof word, "%.7s", line);
    return text_same(word, "version");
}

bool scenario_read(Arena *arena, const char *file, const GridPlan *plan, Trips *trips,
                   Error *error) {
    Span bytes;
    if (!file_read(arena, file, MOST_SCENARIO_BYTES, &bytes, error)) {
        return false;
    }
    char *next = text_read(arena, bytes, file, error);
    if (!next) {
        return false;
    }
    for (Where where = {file, 1, 1}; *next; where.line++) {
        char *line = next, *end = line + strcspn(line, "\n");
        next = end + (*end != '\0');
        *end = '\0';
        if (*skip_blanks(line) && !is_version_line(skip_blanks(line))) {
            Trip trip = {0};
            if (!read_row(line, where, plan, &trip, error)) {
                return false;
            }
            LIST_PUSH_IN(arena, *trips, trip);
        }
    }
    return trips->count || error_at(error, (Where){file, 1, 1}, "the scenario has no rows");
}
