// Names and makes session files, so that none is ever overwritten or seen half made.
#pragma once

#include "session/write/recorder.h"

// The name to write a new session under at first; it makes the folder if need be. NULL if the
// options' file exists already.
char *session_file_draft(Arena *arena, const RecorderOptions *options, Error *error);
// Gives the closed draft its lasting name, and returns that. `world` goes into a name made here.
char *session_file_publish(Arena *arena, const RecorderOptions *options, const char *draft,
                           const char *world, Error *error);
void session_file_remove(const char *path);
// Puts a closed copy of a session in its place.
bool session_file_replace(const char *copy, const char *path, Error *error);
// Deletes the oldest sessions beside one until they fit in that size: all that are in its folder,
// or only its own parts. Any that a program has open for writing stays.
void session_files_trim(const char *path, bool whole_folder, double most_bytes);
