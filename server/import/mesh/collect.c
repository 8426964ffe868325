// Walks assimp's scene, turning its nodes into the world's triangles and markers.
#include "import/mesh/model.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

typedef struct aiMatrix4x4 Matrix;
typedef struct aiNode Node;

typedef struct {
    Model *model;
    const struct aiScene *scene;
    size_t triangles; // met so far, counting every instance
} Collector;

// What becomes of the geometry under a node.
typedef struct {
    Matrix to_world;
    bool glass;
    Box *extent; // if not NULL, it belongs to a marker, and only gives that its size
    Vec2 unturn; // that is measured after turning it by this
} Inherited;

static Vec3 placed(const Matrix *m, Vec3 at) {
    return (Vec3){m->a1 * at.x + m->a2 * at.y + m->a3 * at.z + m->a4,
                  m->b1 * at.x + m->b2 * at.y + m->b3 * at.z + m->b4,
                  m->c1 * at.x + m->c2 * at.y + m->c3 * at.z + m->c4};
}

static Matrix within(Matrix parent, const Node *node) {
    aiMultiplyMatrix4(&parent, &node->mTransformation);
    return parent;
}

static bool mirrors(const Matrix *m) {
    Triangle axes = {{0, 0, 0}, {m->a1, m->a2, m->a3}, {m->b1, m->b2, m->b3}};
    return vec3_dot(triangle_normal(axes), (Vec3){m->c1, m->c2, m->c3}) < 0;
}

static bool is_glass(const struct aiScene *scene, const struct aiMesh *mesh) {
    struct aiString name;
    return mesh->mMaterialIndex < scene->mNumMaterials &&
           aiGetMaterialString(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &name) ==
               aiReturn_SUCCESS &&
           !strcmp(name.data, "glass");
}

static void add_mesh(Collector *collector, const struct aiMesh *mesh, Inherited inherited) {
    Model *model = collector->model;
    bool glass = inherited.glass || is_glass(collector->scene, mesh);
    bool mirrored = mirrors(&inherited.to_world);
    collector->triangles += mesh->mNumFaces;
    for (unsigned i = 0; i < mesh->mNumFaces && collector->triangles <= MESH_MAX_TRIANGLES; i++) {
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        Vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            struct aiVector3D at = mesh->mVertices[mesh->mFaces[i].mIndices[j]];
            corners[j] = placed(&inherited.to_world, (Vec3){at.x, at.y, at.z});
        }
        Triangle triangle = {corners[0], corners[1 + mirrored], corners[2 - mirrored]};
        for (int j = 0; inherited.extent && j < 3; j++)
            *inherited.extent =
                box_with(*inherited.extent, vec3_turned(corners[j], inherited.unturn));
        if (inherited.extent)
            continue;
        if (glass)
            LIST_PUSH(model->glass, triangle);
        else
            LIST_PUSH(model->opaque, triangle);
    }
}

static bool has_geometry(const Node *node) {
    bool found = node->mNumMeshes;
    for (unsigned i = 0; i < node->mNumChildren && !found; i++)
        found = has_geometry(node->mChildren[i]);
    return found;
}

static ModelNode source_of(const Model *model, const Node *node) {
    char *end;
    size_t index = strtoul(node->mName.data, &end, 10);
    bool known = end > node->mName.data && !*end && index < model->nodes.count;
    return known ? model->nodes.items[index] : (ModelNode){"", model->job->where};
}

typedef struct {
    const char *name;
    unsigned index;
} Waypoint;

// Shorter names first, so that 9 comes before 10.
static int by_name(const void *a, const void *b) {
    const Waypoint *first = a, *second = b;
    size_t lengths[] = {strlen(first->name), strlen(second->name)};
    int order = lengths[0] != lengths[1] ? (lengths[0] < lengths[1] ? -1 : 1)
                                         : strcmp(first->name, second->name);
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

// A route's points are its children.
static void trace_route(Model *model, const Node *node, const Matrix *to_world, Marker *marker) {
    Waypoint *waypoints = ARENA_NEW(model->arena, Waypoint, node->mNumChildren + 1);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        waypoints[i] = (Waypoint){source_of(model, node->mChildren[i]).name, i};
    qsort(waypoints, node->mNumChildren, sizeof *waypoints, by_name);
    Vec3 *line = ARENA_NEW(model->arena, Vec3, node->mNumChildren + 1);
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        Matrix child = within(*to_world, node->mChildren[waypoints[i].index]);
        line[i] = placed(&child, (Vec3){0, 0, 0});
    }
    marker->line = line;
    marker->line_count = node->mNumChildren;
}

// An empty node stands for the cube from -1 to 1, as Blender draws it.
static Box empty_cube(const Matrix *to_world, Vec2 unturn) {
    Box box = BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        Vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        box = box_with(box, vec3_turned(placed(to_world, corner), unturn));
    }
    return box;
}

static bool add_dark(void *context, Box box) {
    Model *model = context;
    LIST_PUSH(model->dark, box);
    return true;
}

static float rotation_deg(const Matrix *to_world) {
    return vec2_angle((Vec2){to_world->a1, to_world->b1});
}

