// Settings override one key of a world each, by its path: `kinds.wolf.params.bite`. They come from
// a world's `set`, and from `--set`. A bundle keeps the latter as one of its files, so that
// sessions and packs have them too.
#pragma once

#include "load/keys.h"

enum { SETTINGS_MAX = 1000 };

// Takes "PATH=VALUE", in place of any earlier one with that path. Only its form is checked here.
bool settings_add(Bundle *bundle, const char *setting, Error *error);
// Each "PATH=VALUE", in order, as a list of text.
Doc *settings_list(Arena *arena, const Bundle *bundle);
// Puts such a list in place of all that it has.
void settings_replace(Bundle *bundle, const Doc *list);
// The same as a map from paths to values, like a world's `set`.
Doc *settings_read(Loader *loader);
