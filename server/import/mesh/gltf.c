// Opens a glTF or GLB file, and makes the checked copy of it.
#include "import/mesh/gltf.h"

#include "base/doc_json.h"
#include "base/text.h"
#include "import/mesh/gltf_accessors.h"
#include "import/mesh/gltf_scene.h"

#include <string.h>

enum { MAX_JSON_VALUES = 8000000 };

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

// The last three are read. The others change only how things look.
static bool check_extensions(Gltf *gltf) {
    static const char *const harmless[] = {"_materials_",
                                           "_texture_",
                                           "_lights_",
                                           "_animation_",
                                           "_xmp",
                                           "_node_visibility",
                                           "GODOT_single_root",
                                           "KHR_mesh_quantization",
                                           "EXT_mesh_gpu_instancing",
                                           "EXT_meshopt_compression"};
    DOC_EACH(extension, doc_get(gltf->doc, "extensionsRequired")) {
        const char *name = doc_text(extension, "");
        size_t i = 0;
        while (i < COUNT_OF(harmless) && !strstr(name, harmless[i]))
            i++;
        if (i == COUNT_OF(harmless))
            return report_error(
                gltf->model->report, gltf->where,
                "it needs the glTF extension %.80s, which is not supported; export "
                "it again without that (for Draco: in Blender, untick Compression, or "
                "run `gltf-transform cp IN OUT`)",
                name);
    }
    return true;
}

GltfTable gltf_table(const Gltf *gltf, const char *name) {
    const Doc *list = doc_get(gltf->doc, name);
    GltfTable table = {
        name, ARENA_NEW(gltf->model->arena, const Doc *, doc_first(list) ? list->count : 1)};
    DOC_EACH(item, list)
        table.items[table.count++] = item;
    return table;
}

bool model_copy_gltf(Model *model) {
    static const char skeleton[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        " \"materials\": [{\"name\": \"solid\"}, {\"name\": \"glass\"}]}";
    Gltf gltf = {model, model->job->where};
    if (!parse(&gltf) || !check_extensions(&gltf))
        return false;
    gltf.accessors = gltf_table(&gltf, "accessors");
    gltf.views = gltf_table(&gltf, "bufferViews");
    gltf.buffers = gltf_table(&gltf, "buffers");
    gltf.materials = gltf_table(&gltf, "materials");
    gltf.meshes = gltf_table(&gltf, "meshes");
    gltf.nodes = gltf_table(&gltf, "nodes");
    gltf.buffer_bytes = ARENA_NEW(model->arena, Span, gltf.buffers.count);
    gltf.view_bytes = ARENA_NEW(model->arena, Span, gltf.views.count);
    gltf.copy =
        doc_from_json(model->arena, (Span){(const uint8_t *)skeleton, strlen(skeleton)}, "", NULL);
    gltf.copied_accessors = doc_add_list(gltf.copy, "accessors");
    gltf.copied_views = doc_add_list(gltf.copy, "bufferViews");
    if (!gltf_copy_scene(&gltf) || !gltf_fill_buffer(&gltf))
        return false;
    Doc *buffer = doc_add_map(doc_add_list(gltf.copy, "buffers"), NULL);
    doc_add_text(buffer, "uri", MODEL_BUFFER);
    doc_add_int(buffer, "byteLength", (int64_t)model->buffer.size);
    model->copy_name = "level.gltf";
    doc_to_json(gltf.copy, &model->copy);
    return true;
}
