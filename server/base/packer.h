// msgpack-c's packer, writing into Bytes, for code that is too hot to build a Doc first.
#pragma once

#include "base/bytes.h"

#include <msgpack.h>

msgpack_packer packer_into(Bytes *out);
void packer_bool(msgpack_packer *packer, bool value);
void packer_bytes(msgpack_packer *packer, Span bytes);
// Bytes that are not UTF-8, as where a message was cut in mid-letter, each become '?': stock
// clients give up on a stream that has one.
void packer_utf8(msgpack_packer *packer, const char *text, size_t size);
// The same, up to a NUL. NULL is the empty text.
void packer_text(msgpack_packer *packer, const char *text);
