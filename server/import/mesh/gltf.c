// Checks a glTF or GLB file, and copies its scene's nodes and their triangles.
#include "import/mesh/gltf.h"

#include "base/doc_json.h"
#include "base/text.h"

#include <string.h>

enum { MAX_NODE_DEPTH = 256, MAX_JSON_VALUES = 8000000, MODE_TRIANGLES = 4, MODE_FAN = 6 };

static uint32_t read_word(Reader *reader) {
    const uint8_t *bytes = reader_take(reader, 4);
    return bytes ? bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24 : 0;
}

static bool unpack_glb(Gltf *gltf, Span file, Span *json) {
    enum { JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };
    Report *report = gltf->model->report;
    Reader reader = {file};
    read_word(&reader);
    uint32_t version = read_word(&reader), size = read_word(&reader);
    if (!reader.failed && version != 2)
        return report_error(report, gltf->where, "this is GLB version %u; only 2 is read", version);
    if (reader.failed || size > file.size)
        return report_error(report, gltf->where,
                            "the file is cut short: it has %zu of its %u bytes", file.size,
                            size < 12 ? 12 : size);
    *json = (Span){0};
    while (reader.rest.size >= 8 && !gltf->binary.data) {
        uint32_t length = read_word(&reader), type = read_word(&reader);
        Span chunk = {reader_take(&reader, length), length};
        if (reader.failed)
            return report_error(report, gltf->where, "the file is cut short inside a chunk");
        if (type == JSON_CHUNK || type == BINARY_CHUNK)
            *(type == JSON_CHUNK ? json : &gltf->binary) = chunk;
    }
    // The padding should be spaces, but some exporters use zeroes.
    while (json->size && !json->data[json->size - 1])
        json->size--;
    return json->size || report_error(report, gltf->where, "the file is damaged: it has no JSON");
}

// Near enough: a comma in a name counts too.
static size_t count_values(Span json) {
    size_t values = 1;
    for (size_t i = 0; i < json.size; i++)
        values += json.data[i] == ',';
    return values;
}

static bool parse(Gltf *gltf) {
    Model *model = gltf->model;
    Span json = model->job->file->bytes;
    bool binary = json.size >= 4 && !memcmp(json.data, "glTF", 4);
    if (!binary && text_ends_with(gltf->where.file, ".glb"))
        return report_error(model->report, gltf->where,
                            "not a GLB file: it does not start with 'glTF'");
    if (binary && !unpack_glb(gltf, json, &json))
        return false;
    json = bundle_text(model->job->loader->bundle, model->arena, json);
    if (count_values(json) > MAX_JSON_VALUES)
        return report_error(model->report, gltf->where, "its JSON has more than %d values",
                            MAX_JSON_VALUES);
    Error error;
    gltf->doc = doc_from_json(model->arena, json, gltf->where.file, &error);
    if (!gltf->doc)
        return report_add(model->report, &error);
    const char *version = doc_text(doc_get(doc_get(gltf->doc, "asset"), "version"), "");
    return !strncmp(version, "2.", 2) ||
           report_error(model->report, gltf->where, "not glTF 2: its `asset.version` is '%.20s'",
                        version);
}

// Those that only change how things look do not matter here.
static bool check_extensions(Gltf *gltf) {
    static const char *const harmless[] = {"_materials_",      "_texture_", "_lights_",
                                           "_animation_",      "_xmp",      "_node_visibility",
                                           "GODOT_single_root"};
    DOC_EACH(extension, doc_get(gltf->doc, "extensionsRequired")) {
        const char *name = doc_text(extension, "");
        size_t i = 0;
        while (i < COUNT_OF(harmless) && !strstr(name, harmless[i]))
            i++;
        if (i == COUNT_OF(harmless))
            return report_error(gltf->model->report, gltf->where,
                                "it needs the glTF extension %.80s, which is not supported; export "
                                "it without mesh compression, quantisation or instancing",
                                name);
    }
    return true;
}

static GltfTable table_of(const Gltf *gltf, const char *name) {
    const Doc *list = doc_get(gltf->doc, name);
    GltfTable table = {
        name, ARENA_NEW(gltf->model->arena, const Doc *, doc_first(list) ? list->count : 1)};
    DOC_EACH(item, list)
        table.items[table.count++] = item;
    return table;
}

static bool copy_primitive(Gltf *gltf, const Doc *primitive, Doc *primitives) {
    double mode = doc_number(doc_get(primitive, "mode"), MODE_TRIANGLES);
    const Doc *at = doc_get(doc_get(primitive, "attributes"), "POSITION");
    const Doc *indexed = doc_get(primitive, "indices"), *material = doc_get(primitive, "material");
    if (mode < MODE_TRIANGLES || mode > MODE_FAN || !at)
        return true;
    GltfElements positions, indices = {0};
    if (!gltf_elements(gltf, at, true, &positions) ||
        (indexed && !gltf_elements(gltf, indexed, false, &indices)) ||
        (material && !(material = gltf_item(gltf, &gltf->materials, material))))
        return false;
    size_t corners = indexed ? indices.count : positions.count;
    gltf->vertices += positions.count;
    gltf->corners += mode == MODE_TRIANGLES ? corners : 3 * corners;
    if (gltf->vertices > MODEL_MAX_VERTICES || gltf->corners / 3 > MESH_MAX_TRIANGLES)
        return report_error(gltf->model->report, gltf->where,
                            "there are more than %d triangles, or %d vertices", MESH_MAX_TRIANGLES,
                            MODEL_MAX_VERTICES);
    for (size_t i = 0; i < indices.count; i++) {
        size_t index = 0;
        for (size_t byte = indices.size; byte--;)
            index = index << 8 | indices.first[i * indices.stride + byte];
        if (index >= positions.count)
            return report_error(gltf->model->report, gltf->where,
                                "the file is damaged: a face names vertex %zu, of only %zu", index,
                                positions.count);
    }
    if (corners < 3)
        return true;
    Doc *copy = doc_add_map(primitives, NULL);
    doc_add_int(copy, "mode", (int)mode);
    doc_add_int(copy, "material", model_is_glass(doc_text(doc_get(material, "name"), "")));
    doc_add_int(doc_add_map(copy, "attributes"), "POSITION", gltf_copy_elements(gltf, positions));
    if (indexed)
        doc_add_int(copy, "indices", gltf_copy_elements(gltf, indices));
    return true;
}

