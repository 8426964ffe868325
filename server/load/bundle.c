#include "load/bundle.h"

#include "base/assert.h"
#include "base/doc.h"
#include "base/embedded.h"
#include "base/list.h"
#include "base/text.h"
#include "load/pack/pack.h"

#include <string.h>
#include <xxhash.h>

extern const EmbeddedFile builtin_worlds[];

static const char BUILTIN[] = "builtin/";
// Holds the name of the main file's folder. It is kept as a file so that a session has it too.
static const char FOLDER_NOTE[] = "builtin/.folder";
enum { MAX_FOLDER_DEPTH = 8, MAX_FOLDER_NAME_BYTES = 255 };

struct Bundle {
    Arena arena;
    const char *main;
    BundleSource source; // all zero if it has none
    const char *folder;  // the main file's, ending in a separator or empty
    bool sealed;
    Span (*migrate_text)(Arena *arena, Span bytes);
    LIST(BundleFile *) files;
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_absolute(const char *name) {
    return name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
}

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && path[length - 1] != '/' && path[length - 1] != '\\')
        length--;
    return length;
}

Bundle *bundle_new(const char *main_name) {
    Bundle *bundle = memory_new(1, sizeof *bundle);
    bundle->main = arena_text(&bundle->arena, main_name);
    bundle->sealed = true;
    return bundle;
}

void bundle_set_text_migration(Bundle *bundle, Span (*migrate)(Arena *arena, Span bytes)) {
    bundle->migrate_text = migrate;
}

Span bundle_text(const Bundle *bundle, Arena *arena, Span bytes) {
    return bundle->migrate_text ? bundle->migrate_text(arena, bytes) : bytes;
}

void bundle_free(Bundle *bundle) {
    if (!bundle)
        return;
    arena_free(&bundle->arena);
    free(bundle);
}

static BundleFile *find(const Bundle *bundle, const char *name) {
    for (size_t i = 0; i < bundle->files.count; i++)
        if (strcmp(bundle->files.items[i]->name, name) == 0)
            return bundle->files.items[i];
    return NULL;
}

static const BundleFile *keep(Bundle *bundle, const char *name, Span bytes, const char *path) {
    BundleFile *file = find(bundle, name);
    if (!file) {
        file = ARENA_NEW(&bundle->arena, BundleFile, 1);
        LIST_PUSH_IN(&bundle->arena, bundle->files, file);
    }
    *file = (BundleFile){arena_text(&bundle->arena, name), bytes, path};
    return file;
}

void bundle_add(Bundle *bundle, const char *name, Span bytes) {
    keep(bundle, name, (Span){arena_copy(&bundle->arena, bytes.data, bytes.size), bytes.size},
         NULL);
}

static const EmbeddedFile *find_builtin(const char *name) {
    if (!starts_with(name, BUILTIN))
        return NULL;
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++)
        if (text_same(file->name, name + strlen(BUILTIN)))
            return file;
    return NULL;
}

Span bundle_builtin_bytes(const char *name) {
    const EmbeddedFile *file = find_builtin(name);
    ASSERT(file);
    return file->bytes;
}

static const char *source_path(Bundle *bundle, const char *name) {
    char *path =
        arena_printf(&bundle->arena, "%s%s", is_absolute(name) ? "" : bundle->folder, name);
    if (bundle->source.match_case)
        bundle->source.match_case(&bundle->arena, path, strlen(path) - strlen(name));
    return path;
}

const BundleFile *bundle_find(const Bundle *bundle, const char *name) {
    return find(bundle, name);
}

const BundleFile *bundle_get(Bundle *bundle, const char *name, Error *error) {
    const BundleFile *file = find(bundle, name);
    if (file)
        return file;
    if (bundle->files.count >= BUNDLE_MAX_FILES) {
        error_set(error, "cannot read %s: a world may have at most %d files", name,
                  BUNDLE_MAX_FILES);
        return NULL;
    }
    const EmbeddedFile *builtin = bundle->sealed ? NULL : find_builtin(name);
    if (builtin)
        return keep(bundle, name, builtin->bytes, NULL);
    if (!bundle->folder || starts_with(name, BUILTIN)) {
        error_set(error, "cannot read %s: it is not among this world's files", name);
        return NULL;
    }
    Span bytes;
    const char *path = source_path(bundle, name);
    if (!bundle->source.read(bundle->source.context, &bundle->arena, path, &bytes, error))
        return NULL;
    return keep(bundle, name, bytes, path);
}

