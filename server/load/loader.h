// What every part of loading works with. A part reports each mistake and carries on where it can,
// so that one run of `check` finds them all.
#pragma once

#include "base/doc.h"
#include "base/names.h"
#include "load/bundle.h"

// Told how far slow work (baking a mesh) has come, from 0 to 1.
typedef struct {
    void (*report)(void *context, const char *task, float fraction);
    void *context;
} LoadProgress;

typedef struct {
    Bundle *bundle;
    Arena *arena;   // lives as long as the definitions
    Arena *scratch; // lives until the load ends
    Names *names;
    Report *report;
    const Doc *layers;     // the world's files, from its first ancestor on, and last its --set
    const Doc *kinds;      // each kind's YAML after inheritance, by name; NULL outside a world
    Error replaced;        // what to say if a standard kind fails for a parent that was replaced
    LoadProgress progress; // `report` may be NULL
    bool packing;
    bool checking;             // as in LoadOptions
    const Doc *symbol_entries; // the entries, as keys, in which yes, no, on and off are symbols
} Loader;

// Fetches the file that a text value names, relative to the file that the value is in.
// Reports at the value, and returns NULL, if it cannot.
const BundleFile *loader_file(Loader *loader, const Doc *reference);
// Parses a YAML file into the loader's lasting arena. NULL after a report.
Doc *loader_yaml(Loader *loader, const BundleFile *file);
