#include "import/mesh/gltf_scene.h"

#include "import/mesh/gltf_accessors.h"

enum { MAX_NODE_DEPTH = 256, MODE_TRIANGLES = 4, MODE_FAN = 6 };

// A mesh at rest has each morph target added by its default weight.
static bool find_positions(Gltf *gltf, const Doc *primitive, const Doc *weights,
                           GltfWanted *wanted) {
    const Doc *targets = doc_get(primitive, "targets"), *weight = doc_first(weights);
    GltfAccessor *parts =
        ARENA_NEW(gltf->model->arena, GltfAccessor, 1 + (doc_first(targets) ? targets->count : 0));
    *wanted = (GltfWanted){parts, 1};
    if (!gltf_accessor(gltf, doc_get(doc_get(primitive, "attributes"), "POSITION"), 3, parts))
        return false;
    gltf->vertices += parts->dense.count;
    for (const Doc *target = doc_first(targets);
         target && weight && gltf->vertices <= MODEL_MAX_VERTICES;
         target = target->next, weight = weight->next) {
        if (doc_number(weight, 0) == 0 || !doc_get(target, "POSITION"))
            continue;
        GltfAccessor *part = &parts[wanted->part_count++];
        if (!gltf_accessor(gltf, doc_get(target, "POSITION"), 3, part))
            return false;
        if (part->dense.count != parts->dense.count)
            return report_error(
                gltf->model->report, gltf->where,
                "the file is damaged: a morph target has the wrong number of vertices");
        part->weight = (float)fmax(-1e9, fmin(weight->number, 1e9));
        gltf->vertices += part->dense.count;
    }
    return true;
}

static bool copy_primitive(Gltf *gltf, const Doc *primitive, const Doc *weights, Doc *primitives) {
    double mode = doc_number(doc_get(primitive, "mode"), MODE_TRIANGLES);
    const Doc *indexed = doc_get(primitive, "indices"), *material = doc_get(primitive, "material");
    if (mode < MODE_TRIANGLES || mode > MODE_FAN ||
        !doc_get(doc_get(primitive, "attributes"), "POSITION"))
        return true;
    GltfWanted positions;
    GltfAccessor *indices = ARENA_NEW(gltf->model->arena, GltfAccessor, 1);
    if (!find_positions(gltf, primitive, weights, &positions) ||
        (indexed && !gltf_accessor(gltf, indexed, 1, indices)) ||
        (material && !(material = gltf_item(gltf, &gltf->materials, material))))
        return false;
    size_t vertices = positions.parts->dense.count,
           corners = indexed ? indices->dense.count : vertices;
    gltf->corners += mode == MODE_TRIANGLES ? corners : 3 * (uint64_t)corners;
    if (gltf->vertices > MODEL_MAX_VERTICES || gltf->corners / 3 > MESH_MAX_TRIANGLES)
        return report_error(gltf->model->report, gltf->where,
                            "there are more than %d triangles, or %d vertices", MESH_MAX_TRIANGLES,
                            MODEL_MAX_VERTICES);
    if (corners < 3 || !vertices)
        return true;
    Doc *copy = doc_add_map(primitives, NULL);
    doc_add_int(copy, "mode", (int)mode);
    doc_add_int(copy, "material", model_is_glass(doc_text(doc_get(material, "name"), "")));
    doc_add_int(doc_add_map(copy, "attributes"), "POSITION", gltf_want(gltf, positions));
    if (indexed)
        doc_add_int(copy, "indices", gltf_want(gltf, (GltfWanted){indices, 1, vertices}));
    return true;
}

typedef struct {
    Gltf *gltf;
    Doc *nodes, *meshes;
    int64_t *mesh_copies; // for each mesh: 0 until it is met, then 1 + its new index, or -1
    bool *visited;        // by node
} Copier;

// Sets `copied` to 1 + the index of a node's mesh in the copy, or to -1 if it has no triangles.
static bool copy_mesh(Copier *copier, const Doc *node, int64_t *copied) {
    const Doc *index = doc_get(node, "mesh"), *own_weights = doc_get(node, "weights");
    const Doc *mesh = gltf_item(copier->gltf, &copier->gltf->meshes, index);
    if (!mesh)
        return false;
    int64_t *shared = own_weights ? &(int64_t){0} : &copier->mesh_copies[(size_t)index->number];
    if (!*shared) {
        Doc *primitives = doc_new(copier->meshes->arena, DOC_LIST);
        DOC_EACH(primitive, doc_get(mesh, "primitives")) {
            if (!copy_primitive(copier->gltf, primitive,
                                own_weights ? own_weights : doc_get(mesh, "weights"), primitives))
                return false;
        }
        if (primitives->count)
            doc_add(doc_add_map(copier->meshes, NULL), "primitives", primitives);
        *shared = primitives->count ? (int64_t)copier->meshes->count : -1;
    }
    *copied = *shared;
    return true;
}

