// Whole files and folders, through libuv, so that UTF-8 paths work on every system.
#pragma once

#include "base/doc.h"

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } FileType;

FileType file_type(const char *path);
// The bytes, in the arena and followed by a NUL.
bool file_read(Arena *arena, const char *path, size_t max_bytes, Span *bytes, Error *error);
// Replaces the file in one step, so that a reader never sees part of it.
bool file_write(const char *path, Span bytes, Error *error);
// Makes the folder and any that lead to it.
bool file_make_folders(const char *path, Error *error);
// Makes those that lead to a file.
bool file_make_folders_for(const char *path, Error *error);
// Ask before writing where a user says. True if the file is missing or empty, or has `mark` in its
// first kilobyte. `sort` is for the error: "a JUnit report".
bool file_may_replace(const char *path, const char *mark, const char *sort, Error *error);
// Why a file could not be made, for one of libuv's codes.
const char *file_problem(int code);
// The names in a folder, sorted, as a list of text; empty if it cannot be read.
Doc *file_list(Arena *arena, const char *folder);
