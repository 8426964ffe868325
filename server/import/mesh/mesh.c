// A 3D model into a mesh level: imported, baked or fetched from the cache, and marked up.
#include "base/text.h"
#include "import/mesh/bodies.h"
#include "import/mesh/model.h"
#include "platform/disk.h"
#include "space/mesh/plan_bytes.h"

#include <assimp/cimport.h>
#include <inttypes.h>
#include <string.h>

static bool is_opening(const Model *model, const ModelMarker *found) {
    const Doc *kinds = model->job->loader->kinds;
    const char *kind = found->meaning.word;
    if (found->meaning.role != ROLE_SPAWN || !found->marker.sized)
        return false;
    if (!kinds)
        return !strcmp(kind, "door") || !strcmp(kind, "window");
    const Doc *gate = doc_get(doc_get(doc_get(kinds, kind), "obstacle"), "gate");
    return gate && !text_same(doc_text(gate, ""), "none");
}

static bool bake(Model *model) {
    LevelJob *job = model->job;
    const LevelSettings *settings = &job->settings;
    for (size_t i = 0; i < model->markers.count; i++)
        if (is_opening(model, &model->markers.items[i]))
            LIST_PUSH(model->openings, (TurnedBox){model->markers.items[i].marker.box,
                                                   model->markers.items[i].turn_deg});
    size_t opaque_count = model->opaque.count;
    for (size_t i = 0; i < model->glass.count; i++)
        LIST_PUSH(model->opaque, model->glass.items[i]);
    LevelWalker agent = settings->agent;
    MeshPlan plan = {.triangles = model->opaque.items,
                     .opaque_count = opaque_count,
                     .glass_count = model->glass.count,
                     .walker = {agent.radius_m, agent.height_m, agent.climb_m, agent.slope_deg},
                     .cell_m = settings->cell_m,
                     .openings = model->openings.items,
                     .opening_count = model->openings.count,
                     .dark = model->dark.items,
                     .dark_count = model->dark.count,
                     .light = settings->light,
                     .dark_light = settings->dark_light};
    model_plan_bodies(model, &plan);

    Loader *loader = job->loader;
    const char *name =
        arena_printf(model->arena, "baked/%016" PRIx64 ".floor", mesh_plan_hash(&plan));
    const BundleFile *cached = bundle_get_cached(loader->bundle, name);
    Bytes fresh = {0};
    Error error;
    job->out->level =
        mesh_level_new(&plan, cached ? cached->bytes : (Span){0}, &fresh,
                       (MeshProgress){loader->progress.report, loader->progress.context}, &error);
    if (job->out->level && fresh.size)
        bundle_add_cached(loader->bundle, name, bytes_span(&fresh));
    if (job->out->level && loader->packing) {
        Bytes packed = {0};
        mesh_level_to_bytes(&plan, bundle_find(loader->bundle, name)->bytes, &packed);
        job->out->mesh_bytes =
            (Span){arena_copy(loader->scratch, packed.data, packed.size), packed.size};
        bytes_free(&packed);
    }
    bytes_free(&fresh);
    return job->out->level || report_error(model->report, job->where, "%s", error.message);
}

static void summarise(const Model *model) {
    MeshFacts facts = mesh_facts(model->job->out->level);
    Doc *summary = model->job->out->summary;
    doc_add_text(summary, "type", "mesh");
    doc_add_int(summary, "triangles", (int64_t)model->opaque.count);
    doc_add_int(summary, "polygons", facts.polygons);
    doc_add_float(summary, "cell", facts.cell_m);
    doc_add_float(summary, "floor", facts.floor_m2);
    doc_add_int(summary, "islands", facts.islands);
    Doc *largest = doc_add_map(summary, "largest_island");
    doc_add_float(largest, "floor", facts.largest_m2);
    doc_add_point(largest, "at", facts.largest_at);
}

// Markers float, and lamps hang from ceilings; in the world, everything stands on a floor.
static Vec3 grounded(const Level *level, Vec3 at) {
    mesh_drop(level, vec3_raise(at, 0.25f), 10, &at.z);
    return at;
}

static void add_markup(Model *model) {
    const Level *level = model->job->out->level;
    Space *space = space_new(level);
    for (ModelMarker *found = model->markers.items; model->markers.count--; found++) {
        Marker *marker = &found->marker;
        Vec3 *line = ARENA_NEW(model->arena, Vec3, marker->line_count + 1);
        for (size_t i = 0; i < marker->line_count; i++)
            line[i] = grounded(level, marker->line[i]);
        marker->line = line;
        marker->at = grounded(level, marker->at);
        // Not on its sill, but on the floor that was baked through it.
        if (is_opening(model, found))
            space_floor(space, marker->at, false, &marker->at);
        markup_add(model->job, &found->meaning, marker);
    }
    space_free(space);
}

static bool import(Model *model) {
    bool is_obj = text_ends_with(model->job->file->name, ".obj");
    const struct aiScene *scene =
        (is_obj ? model_copy_obj(model) : model_copy_gltf(model)) ? model_import(model) : NULL;
    bytes_free(&model->copy);
    bytes_free(&model->buffer);
    if (!scene)
        return false;
    bool ok = model_collect(model, scene);
    aiReleaseImport(scene);
    return ok;
}

bool mesh_read(LevelJob *job) {
    Model model = {job, job->loader->scratch, job->loader->report};
    LoadProgress progress = job->loader->progress;
    if (progress.report)
        progress.report(progress.context, "reading the level", 0);
    bool ok = import(&model) && bake(&model);
    if (progress.report)
        progress.report(progress.context, "reading the level", 1);
    if (ok) {
        summarise(&model);
        add_markup(&model);
    }
    LIST_FREE(model.opaque);
    LIST_FREE(model.glass);
    LIST_FREE(model.openings);
    LIST_FREE(model.dark);
    LIST_FREE(model.markers);
    return ok;
}
