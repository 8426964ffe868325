// Writes markers out as a world file's spawns, places, routes and zones.
#include "import/markup.h"

#include "base/text.h"

#include <string.h>

enum { MAX_WARNINGS = 20 }; // a game's own objects must not crowd errors out of the report

// How many times a text has been used in one sense, counting this one.
static uint32_t use(LevelJob *job, const char *sense, const char *text) {
    Name name = names_intern(job->seen, arena_printf(job->loader->scratch, "%s %s", sense, text));
    while (job->uses.count <= name)
        LIST_PUSH(job->uses, 0);
    return ++job->uses.items[name];
}

static bool first_warning(LevelJob *job, const char *sense, const char *text) {
    return use(job, sense, text) == 1 && job->warnings++ < MAX_WARNINGS;
}

// Editors let objects share a name; a world does not.
static const char *unique(LevelJob *job, const char *sense, const char *name) {
    const char *free_name = name;
    for (uint32_t count = use(job, sense, name); count > 1; count = use(job, sense, name)) {
        free_name = arena_printf(job->loader->scratch, "%s_%u", name, count);
        if (use(job, sense, free_name) == 1)
            break;
    }
    return arena_text(job->loader->arena, free_name);
}

static Doc *section(LevelJob *job, const char *key, DocType type) {
    for (Doc *part = job->out->markup->first; part; part = part->next)
        if (!strcmp(part->key, key))
            return part;
    Doc *part = doc_add(job->out->markup, key, doc_new(job->loader->arena, type));
    part->where = part->key_where = job->where;
    return part;
}

static void locate(Doc *doc, Where where) {
    doc->where = doc->where.file ? doc->where : where;
    doc->key_where = doc->key_where.file ? doc->key_where : doc->where;
    for (Doc *child = doc->first; child; child = child->next)
        locate(child, doc->where);
}

static bool has_heights(const LevelJob *job) {
    return text_same(doc_text(doc_get(job->out->summary, "type"), ""), "mesh");
}

static void add_pair(Doc *parent, const char *key, Vec2 pair) {
    Doc *list = doc_add_list(parent, key);
    doc_add_float(list, NULL, pair.x);
    doc_add_float(list, NULL, pair.y);
}

static void add_coordinates(const LevelJob *job, Doc *list, Vec3 at) {
    doc_add_float(list, NULL, at.x);
    doc_add_float(list, NULL, at.y);
    if (has_heights(job))
        doc_add_float(list, NULL, at.z);
}

static Doc *add_box(const LevelJob *job, Doc *parent, const char *key, Box box) {
    Doc *list = doc_add_list(parent, key);
    add_coordinates(job, list, box.low);
    add_coordinates(job, list, box.high);
    return list;
}

static Doc *add_shape(const LevelJob *job, Doc *parent, const char *key, const Marker *marker) {
    if (!marker->outline.count)
        return add_box(job, parent, key, marker->box);
    Doc *shape = doc_add_map(parent, key), *outline = doc_add_list(shape, "outline");
    for (uint32_t i = 0; i < marker->outline.count; i++)
        add_pair(outline, NULL, marker->outline.corners[i]);
    if (has_heights(job))
        add_pair(shape, "heights", (Vec2){marker->box.low.z, marker->box.high.z});
    return shape;
}

static const char *add_route(LevelJob *job, const char *name, const Marker *marker) {
    name = unique(job, "route", name);
    Doc *points = doc_add_list(section(job, "routes", DOC_MAP), name);
    for (size_t i = 0; i < marker->line_count; i++)
        add_coordinates(job, doc_add_list(points, NULL), marker->line[i]);
    locate(points, marker->where);
    return name;
}

static bool is_one_of(const char *key, const char *const *words) {
    while (*words && !text_same(key, *words))
        words++;
    return *words;
}

static Doc *part_of(Doc *entry, const char *key, DocType type) {
    Doc *part = doc_remove(entry, key);
    if (doc_is(part, DOC_TEXT) && type == DOC_LIST) {
        Doc *list = doc_add_list(entry, key);
        doc_add_copy(list, NULL, part);
        return list;
    }
    return doc_add(entry, key, part ? part : doc_new(entry->arena, type));
}

static void replace(Doc *map, const char *key, const Doc *value) {
    doc_remove(map, key);
    doc_add_copy(map, arena_text(map->arena, key), value);
}

// A list, or text with commas or spaces between the words.
static void add_tags(Doc *entry, const Doc *property) {
    Doc *tags = part_of(entry, "tags", DOC_LIST);
    DOC_EACH(tag, property)
        doc_add_copy(tags, NULL, tag);
    for (const char *at = doc_text(property, ""); *(at += strspn(at, ", "));) {
        int length = (int)strcspn(at, ", ");
        doc_add_printf(tags, NULL, "%.*s", length, at);
        at += length;
    }
}

