// Finds the subcommand and runs it.
#include "base/text.h"
#include "cli/options.h"
#include "cli/system.h"
#include "cli/version.h"
#include "import/import.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static void print_overview(FILE *out) {
    fprintf(out,
            "Menace, a headless game-AI server.\n\nUsage: menace COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Command *const *command = cli_commands; *command; command++)
        fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fprintf(out,
            "\n`menace COMMAND --help` describes one, and `menace --version` gives the version.\n"
            "Exit status: 0 fine; 1 what was checked does not hold; 2 wrong usage or bad input;\n"
            "3 a port is busy.\n");
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int run_command(const Command *command, int count, char **words) {
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++) {
        if (is_help(words[i])) {
            options_print_help(command);
            return EXIT_FINE;
        }
    }
    Arena arena = {0};
    Error error;
    const Doc *args = options_parse(&arena, command, count, words, &error);
    int status = args ? command->run(args)
                      : cli_fail("%s\nSee `menace %s --help`.", error.message, command->name);
    arena_free(&arena);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    bool help = is_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (help && argc == 2) {
        print_overview(stdout);
        return EXIT_FINE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("menace %s\n", MENACE_VERSION);
        return EXIT_FINE;
    }
    Spelling spelling = {.typed = argv[help ? 2 : 1]};
    for (const Command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, spelling.typed) == 0)
            return help ? run_command(*command, 2, (char *[]){argv[2], "--help"})
                        : run_command(*command, argc - 1, argv + 1);
        spelling_offer(&spelling, (*command)->name);
    }
    return cli_fail("unknown command '%s'%s\nSee `menace --help`.", spelling.typed,
                    spelling_hint(&spelling));
}

int main(int argc, char **argv) {
    import_start();
    system_start(&argc, &argv);
    int status = dispatch(argc, argv);
    // A pipe fails only when its reader has had all that it wants.
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_FINE &&
        uv_guess_handle(fileno(stdout)) != UV_NAMED_PIPE)
        return cli_fail("cannot write the results to standard output");
    return status;
}
