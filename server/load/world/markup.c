// What a world marks on its level: places, routes and zones.
#include "load/punctuation.h"
#include "load/world/parts.h"

enum { MAX_ROUTES = 10000, MAX_ROUTE_POINTS = 10000, MAX_ZONES = 10000 };

Vec3 load_point(WorldLoad *load, const Doc *point, bool must_stand) {
    Vec3 at = {0, 0, 0}, floor;
    int numbers = doc_point(point, &at);
    if (!numbers && point && !punctuation_blame_list(load->loader->report, point))
        report_error(load->loader->report, point->where,
                     "expected a position: [x, y] or [x, y, z]");
    // Without a level there has already been an error.
    if (!numbers || !load->space)
        return at;
    const Doc *comma = punctuation_decimal_comma(point);
    if (comma)
        report_warning(load->loader->report, comma->where, "'%s,%s' " DECIMAL_COMMA_ADVICE,
                       comma->text, comma->next->text);
    else if (at.z != 0 && !level_has_storeys(load->defs->level))
        report_warning(load->loader->report, point->where,
                       "a grid is flat, so the height of %g m here has no effect", at.z);
    if ((load->furnished && space_floor(load->furnished, at, numbers < 3, &floor)) ||
        space_floor(load->space, at, numbers < 3, &floor))
        return must_stand || numbers < 3 ? floor : at;
    Box bounds = level_bounds(load->defs->level);
    bool inside = at.x >= bounds.low.x && at.x < bounds.high.x && at.y >= bounds.low.y &&
                  at.y < bounds.high.y;
    if (must_stand)
        report_error(load->loader->report, point->where, "[%g, %g] is %s", at.x, at.y,
                     inside ? "inside a wall, or has no floor" : "outside the level");
    return at;
}

bool load_box(WorldLoad *load, const Doc *doc, Box *box) {
    float n[6] = {0};
    uint32_t count = 0;
    DOC_EACH(item, doc_is(doc, DOC_LIST) && doc->count <= 6 ? doc : NULL) {
        if (doc_is_number(item) && fabs(item->number) <= 1e7)
            n[count++] = (float)item->number;
    }
    if (count != doc->count || (count != 4 && count != 6))
        return !punctuation_blame_list(load->loader->report, doc) &&
               report_error(load->loader->report, doc->where,
                            "expected a box: [x0, y0, x1, y1] or [x0, y0, z0, x1, y1, z1]");
    Vec3 a = {n[0], n[1], count == 4 ? -1e7f : n[2]},
         b = count == 4 ? (Vec3){n[2], n[3], 1e7f} : (Vec3){n[3], n[4], n[5]};
    *box = (Box){{maths_min(a.x, b.x), maths_min(a.y, b.y), maths_min(a.z, b.z)},
                 {maths_max(a.x, b.x), maths_max(a.y, b.y), maths_max(a.z, b.z)}};
    return (a.x != b.x && a.y != b.y) ||
           report_error(
               load->loader->report, doc->where,
               "this box has no area: its numbers are two corners, not a corner and a size");
}

typedef struct {
    const Doc *outline, *heights;
} ShapeKeys;

static const Key shape_keys[] = {
    KEY(ShapeKeys, outline, "outline", KEY_ANY, "Its corners, in order.", .required = true),
    KEY(ShapeKeys, heights, "heights", KEY_ANY, "Its lowest and highest z."),
    {0},
};

static bool read_pair(const Doc *doc, Vec2 *pair) {
    Vec3 at = {0, 0, 0};
    bool ok = doc_point(doc, &at) == 2 && fabsf(at.x) <= 1e7f && fabsf(at.y) <= 1e7f;
    *pair = vec3_flat(at);
    return ok;
}

bool load_shape(WorldLoad *load, const Doc *doc, Box *box, Polygon *outline) {
    if (!doc_is(doc, DOC_MAP))
        return load_box(load, doc, box);
    Report *report = load->loader->report;
    ShapeKeys keys = {0};
    if (!keys_read(load->loader, doc, shape_keys, "a shape", &keys))
        return false;
    uint32_t count = doc_is(keys.outline, DOC_LIST) ? keys.outline->count : 0;
    if (count < 3 || count > POLYGON_MAX_CORNERS)
        return report_error(report, doc->where, "an outline is a list of 3 to %d corners",
                            POLYGON_MAX_CORNERS);
    Vec2 *corners = ARENA_NEW(&load->defs->arena, Vec2, count), heights = {-1e7f, 1e7f};
    *outline = (Polygon){corners, count};
    DOC_EACH(corner, keys.outline) {
        if (!read_pair(corner, corners++))
            return report_error(report, corner->where, "expected a corner: [x, y]");
    }
    if (keys.heights && !read_pair(keys.heights, &heights))
        return report_error(report, keys.heights->where, "expected two heights: [z0, z1]");
    *box =
        polygon_bounds(*outline, maths_min(heights.x, heights.y), maths_max(heights.x, heights.y));
    return (box->low.x < box->high.x && box->low.y < box->high.y) ||
           report_error(report, doc->where, "this outline has no area");
}

typedef struct {
    Place place;
    const Doc *at;
} PlaceKeys;

const Key place_keys[] = {
    KEY(PlaceKeys, place.type, "type", KEY_NAME, "What it is for, such as `cover`.",
        .fallback = "place"),
    KEY(PlaceKeys, place.name, "name", KEY_NAME, "For `place(name)`."),
    KEY(PlaceKeys, at, "at", KEY_POINT, "Where it is.", .required = true),
    KEY(PlaceKeys, place.facing_deg, "facing", KEY_NUMBER,
        "Which way one faces there, in degrees."),
    {0},
};

static void load_route(WorldLoad *load, const Doc *doc) {
    Defs *defs = load->defs;
    if (doc->type != DOC_LIST || !doc->count || doc->count > MAX_ROUTE_POINTS ||
        defs->routes.count >= MAX_ROUTES) {
        report_error(load->loader->report, doc->where,
                     "a route is a list of 1 to %d positions, and a world may have %d",
                     MAX_ROUTE_POINTS, MAX_ROUTES);
        return;
    }
    Vec3 *points = ARENA_NEW(&defs->arena, Vec3, doc->count);
    Route route = {names_intern(defs->names, doc->key), points};
    DOC_EACH(point, doc)
        points[route.count++] = load_point(load, point, true);
    defs->route_names[defs->routes.count] = doc->key;
    LIST_PUSH_IN(&defs->arena, defs->routes, route);
}

void markup_load(WorldLoad *load) {
    Defs *defs = load->defs;
    DOC_EACH(entry, load_part(load->world, "places", DOC_LIST)) {
        PlaceKeys read = {0};
        if (!keys_read(load->loader, entry, place_keys, "a place", &read))
            continue;
        read.place.at = load_point(load, read.at, true);
        LIST_PUSH_IN(&defs->arena, defs->places, read.place);
    }
    const Doc *routes = load_part(load->world, "routes", DOC_MAP);
    defs->route_names = ARENA_NEW(&defs->arena, const char *, routes ? routes->count : 0);
    DOC_EACH(entry, routes)
        load_route(load, entry);
    DOC_EACH(entry, load_part(load->world, "zones", DOC_MAP)) {
        Zone zone = {names_intern(defs->names, entry->key)};
        if (defs->zones.count >= MAX_ZONES)
            report_error(load->loader->report, (Where){entry->where.file},
                         "a world may have at most %d zones", MAX_ZONES);
        else if (load_shape(load, entry, &zone.box, &zone.outline))
            LIST_PUSH_IN(&defs->arena, defs->zones, zone);
    }
}
