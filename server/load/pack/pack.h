// A world as one file: its bundle, with the level's own files replaced by what was made of them.
#pragma once

#include "base/container.h"
#include "load/bundle.h"

// Its contents are the main file's name, and then each file's name and bytes.
extern const Container pack_container;

// Appends the pack of a bundle that has been loaded with `packing`. False if it is past the limit.
bool pack_write(const Bundle *bundle, Bytes *out, Error *error);
// A sealed bundle, from bytes that nobody trusts. It keeps nothing of them.
Bundle *pack_read(Span file, Error *error);
