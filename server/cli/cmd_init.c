// menace init: a world to start from, with copies of the standard kinds to edit.
#include "base/embedded.h"
#include "base/text.h"
#include "cli/cli.h"
#include "platform/file.h"

#include <string.h>

extern const EmbeddedFile builtin_worlds[];

static const Option options[] = {
    {"from", OPTION_TEXT, "WORLD", "The built-in world to copy.", "starter"},
    {"json", OPTION_FLAG, NULL, "Print {folder, files} as JSON."},
    {0},
};

// The name of a built-in file within `folder`, or NULL if it is elsewhere.
static const char *inside(const EmbeddedFile *file, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(file->name, folder, length) == 0 && file->name[length] == '/'
               ? file->name + length + 1
               : NULL;
}

static const EmbeddedFile *find_file(const char *folder, const char *name) {
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++)
        if (inside(file, folder) && strcmp(inside(file, folder), name) == 0)
            return file;
    return NULL;
}

// Where a built-in file goes in the new folder, or NULL. The world's own files come first.
static const char *name_of_copy(const EmbeddedFile *file, const char *world) {
    if (inside(file, "kinds") || inside(file, "trees"))
        return find_file(world, file->name) ? NULL : file->name;
    return inside(file, world);
}

static int refuse_world(Arena *arena, const char *world) {
    Spelling spelling = {.typed = world};
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++)
        if (text_ends_with(file->name, "/world.yaml"))
            spelling_offer(&spelling,
                           arena_printf(arena, "%.*s", (int)strcspn(file->name, "/"), file->name));
    return cli_fail("there is no built-in world '%s'%s", world, spelling_hint(&spelling));
}

static bool write_copy(Arena *arena, const char *path, Span bytes, Error *error) {
    const char *folder = arena_printf(arena, "%.*s", (int)(strrchr(path, '/') - path), path);
    return file_make_folders(folder, error) && file_write(path, bytes, error);
}

static int run(const Doc *args) {
    Arena *arena = args->arena;
    const char *folder = doc_text(doc_get(args, "DIR"), "");
    const char *world = doc_text(doc_get(args, "from"), "");
    if (!find_file(world, "world.yaml"))
        return refuse_world(arena, world);
    if (!folder[0] || (file_type(folder) != FILE_MISSING && file_type(folder) != FILE_FOLDER))
        return cli_fail("'%s' is not a folder", folder);
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++) {
        const char *name = name_of_copy(file, world);
        if (name && file_type(arena_printf(arena, "%s/%s", folder, name)) != FILE_MISSING)
            return cli_fail("%s/%s is already there, so nothing was written", folder, name);
    }

    Doc *result = doc_new(arena, DOC_MAP);
    doc_add_text(result, "folder", folder);
    Doc *files = doc_add_list(result, "files");
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++) {
        const char *name = name_of_copy(file, world);
        if (!name)
            continue;
        Error error;
        if (!write_copy(arena, arena_printf(arena, "%s/%s", folder, name), file->bytes, &error))
            return cli_fail("%s", error.message);
        doc_add_text(files, NULL, name);
    }
    const char *quote = strchr(folder, ' ') ? "\"" : "";
    if (doc_bool(doc_get(args, "json"), false))
        cli_print_json(result);
    else
        cli_print("Wrote %s/world.yaml, and the standard kinds beside it.\n"
                  "Next: menace serve %s%s%s --watch\n  or: menace test %s%s%s\n",
                  folder, quote, folder, quote, quote, folder, quote);
    return EXIT_FINE;
}

const Command cmd_init = {
    .name = "init",
    .operands = "DIR",
    .summary = "Write a starter world, with editable copies of the standard kinds.",
    .details = "It never replaces a file. Delete a kind's copy to use the built-in one again.",
    .options = options,
    .run = run};