// Editors store a property as text unless its author picks a type.
static const Doc *typed_like(Arena *arena, const Doc *value, const Doc *model) {
    if (!doc_is(value, DOC_TEXT) || doc_is(model, DOC_TEXT))
        return value;
    Doc *typed = doc_new(arena, DOC_FLOAT);
    typed->where = value->where;
    if (text_same(value->text, "true") || text_same(value->text, "false")) {
        typed->type = DOC_BOOL;
        typed->number = text_same(value->text, "true");
        return typed;
    }
    char *end;
    typed->number = strtod(value->text, &end);
    if (typed->number == floor(typed->number) && fabs(typed->number) < 1e15)
        typed->type = DOC_INT;
    return end > value->text && !*end && isfinite(typed->number) ? typed : value;
}

// The tag of that name that a kind may carry, or NULL.
static const char *tag_named(const Doc *kind, const char *name) {
    static const char *const anyones[] = {"open", "locked", "blocked", "off", "crouching", "torch"};
    for (size_t i = 0; i < COUNT_OF(anyones); i++)
        if (text_same(name, anyones[i]))
            return anyones[i];
    DOC_EACH(tag, doc_get(kind, "tags")) {
        if (text_same(doc_text(tag, ""), name))
            return tag->text;
    }
    const char *only = doc_text(doc_get(kind, "tags"), "");
    return *only && text_same(only, name) ? only : NULL;
}

static void add_override(LevelJob *job, Doc *entry, const char *kind, const Doc *property) {
    Loader *loader = job->loader;
    const Doc *params = doc_get(doc_get(loader->kinds, kind), "params");
    const Doc *param = doc_get(params, property->key);
    if (!param)
        param = doc_get(doc_get(doc_get(loader->kinds, kind), "blackboard"), property->key);
    const Doc *value = typed_like(loader->scratch, property, param);
    const char *tag = param ? NULL : tag_named(doc_get(loader->kinds, kind), property->key);
    if (tag) {
        if (value->number != 0)
            doc_add_text(part_of(entry, "tags", DOC_LIST), NULL, tag);
        return;
    }
    if (param || !loader->kinds) {
        replace(part_of(entry, "set", DOC_MAP), param ? param->key : property->key, value);
    } else if (first_warning(job, kind, property->key)) {
        Spelling spelling = {property->key};
        DOC_EACH(known, params)
            spelling_offer(&spelling, known->key);
        report_warning(loader->report, property->where.line ? property->where : entry->where,
                       "the property '%s' is left out, since '%s' has no such parameter%s",
                       property->key, kind, spelling_hint(&spelling));
    }
}

static void add_spawn_properties(LevelJob *job, Doc *entry, const char *kind, const Doc *all) {
    static const char *const spent[] = {"kind", "type", "class", "name", "facing", NULL};
    static const char *const numbers[] = {"count", "replenish", NULL};
    DOC_EACH(property, all) {
        bool blank = property->type == DOC_NIL || !*doc_text(property, "given");
        if (blank || is_one_of(property->key, spent))
            continue;
        if (text_same(property->key, "tags"))
            add_tags(entry, property);
        else if (is_one_of(property->key, numbers))
            replace(entry, property->key, typed_like(job->loader->scratch, property, NULL));
        else if (text_same(property->key, "route"))
            replace(entry, "route", property);
        else
            add_override(job, entry, kind, property);
    }
}

// What spawns, places and links have in common. The marker's own details outrank the world's entry.
static Doc *add_entry(LevelJob *job, const char *list, const Meaning *meaning,
                      const Marker *marker) {
    static const char *const spent[] = {"place", "name",    "join", "terrain",
                                        "light", "surface", "link", NULL};
    Doc *entry = doc_add_map(section(job, list, DOC_LIST), NULL);
    entry->where = marker->where;
    const char *head = meaning->role == ROLE_SPAWN ? "kind" : "type";
    if (!doc_get(meaning->entry, head))
        doc_add_text(entry, head, meaning->word);
    DOC_EACH(value, meaning->entry) {
        if (!is_one_of(value->key, spent))
            doc_add_copy(entry, arena_text(entry->arena, value->key), value);
    }
    const char *name = marker->name && *marker->name ? marker->name : NULL;
    name = name ? name : doc_text(doc_get(meaning->entry, "name"), NULL);
    if (name)
        doc_add_text(entry, "name", unique(job, list, name));
    const Doc *facing = doc_get(marker->properties, "facing");
    if (meaning->role == ROLE_LINK)
        return entry;
    if (facing) {
        replace(entry, "facing", typed_like(job->loader->scratch, facing, NULL));
    } else if (marker->turned) {
        doc_remove(entry, "facing");
        doc_add_float(entry, "facing", maths_wrap(marker->facing_deg));
    }
    return entry;
}