typedef struct {
    Gltf *gltf;
    Doc *nodes, *meshes;
    int64_t *mesh_copies; // for each mesh: 0 until it is met, then 1 + its new index, or -1
    bool *visited;        // by node
} Copier;

static bool copy_mesh(Copier *copier, const Doc *index, Doc *node) {
    const Doc *mesh = gltf_item(copier->gltf, &copier->gltf->meshes, index);
    if (!mesh)
        return false;
    int64_t *copied = &copier->mesh_copies[(size_t)index->number];
    if (!*copied) {
        Doc *primitives = doc_new(node->arena, DOC_LIST);
        DOC_EACH(primitive, doc_get(mesh, "primitives")) {
            if (!copy_primitive(copier->gltf, primitive, primitives))
                return false;
        }
        if (primitives->count)
            doc_add(doc_add_map(copier->meshes, NULL), "primitives", primitives);
        *copied = primitives->count ? (int64_t)copier->meshes->count : -1;
    }
    if (*copied > 0)
        doc_add_int(node, "mesh", *copied - 1);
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

static bool copy_nodes(Copier *copier, const Doc *indices, Doc *parent, int depth) {
    Gltf *gltf = copier->gltf;
    Model *model = gltf->model;
    Doc *children = doc_first(indices) ? doc_add_list(parent, "children") : NULL;
    DOC_EACH(index, indices) {
        const Doc *node = gltf_item(gltf, &gltf->nodes, index);
        if (!node)
            return false;
        if (copier->visited[(size_t)index->number] || depth > MAX_NODE_DEPTH)
            return report_error(model->report, gltf->where,
                                "node %.0f is inside itself, has two parents, or is over %d deep",
                                index->number, MAX_NODE_DEPTH);
        copier->visited[(size_t)index->number] = true;
        if (doc_get(doc_get(node, "extensions"), "EXT_mesh_gpu_instancing"))
            return report_error(model->report, gltf->where,
                                "it uses the glTF extension EXT_mesh_gpu_instancing, which is not "
                                "supported; export it without GPU instances");
        doc_add_int(children, NULL, copier->nodes->count);
        Doc *copy = doc_add_map(copier->nodes, NULL);
        doc_add_printf(copy, "name", "%zu", model->nodes.count);
        const Doc *extras = doc_get(node, "extras");
        LIST_PUSH_IN(model->arena, model->nodes,
                     (ModelNode){doc_text(doc_get(node, "name"), ""), gltf->where,
                                 doc_is(extras, DOC_MAP) ? extras : NULL});
        if (!copy_transform(gltf, node, copy) ||
            (doc_get(node, "mesh") && !copy_mesh(copier, doc_get(node, "mesh"), copy)) ||
            !copy_nodes(copier, doc_get(node, "children"), copy, depth + 1))
            return false;
    }
    return true;
}

static bool copy_scene(Gltf *gltf) {
    Arena *arena = gltf->model->arena;
    GltfTable scenes = table_of(gltf, "scenes");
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

bool model_copy_gltf(Model *model) {
    static const char skeleton[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        " \"materials\": [{\"name\": \"solid\"}, {\"name\": \"glass\"}]}";
    Gltf gltf = {model, model->job->where};
    if (!parse(&gltf) || !check_extensions(&gltf))
        return false;
    gltf.accessors = table_of(&gltf, "accessors");
    gltf.views = table_of(&gltf, "bufferViews");
    gltf.buffers = table_of(&gltf, "buffers");
    gltf.materials = table_of(&gltf, "materials");
    gltf.meshes = table_of(&gltf, "meshes");
    gltf.nodes = table_of(&gltf, "nodes");
    gltf.buffer_bytes = ARENA_NEW(model->arena, Span, gltf.buffers.count);
    gltf.copy =
        doc_from_json(model->arena, (Span){(const uint8_t *)skeleton, strlen(skeleton)}, "", NULL);
    gltf.copied_accessors = doc_add_list(gltf.copy, "accessors");
    gltf.copied_views = doc_add_list(gltf.copy, "bufferViews");
    if (!copy_scene(&gltf))
        return false;
    gltf_fill_buffer(&gltf);
    Doc *buffer = doc_add_map(doc_add_list(gltf.copy, "buffers"), NULL);
    doc_add_text(buffer, "uri", MODEL_BUFFER);
    doc_add_int(buffer, "byteLength", (int64_t)model->buffer.size);
    model->copy_name = "level.gltf";
    doc_to_json(gltf.copy, &model->copy);
    return true;
}
