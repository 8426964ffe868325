// The server meets Windows' headers only through libuv's, and they take these ordinary words.
#pragma once

#define tell windows_tell
#include_next <uv.h>

#undef tell
#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR
