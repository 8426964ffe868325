// Docs to and from MessagePack.
#pragma once

#include "base/doc.h"

// Appends. A float takes 32 bits where that loses nothing.
void doc_pack(const Doc *doc, Bytes *out);
// The same for what a list or a map holds, with no header.
void doc_pack_entries(const Doc *doc, Bytes *out);
// Reads exactly one whole value from bytes that nobody trusts. Map keys must be text.
Doc *doc_unpack(Arena *arena, Span packed, Error *error);
