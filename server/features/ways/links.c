#include "features/ways/links.h"

#include "base/doc_pack.h"
#include "base/text.h"
#include "sim/state/effects.h"
#include "sim/state/runtime.h"

enum { EDIT_ONE_WAY = 1, EDIT_CLOSED = 2 };
#define REACH_M 1e6f

// One of the edits in the world's row. It is unused while its type is LINK_NONE.
typedef struct {
    char *name;
    Vec3 *ends;
    float *seconds;
    uint8_t *type, *flags;
} Edit;

static Edit edit_at(const World *world, int32_t index) {
    const WaysDefs *ways = ways_defs(world->defs);
    uint8_t *row = world->row;
    return (Edit){ROW_AT(char, row, ways->names) + (size_t)index * LINK_NAME_BYTES,
                  ROW_AT(Vec3, row, ways->ends) + 2 * (size_t)index,
                  ROW_AT(float, row, ways->seconds) + index, row + ways->types + index,
                  row + ways->flags + index};
}

// -1 if there is none. With no name, an unused one.
static int32_t find_edit(const World *world, const char *name) {
    for (int32_t i = 0; i < ways_defs(world->defs)->edit_count; i++) {
        Edit edit = edit_at(world, i);
        if (name ? *edit.type && !strncmp(edit.name, name, LINK_NAME_BYTES) : !*edit.type)
            return i;
    }
    return -1;
}

static const Link *find_own(const Defs *defs, const char *name) {
    const WaysDefs *ways = ways_defs(defs);
    for (size_t i = 0; i < ways->links.count; i++)
        if (ways->links.items[i].name && !strncmp(ways->links.items[i].name, name, LINK_NAME_BYTES))
            return &ways->links.items[i];
    return NULL;
}

// `name` gets its name, which a damaged save may have left unterminated.
static Link read_edit(const World *world, int32_t index, char name[LINK_NAME_BYTES]) {
    Edit edit = edit_at(world, index);
    memcpy(name, edit.name, LINK_NAME_BYTES);
    name[LINK_NAME_BYTES - 1] = 0;
    text_mend_utf8(name);
    return (Link){name,
                  {(uint16_t)(ways_defs(world->defs)->links.count + 1 + (size_t)index), *edit.type,
                   *edit.flags & EDIT_ONE_WAY, edit.ends[0], edit.ends[1], *edit.seconds},
                  *edit.flags & EDIT_CLOSED};
}

// Visits the world's links, as edited, and then those that clients have added. Their ids rise.
static void each_link(const World *world, void (*visit)(void *context, const Link *link),
                      void *context) {
    const WaysDefs *ways = ways_defs(world->defs);
    char name[LINK_NAME_BYTES];
    for (size_t i = 0; i < ways->links.count; i++) {
        const Link *own = &ways->links.items[i];
        int32_t edit = own->name ? find_edit(world, own->name) : -1;
        Link link = edit < 0 ? *own : read_edit(world, edit, name);
        link.way.id = own->way.id;
        visit(context, &link);
    }
    for (int32_t i = 0; i < ways->edit_count; i++) {
        Link link = read_edit(world, i, name);
        if (link.way.type && !find_own(world->defs, name))
            visit(context, &link);
    }
}

typedef LIST(SpaceLink) SpaceLinks;

static void add_if_open(void *context, const Link *link) {
    if (!link->closed && vec3_length(link->way.from) < 2 * REACH_M &&
        vec3_length(link->way.to) < 2 * REACH_M)
        LIST_PUSH(*(SpaceLinks *)context, link->way);
}

void links_lay(World *world) {
    uint64_t laid = *ROW_AT(uint32_t, world->row, ways_defs(world->defs)->revision) + UINT64_C(1);
    if (world->links_laid == laid)
        return;
    world->links_laid = laid;
    SpaceLinks open = {0};
    each_link(world, add_if_open, &open);
    space_set_links(world->space, open.items, open.count);
    LIST_FREE(open);
}

static void describe_link(const Link *link, Doc *out) {
    if (link->name)
        doc_add_text(out, "name", link->name);
    doc_add_text(out, "type", link_type_names[link->way.type]);
    doc_add_point(out, "from", link->way.from);
    doc_add_point(out, "to", link->way.to);
    doc_add_bool(out, "one_way", link->way.one_way);
    doc_add_bool(out, "closed", link->closed);
}

static void add_to_list(void *list, const Link *link) {
    describe_link(link, doc_add_map(list, NULL));
}

void links_describe(const Defs *defs, Doc *out) {
    Doc *list = doc_add_list(out, "links");
    for (size_t i = 0; i < ways_defs(defs)->links.count; i++)
        add_to_list(list, &ways_defs(defs)->links.items[i]);
}

bool links_end_stands(const Space *space, Vec3 at) {
    Vec3 floor;
    if (!level_has_storeys(space_level(space)))
        return space_floor(space, at, true, &floor);
    return space_nearest(space, at, 0, SPACE_LINK_REACH_M, &floor) &&
           fabsf(floor.z - at.z) <= SPACE_LINK_REACH_M;
}

static void add_to_answer(void *context, const Link *link) {
    const Request *request = context;
    const Space *space = request->world->space;
    Doc *entry = doc_add_map((Doc *)doc_get(request->result, "links"), NULL);
    describe_link(link, entry);
    if (!links_end_stands(space, link->way.from) || !links_end_stands(space, link->way.to))
        doc_add_bool(entry, "adrift", true);
}

