// A command's words into checked arguments, and its --help, both from its table of options.
#pragma once

#include "cli/cli.h"

// What Command.run takes; NULL on wrong usage.
Doc *options_parse(Arena *arena, const Command *command, int count, char **words, Error *error);
void options_print_help(const Command *command);