static bool copy_transform(Gltf *gltf, const Doc *node, Doc *copy) {
    static const struct {
        const char *key;
        uint32_t count;
    } parts[] = {{"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const Doc *given = doc_get(node, parts[i].key);
        Doc *numbers = given ? doc_add_list(copy, parts[i].key) : NULL;
        DOC_EACH(number, given) {
            if (doc_is_number(number) && fabs(number->number) < 1e18)
                doc_add_float(numbers, NULL, number->number);
        }
        if (given && (numbers->count != parts[i].count || given->count != parts[i].count))
            return report_error(gltf->model->report, gltf->where,
                                "the `%s` of node '%.80s' must be %u numbers", parts[i].key,
                                doc_text(doc_get(node, "name"), ""), parts[i].count);
    }
    return true;
}

// `source` is its index in the model's nodes, or -1 for one that only holds others.
static Doc *add_node(Copier *copier, Doc *parent, int64_t source, int64_t mesh) {
    Doc *children = (Doc *)doc_get(parent, "children");
    doc_add_int(children ? children : doc_add_list(parent, "children"), NULL, copier->nodes->count);
    Doc *copy = doc_add_map(copier->nodes, NULL);
    if (source < 0)
        doc_add_text(copy, "name", "instances");
    else
        doc_add_printf(copy, "name", "%lld", (long long)source);
    if (mesh > 0)
        doc_add_int(copy, "mesh", mesh - 1);
    return copy;
}

// Each instance is a node with the name and extras of the whole, so each of a batch of doors is
// one.
static bool copy_instances(Copier *copier, const Doc *attributes, Doc *parent, int64_t source,
                           int64_t mesh) {
    static const char *const keys[][2] = {
        {"TRANSLATION", "translation"}, {"ROTATION", "rotation"}, {"SCALE", "scale"}};
    Gltf *gltf = copier->gltf;
    Doc **instances = NULL;
    size_t count = 0;
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        const Doc *index = doc_get(attributes, keys[key][0]);
        size_t width = key == 1 ? 4 : 3;
        GltfAccessor accessor;
        if (!index)
            continue;
        if (!gltf_accessor(gltf, index, (int)width, &accessor))
            return false;
        if (instances ? accessor.dense.count != count
                      : copier->nodes->count + accessor.dense.count > MODEL_MAX_NODES)
            return report_error(gltf->model->report, gltf->where,
                                "there are more than %d nodes and instances, or a node's lists of "
                                "instances differ in length",
                                MODEL_MAX_NODES);
        if (!instances) {
            instances = ARENA_NEW(parent->arena, Doc *, accessor.dense.count + 1);
            while (count < accessor.dense.count)
                instances[count++] = add_node(copier, parent, source, mesh);
        }
        float *values = ARENA_NEW(parent->arena, float, count *width + 1);
        gltf_read_floats(&accessor, values);
        for (size_t i = 0; i < count * width; i++) {
            if (!(fabsf(values[i]) < 1e18f))
                return report_error(gltf->model->report, gltf->where,
                                    "the file is damaged: an instance's %s is not a number",
                                    keys[key][1]);
            Doc *instance = instances[i / width];
            doc_add_float(i % width ? instance->last : doc_add_list(instance, keys[key][1]), NULL,
                          values[i]);
        }
    }
    if (!instances)
        add_node(copier, parent, source, mesh);
    return true;
}

static bool copy_nodes(Copier *copier, const Doc *indices, Doc *parent, int depth) {
    Gltf *gltf = copier->gltf;
    Model *model = gltf->model;
    DOC_EACH(index, indices) {
        const Doc *node = gltf_item(gltf, &gltf->nodes, index);
        if (!node)
            return false;
        if (copier->visited[(size_t)index->number] || depth > MAX_NODE_DEPTH)
            return report_error(model->report, gltf->where,
                                "node %.0f is inside itself, has two parents, or is over %d deep",
                                index->number, MAX_NODE_DEPTH);
        copier->visited[(size_t)index->number] = true;
        int64_t source = (int64_t)model->nodes.count, mesh = -1;
        const Doc *extras = doc_get(node, "extras");
        LIST_PUSH_IN(model->arena, model->nodes,
                     (ModelNode){doc_text(doc_get(node, "name"), ""), gltf->where,
                                 doc_is(extras, DOC_MAP) ? extras : NULL});
        const Doc *instancing = doc_get(doc_get(node, "extensions"), "EXT_mesh_gpu_instancing");
        if (doc_get(node, "mesh") && !copy_mesh(copier, node, &mesh))
            return false;
        Doc *copy = add_node(copier, parent, instancing ? -1 : source, instancing ? -1 : mesh);
        if (!copy_transform(gltf, node, copy) ||
            (instancing &&
             !copy_instances(copier, doc_get(instancing, "attributes"), copy, source, mesh)) ||
            !copy_nodes(copier, doc_get(node, "children"), copy, depth + 1))
            return false;
    }
    return true;
}

bool gltf_copy_scene(Gltf *gltf) {
    Arena *arena = gltf->model->arena;
    GltfTable scenes = gltf_table(gltf, "scenes");
    const Doc *chosen = doc_get(gltf->doc, "scene");
    const Doc *scene = chosen ? gltf_item(gltf, &scenes, chosen) : scenes.items[0];
    if (chosen && !scene)
        return false;
    if (gltf->nodes.count > MODEL_MAX_NODES)
        return report_error(gltf->model->report, gltf->where, "there are more than %d nodes",
                            MODEL_MAX_NODES);
    Copier copier = {gltf, doc_add_list(gltf->copy, "nodes"), doc_add_list(gltf->copy, "meshes"),
                     ARENA_NEW(arena, int64_t, gltf->meshes.count),
                     ARENA_NEW(arena, bool, gltf->nodes.count)};
    Doc *root = doc_add_map(copier.nodes, NULL);
    doc_add_text(root, "name", "root");
    if (!copy_nodes(&copier, doc_get(scene, "nodes"), root, 0))
        return false;
    return copier.meshes->count ||
           report_error(gltf->model->report, gltf->where,
                        "its scene has no triangles, so there is no walkable floor");
}
