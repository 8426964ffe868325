#include "cli/options.h"

#include "base/list.h"
#include "base/text.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

// What getopt_long returns. An option gives FIRST_OPTION plus its index.
enum { GOT_OPERAND = 1, FIRST_OPTION = 256 };

static const double LARGEST_EXACT = 9007199254740991.0;

static const Option WORLD_OPTIONS[] = {
    {"set", OPTION_TEXTS, "PATH=VALUE",
     "Override a key of the world, such as kinds.wolf.params.bite=20."},
    {0}};

// All of a command's tables as one; NULL past the end.
static const Option *option_at(const Command *command, size_t index) {
    const Option *tables[] = {command->options, command->shared_options,
                              command->loads_world ? WORLD_OPTIONS : NULL};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Option *option = tables[i]; option && option->name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}

static bool add_number(Doc *args, const Option *option, const char *text, Error *error) {
    char *end;
    double number = strtod(text, &end);
    bool whole = option->type == OPTION_INT;
    if (end == text || *end || !isfinite(number) || (whole && number != floor(number)))
        return error_set(error, "--%s must be a %snumber, not '%s'", option->name,
                         whole ? "whole " : "", text);
    double most = option->most != 0 ? option->most : LARGEST_EXACT;
    if (number < option->least || number > most)
        return error_set(error, "--%s must be from %.16g to %.16g, not %s", option->name,
                         option->least, most, text);
    doc_add_float(args, option->name, number)->type = whole ? DOC_INT : DOC_FLOAT;
    return true;
}

static bool add_value(Doc *args, const Option *option, const char *text, Error *error) {
    Doc *earlier = doc_remove(args, option->name);
    if (option->type == OPTION_TEXTS)
        doc_add_text(earlier ? doc_add(args, option->name, earlier)
                             : doc_add_list(args, option->name),
                     NULL, text);
    else if (option->type == OPTION_TEXT)
        doc_add_text(args, option->name, text);
    else if (option->type == OPTION_FLAG)
        doc_add_bool(args, option->name, true);
    else
        return add_number(args, option, text, error);
    return true;
}

static const struct option *getopt_table(Arena *arena, const Command *command) {
    LIST(struct option) table = {0};
    for (const Option *option; (option = option_at(command, table.count));) {
        struct option entry = {option->name,
                               option->type == OPTION_FLAG ? no_argument : required_argument, NULL,
                               FIRST_OPTION + (int)table.count};
        LIST_PUSH_IN(arena, table, entry);
    }
    LIST_PUSH_IN(arena, table, (struct option){0});
    return table.items;
}

// The option that a word spells in full. getopt_long would also take an abbreviation, but a script
// that used one would break when a later release added an option with the same start.
static const Option *option_spelt(Arena *arena, const Command *command, const char *word,
                                  Error *error) {
    Spelling spelling = {.typed = arena_copy(arena, word, strcspn(word, "="))};
    for (size_t i = 0; option_at(command, i); i++) {
        const char *spelt = arena_printf(arena, "--%s", option_at(command, i)->name);
        if (strcmp(spelt, spelling.typed) == 0)
            return option_at(command, i);
        spelling_offer(&spelling, spelt);
    }
    error_set(error, "%s has no option %s%s", command->name, spelling.typed,
              spelling_hint(&spelling));
    return NULL;
}

// `got` is what getopt_long made of `word`.
static bool take_option(Doc *args, const Option *option, int got, const char *word, Error *error) {
    if (option->type == OPTION_FLAG)
        return got < FIRST_OPTION ? error_set(error, "--%s takes no value", option->name)
                                  : add_value(args, option, "", error);
    if (got < FIRST_OPTION || (!strchr(word, '=') && strncmp(optarg, "--", 2) == 0))
        return error_set(error, "--%s needs a value", option->name);
    return add_value(args, option, optarg, error);
}

// Takes the next name from a Command's `operands`; NULL at the end.
static const char *next_operand(Arena *arena, const char **operands, bool *optional) {
    *operands += strspn(*operands, " ]");
    *optional = **operands == '[';
    *operands += *optional;
    size_t length = strcspn(*operands, " ]");
    *operands += length;
    return length ? arena_copy(arena, *operands - length, length) : NULL;
}

static bool take_operand(Doc *given, const Command *command, const char **operands,
                         const char *word, Error *error) {
    bool optional;
    const char *name = next_operand(given->arena, operands, &optional);
    if (name && text_ends_with(name, "..."))
        doc_add_list(given, name);
    if (doc_is(given->last, DOC_LIST))
        return doc_add_text(given->last, NULL, word) != NULL;
    if (!name)
        return error_set(error, "%s did not expect '%s'", command->name, word);
    doc_add_text(given, name, word);
    return true;
}

static bool parse(Doc *args, const Command *command, int count, char **words, Error *error) {
    const char *operands = command->operands ? command->operands : "";
    // Operands join `args` last, or the operand WORLD and the option --world would replace each
    // other.
    Doc *given = doc_new(args->arena, DOC_MAP);
    const struct option *table = getopt_table(args->arena, command);
    const Option *open_list = NULL; // one whose value is "DIR..." takes the words that follow it
    opterr = 0;
    // The leading "-" has operands returned in their place among the options.
    for (int at = 1, got; (got = getopt_long(count, words, "-", table, NULL)) != -1; at = optind) {
        if (got == GOT_OPERAND) {
            if (!(open_list ? add_value(args, open_list, optarg, error)
                            : take_operand(given, command, &operands, optarg, error)))
                return false;
            continue;
        }
        const Option *option = option_spelt(args->arena, command, words[at], error);
        if (!option || !take_option(args, option, got, words[at], error))
            return false;
        open_list = option->value && text_ends_with(option->value, "...") ? option : NULL;
    }
    for (int at = optind; at < count; at++) // those after "--"
        if (!take_operand(given, command, &operands, words[at], error))
            return false;
    bool optional;
    const char *missing = next_operand(args->arena, &operands, &optional);
    if (missing && !optional)
        return error_set(error, "%s needs %s", command->name, missing);
    for (size_t i = 0; option_at(command, i); i++) {
        const Option *option = option_at(command, i);
        if (doc_get(args, option->name))
            continue;
        if (option->required)
            return error_set(error, "%s needs --%s %s", command->name, option->name, option->value);
        if (!option->fallback)
            doc_add_nil(args, option->name);
        else if (!add_value(args, option, option->fallback, error))
            return false;
    }
    DOC_EACH(operand, given)
        doc_add_copy(args, operand->key, operand);
    return true;
}

Doc *options_parse(Arena *arena, const Command *command, int count, char **words, Error *error) {
    Doc *args = doc_new(arena, DOC_MAP);
    return parse(args, command, count, words, error) ? args : NULL;
}

void options_print_help(const Command *command) {
    printf("Usage: menace %s %s", command->name, command->operands ? command->operands : "");
    for (size_t i = 0; option_at(command, i); i++)
        if (option_at(command, i)->required)
            printf(" --%s %s", option_at(command, i)->name, option_at(command, i)->value);
    printf(" [OPTIONS]\n\n%s\n", command->summary);
    if (command->details)
        printf("\n%s\n", command->details);
    printf("\nOptions:\n");
    for (size_t i = 0; option_at(command, i); i++) {
        const Option *option = option_at(command, i);
        char left[64];
        snprintf(left, sizeof left, "--%s %s", option->name, option->value ? option->value : "");
        printf("  %-22s %s", left, option->help);
        if (option->fallback)
            printf(" (default: %s)", option->fallback);
        printf("\n");
    }
    printf("  %-22s %s\n", "--help", "Show this help.");
}