SimResult links_answer(const Request *request, Self *unused) {
    (void)unused;
    doc_add_list(request->result, "links");
    each_link(request->world, add_to_answer, (void *)request);
    if (!doc_bool(doc_get(request->args, "found"), false))
        return SIM_OK;
    uint32_t count;
    const Hop *hops = level_hops(request->world->defs->level, &count);
    PackedList found = {0};
    Arena scratch = {0};
    for (uint32_t i = 0; i < count; i++) {
        Doc *entry = doc_new(&scratch, DOC_MAP);
        describe_link(&(Link){NULL, {0, hops[i].type, true, hops[i].from, hops[i].to}}, entry);
        packed_list_add(&found, entry);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    doc_add_packed_list(request->result, "found", &found);
    return SIM_OK;
}

static bool is_waiting(const World *world, const char *name) {
    DOC_EACH(entry, world->runtime->inputs.queued) {
        if (!strcmp(doc_text(doc_get(entry, "method"), ""), "link") &&
            !strcmp(doc_text(doc_get(doc_get(entry, "args"), "link"), ""), name))
            return true;
    }
    return false;
}

static SimResult read_end(const Request *request, const char *key, Vec3 *end) {
    const Doc *given = doc_get(request->args, key);
    SimResult result = given ? request_point(request, given, false, end) : SIM_OK;
    if (result || !given)
        return result;
    Vec3 floor;
    if (given->count < 3 && space_floor(request->world->space, *end, true, &floor))
        *end = floor;
    return vec3_length(*end) < REACH_M
               ? SIM_OK
               : request_fail(request, SIM_BAD_ARGUMENT, "`%s` is too far away", key);
}

// The link as the call would leave it, and the edit that it would take.
static SimResult read_call(const Request *request, Link *link, int32_t *index) {
    const World *world = request->world;
    const Doc *args = request->args;
    const char *name = doc_text(doc_get(args, "link"), "");
    if (!*name || strlen(name) >= LINK_NAME_BYTES)
        return request_fail(request, SIM_BAD_ARGUMENT, "a link's name has 1 to %d bytes",
                            LINK_NAME_BYTES - 1);
    char kept[LINK_NAME_BYTES];
    const Link *own = find_own(world->defs, name);
    *index = find_edit(world, name);
    *link = *index >= 0 ? read_edit(world, *index, kept) : own ? *own : (Link){0};
    link->name = name;
    bool whole = doc_get(args, "type") && doc_get(args, "from") && doc_get(args, "to");
    // Until its tick, the call that adds the link may itself be waiting.
    if (!link->way.type && !whole && (request->applying || !is_waiting(world, name)))
        return request_fail(request, SIM_NOT_FOUND,
                            "there is no link '%s'; to add one, give `type`, `from` and `to`",
                            name);
    *index = *index >= 0 ? *index : find_edit(world, NULL);
    if (*index < 0)
        return request_fail(request, SIM_REFUSED,
                            "clients may add or change %d links; raise the world's `link_edits`",
                            ways_defs(world->defs)->edit_count);
    if (doc_get(args, "type")) {
        int type = defs_pick(link_type_names + 1, LINK_TYPES - 1,
                             doc_text(doc_get(args, "type"), ""), "type of link", request->error);
        if (type < 0)
            return SIM_BAD_ARGUMENT;
        link->way.one_way = link->way.type ? link->way.one_way : type + 1 == LINK_DROP;
        link->way.type = (LinkType)(type + 1);
    }
    link->way.one_way = doc_bool(doc_get(args, "one_way"), link->way.one_way);
    link->way.seconds = request_number(doc_get(args, "seconds"), 0, 3600, link->way.seconds);
    link->closed = doc_bool(doc_get(args, "closed"), link->closed);
    SimResult result = read_end(request, "from", &link->way.from);
    return result ? result : read_end(request, "to", &link->way.to);
}

SimResult links_check_link(const Request *request) {
    Link link;
    int32_t index;
    return read_call(request, &link, &index);
}

static void announce(World *world, const Link *link, bool removed) {
    Doc *event = world_emit(world, "link_changed", HANDLE_NONE);
    describe_link(link, doc_add_map(event, "link"));
    doc_add_bool(event, "removed", removed);
    ++*ROW_AT(uint32_t, world->row, ways_defs(world->defs)->revision);
    links_lay(world);
}

void links_apply_link(const Request *request, Self *unused) {
    (void)unused;
    Link link = {0};
    int32_t index = 0;
    if (read_call(request, &link, &index) != SIM_OK)
        return;
    Edit edit = edit_at(request->world, index);
    memcpy(memset(edit.name, 0, LINK_NAME_BYTES), link.name, strlen(link.name));
    edit.ends[0] = link.way.from;
    edit.ends[1] = link.way.to;
    *edit.seconds = link.way.seconds;
    *edit.type = (uint8_t)link.way.type;
    *edit.flags =
        (uint8_t)((link.way.one_way ? EDIT_ONE_WAY : 0) | (link.closed ? EDIT_CLOSED : 0));
    announce(request->world, &link, false);
}

SimResult links_check_unlink(const Request *request) {
    const World *world = request->world;
    const char *name = doc_text(doc_get(request->args, "link"), "");
    return find_edit(world, name) >= 0 || find_own(world->defs, name) ||
                   (!request->applying && is_waiting(world, name))
               ? SIM_OK
               : request_fail(request, SIM_NOT_FOUND, "there is no link '%.80s'", name);
}

void links_apply_unlink(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    int32_t index = find_edit(world, doc_text(doc_get(request->args, "link"), ""));
    if (index < 0)
        return;
    char name[LINK_NAME_BYTES];
    Link link = read_edit(world, index, name);
    const Link *own = find_own(world->defs, name);
    *edit_at(world, index).type = LINK_NONE;
    announce(world, own ? own : &link, !own);
}
