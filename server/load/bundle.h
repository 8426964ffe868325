// A world's files as named bytes. Loaders read only through a bundle, so the bundle that a load
// leaves behind is the whole world, and a session that stores it replays anywhere.
//
// Names use '/', and are relative to the world file's folder. Built-in files are "builtin/...".
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

enum { BUNDLE_MAX_FILES = 4096, BUNDLE_MAX_FILE_BYTES = 512 << 20 };

typedef struct Bundle Bundle;

typedef struct {
    const char *name;
    Span bytes;
    const char *path; // where on disk it was read; NULL if it was not
} BundleFile;

// A sealed bundle: it has what is added to it, and never touches the disk or the built-in files.
Bundle *bundle_new(const char *main_name);
// One that fetches what it lacks. `world` is a file, a folder with world.yaml, or a built-in name.
Bundle *bundle_open_world(const char *world, Error *error);
// Only a built-in world: it never looks at the disk.
Bundle *bundle_open_builtin(const char *name, Error *error);
// The same, around any one file: a level, a tree.
Bundle *bundle_open_file(const char *path, Error *error);
// A world file from memory, which can fetch the built-in files and nothing else.
Bundle *bundle_from_text(const char *yaml);
void bundle_free(Bundle *bundle);

// Copies both, replacing any file of that name. A loader may add what it derived (a baked mesh).
void bundle_add(Bundle *bundle, const char *name, Span bytes);
// NULL, with the cause, if it is missing or too large. On disk, a name in the wrong case is found.
const BundleFile *bundle_get(Bundle *bundle, const char *name, Error *error);
// The name of the file that `reference` means when written in the file `from`.
const char *bundle_resolve(Arena *arena, const char *from, const char *reference);
// Fetches every file under a folder that has a suffix, so that bundle_file lists them. False at the
// first that cannot be read, or is past a limit.
bool bundle_fetch_all(Bundle *bundle, const char *folder, const char *suffix, Error *error);

// Bytes derived at some cost, kept between runs in the user's cache folder under a name that holds
// a hash of their sources. Both use the bundle as well; a sealed one uses nothing else.
const BundleFile *bundle_get_cached(Bundle *bundle, const char *name);
void bundle_add_cached(Bundle *bundle, const char *name, Span bytes);

const char *bundle_main(const Bundle *bundle);
// The main file's name without its ending or, for a world.yaml, the name of its folder.
const char *bundle_title(Arena *arena, const Bundle *bundle);
size_t bundle_count(const Bundle *bundle);
const BundleFile *bundle_file(const Bundle *bundle, size_t index);
// Of every name and its bytes, whatever their order, and whatever folder they were found in.
uint64_t bundle_hash(const Bundle *bundle);
