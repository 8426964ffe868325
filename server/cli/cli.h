// What the subcommands share. Each is a file cmd_NAME.c that defines `const Command cmd_NAME`,
// and a line in commands.c.
#pragma once

#include "load/load.h"
#include "session/read/session.h"

enum { EXIT_FINE = 0, EXIT_DOES_NOT_HOLD = 1, EXIT_BAD_INPUT = 2 };

typedef enum { OPTION_FLAG, OPTION_INT, OPTION_NUMBER, OPTION_TEXT, OPTION_TEXTS } OptionType;

typedef struct {
    const char *name; // without the dashes; NULL ends the table
    OptionType type;
    const char *value; // its name in the help: "N", "FILE"
    const char *help;
    const char *fallback;
    double least, most; // for numbers
    bool required;
} Option;

typedef struct {
    const char *name;
    // "KIND [WORLD]": bracketed ones may be left out. A last one like "PATH..." is a list.
    const char *operands;
    const char *summary; // one line
    const char *details; // more for --help; may be NULL
    const Option *options;
    const Option *shared_options; // a second table, for options that commands have in common
    bool loads_world;             // so it takes --set
    // `args` maps each option given or defaulted to its checked value (a list, for OPTION_TEXTS),
    // and each operand, by its name, to its text. Its arena lasts for the whole command.
    int (*run)(const Doc *args);
} Command;

// Every subcommand, ended by NULL.
extern const Command *const cli_commands[];

// Prints "menace: MESSAGE" to stderr, safe for a terminal, and returns EXIT_BAD_INPUT.
int cli_fail(const char *format, ...) PRINTF_LIKE(1, 2);
// Prints to stdout, safe for a terminal. In both, a newline in an argument is shown as \x0a.
void cli_print(const char *format, ...) PRINTF_LIKE(1, 2);
// The same for a whole document, whose newlines are its own.
void cli_print_lines(const char *text);
// Prints one JSON document on one line of stdout.
void cli_print_json(const Doc *doc);
// A note, with its file named as the user would reach it. `bundle` may be NULL.
const char *cli_note_text(Arena *arena, const ReportNote *note, const Bundle *bundle);
// Prints each note in that way, to stderr.
void cli_print_report(const Report *report, const Bundle *bundle);
// A progress bar on stderr, drawn only if that is a terminal. A fraction of 1 clears it.
void cli_progress(void *unused, const char *task, float fraction);
// Opens WORLD, with the command's --set; NULL after printing why not.
Bundle *cli_open_world(const Doc *args, const char *world);
// Opens and compiles WORLD, printing its errors and warnings; NULL if it has errors. `rate` is 0
// for the world's own. If `kept` is not NULL it receives the world's files, for the caller to
// free.
const Defs *cli_load_world(const Doc *args, const char *world, int rate, Bundle **kept);
// The same, for a command that judges the world: a slip in its `expect` or `script` is an error.
const Defs *cli_load_scenario(const Doc *args, const char *world, Bundle **kept);
// As cli_load_world, for the files that a session had at a tick.
const Defs *cli_load_recorded(const Doc *args, Session *session, uint32_t tick, Bundle **kept);
