// Keeps a folder of files within a size, and tells how much room its disk has.
#pragma once

#include "base/doc.h"

typedef struct {
    const char *folder;
    double most_bytes;
    // Which files count, and may be deleted. NULL for all.
    bool (*counts)(const char *path);
    // If not NULL, it deletes a file and whatever belongs to it; false if that must stay.
    bool (*remove)(const char *path);
} FolderTrim;

// Deletes the files that were changed longest ago until the rest fit. The newest always stays.
void folder_trim(const FolderTrim *trim);
// Makes a file the last to be deleted.
void folder_note_use(const char *path);
// What this user may still write to the disk that holds a path; infinite if that is not known.
double folder_free_bytes(const char *path);
