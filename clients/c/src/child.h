// Another process, with a pipe to its input and one from both of its outputs. Nothing blocks but
// menace_child_end.
#pragma once

#include "buffer.h"

// Zero to start.
typedef struct {
    bool exists;
    intptr_t process, input, output;
    char cause[512]; // why it could not be started, or how it ended
} Child;

// `words` ends with NULL. The first is the program, which is looked for if it is a bare name.
bool menace_child_start(Child *child, const char *const *words);
// The count of bytes, which may be 0, or -1 once its outputs have closed.
ptrdiff_t menace_child_read(Child *child, char *into, size_t room);
// Closes its pipes, and kills it unless it ends in that time.
void menace_child_end(Child *child, double seconds);
// A variable of the environment, in UTF-8. NULL if it is unset or empty.
const char *menace_child_variable(const char *name, Buffer *room);
