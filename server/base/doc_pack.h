// Docs to and from MessagePack.
#pragma once

#include "base/doc.h"

// Appends. A float takes 32 bits where that loses nothing.
void doc_pack(const Doc *doc, Bytes *out);
// The same for what a list or a map holds, with no header.
void doc_pack_entries(const Doc *doc, Bytes *out);
// Reads exactly one whole value from bytes that nobody trusts. Map keys must be text.
Doc *doc_unpack(Arena *arena, Span packed, Error *error);
// The same for a value that is only to be packed again. Its long lists stay packed.
Doc *doc_unpack_to_pass_on(Arena *arena, Span packed, Error *error);

// A list that may have millions of numbers, which as Docs would take twenty times the memory. Zero
// to start.
typedef struct {
    Bytes items;
    uint32_t count;
} PackedList;

void packed_list_add(PackedList *list, const Doc *item);
// Adds it as a DOC_PACKED, and frees it.
void doc_add_packed_list(Doc *parent, const char *key, PackedList *list);
// Calls `visit` with each item of a DOC_PACKED, which lasts only for that call.
void doc_each_packed(const Doc *list, void (*visit)(void *context, const Doc *item), void *context);
