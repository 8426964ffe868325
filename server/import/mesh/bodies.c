#include "import/mesh/bodies.h"

#include "base/text.h"

#include <string.h>

#define LEAST_HEIGHT_M 0.6f // floors that are nearer over each other are hard to tell apart

// The level is read before the kinds are, so a value that is wrong is only reported later.
static float number(const Doc *map, const char *key, float fallback, float most) {
    return maths_clamp((float)doc_number(doc_get(map, key), fallback), 0, most);
}

static bool is_spawned(const Model *model, const char *kind) {
    for (size_t i = 0; i < model->markers.count; i++) {
        const Meaning *meaning = &model->markers.items[i].meaning;
        if (meaning->role == ROLE_SPAWN && text_same(meaning->word, kind))
            return true;
    }
    DOC_EACH(layer, model->job->loader->layers) {
        DOC_EACH(spawn, doc_get(layer, "spawn")) {
            if (text_same(doc_text(doc_get(spawn, "kind"), ""), kind))
                return true;
        }
    }
    return false;
}

// Every world has the standard kinds, and should not pay for a bake for one that it does not use.
static bool is_used(const Model *model, const Doc *kind) {
    static const char standard[] = "builtin/kinds/";
    return !kind->where.file || strncmp(kind->where.file, standard, strlen(standard)) != 0 ||
           is_spawned(model, kind->key);
}

// False if the usual floor suits the body.
static bool size_for(const MeshWalker *usual, const Doc *body, MeshWalker *size) {
    float radius_m = number(body, "radius", 0.35f, 50),
          height_m = number(body, "height", 1.8f, 1000);
    bool large =
        SPACE_SQUEEZE * radius_m > 1.001f * maths_max(usual->radius_m, MESH_USUAL_RADIUS_M) ||
        SPACE_STOOP * height_m > 1.001f * maths_max(usual->height_m, MESH_USUAL_HEIGHT_M);
    *size = *usual;
    size->radius_m =
        maths_max(large ? maths_max(SPACE_SQUEEZE * radius_m, maths_min(radius_m, usual->radius_m))
                        : radius_m,
                  0.05f);
    size->height_m = maths_max(
        large ? maths_max(SPACE_STOOP * height_m, maths_min(height_m, usual->height_m)) : height_m,
        LEAST_HEIGHT_M);
    size->climb_m = maths_min(usual->climb_m, 0.6f * size->height_m);
    return large || radius_m <= usual->radius_m / 2 || height_m < usual->height_m / 2;
}

static float ratio(float a, float b) {
    return maths_max(a, b) / maths_min(a, b);
}

// Adds a size. The two that are most alike become one that holds both, if they are much alike or
// there is no room.
static void add_size(MeshPlan *plan, MeshWalker size) {
    const float alike = 1.25f;
    MeshWalker all[MESH_MAX_SIZES + 1];
    size_t count = plan->size_count, kept = 0, dropped = 0;
    memcpy(all, plan->sizes, count * sizeof *all);
    all[count++] = size;
    float least = count > MESH_MAX_SIZES ? INFINITY : alike;
    for (size_t j = 1; j < count; j++) {
        for (size_t i = 0; i < j; i++) {
            float apart = maths_max(ratio(all[i].radius_m, all[j].radius_m),
                                    ratio(all[i].height_m, all[j].height_m));
            if (apart < least) {
                least = apart;
                kept = i;
                dropped = j;
            }
        }
    }
    if (dropped) {
        all[kept].radius_m = maths_max(all[kept].radius_m, all[dropped].radius_m);
        all[kept].height_m = maths_max(all[kept].height_m, all[dropped].height_m);
        all[kept].climb_m = maths_max(all[kept].climb_m, all[dropped].climb_m);
        all[dropped] = all[--count];
    }
    memcpy(plan->sizes, all, count * sizeof *all);
    plan->size_count = count;
}

void model_plan_bodies(const Model *model, MeshPlan *plan) {
    Agility *reach = &plan->reach;
    DOC_EACH(kind, model->job->loader->kinds) {
        const Doc *body = doc_get(kind, "body"), *jump = doc_get(body, "jump");
        if (doc_bool(doc_get(kind, "abstract"), false) ||
            !text_same(doc_text(doc_get(body, "type"), "creature"), "creature"))
            continue;
        reach->up_m = maths_max(reach->up_m, number(jump, "up", 0, LINK_MOST_JUMP_M));
        reach->down_m = maths_max(reach->down_m, number(jump, "down", 0, LINK_MOST_JUMP_M));
        reach->across_m = maths_max(reach->across_m, number(jump, "across", 0, LINK_MOST_JUMP_M));
        reach->vaults |= doc_bool(doc_get(body, "vaults"), false);
        MeshWalker size;
        if (size_for(&plan->walker, body, &size) && is_used(model, kind))
            add_size(plan, size);
    }
}
