// A Tiled map's objects, into markup or into cells.
#include "base/text.h"
#include "import/tiled.h"
#include "space/boxes.h"

#include <string.h>

// With its template's and its tile's values filled in.
typedef struct {
    const Layer *layer;
    Doc *doc, *properties;
    const char *name, *class_name;
    uint32_t id, gid;
    const Tileset *tileset;
    const Tile *tile;
} Object;

typedef LIST(Object) Objects;

static void inherit(Doc *into, const Doc *from) {
    DOC_EACH(value, from) {
        bool blank = doc_is(value, DOC_TEXT) && !*value->text;
        if (value->key && !blank && strcmp(value->key, "properties") != 0 &&
            !doc_get(into, value->key) && into->count < 64)
            doc_add_copy(into, value->key, value);
    }
}

static bool read_object(TiledMap *map, const Doc *doc, Object *object) {
    Template template = {0};
    if (doc_get(doc, "template") && !tiled_template(map, doc_get(doc, "template"), &template))
        return false;
    object->doc = doc_new(map->arena, DOC_MAP);
    object->doc->where = doc->where;
    inherit(object->doc, doc);
    inherit(object->doc, template.object);
    object->id = tiled_gid(doc, "id");
    object->name = doc_text(doc_get(object->doc, "name"), NULL);
    object->gid = tiled_gid(object->doc, "gid");
    if (object->gid) {
        TilesetUse use = doc_get(doc, "gid") ? tiled_use(map, object->gid) : template.tiles;
        object->tileset = use.tileset;
        object->tile = tiled_tile(use, object->gid);
    }
    object->class_name = *tiled_class(doc) ? tiled_class(doc) : tiled_class(template.object);
    if (!*object->class_name && object->tile)
        object->class_name = object->tile->class_name;
    object->properties = tiled_class_properties(map, map->arena, object->class_name);
    tiled_add_properties(map, object->properties, object->tile ? object->tile->properties : NULL);
    tiled_add_properties(map, object->properties, doc_get(template.object, "properties"));
    tiled_add_properties(map, object->properties, doc_get(doc, "properties"));
    return true;
}

// From the screen's pixels, turned and centred as the object is, to cells.
static Frame screen_frame(const TiledMap *map, const Object *object) {
    Vec2 at = frame_point(tiled_projection(map), tiled_pair(object->doc, "x", "y"));
    float degrees = tiled_pair(object->doc, "rotation", "").x;
    return frame_within(tiled_screen(map),
                        frame_turned(vec2_add(at, object->layer->offset_px), degrees));
}

static Frame shape_frame(const TiledMap *map, const Object *object) {
    return frame_within(screen_frame(map, object), tiled_projection(map));
}

// From the unit square of a tile object's picture to cells.
static Frame picture_frame(const TiledMap *map, const Object *object) {
    const Tileset *tileset = object->tileset;
    Vec2 own = object->tile ? object->tile->size_px : tileset ? tileset->size_px : map->tile_px;
    Vec2 size = tiled_pair(object->doc, "width", "height");
    size = size.x > 0 && size.y > 0 ? size : own;
    const char *anchor = doc_text(doc_get(tileset ? tileset->doc : NULL, "objectalignment"), "");
    if (!*anchor || !strcmp(anchor, "unspecified"))
        anchor = map->isometric ? "bottom" : "bottomleft";
    float across = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5f;
    float down = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5f;
    Vec2 offset = tileset ? tileset->offset_px : (Vec2){0, 0};
    Vec2 corner = {size.x * (offset.x / own.x - across), size.y * (offset.y / own.y - down)};
    return frame_within((map->oblique ? shape_frame : screen_frame)(map, object),
                        (Frame){corner, {size.x, 0}, {0, size.y}});
}

static Outline outline_of(const TiledMap *map, const Object *object) {
    if (!object->gid)
        return tiled_outline(map->arena, object->doc, shape_frame(map, object));
    Outline outline = {ARENA_NEW(map->arena, Vec2, 4), 4, true};
    Frame frame = picture_frame(map, object);
    // An isometric picture stands up: what it covers is the cell at its foot.
    if (map->isometric)
        frame = (Frame){frame_point(frame, (Vec2){0.5f, 1}), {-1, 0}, {0, -1}};
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 4; i++) {
        Vec2 at = frame_point(frame, corners[i]);
        outline.points[i] = (Vec2){maths_clamp(at.x, -1e5f, 1e5f), maths_clamp(at.y, -1e5f, 1e5f)};
    }
    return outline;
}

