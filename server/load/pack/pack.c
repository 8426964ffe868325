#include "load/pack/pack.h"

enum { MAX_NAME_BYTES = 4096 };

const Container pack_container = {.mark = "\x89Menace pack",
                                  .name = "pack",
                                  .format = 1,
                                  .max_bytes = BUNDLE_MAX_FILE_BYTES,
                                  .level = 12};

bool pack_write(const Bundle *bundle, Bytes *out, Error *error) {
    Bytes contents = {0};
    bytes_add_text(&contents, bundle_main(bundle));
    for (size_t i = 0; i < bundle_count(bundle); i++) {
        bytes_add_text(&contents, bundle_file(bundle, i)->name);
        container_add_span(&contents, bundle_file(bundle, i)->bytes);
    }
    bool fits = contents.size <= pack_container.max_bytes;
    if (fits)
        container_write(&pack_container, bytes_span(&contents), out);
    bytes_free(&contents);
    return fits ||
           error_set(error, "a pack may hold at most %zu MiB", pack_container.max_bytes >> 20);
}

static const char *take_name(Reader *reader, Arena *arena) {
    Span name = reader_text(reader);
    reader->failed |= !name.size || name.size > MAX_NAME_BYTES || memchr(name.data, 0, name.size);
    return reader->failed ? "" : arena_copy(arena, name.data, name.size);
}

static Bundle *read_files(Span contents) {
    Arena arena = {0};
    Reader reader = {contents};
    Bundle *bundle = bundle_new(take_name(&reader, &arena));
    while (!reader.failed && reader.rest.size) {
        const char *name = take_name(&reader, &arena);
        Span bytes = reader_text(&reader);
        reader.failed |= bundle_count(bundle) > BUNDLE_MAX_FILES || bundle_find(bundle, name);
        if (!reader.failed)
            bundle_add(bundle, name, bytes);
    }
    arena_free(&arena);
    if (!reader.failed && bundle_find(bundle, bundle_main(bundle)) &&
        bundle_find(bundle, BUNDLE_PACKED_LEVEL))
        return bundle;
    bundle_free(bundle);
    return NULL;
}

Bundle *pack_read(Span file, Error *error) {
    Bytes contents = {0};
    Bundle *bundle = NULL;
    if (container_read(&pack_container, file, &contents, error) &&
        !(bundle = read_files(bytes_span(&contents))))
        error_set(error, "this pack's list of files is damaged");
    bytes_free(&contents);
    return bundle;
}
