// Base64, as Tiled's layers and glTF's embedded buffers use it.
#pragma once

#include "base/bytes.h"

// Appends what the text stands for, skipping white space. False if it has another character.
bool base64_decode(const char *text, Bytes *out);
