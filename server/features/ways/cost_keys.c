#include "features/ways/cost_keys.h"

#include "base/text.h"
#include "features/ways/costs.h"
#include "load/yaml.h"
#include "space/boxes.h"

enum { MAX_PATCHES = 100000 };

// A level's second zone called mud is mud_2.
static bool is_or_numbers(const char *zone, const char *name, Arena *arena) {
    size_t length = strlen(name);
    if (strlen(zone) <= length + 1 || zone[length] != '_' ||
        zone[length + 1 + strspn(zone + length + 1, "0123456789")])
        return text_same(zone, name);
    return text_same(arena_copy(arena, zone, length), name);
}

static void add_patch(WorldLoad *load, WaysDefs *ways, SpaceObstacle patch, Where where) {
    // Seen from above, it is cut down to the level. That keeps the index of patches fine.
    Box level = box_widened(level_bounds(load->defs->level), 1), *box = &patch.box;
    *box = (Box){
        {maths_max(box->low.x, level.low.x), maths_max(box->low.y, level.low.y), box->low.z},
        {maths_min(box->high.x, level.high.x), maths_min(box->high.y, level.high.y), box->high.z}};
    patch.id = (uint32_t)ways->patches.count + 1;
    if (ways->patches.count == MAX_PATCHES)
        report_error(load->loader->report, where, "`costs` may name at most %d boxes of floor",
                     MAX_PATCHES);
    else if (box->low.x < box->high.x && box->low.y < box->high.y)
        LIST_PUSH_IN(&load->defs->arena, ways->patches, patch);
}

typedef struct {
    WorldLoad *load;
    WaysDefs *ways;
    FloorMarks mark;
    Where where;
} Marking;

static bool mark_box(void *context, Box box) {
    const Marking *marking = context;
    bool room = marking->ways->patches.count < MAX_PATCHES;
    add_patch(marking->load, marking->ways, (SpaceObstacle){.box = box, .marks = marking->mark},
              marking->where);
    return room;
}

// Gives a mark to all that has this name, and returns whether anything has.
static bool mark_floor(WorldLoad *load, WaysDefs *ways, const Doc *cost, FloorMarks mark) {
    Defs *defs = load->defs;
    const Doc *surface = doc_get(doc_get(load->world, "surfaces"), cost->key);
    bool any = surface;
    for (size_t i = 0; i < defs->zones.count; i++) {
        if (!is_or_numbers(defs_text(defs, defs->zones.items[i].name), cost->key,
                           load->loader->scratch))
            continue;
        const Zone *zone = &defs->zones.items[i];
        polygon_boxes(zone->outline, zone->box, mark_box,
                      &(Marking){load, ways, mark, cost->where});
        any = true;
    }
    DOC_EACH(entry, surface) {
        Box box;
        if (load_box(load, entry, &box))
            add_patch(load, ways, (SpaceObstacle){.box = box, .marks = mark}, cost->where);
    }
    if (!any && text_same(cost->key, "light")) {
        Box all = {{-1e7f, -1e7f, -1e7f}, {1e7f, 1e7f, 1e7f}};
        add_patch(load, ways,
                  (SpaceObstacle){.box = all, .marks = mark, .patch = SPACE_PATCH_AMBIENT},
                  cost->where);
        ways->lit = mark;
        return true;
    }
    const Kind *kind = defs_kind(defs, cost->key, NULL);
    if (!kind || kind->body.type == BODY_CREATURE)
        return any;
    if (!ways->kind_marks)
        ways->kind_marks = ARENA_NEW(&defs->arena, FloorMarks, defs->kind_count);
    ways->kind_marks[kind->index] = mark;
    return true;
}

// It is no error, since a kind may be shared by levels that have no such floor.
static void warn_unmarked(WorldLoad *load, const Doc *cost) {
    Spelling spelling = {.typed = cost->key};
    for (size_t i = 0; i < load->defs->zones.count; i++)
        spelling_offer(&spelling, defs_text(load->defs, load->defs->zones.items[i].name));
    DOC_EACH(surface, doc_get(load->world, "surfaces"))
        spelling_offer(&spelling, surface->key ? surface->key : "");
    spelling_offer(&spelling, "light");
    report_warning(load->loader->report, cost->key_where,
                   "'%.80s' is no zone, surface or kind of thing, so its cost has no effect%s",
                   cost->key, spelling_hint(&spelling));
}

static const Doc *costs_of(const Doc *kind) {
    const Doc *costs = doc_get(kind, "costs");
    return doc_is(costs, DOC_MAP) ? costs : NULL;
}

void cost_keys_world(WorldLoad *load, WaysDefs *ways) {
    const Doc *surfaces = doc_get(load->world, "surfaces");
    DOC_EACH(surface, surfaces) {
        if (!doc_is(surface, DOC_LIST) || (surface->first && !doc_is(surface->first, DOC_LIST))) {
            report_error(load->loader->report, surface->where,
                         "a surface is a list of boxes, such as [[0, 0, 4, 2], [4, 0, 6, 9]]");
            return;
        }
    }
    DOC_EACH(kind, load->loader->kinds) {
        DOC_EACH(cost, costs_of(kind)) {
            if (costs_mark(load->defs, cost->key) >= 0)
                continue;
            if (ways->mark_count == SPACE_MAX_MARKS) {
                report_error(load->loader->report, cost->key_where,
                             "the kinds' `costs` may have at most %d names between them",
                             SPACE_MAX_MARKS);
                return;
            }
            if (!mark_floor(load, ways, cost, (FloorMarks)(1u << ways->mark_count)))
                warn_unmarked(load, cost);
            ways->marks[ways->mark_count++] = arena_text(&load->defs->arena, cost->key);
            names_intern(load->defs->names, cost->key);
        }
    }
}

// Every creature has a price for every mark, so that a client or its brain can change any.
void cost_keys_declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    const WaysDefs *ways = ways_defs(load->defs);
    kind->body.priced = ways->mark_count && kind->body.type == BODY_CREATURE;
    for (uint32_t i = 0; kind->body.priced && i < SPACE_MAX_MARKS; i++) {
        Arena *scratch = load->loader->scratch;
        const char *name = i < ways->mark_count ? arena_printf(scratch, "cost.%s", ways->marks[i])
                                                : arena_printf(scratch, "no_cost.%u", i);
        uint32_t offset =
            layout_add(&kind->layout, (Field){name, FIELD_f32, .flags = FIELD_TUNING});
        kind->body.prices = i ? kind->body.prices : offset;
        ASSERT(offset == kind->body.prices + i * sizeof(float));
        *ROW_AT(float, kind->layout.defaults, offset) = 1;
    }
    DOC_EACH(cost, costs_of(doc)) {
        float price;
        int mark = costs_mark(load->defs, cost->key);
        Doc plain = *cost;
        if (plain.type == DOC_TEXT)
            yaml_type_scalar(&plain); // a quoted number is still one
        if (!costs_read_price(&plain, &price))
            report_error(load->loader->report, cost->where,
                         "the cost of '%.60s' must be `forbidden`, or a number from %g to %g, "
                         "which is times the distance; not '%.60s'",
                         cost->key, SPACE_LEAST_PRICE, SPACE_MOST_PRICE,
                         cost->text ? cost->text : doc_type_name(cost));
        else if (kind->body.priced && mark >= 0)
            ROW_AT(float, kind->layout.defaults, kind->body.prices)[mark] = price;
    }
}
