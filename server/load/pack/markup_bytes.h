// A level's markup or summary as bytes. MessagePack would lose each value's place in its file, and
// how it was typed, which loading and `why` both use.
#pragma once

#include "base/doc.h"

void markup_bytes_write(const Doc *doc, Bytes *out);
// Sets `reader->failed` if the bytes are not sound, and the result must then not be used.
Doc *markup_bytes_read(Reader *reader, Arena *arena);
