#include "session/write/shapes.h"

enum { MAX_BYTES = 8 << 20 };

bool shapes_number(Shapes *shapes, uint32_t *number) {
    if (shapes->bytes > MAX_BYTES) {
        shapes->forgotten += names_count(shapes->known);
        shapes->bytes = 0;
        names_free(shapes->known);
    }
    if (!shapes->bytes)
        shapes->known = names_new();
    uint32_t count = names_count(shapes->known);
    *number = shapes->forgotten + names_intern(shapes->known, bytes_text(&shapes->key));
    bool is_new = names_count(shapes->known) > count;
    shapes->bytes += is_new ? shapes->key.size : 0;
    return is_new;
}

void shapes_free(Shapes *shapes) {
    if (shapes->known)
        names_free(shapes->known);
    bytes_free(&shapes->key);
}
