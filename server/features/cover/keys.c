// The world's cover points, and a kind's `cover`.
#include "base/text.h"
#include "features/cover/cover.h"
#include "load/section.h"

static const float STANDING_M = 1.6f;
static const float PEEK_M = 1;
static const float SAME_POINT_M = 0.9f;
static const float BODY_M = 0.35f;

typedef struct {
    bool derive;
} WorldKeys;

typedef struct {
    const Doc *threat, *wishes;
    float range_m, distance_m;
} UserKeys;

static const Key level_cover_keys[] = {
    KEY(WorldKeys, derive, "derive", KEY_BOOL,
        "Adds points behind low cover and at walls' corners to the places of type `cover`.",
        .fallback = "true"),
    {0},
};

static const Key user_keys[] = {
    KEY(UserKeys, threat, "threat", KEY_EXPR, "The place to shelter from, or none.",
        .required = true),
    KEY(UserKeys, range_m, "range", KEY_NUMBER, "How far it looks for cover.", .fallback = "16",
        .least = 1, .most = 100),
    KEY(UserKeys, distance_m, "distance", KEY_NUMBER, "How far from the threat it likes to fight.",
        .fallback = "10", .least = 1, .most = 1000),
    KEY(UserKeys, wishes, "wishes", KEY_NAMED,
        "The spots by which it chooses cover, on top of the standard `cover_tactics`.",
        .keys = spot_keys),
    {0},
};

static const Key cover_world_keys[] = {
    {"cover", KEY_STRUCT, .doc = "Where cover points come from.", .keys = level_cover_keys},
    {0},
};

static const Key cover_kind_keys[] = {
    {"cover", KEY_STRUCT, .doc = "Lets it claim cover points.", .keys = user_keys},
    {0},
};

static void read_kind(WorldLoad *load, Kind *kind, const Doc *doc) {
    UserKeys keys = {0};
    doc = doc_get(doc, "cover");
    if (!doc || !keys_read(load->loader, doc, user_keys, "'cover'", &keys))
        return;
    CoverUser *user = ARENA_NEW(&load->defs->arena, CoverUser, 1);
    *user = (CoverUser){expr_compile_doc(&kind->scope, keys.threat, VALUE_POINT), keys.range_m,
                        keys.distance_m};
    DOC_EACH(entry, keys.wishes) {
        if (entry->type == DOC_NIL)
            continue;
        SpotRule wish = spot_rule_load(load, kind, entry);
        LIST_PUSH_IN(&load->defs->arena, user->wishes, wish);
    }
    user->offset = layout_embed(&kind->layout, "cover", cover_fields(), FIELD_EXACT);
    user->ducking_offset =
        layout_add(&kind->layout, (Field){.name = "cover.ducking", .type = FIELD_flag});
    kind->features[FEATURE_cover] = user;
}

static bool open_ahead(const Space *space, Vec3 at, Vec2 way) {
    Vec3 eye = vec3_raise(at, STANDING_M);
    return space_sight(space, eye, vec3_shift(eye, vec2_scale(way, 2)), NULL);
}

// A designer gives a place and a facing. With a wall ahead, it is fired from by stepping aside.
static LevelCover placed_cover(const Space *space, const Place *place) {
    Vec2 way = vec2_heading(place->facing_deg);
    LevelCover cover = {place->at, place->facing_deg, open_ahead(space, place->at, way), place->at};
    for (int side = -1; !cover.low && side <= 1; side += 2) {
        Vec3 peek = vec3_shift(place->at, vec2_scale((Vec2){-way.y, way.x}, (float)side * PEEK_M));
        if (space_straight(space, place->at, peek, BODY_M) && open_ahead(space, peek, way))
            cover.peek = peek;
    }
    return cover;
}

static bool repeats_placed(const Covers *covers, const Points *placed, const LevelCover *derived) {
    POINTS_EACH(point, placed, derived->at, SAME_POINT_M) {
        const LevelCover *other = covers->points[point->item];
        if (vec3_distance(other->at, derived->at) < SAME_POINT_M &&
            fabsf(maths_turn(other->facing_deg, derived->facing_deg)) < 45)
            return true;
    }
    return false;
}

static void add_points(WorldLoad *load, Covers *covers, bool derive) {
    Defs *defs = load->defs;
    uint32_t count = 0;
    const LevelCover *derived = derive ? level_cover(defs->level, &count) : NULL;
    covers->points = ARENA_NEW(&defs->arena, const LevelCover *, defs->places.count + count + 1);
    Points placed = {0};
    for (size_t i = 0; i < defs->places.count; i++) {
        if (!text_same(defs_text(defs, defs->places.items[i].type), "cover"))
            continue;
        LevelCover cover = placed_cover(load->space, &defs->places.items[i]);
        points_add(&placed, cover.at, covers->count);
        covers->points[covers->count++] = arena_copy(&defs->arena, &cover, sizeof cover);
    }
    points_sort(&placed, SAME_POINT_M);
    for (uint32_t i = 0; i < count; i++)
        if (!repeats_placed(covers, &placed, &derived[i]))
            covers->points[covers->count++] = &derived[i];
    points_free(&placed);
}

// The index is built on the heap and kept in the arena.
static void index_points(Covers *covers, Arena *arena) {
    Points points = {0};
    for (uint32_t i = 0; i < covers->count; i++)
        points_add(&points, covers->points[i]->at, i);
    points_sort(&points, 6);
    covers->index = (Points){.origin = points.origin,
                             .per_m = points.per_m,
                             .columns = points.columns,
                             .rows = points.rows};
    covers->index.sorted.count = points.sorted.count;
    if (points.sorted.count) {
        size_t cells = (size_t)points.columns * (size_t)points.rows + 1;
        covers->index.sorted.items =
            arena_copy(arena, points.sorted.items, points.sorted.count * sizeof(Point));
        covers->index.starts.items =
            arena_copy(arena, points.starts.items, cells * sizeof(uint32_t));
    }
    points_free(&points);
}

static void finish(WorldLoad *load) {
    Defs *defs = load->defs;
    CoverDefs *cover = ARENA_NEW(&defs->arena, CoverDefs, 1);
    defs->features[FEATURE_cover] = cover;
    cover->near = names_intern(defs->names, "near");
    cover->firing = names_intern(defs->names, "firing");
    WorldKeys keys = {0};
    keys_read(load->loader, doc_get(load->world, "cover"), level_cover_keys, "'cover'", &keys);
    if (load->loader->report->errors)
        return;
    Covers *covers = &cover->covers;
    add_points(load, covers, keys.derive);
    index_points(covers, &defs->arena);
    covers->claims = layout_add(&defs->layout, (Field){.name = "cover.claims",
                                                       .type = FIELD_handle,
                                                       .count = covers->count,
                                                       .flags = FIELD_EXACT});
    for (uint32_t i = 0; i < defs->kind_count; i++) {
        if (!defs->kinds[i].features[FEATURE_cover])
            continue;
        layout_find(&defs->kinds[i].layout, "cover.point")->limit = covers->count + 1;
    }
}

// A kind with no cover may share a brain or a squad with one that has: it accepts any wish, and
// finds nothing.
static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    return strcmp(sort, "wish") == 0 && doc_get(load->kind_docs[kind->index], "cover") &&
           load_add_names(load, kind, "cover", "wishes", names);
}

const LoadSection cover_section = {.standard = {"cover", "cover_tactics"},
                                   .symbols = symbols,
                                   .world_keys = cover_world_keys,
                                   .kind_keys = cover_kind_keys,
                                   .kind = read_kind,
                                   .finish = finish};
