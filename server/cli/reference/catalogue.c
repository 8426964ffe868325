#include "cli/reference/reference.h"

#include "base/sort.h"
#include "load/machine/machine.h"

bool catalogue_is_named(const Key *key) {
    return key->type == KEY_NAMED || key->keys == machine_rule_keys;
}

bool catalogue_is_list(const Key *key) {
    return key->type == KEY_LIST || key->keys == machine_rule_keys;
}

const Shape *catalogue_shape(const Catalogue *catalogue, const Key *key) {
    if (key->keys == kind_keys || (!key->keys && strcmp(key->name, "kinds") == 0))
        return &catalogue->shapes.items[SHAPE_KIND];
    for (size_t i = 0; key->keys && i < catalogue->shapes.count; i++)
        if (catalogue->shapes.items[i].table == key->keys)
            return &catalogue->shapes.items[i];
    return NULL;
}

static void add_keys(Catalogue *catalogue, size_t shape, const Key *table) {
    for (const Key *key = table; key && key->name; key++)
        LIST_PUSH_IN(catalogue->arena, catalogue->shapes.items[shape].keys, key);
}

static size_t add_shape(Catalogue *catalogue, const char *path, const Key *table) {
    LIST_PUSH_IN(catalogue->arena, catalogue->shapes, (Shape){.path = path, .table = table});
    add_keys(catalogue, catalogue->shapes.count - 1, table);
    return catalogue->shapes.count - 1;
}

static void add_shapes_within(Catalogue *catalogue, size_t index) {
    Shape shape = catalogue->shapes.items[index];
    for (size_t i = 0; i < shape.keys.count; i++) {
        const Key *key = shape.keys.items[i];
        if (!key->keys || catalogue_shape(catalogue, key))
            continue;
        const char *suffix = catalogue_is_named(key) ? ".NAME" : catalogue_is_list(key) ? "[]" : "";
        const char *path = arena_printf(catalogue->arena, "%s.%s%s", shape.path, key->name, suffix);
        add_shapes_within(catalogue, add_shape(catalogue, path, key->keys));
    }
}

static bool action_before(const void *a, const void *b, const void *context) {
    (void)context;
    return strcmp((*(const ActionDef *const *)a)->name, (*(const ActionDef *const *)b)->name) < 0;
}

static bool query_before(const void *a, const void *b, const void *context) {
    (void)context;
    return strcmp((*(const QueryDef *const *)a)->name, (*(const QueryDef *const *)b)->name) < 0;
}

Catalogue catalogue_make(Arena *arena, const Defs *defs) {
    Catalogue catalogue = {.arena = arena, .defs = defs};
    add_keys(&catalogue, add_shape(&catalogue, "world", NULL), world_keys);
    add_keys(&catalogue, add_shape(&catalogue, "kind", NULL), kind_keys);
    add_shape(&catalogue, "step", machine_step_keys);
    for (int i = 0; i < feature_count; i++) {
        add_keys(&catalogue, SHAPE_WORLD, load_section(i)->world_keys);
        add_keys(&catalogue, SHAPE_KIND, load_section(i)->kind_keys);
    }
    add_shapes_within(&catalogue, SHAPE_KIND);
    add_shapes_within(&catalogue, SHAPE_WORLD);
    for (size_t i = 0; i < defs->actions.count; i++)
        LIST_PUSH_IN(arena, catalogue.actions, defs->actions.items[i]);
    for (size_t i = 0; i < defs->queries.count; i++)
        LIST_PUSH_IN(arena, catalogue.queries, defs->queries.items[i]);
    SORT(catalogue.actions.items, catalogue.actions.count, action_before, NULL);
    SORT(catalogue.queries.items, catalogue.queries.count, query_before, NULL);
    return catalogue;
}
