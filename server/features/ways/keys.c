// A world's `links` and `surfaces`, and the choice of the part of its level that is played in.
#include "features/features.h"
#include "features/ways/cost_keys.h"
#include "features/ways/costs.h"
#include "features/ways/links.h"
#include "features/ways/played.h"

typedef struct {
    Link link;
    int type;
    const Doc *from, *to;
} LinkKeys;

static const Key link_keys[] = {
    KEY(LinkKeys, type, "type", KEY_CHOICE,
        "It decides which bodies can use it, and how they move.", .choices = link_type_names + 1,
        .required = true),
    KEY(LinkKeys, from, "from", KEY_POINT, "Where a body stands at one end.", .required = true),
    KEY(LinkKeys, to, "to", KEY_POINT, "Where a body stands at the other end.", .required = true),
    KEY(LinkKeys, link.way.one_way, "one_way", KEY_BOOL,
        "It leads only from `from` to `to`. By default, only a drop does."),
    KEY(LinkKeys, link.way.seconds, "seconds", KEY_NUMBER,
        "How long it takes. By default, this follows from its type and length.", .most = 3600),
    KEY(LinkKeys, link.name, "name", KEY_TEXT, "For the `link` call."),
    KEY(LinkKeys, link.closed, "closed", KEY_BOOL, "It cannot be used until a client opens it."),
    {0},
};

static const Key own_world_keys[] = {
    {"links", KEY_LIST, .doc = "Ways that are not walked: jumps, drops, vaults, ladders and lifts.",
     .keys = link_keys},
    {"link_edits", KEY_INT, .doc = "How many links clients may have added or changed at once.",
     .fallback = "32", .most = WAYS_MAX_EDITS},
    {"surfaces", KEY_NAMED, .doc = "Marked floor for `costs`, by name: each is a list of boxes."},
    {0},
};

static const Key own_kind_keys[] = {
    {"costs", KEY_NAMED,
     .doc = "Times the distance, or `forbidden`, for each zone, surface or kind of thing, and for "
            "`light`."},
    {0},
};

static Vec3 load_end(WorldLoad *load, const Doc *doc) {
    if (!level_has_storeys(load->defs->level))
        return load_point(load, doc, true);
    Vec3 at = load_point(load, doc, false);
    if (!links_end_stands(load->space, at) &&
        !(load->furnished && links_end_stands(load->furnished, at)))
        report_error(load->loader->report, doc->where,
                     "there is no floor within %g m of [%g, %g, %g]", SPACE_LINK_REACH_M, at.x,
                     at.y, at.z);
    return at;
}

static void load_link(WorldLoad *load, WaysDefs *ways, const Doc *doc) {
    Report *report = load->loader->report;
    LinkKeys read = {0};
    if (!keys_read(load->loader, doc, link_keys, "a link", &read))
        return;
    SpaceLink *way = &read.link.way;
    way->id = (uint16_t)(ways->links.count + 1);
    way->type = (LinkType)(read.type + 1);
    way->one_way |= way->type == LINK_DROP && !doc_get(doc, "one_way");
    way->from = load_end(load, read.from);
    way->to = load_end(load, read.to);
    if (vec3_distance(way->from, way->to) < 0.1f)
        report_error(report, read.to->where,
                     "this link ends where it starts; on a 3D level, give each end its height");
    const char *name = read.link.name;
    if (name && (!*name || strlen(name) >= LINK_NAME_BYTES))
        report_error(report, doc->where, "a link's name has 1 to %d bytes", LINK_NAME_BYTES - 1);
    for (size_t i = 0; name && i < ways->links.count; i++)
        if (ways->links.items[i].name && !strcmp(ways->links.items[i].name, name))
            report_error(report, doc->where, "there is already a link called '%s'", name);
    LIST_PUSH_IN(&load->defs->arena, ways->links, read.link);
}

static uint32_t add_column(Defs *defs, const char *name, FieldType type, int32_t count,
                           uint32_t limit) {
    return count ? layout_add(&defs->layout,
                              (Field){name, type, .count = (uint32_t)count, .limit = limit})
                 : 0;
}

static void lay(World *world) {
    links_lay(world);
    costs_lay(world);
}

static void read_world(WorldLoad *load) {
    Defs *defs = load->defs;
    WaysDefs *ways = ARENA_NEW(&defs->arena, WaysDefs, 1);
    defs->features[FEATURE_ways] = ways;
    defs->lay_ways = lay;
    const Doc *links = doc_get(load->world, "links");
    if (links && links->count > WAYS_MAX_LINKS)
        report_error(load->loader->report, links->where, "a world may have at most %d links",
                     WAYS_MAX_LINKS);
    DOC_EACH(link, doc_is(links, DOC_LIST) && links->count <= WAYS_MAX_LINKS ? links : NULL)
        load_link(load, ways, link);
    int32_t count = ways->edit_count = (int32_t)maths_clamp(
        (float)doc_number(doc_get(load->world, "link_edits"), 32), 0, WAYS_MAX_EDITS);
    ways->revision = add_column(defs, "links.revision", FIELD_u32, 1, 0);
    ways->names = add_column(defs, "links.names", FIELD_u8, count * LINK_NAME_BYTES, 0);
    ways->ends = add_column(defs, "links.ends", FIELD_vec3, 2 * count, 0);
    ways->seconds = add_column(defs, "links.seconds", FIELD_f32, count, 0);
    ways->types = add_column(defs, "links.types", FIELD_u8, count, LINK_TYPES);
    ways->flags = add_column(defs, "links.flags", FIELD_u8, count, 0);
    cost_keys_world(load, ways);
}

// The areas are everyone's, so they are joined by what the most agile of those who start can do.
static void join_areas(const WorldLoad *load) {
    const Defs *defs = load->defs;
    Agility most = {0};
    for (size_t i = 0; i < defs->spawns.count; i++) {
        const Kind *kind = defs->spawns.items[i].birth.kind;
        const Agility *own = kind ? &kind->body.agility : &most;
        most = (Agility){maths_max(most.up_m, own->up_m), maths_max(most.down_m, own->down_m),
                         maths_max(most.across_m, own->across_m), most.vaults || own->vaults};
    }
    level_join_areas(defs->level, &most);
}

static void finish(WorldLoad *load) {
    played_choose(load);
    join_areas(load);
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    (void)kind;
    if (strcmp(sort, "cost") != 0)
        return false;
    for (uint32_t i = 0; i < ways_defs(load->defs)->mark_count; i++)
        doc_add_text(names, NULL, ways_defs(load->defs)->marks[i]);
    return true;
}

const LoadSection ways_section = {.world_keys = own_world_keys,
                                  .kind_keys = own_kind_keys,
                                  .world = read_world,
                                  .declare = cost_keys_declare,
                                  .finish = finish,
                                  .symbols = symbols};
