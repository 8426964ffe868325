#include "base/names.h"

#include "base/list.h"

#include <string.h>
#include <xxhash.h>

struct Names {
    Arena arena;
    LIST(const char *) texts;
    Name *buckets; // open addressing; a power of two, at most half full
    size_t bucket_count;
};

static Name *bucket_for(const Names *names, const char *text) {
    size_t mask = names->bucket_count - 1, at = XXH3_64bits(text, strlen(text)) & mask;
    while (names->buckets[at] && strcmp(names->texts.items[names->buckets[at]], text) != 0)
        at = (at + 1) & mask;
    return &names->buckets[at];
}

static void rehash(Names *names, size_t bucket_count) {
    free(names->buckets);
    names->buckets = memory_new(bucket_count, sizeof(Name));
    names->bucket_count = bucket_count;
    for (Name name = 1; name < names->texts.count; name++)
        *bucket_for(names, names->texts.items[name]) = name;
}

Names *names_new(void) {
    Names *names = memory_new(1, sizeof *names);
    LIST_PUSH(names->texts, "");
    rehash(names, 256);
    return names;
}

void names_free(Names *names) {
    if (!names)
        return;
    arena_free(&names->arena);
    LIST_FREE(names->texts);
    free(names->buckets);
    free(names);
}

Name names_intern(Names *names, const char *text) {
    Name *bucket = bucket_for(names, text);
    if (*bucket || !*text)
        return *bucket;
    Name name = *bucket = (Name)names->texts.count;
    LIST_PUSH(names->texts, arena_text(&names->arena, text));
    if (names->texts.count * 2 > names->bucket_count)
        rehash(names, names->bucket_count * 2);
    return name;
}

Name names_find(const Names *names, const char *text) {
    return *bucket_for(names, text);
}

const char *names_text(const Names *names, Name name) {
    return name < names->texts.count ? names->texts.items[name] : "";
}

uint32_t names_count(const Names *names) {
    return (uint32_t)names->texts.count;
}