// Whether an outline is no more than its own bounds.
static bool fills(const Vec3 *corners, size_t count, Box bounds) {
    float twice_m2 = 0;
    for (size_t i = 0; i < count; i++)
        twice_m2 += vec2_cross(vec3_toward(bounds.low, corners[i]),
                               vec3_toward(bounds.low, corners[(i + 1) % count]));
    Vec2 size = vec3_toward(bounds.low, bounds.high);
    return count <= 4 && fabsf(twice_m2) >= 1.9999f * size.x * size.y;
}

static void add_marker(TiledMap *map, const Object *object, const Meaning *meaning) {
    Outline outline = outline_of(map, object);
    float cell_m = map->job->settings.cell_m > 0 ? map->job->settings.cell_m : 1;
    Vec3 *line = ARENA_NEW(map->arena, Vec3, outline.count);
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < outline.count; i++) {
        line[i] = (Vec3){outline.points[i].x * cell_m, outline.points[i].y * cell_m};
        box.low = (Vec3){maths_min(box.low.x, line[i].x), maths_min(box.low.y, line[i].y)};
        box.high = (Vec3){maths_max(box.high.x, line[i].x), maths_max(box.high.y, line[i].y)};
    }
    Marker marker = {object->name,       object->doc->where,
                     object->properties, vec3_scale(vec3_add(box.low, box.high), 0.5f),
                     outline.closed,     box};
    bool drawn = doc_get(object->doc, "polyline") || doc_get(object->doc, "polygon");
    bool walks = meaning->role == ROLE_SPAWN && drawn && !doc_get(object->properties, "count") &&
                 !markup_is_solid(map->job, meaning->word);
    if (walks || meaning->role == ROLE_ROUTE || (meaning->role == ROLE_LINK && !outline.closed)) {
        marker.line = line;
        marker.line_count = outline.count;
        marker.at = line[0];
        marker.sized = false;
    }
    marker.turned = tiled_number(object->doc, "rotation", 0) != 0;
    marker.facing_deg = marker.turned ? vec2_angle(shape_frame(map, object).across) : 0;
    if (marker.sized && !fills(line, outline.count, box)) {
        for (size_t i = 0; i < outline.count; i++)
            outline.points[i] = vec3_flat(line[i]);
        marker.outline = (Polygon){outline.points, (uint32_t)outline.count};
    }
    float turn_deg = markup_turn_deg(map->job, meaning, object->properties, marker.facing_deg);
    if (marker.sized && turn_deg != 0 && meaning->role == ROLE_SPAWN &&
        !doc_get(object->properties, "count")) {
        Vec2 back = vec2_heading(-turn_deg);
        marker.box = BOX_EMPTY;
        for (size_t i = 0; i < outline.count; i++)
            marker.box = box_with(
                marker.box, vec3_add(marker.at, vec3_turned(vec3_sub(line[i], marker.at), back)));
    }
    markup_add(map->job, meaning, &marker);
}

static void use_object(TiledMap *map, const Object *object) {
    LevelJob *job = map->job;
    Meaning meaning = markup_class(job, object->class_name, object->properties);
    // A bare point on a layer called "Cover" is a place to take cover.
    bool point = !object->gid && outline_of(map, object).count == 1;
    if (meaning.role == ROLE_NONE && point && object->layer->marks.terrain == TERRAIN_LOW_COVER)
        meaning = (Meaning){ROLE_PLACE, "cover"};
    if (meaning.role == ROLE_NONE && !*object->class_name && object->name) {
        meaning = markup_class(job, object->name, NULL);
        meaning.role = meaning.role == ROLE_TERRAIN && !meaning.entry ? ROLE_NONE : meaning.role;
    }
    if (meaning.role == ROLE_IGNORE || doc_get(object->doc, "text"))
        return;
    if (meaning.role > ROLE_TERRAIN) {
        add_marker(map, object, &meaning);
        return;
    }
    Marks marks = tiled_marks(map, object->class_name, object->properties);
    if (meaning.role == ROLE_TERRAIN)
        marks = meaning.terrain == TERRAIN_DARK
                    ? (Marks){marks.terrain, true, marks.surface}
                    : (Marks){meaning.terrain, marks.dark, marks.surface};
    marks = tiled_marks_over(marks, object->layer->marks);
    bool shaped = object->tile && doc_first(object->tile->shapes);
    if (marks.terrain < TERRAINS || marks.dark || (marks.surface && !shaped))
        tiled_stamp(map, outline_of(map, object), marks);
    else if (shaped && map->isometric)
        tiled_stamp(map, outline_of(map, object), object->tile->shape_marks);
    else if (shaped)
        tiled_stamp_tile(map, object->tile, object->gid, picture_frame(map, object));
    else if (doc_get(object->doc, "polyline") && !*object->class_name)
        add_marker(map, object, &(Meaning){ROLE_ROUTE});
    else if (*object->class_name)
        markup_skip(job, object->class_name, object->doc->where);
}

