#include "base/container.h"

#include <stdlib.h>
#include <xxhash.h>
#include <zstd.h>

enum { HASH_BYTES = 8 };

void container_add_span(Bytes *out, Span bytes) {
    bytes_add_varint(out, bytes.size);
    bytes_add(out, bytes.data, bytes.size);
}

static void put_hash(uint8_t *at, uint64_t hash) {
    for (int i = 0; i < HASH_BYTES; i++)
        at[i] = (uint8_t)(hash >> 8 * i);
}

void container_add_hash(Bytes *out, uint64_t hash) {
    put_hash(bytes_extend(out, HASH_BYTES), hash);
}

uint64_t container_take_hash(Reader *reader) {
    const uint8_t *at = reader_take(reader, HASH_BYTES);
    uint64_t hash = 0;
    for (int i = 0; at && i < HASH_BYTES; i++)
        hash |= (uint64_t)at[i] << 8 * i;
    return hash;
}

bool container_is(const Container *container, Span file) {
    size_t length = strlen(container->mark);
    return file.size >= length && memcmp(file.data, container->mark, length) == 0;
}

void container_write(const Container *container, Span contents, Bytes *out) {
    bytes_add(out, container->mark, strlen(container->mark));
    bytes_add_varint(out, container->format);
    size_t room = ZSTD_compressBound(contents.size);
    uint8_t *hash = bytes_extend(out, HASH_BYTES + room), *frame = hash + HASH_BYTES;
    size_t size = ZSTD_compress(frame, room, contents.data, contents.size, container->level);
    if (ZSTD_isError(size)) // with that much room, only for lack of memory
        abort();
    put_hash(hash, XXH3_64bits(frame, size));
    out->size -= room - size;
}

bool container_read(const Container *container, Span file, Bytes *contents, Error *error) {
    if (!container_is(container, file))
        return error_set(error, "this is not a %s", container->name);
    Reader reader = {file};
    reader_take(&reader, strlen(container->mark));
    uint64_t format = reader_varint(&reader);
    if (format > container->format)
        return error_set(error,
                         "this %s has format %llu, from a newer release; this one reads format %u",
                         container->name, (unsigned long long)format, container->format);
    uint64_t hash = container_take_hash(&reader);
    Span frame = reader.rest;
    bool sound = !reader.failed && format && hash == XXH3_64bits(frame.data, frame.size);
    unsigned long long size =
        sound ? ZSTD_getFrameContentSize(frame.data, frame.size) : ZSTD_CONTENTSIZE_ERROR;
    if (size < ZSTD_CONTENTSIZE_ERROR && size > container->max_bytes)
        return error_set(error, "this %s holds more than the limit of %zu MiB", container->name,
                         container->max_bytes >> 20);
    if (size >= ZSTD_CONTENTSIZE_ERROR ||
        ZSTD_decompress(bytes_extend(contents, size), size, frame.data, frame.size) != size)
        return error_set(error, "this %s is damaged or cut short", container->name);
    return true;
}
