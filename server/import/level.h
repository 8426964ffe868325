// The choice of a level's reader.
#pragma once

#include "load/level.h"

extern const LevelImporter level_importer;

bool level_has_reader(const char *name);
// Reports that a file's name is that of no level format, and returns false.
bool level_refuse_format(Report *report, Where where, const char *name);
// A copy of the value of `level`, as a map: `level: cave.tmx` is short for `{file: cave.tmx}`.
Doc *level_settings_map(Arena *arena, const Doc *doc);
// `file`, if not NULL, is read in place of what the settings in `doc` name. `to_describe` accepts a
// map that cannot be played.
bool level_read(Loader *loader, const Doc *doc, const BundleFile *file, bool to_describe,
                LoadedLevel *out);
