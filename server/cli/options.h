// A command's words into checked arguments, and its --help, both from its table of options.
#pragma once

#include "cli/cli.h"

// What Command.run takes; NULL on wrong usage. The first word is the command's name. Call it once,
// since getopt_long keeps its place in globals.
Doc *options_parse(Arena *arena, const Command *command, int count, char **words, Error *error);
void options_print_help(const Command *command);
