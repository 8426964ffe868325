#include "tests/bench/obj.h"

#include <stdio.h>
#include <string.h>

Triangles read_obj(const char *path) {
    Triangles triangles = {0};
    LIST(Vec3) points = {0};
    FILE *file = fopen(path, "r");
    for (char line[512]; file && fgets(line, sizeof line, file);) {
        char *at = line + 1;
        if (!strncmp(line, "v ", 2)) {
            float x = strtof(at, &at), up = strtof(at, &at), y = strtof(at, &at);
            LIST_PUSH(points, (Vec3){x, y, up});
        }
        Vec3 corners[3];
        for (int count = 0; !strncmp(line, "f ", 2); count++) {
            size_t index = strtoul(at, &at, 10) - 1;
            if (index >= points.count)
                break;
            at += strcspn(at, " ");
            corners[count < 2 ? count : 2] = points.items[index];
            if (count >= 2) {
                LIST_PUSH(triangles, (Triangle){corners[0], corners[2], corners[1]});
                corners[1] = corners[2];
            }
        }
    }
    if (file)
        fclose(file);
    LIST_FREE(points);
    return triangles;
}