typedef struct {
    TiledMap *map;
    Objects *objects;
    Names *ids;      // "object_ID"
    size_t *by_name; // an index into `objects`
} References;

// A property that points at an object becomes that object's name, which it is given if need be.
static void name_reference(const References *references, Doc *value, bool is_reference) {
    for (Doc *item = value->first; item; item = item->next)
        name_reference(references, item, item->type == DOC_BYTES);
    if (!is_reference)
        return;
    const char *id = arena_printf(references->map->arena, "object_%.0f", value->number);
    Name found = value->number > 0 ? names_find(references->ids, id) : NAME_NONE;
    value->type = found ? DOC_TEXT : DOC_NIL;
    if (!found)
        return;
    Object *target = &references->objects->items[references->by_name[found]];
    value->text = target->name = target->name ? target->name : id;
    value->count = (uint32_t)strlen(value->text);
}

// In JSON, a class's member that points at an object is only a number. It is known by its use.
static bool needs_name(const TiledMap *map, const Object *object, const char *key) {
    const char *word = markup_class(map->job, object->class_name, object->properties).word;
    const Doc *kind = word ? doc_get(map->job->loader->kinds, word) : NULL;
    return text_same(key, "route") || doc_is(doc_get(doc_get(kind, "params"), key), DOC_TEXT) ||
           doc_is(doc_get(doc_get(kind, "blackboard"), key), DOC_TEXT);
}

static void name_references(TiledMap *map, Objects *objects) {
    References references = {map, objects, names_new(),
                             ARENA_NEW(map->arena, size_t, objects->count + 2)};
    for (size_t i = 0; i < objects->count; i++)
        references.by_name[names_intern(
            references.ids, arena_printf(map->arena, "object_%u", objects->items[i].id))] = i;
    for (size_t i = 0; i < objects->count; i++)
        for (Doc *value = objects->items[i].properties->first; value; value = value->next)
            name_reference(
                &references, value,
                value->type == DOC_BYTES ||
                    (value->type == DOC_INT && needs_name(map, &objects->items[i], value->key)));
    names_free(references.ids);
}

bool tiled_read_objects(TiledMap *map) {
    size_t values = 0; // a template's count again for each object that uses it
    Objects objects = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        const Layer *layer = &map->layers.items[i];
        DOC_EACH(doc, layer->ignored ? NULL : doc_get(layer->doc, "objects")) {
            Object object = {layer};
            if (objects.count == TILED_MAX_OBJECTS)
                return report_error(map->report, doc->where, "there are more than %d objects",
                                    TILED_MAX_OBJECTS);
            if (!read_object(map, doc, &object))
                return false;
            DOC_EACH(value, object.properties)
                values += 1 + (value->type == DOC_LIST ? value->count : 0);
            DOC_EACH(value, object.doc)
                values += value->type == DOC_LIST ? value->count : 0;
            if (values > TILED_MAX_VALUES)
                return report_error(map->report, doc->where,
                                    "the objects have more than %d points and properties",
                                    TILED_MAX_VALUES);
            LIST_PUSH_IN(map->arena, objects, object);
        }
    }
    name_references(map, &objects);
    for (size_t i = 0; i < objects.count && map->cells.cells; i++)
        use_object(map, &objects.items[i]);
    return true;
}
