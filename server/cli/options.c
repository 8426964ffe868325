#include "cli/options.h"

#include "base/list.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const double LARGEST_EXACT = 9007199254740991.0;

// Both of a command's tables as one; NULL past the end.
static const Option *option_at(const Command *command, size_t index) {
    const Option *tables[] = {command->options, command->shared_options};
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

// Takes "--name", "--name=value" or "--name value", and moves `at` to the last word that it used.
static bool take_option(Doc *args, const Command *command, char **words, int count, int *at,
                        Error *error) {
    const char *word = words[*at], *value = strchr(word, '=');
    Spelling spelling = {.typed = arena_copy(args->arena, word, strcspn(word, "="))};
    for (size_t i = 0; option_at(command, i); i++) {
        const Option *option = option_at(command, i);
        const char *spelt = arena_printf(args->arena, "--%s", option->name);
        spelling_offer(&spelling, spelt);
        if (strcmp(spelt, spelling.typed) != 0)
            continue;
        if (option->type == OPTION_FLAG)
            return value ? error_set(error, "%s takes no value", spelt)
                         : add_value(args, option, "", error);
        if (!value && (*at + 1 == count || strncmp(words[*at + 1], "--", 2) == 0))
            return error_set(error, "%s needs a value", spelt);
        bool fine = add_value(args, option, value ? value + 1 : words[++*at], error);
        // One whose value is named "DIR..." takes every word up to the next option.
        while (fine && text_ends_with(option->value, "...") && *at + 1 < count &&
               words[*at + 1][0] != '-')
            fine = add_value(args, option, words[++*at], error);
        return fine;
    }
    return error_set(error, "%s has no option %s%s", command->name, spelling.typed,
                     spelling_hint(&spelling));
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

static bool parse(Doc *args, const Command *command, int count, char **words, Error *error) {
    const char *operands = command->operands ? command->operands : "";
    // Apart until the end, or the operand WORLD and the option --world would replace each other.
    Doc *given = doc_new(args->arena, DOC_MAP);
    bool only_operands = false, optional;
    for (int at = 0; at < count; at++) {
        if (!only_operands && strcmp(words[at], "--") == 0) {
            only_operands = true;
        } else if (!only_operands && words[at][0] == '-' && words[at][1]) {
            if (!take_option(args, command, words, count, &at, error))
                return false;
        } else {
            const char *name = next_operand(args->arena, &operands, &optional);
            if (!name)
                return error_set(error, "%s did not expect '%s'", command->name, words[at]);
            doc_add_text(given, name, words[at]);
        }
    }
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