static Bundle *with_main_file(Bundle *bundle, Error *error) {
    bundle->sealed = false;
    if (bundle_get(bundle, bundle->main, error))
        return bundle;
    bundle_free(bundle);
    return NULL;
}

bool bundle_is_named_world(const char *path) {
    const char *name = path + folder_length(path);
    return text_same(name, "world.yaml") || text_same(name, "world.yml");
}

// The main file keeps the pack's path, so that the pack is what a reload reads again.
static Bundle *open_pack(Bundle *outer, const char *path, Error *error) {
    Error cause;
    Bundle *bundle = pack_read(find(outer, outer->main)->bytes, &cause);
    if (bundle)
        find(bundle, bundle->main)->path = arena_text(&bundle->arena, path);
    else
        error_set(error, "cannot read %s: %s", path, cause.message);
    bundle_free(outer);
    return bundle;
}

Bundle *bundle_open(const BundleSource *source, const char *path, Error *error) {
    size_t length = folder_length(path);
    Bundle *bundle = bundle_new(path + length);
    bundle->source = *source;
    bundle->folder = arena_copy(&bundle->arena, path, length);
    const char *name = bundle_is_named_world(path) && source->folder_name
                           ? source->folder_name(&bundle->arena, bundle->folder)
                           : NULL;
    if (name)
        bundle_add(bundle, FOLDER_NOTE, (Span){(const uint8_t *)name, strlen(name)});
    if (!with_main_file(bundle, error))
        return NULL;
    return container_is(&pack_container, find(bundle, bundle->main)->bytes)
               ? open_pack(bundle, path, error)
               : bundle;
}

static Bundle *refuse_world(Arena *arena, const char *world, Error *error) {
    Spelling spelling = {.typed = world};
    const char *all = "";
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++) {
        size_t length = strcspn(file->name, "/");
        if (strcmp(file->name + length, "/world.yaml") != 0)
            continue;
        const char *name = arena_copy(arena, file->name, length);
        spelling_offer(&spelling, name);
        all = arena_printf(arena, "%s%s%s", all, *all ? ", " : "", name);
    }
    error_set(error, "'%s' is not a file, a folder with a world.yaml, or a built-in world (%s)%s",
              world, all, spelling_hint(&spelling));
    return NULL;
}

Bundle *bundle_open_builtin(const char *name, Error *error) {
    Arena arena = {0};
    const EmbeddedFile *builtin =
        find_builtin(arena_printf(&arena, "%s%s/world.yaml", BUILTIN, name));
    Bundle *bundle =
        builtin ? with_main_file(bundle_new(arena_printf(&arena, "%s%s", BUILTIN, builtin->name)),
                                 error)
                : refuse_world(&arena, name, error);
    arena_free(&arena);
    return bundle;
}

Bundle *bundle_from_text(const char *yaml) {
    Bundle *bundle = bundle_new("world.yaml");
    bundle_add(bundle, bundle->main, (Span){(const uint8_t *)yaml, strlen(yaml)});
    bundle->sealed = false;
    return bundle;
}

const char *bundle_resolve(Arena *arena, const char *from, const char *reference) {
    bool rooted = !from || is_absolute(reference) || starts_with(reference, BUILTIN);
    char *name = arena_printf(arena, "%.*s%s", rooted ? 0 : (int)folder_length(from),
                              from ? from : "", reference);
    // Drop each "." and each "folder/..", in place. `kept` counts the folders that can be dropped.
    char *start = name + (name[0] == '/'), *out = start;
    int kept = 0;
    for (const char *in = start; *in;) {
        size_t length = strcspn(in, "/\\");
        bool up = length == 2 && in[0] == '.' && in[1] == '.', more = in[length] != 0;
        if (up && kept) {
            for (out--, kept--; out > start && out[-1] != '/';)
                out--;
        } else if (length && !(length == 1 && in[0] == '.')) {
            memmove(out, in, length);
            out += length;
            if (more)
                *out++ = '/';
            kept += !up && more;
        }
        in += length + more;
    }
    *out = 0;
    return name;
}

