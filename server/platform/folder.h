// Keeps a folder of files within a size, and tells how much room its disk has.
#pragma once

#include "base/doc.h"

typedef struct {
    const char *folder;
    double most_bytes;
    // Which files count, and may be deleted. NULL for all.
    bool (*counts)(const char *path, const void *context);
    // If not NULL, it deletes a file and whatever belongs to it; false if that must stay.
    bool (*remove)(const char *path);
    const void *context;
} FolderTrim;

// Deletes the files that were changed longest ago until the rest fit. The newest always stays.
void folder_trim(const FolderTrim *trim);
// Makes a file the last to be deleted.
void folder_note_use(const char *path);

typedef struct {
    double free_bytes, all_bytes; // that this user may still write; infinite if it is not known
} DiskRoom;

// Of the disk that holds a path.
DiskRoom folder_room(const char *path);
