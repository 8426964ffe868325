// Bundles whose source is the disk.
#pragma once

#include "load/bundle.h"

// `world` is a file, a folder with world.yaml, or a built-in name.
Bundle *bundle_open_world(const char *world, Error *error);
// Around any one file: a level, a tree.
Bundle *bundle_open_file(const char *path, Error *error);

// Bytes derived at some cost, kept between runs in the user's cache folder under a name that holds
// a hash of their sources. Both use the bundle as well; a sealed one uses nothing else.
const BundleFile *bundle_get_cached(Bundle *bundle, const char *name);
void bundle_add_cached(Bundle *bundle, const char *name, Span bytes);