static bool fetch_folder(Bundle *bundle, const char *folder, const char *suffix, int depth,
                         Error *error) {
    const Doc *entries = bundle->source.list(&bundle->arena, source_path(bundle, folder));
    if (depth > MAX_FOLDER_DEPTH && entries)
        return error_set(error, "cannot read %s: it is more than %d folders deep", folder,
                         MAX_FOLDER_DEPTH);
    DOC_EACH(entry, entries) {
        if (entry->text[0] == '.') // editors' locks and drafts
            continue;
        const char *name = arena_printf(&bundle->arena, "%s/%s", folder, entry->text);
        if (text_ends_with(name, suffix) ? !bundle_get(bundle, name, error)
                                         : !fetch_folder(bundle, name, suffix, depth + 1, error))
            return false;
    }
    return true;
}

// A sealed bundle lists the files that it has.
static const char *name_in_folder(Bundle *bundle, const char *folder, const char *suffix) {
    bool listed = !bundle->sealed && bundle->source.list && !starts_with(folder, BUILTIN);
    DOC_EACH(entry, listed ? bundle->source.list(&bundle->arena,
                                                 source_path(bundle, *folder ? folder : "."))
                           : NULL)
        if (entry->text[0] != '.' && text_ends_with(entry->text, suffix))
            return arena_printf(&bundle->arena, "%s%s", folder, entry->text);
    for (size_t i = 0; !listed && i < bundle_count(bundle); i++) {
        const char *name = bundle_file(bundle, i)->name;
        if (text_ends_with(name, suffix) && starts_with(name, folder) &&
            folder_length(name) == strlen(folder))
            return name;
    }
    return NULL;
}

const char *bundle_name_above(Bundle *bundle, const char *from, const char *suffix, int levels) {
    const char *name = NULL, *folder = bundle_resolve(&bundle->arena, from, "./");
    for (int i = 0; !name && i <= levels; i++) {
        name = name_in_folder(bundle, folder, suffix);
        folder = bundle_resolve(&bundle->arena, folder, "../");
    }
    return name;
}

bool bundle_fetch_all(Bundle *bundle, const char *folder, const char *suffix, Error *error) {
    if (bundle->sealed)
        return true;
    char *bare = arena_text(&bundle->arena, folder);
    if (text_ends_with(bare, "/"))
        bare[strlen(bare) - 1] = 0;
    if (!starts_with(bare, BUILTIN))
        return !bundle->source.list || fetch_folder(bundle, bare, suffix, 1, error);
    const char *prefix = arena_printf(&bundle->arena, "%s/", bare + strlen(BUILTIN));
    for (const EmbeddedFile *file = builtin_worlds; file->name; file++)
        if (starts_with(file->name, prefix) && text_ends_with(file->name, suffix) &&
            !bundle_get(bundle, arena_printf(&bundle->arena, "%s%s", BUILTIN, file->name), error))
            return false;
    return true;
}

bool bundle_is_sealed(const Bundle *bundle) {
    return bundle->sealed;
}

const char *bundle_main(const Bundle *bundle) {
    return bundle->main;
}

const char *bundle_title(Arena *arena, const Bundle *bundle) {
    const BundleFile *note = find(bundle, FOLDER_NOTE);
    if (note && note->bytes.size && note->bytes.size <= MAX_FOLDER_NAME_BYTES) {
        char *name = arena_copy(arena, note->bytes.data, note->bytes.size);
        text_mend_utf8(name);
        return name;
    }
    char *path = arena_text(arena, bundle->main), *name = path + folder_length(path);
    if (name > path && bundle_is_named_world(name)) {
        name[-1] = 0;
        return path + folder_length(path);
    }
    char *ending = strrchr(name, '.');
    if (ending)
        *ending = 0;
    return name;
}

size_t bundle_count(const Bundle *bundle) {
    return bundle->files.count;
}

const BundleFile *bundle_file(const Bundle *bundle, size_t index) {
    return bundle->files.items[index];
}

static uint64_t hash_from(const Bundle *bundle, size_t index) {
    uint64_t sum = 0;
    for (size_t i = index; i < bundle->files.count; i++) {
        const BundleFile *file = bundle->files.items[i];
        if (strcmp(file->name, BUNDLE_PACKED_LEVEL) == 0)
            sum += container_take_hash(&(Reader){file->bytes});
        else if (strcmp(file->name, FOLDER_NOTE) != 0)
            sum += XXH3_64bits_withSeed(file->bytes.data, file->bytes.size,
                                        XXH3_64bits(file->name, strlen(file->name)));
    }
    return sum;
}

uint64_t bundle_hash(const Bundle *bundle) {
    return hash_from(bundle, 0);
}

uint64_t bundle_remove_from(Bundle *bundle, size_t index) {
    uint64_t hash = hash_from(bundle, index);
    bundle->files.count = index;
    return hash;
}