static void add_spawn(LevelJob *job, const Meaning *meaning, const Marker *marker) {
    Doc *entry = add_entry(job, "spawn", meaning, marker);
    add_spawn_properties(job, entry, meaning->word, marker->properties);
    if (marker->line_count && !doc_get(entry, "route")) {
        const char *name = doc_text(doc_get(entry, "name"), meaning->word);
        doc_add_text(entry, "route", add_route(job, name, marker));
    }
    if (marker->sized && doc_get(entry, "count")) {
        add_shape(job, entry, "area", marker);
    } else {
        add_coordinates(job, doc_add_list(entry, "at"), marker->at);
        bool solid = markup_is_solid(job, meaning->word) || doc_get(meaning->entry, "join");
        if (marker->sized && solid && !doc_get(entry, "size")) {
            Doc *size = doc_add_list(entry, "size");
            doc_add_float(size, NULL, marker->box.high.x - marker->box.low.x);
            doc_add_float(size, NULL, marker->box.high.y - marker->box.low.y);
            if (marker->box.high.z > marker->at.z + 0.1f)
                doc_add_float(size, NULL, marker->box.high.z - marker->at.z);
        }
    }
    locate(entry, marker->where);
}

static void add_link(LevelJob *job, const Meaning *meaning, const Marker *marker) {
    static const char *const keys[] = {"one_way", "closed", "seconds"};
    Doc *entry = add_entry(job, "links", meaning, marker);
    add_coordinates(job, doc_add_list(entry, "from"), marker->line[0]);
    add_coordinates(job, doc_add_list(entry, "to"), marker->line[marker->line_count - 1]);
    DOC_EACH(property, marker->properties) {
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            if (!text_same(property->key, keys[i]))
                continue;
            Doc value = *typed_like(job->loader->scratch, property, NULL);
            // Blender writes a tick box as 0 or 1.
            value.type = i < 2 && value.type == DOC_INT ? DOC_BOOL : value.type;
            replace(entry, keys[i], &value);
        }
    }
    locate(entry, marker->where);
}

void markup_add_surface(LevelJob *job, const char *name, Box box) {
    if (job->markers++ == MARKUP_MAX_MARKERS)
        report_error(job->loader->report, job->where, "the level marks more than %d things",
                     MARKUP_MAX_MARKERS);
    if (job->markers > MARKUP_MAX_MARKERS)
        return;
    Doc *surfaces = section(job, "surfaces", DOC_MAP), *boxes = (Doc *)doc_get(surfaces, name);
    if (!boxes)
        locate(boxes = doc_add_list(surfaces, name), job->where);
    locate(add_box(job, boxes, NULL, box), job->where);
}

void markup_add(LevelJob *job, const Meaning *meaning, const Marker *marker) {
    Report *report = job->loader->report;
    if (meaning->role < ROLE_SPAWN)
        return;
    if (job->markers++ >= MARKUP_MAX_MARKERS) {
        report_error(report, job->where, "the level marks more than %d things", MARKUP_MAX_MARKERS);
        return;
    }
    const char *name = marker->name && *marker->name ? marker->name : meaning->word;
    if (meaning->role == ROLE_SPAWN) {
        add_spawn(job, meaning, marker);
    } else if (meaning->role == ROLE_PLACE) {
        Doc *entry = add_entry(job, "places", meaning, marker);
        add_coordinates(job, doc_add_list(entry, "at"), marker->at);
        locate(entry, marker->where);
    } else if (meaning->role == ROLE_ROUTE && marker->line_count) {
        add_route(job, name ? name : "route", marker);
    } else if (meaning->role == ROLE_LINK && marker->line_count >= 2) {
        add_link(job, meaning, marker);
    } else if (meaning->role == ROLE_ZONE && marker->sized) {
        name = unique(job, "zone", name ? name : "zone");
        locate(add_shape(job, section(job, "zones", DOC_MAP), name, marker), marker->where);
    } else if (job->warnings++ < MAX_WARNINGS) {
        report_warning(report, marker->where, "'%s' is left out: %s", name ? name : "an object",
                       meaning->role == ROLE_ZONE ? "a zone needs a size"
                       : meaning->role == ROLE_LINK
                           ? "a link needs two ends: a line in Tiled, or two children in a model"
                           : "a route needs points");
    }
}

void markup_skip(LevelJob *job, const char *class_name, Where where) {
    if (!job->loader->kinds || !first_warning(job, "class", class_name))
        return;
    Spelling spelling = {class_name};
    DOC_EACH(kind, job->loader->kinds)
        spelling_offer(&spelling, kind->key);
    report_warning(job->loader->report, where,
                   "objects of class '%s' are left out, since it is no kind and the level's "
                   "`objects` does not name it%s",
                   class_name, spelling_hint(&spelling));
}
