// The outside of a pack or a play log: a mark, a format version, a checksum, and a zstd frame.
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *mark; // the file's first bytes
    const char *name; // for errors: "pack"
    unsigned format;  // the one that is written, and the newest that is read
    size_t max_bytes; // of the contents
    int level;        // of compression
} Container;

bool container_is(const Container *container, Span file);
// Appends the file.
void container_write(const Container *container, Span contents, Bytes *out);
// Appends the contents of a file that nobody trusts.
bool container_read(const Container *container, Span file, Bytes *contents, Error *error);

// A varint length, then the bytes. reader_text reads them back.
void container_add_span(Bytes *out, Span bytes);
// Eight bytes, lowest first.
void container_add_hash(Bytes *out, uint64_t hash);
uint64_t container_take_hash(Reader *reader);