static void add_marker(Model *model, const Node *node, Meaning meaning, const Matrix *to_world,
                       TurnedBox extent) {
    Box box = extent.box;
    ModelNode source = source_of(model, node);
    Marker marker = {model_own_name(&source), source.where,
                     source.extras,           placed(to_world, (Vec3){0, 0, 0}),
                     box.low.x <= box.high.x, box};
    if (meaning.role == ROLE_ZONE || meaning.role == ROLE_TERRAIN) {
        // A flat one is meant to hold whoever stands on it.
        marker.box.high.z =
            maths_max(marker.box.high.z, marker.box.low.z + model->job->settings.agent.height_m);
        marker.box.low.z -= meaning.role == ROLE_ZONE ? 0.25f : 0;
    } else if (meaning.role == ROLE_ROUTE || meaning.role == ROLE_LINK) {
        trace_route(model, node, to_world, &marker);
    } else if (marker.sized) {
        marker.at = (Vec3){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2, box.low.z};
        // A pane drawn with no thickness still has to stop something.
        Vec3 pad = {maths_max(0.05f - (box.high.x - box.low.x) / 2, 0),
                    maths_max(0.05f - (box.high.y - box.low.y) / 2, 0)};
        marker.box = (Box){vec3_sub(box.low, pad), vec3_add(box.high, pad)};
    }
    marker.facing_deg = rotation_deg(to_world);
    marker.turned = marker.facing_deg != 0;
    if (marker.sized && extent.turn_deg != 0)
        marker.outline =
            polygon_of_box(marker.box, extent.turn_deg, ARENA_NEW(model->arena, Vec2, 4));
    if (meaning.role == ROLE_TERRAIN)
        polygon_boxes(marker.outline,
                      marker.outline.count
                          ? polygon_bounds(marker.outline, marker.box.low.z, marker.box.high.z)
                          : marker.box,
                      add_dark, model);
    else if (meaning.role != ROLE_IGNORE)
        LIST_PUSH(model->markers, (ModelMarker){meaning, marker, extent.turn_deg});
}

static void visit(Collector *collector, const Node *node, Inherited inherited) {
    Model *model = collector->model;
    ModelNode source = source_of(model, node);
    bool solid = has_geometry(node);
    Meaning meaning =
        inherited.extent ? (Meaning){ROLE_NONE} : model_meaning(model, &source, solid);
    // An empty node with children is a folder, whatever it is called; but a route is made of them.
    if (!solid && node->mNumChildren && meaning.role != ROLE_ROUTE &&
        !(meaning.role == ROLE_LINK && node->mNumChildren == 2) && meaning.role != ROLE_IGNORE &&
        !model_own_name(&source) && !source.extras && !strchr(source.name, '_'))
        meaning.role = ROLE_NONE;
    bool terrain = meaning.role == ROLE_TERRAIN;
    bool marks = terrain ? meaning.terrain == TERRAIN_DARK : meaning.role != ROLE_NONE;
    Box box = BOX_EMPTY;
    inherited.to_world = within(inherited.to_world, node);
    inherited.glass = terrain ? meaning.terrain == TERRAIN_GLASS : inherited.glass;
    inherited.extent = marks ? &box : inherited.extent;
    float turn_deg = marks ? markup_turn_deg(model->job, &meaning, source.extras,
                                             rotation_deg(&inherited.to_world))
                           : 0;
    Vec2 axis = turn_deg != 0 ? vec2_heading(turn_deg) : (Vec2){1, 0};
    inherited.unturn = marks ? (Vec2){axis.x, -axis.y} : inherited.unturn;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        add_mesh(collector, collector->scene->mMeshes[node->mMeshes[i]], inherited);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        visit(collector, node->mChildren[i], inherited);
    if (marks && (terrain || meaning.role == ROLE_ZONE) && box.low.x > box.high.x)
        box = empty_cube(&inherited.to_world, inherited.unturn);
    // Its middle goes back to where it is in the world.
    if (turn_deg != 0 && box.low.x <= box.high.x) {
        Vec3 middle = vec3_scale(vec3_add(box.low, box.high), 0.5f),
             by = vec3_sub(vec3_turned(middle, axis), middle);
        box = (Box){vec3_add(box.low, by), vec3_add(box.high, by)};
    }
    if (marks)
        add_marker(model, node, meaning, &inherited.to_world, (TurnedBox){box, turn_deg});
}

bool model_collect(Model *model, const struct aiScene *scene) {
    const LevelSettings *settings = &model->job->settings;
    float by = settings->scale;
    Matrix y_up = {.a1 = by, .b3 = by, .c2 = by, .d4 = 1};
    Matrix z_up = {.a1 = by, .b2 = -by, .c3 = by, .d4 = 1};
    Collector collector = {model, scene};
    if (scene->mRootNode)
        visit(&collector, scene->mRootNode, (Inherited){settings->up == UP_Y ? y_up : z_up});
    return collector.triangles <= MESH_MAX_TRIANGLES ||
           report_error(model->report, model->job->where,
                        "there are more than %d triangles, counting every instance",
                        MESH_MAX_TRIANGLES);
}
