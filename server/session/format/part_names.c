#include "session/format/part_names.h"

#include <stdlib.h>
#include <string.h>

static const char MARK[] = ".part";

// Where the last part of the path has its last dot before `end`; `end` if there is none.
static size_t dot_before(const char *path, size_t end) {
    for (size_t at = end; at-- > 0 && !strchr("/\\", path[at]);)
        if (path[at] == '.')
            return at;
    return end;
}

// 0 unless the text starts with ".partN", followed by a dot or nothing.
static unsigned long number_at(const char *text) {
    if (strncmp(text, MARK, strlen(MARK)) != 0)
        return 0;
    text += strlen(MARK);
    size_t digits = strspn(text, "0123456789");
    return digits < 10 && (!text[digits] || text[digits] == '.') ? strtoul(text, NULL, 10) : 0;
}

size_t part_name_stem(const char *path) {
    size_t last = dot_before(path, strlen(path)), earlier = dot_before(path, last);
    return !number_at(path + last) && number_at(path + earlier) ? earlier : last;
}

const char *part_name_after(Arena *arena, const char *path) {
    size_t stem = part_name_stem(path);
    unsigned long number = number_at(path + stem);
    const char *suffix = number ? path + stem + 1 + strcspn(path + stem + 1, ".") : path + stem;
    return arena_printf(arena, "%.*s%s%lu%s", (int)stem, path, MARK, number ? number + 1 : 2,
                        suffix);
}
