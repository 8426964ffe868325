// Lays out the things whose tops may be floor, so that a spawn, a route or a link can be put on a
// bridge. It runs before any of them is read, and leaves their mistakes to be reported then.
#include "base/list.h"
#include "load/world/parts.h"

static bool read_box(const WorldLoad *load, const Doc *entry, SpaceObstacle *box) {
    const Doc *doc = doc_get(load->loader->kinds, doc_text(doc_get(entry, "kind"), ""));
    const Doc *obstacle = doc_get(doc, "obstacle");
    const Kind *kind = obstacle ? defs_kind(load->defs, doc->key, &(Error){0}) : NULL;
    box->walkable = doc_bool(doc_get(obstacle, "walkable"), false);
    Vec3 at = {0, 0, 0}, size = kind ? kind->body.size : at, floor;
    int numbers = doc_point(doc_get(entry, "at"), &at);
    if (!kind || !numbers || doc_get(obstacle, "gate") ||
        !(box->walkable || level_has_storeys(load->defs->level)))
        return false;
    if (numbers < 3 && space_floor(load->space, at, true, &floor))
        at = floor;
    doc_point(doc_get(entry, "size"), &size);
    size.z = size.z > 0 ? size.z : kind->body.size.z;
    box->box = (Box){vec3_shift(at, (Vec2){-size.x / 2, -size.y / 2}),
                     vec3_add(at, (Vec3){size.x / 2, size.y / 2, size.z})};
    float facing_deg = maths_clamp((float)doc_number(doc_get(entry, "facing"), 0), -1e6f, 1e6f);
    box->turn_deg = box_turn_deg(doc_bool(doc_get(obstacle, "turns"), false), facing_deg);
    return size.x > 0 && size.y > 0 && vec3_length(at) + vec3_length(size) < 1e7f;
}

void tops_load(WorldLoad *load) {
    LIST(SpaceObstacle) boxes = {0};
    DOC_EACH(entry, load->space ? load_part(load->world, "spawn", DOC_LIST) : NULL) {
        SpaceObstacle box = {(uint32_t)boxes.count + 1, .stops_feet = true};
        if (read_box(load, entry, &box))
            LIST_PUSH(boxes, box);
    }
    if (boxes.count) {
        load->furnished = space_new(load->defs->level);
        space_set_obstacles(load->furnished, boxes.items, boxes.count);
    }
    LIST_FREE(boxes);
}
