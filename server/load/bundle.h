// A world's files as named bytes. Loaders read only through a bundle, so the bundle that a load
// leaves behind is the whole world, and a session that stores it replays anywhere.
//
// Names use '/', and are relative to the world file's folder. Built-in files are "builtin/...".
#pragma once

#include "base/doc.h"

enum { BUNDLE_MAX_FILES = 4096, BUNDLE_MAX_FILE_BYTES = 512 << 20 };

// A pack's level (load/pack/packed_level.h). It starts with what the files that it replaced added
// to bundle_hash, so that a save from a world is exact in that world's pack.
#define BUNDLE_PACKED_LEVEL "builtin/.level"

typedef struct Bundle Bundle;

typedef struct {
    const char *name;
    Span bytes;
    const char *path; // where on disk it was read; NULL if it was not
} BundleFile;

// Where a bundle fetches files from: the disk, or whatever a game keeps its assets in. Only `read`
// is required.
typedef struct {
    void *context;
    // At most BUNDLE_MAX_FILE_BYTES, in the arena and followed by a NUL.
    bool (*read)(void *context, Arena *arena, const char *path, Span *bytes, Error *error);
    // The names in a folder, sorted, as a list of text; NULL if it is no folder.
    Doc *(*list)(Arena *arena, const char *path);
    // Rewrites `path`, from the byte `from` on, in the letter case that its file really has.
    void (*match_case)(Arena *arena, char *path, size_t from);
    // A folder's own name, even where the path is "" or "..". NULL if it is unknown.
    const char *(*folder_name)(Arena *arena, const char *path);
} BundleSource;

// A sealed bundle: it has what is added to it, and never touches the disk or the built-in files.
Bundle *bundle_new(const char *main_name);
// One that fetches what it lacks from `source`, starting with the main file at `path`.
// If that file is a pack, the result is the pack's own sealed bundle.
Bundle *bundle_open(const BundleSource *source, const char *path, Error *error);
// Only a built-in world, with no source.
Bundle *bundle_open_builtin(const char *name, Error *error);
// A world file from memory, which can fetch the built-in files and nothing else.
Bundle *bundle_from_text(const char *yaml);
void bundle_free(Bundle *bundle);

// Copies both, replacing any file of that name. A loader may add what it derived (a baked mesh).
void bundle_add(Bundle *bundle, const char *name, Span bytes);
// Removes the files from that index on, and returns what they added to bundle_hash.
uint64_t bundle_remove_from(Bundle *bundle, size_t index);
// NULL, with the cause, if it is missing or too large. On disk, a name in the wrong case is found.
const BundleFile *bundle_get(Bundle *bundle, const char *name, Error *error);
// A built-in file that is known to exist, by its name in a bundle.
Span bundle_builtin_bytes(const char *name);
// NULL unless the bundle has it already.
const BundleFile *bundle_find(const Bundle *bundle, const char *name);
// The name of the file that `reference` means when written in the file `from`.
const char *bundle_resolve(Arena *arena, const char *from, const char *reference);
// Fetches every file under a folder that has a suffix, so that bundle_file lists them. False at the
// first that cannot be read, or is past a limit.
bool bundle_fetch_all(Bundle *bundle, const char *folder, const char *suffix, Error *error);
// The name of a file that has a suffix, in the folder of the file `from` or else in the nearest of
// `levels` folders above it. NULL if there is none.
const char *bundle_name_above(Bundle *bundle, const char *from, const char *suffix, int levels);

// Has loaders read each text file through `migrate`. The stored bytes stay as they are, and so does
// the hash by which a snapshot knows its world.
void bundle_set_text_migration(Bundle *bundle, Span (*migrate)(Arena *arena, Span bytes));
// What to parse, given the bytes of one of the bundle's text files.
Span bundle_text(const Bundle *bundle, Arena *arena, Span bytes);

// Whether a path ends in world.yaml or world.yml, and so stands for its folder.
bool bundle_is_named_world(const char *path);
bool bundle_is_sealed(const Bundle *bundle);
const char *bundle_main(const Bundle *bundle);
// The main file's name without its ending or, for a world.yaml, the name of its folder.
const char *bundle_title(Arena *arena, const Bundle *bundle);
size_t bundle_count(const Bundle *bundle);
const BundleFile *bundle_file(const Bundle *bundle, size_t index);
// Of every name and its bytes, whatever their order, and whatever folder they were found in.
uint64_t bundle_hash(const Bundle *bundle);
