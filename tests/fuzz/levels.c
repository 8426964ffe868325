// Level files, and the baked floors that caches and sessions hold.
#include "base/list.h"
#include "load/level.h"
#include "load/yaml.h"
#include "space/mesh.h"
#include "tests/fuzz/fuzz.h"

#include <xxhash.h>

static void walk_about(const Level *level, Arena *arena) {
    Space *space = space_new(level);
    SpaceSearch *search = space_search_new(space);
    uint32_t count = level_area_count(level);
    for (uint32_t i = 0; i < count && i < 4; i++) {
        SpaceRoute route = {level_area(level, i)->centre, level_area(level, count - 1)->centre,
                            0.3f, SPACE_GATE_DOOR, .max_steps = 5000};
        Vec3 middle = vec3_scale(vec3_add(route.from, route.to), 0.5f);
        SpaceObstacle door = {1, {middle, vec3_add(middle, (Vec3){1, 1, 2})}, true, .gate = i % 2};
        SpacePath path;
        space_set_obstacles(space, &door, 1);
        space_path(space, search, &route, &path);
        space_slide(space, route.from, (Vec2){1, 0.5f}, route.radius_m);
    }
    if (count < 100)
        level_describe(level, arena);
    space_search_free(search);
    space_free(space);
}

// A mesh is baked coarsely, so that even the widest that is allowed is quick.
static void read_level(const char *name, bool mesh, Span input, Arena *arena) {
    static const char template[] = "<template><tileset firstgid='1' source='stone.tsx'/>"
                                   "<object gid='1' type='cover' width='8' height='8'/></template>";
    Loader loader = fuzz_loader(arena, name, input);
    bundle_add(loader.bundle, "stone.tsx",
               fuzz_span("<tileset><tile id='0' type='glass'/></tileset>"));
    bundle_add(loader.bundle, "a.tx", fuzz_span(template));
    const char *settings = arena_printf(
        arena, "{file: %s, objects: {door: door, guard: guard}, %s}", name,
        mesh ? "scale: 25, cell: 20, agent: {radius: 10, height: 40, climb: 12}" : "cell: 1");
    LoadedLevel loaded;
    if (level_load(&loader, yaml_read(arena, fuzz_span(settings), "w", loader.report), &loaded)) {
        walk_about(loaded.level, arena);
        level_free(loaded.level);
    } else {
        FUZZ_EXPECT(loader.report->errors);
    }
    fuzz_loader_free(&loader);
}

static void seed_map(void) {
    fuzz_seed_text("type octile\nheight 3\nwidth 4\nmap\n....\n.@T.\n..GS\n");
}

FUZZ(movingai, seed_map) {
    read_level("a.map", false, input, arena);
}

static void seed_tiled(void) {
    fuzz_seed_builtin(".tmx");
    fuzz_seed_text(
        "<map orientation='isometric' width='2' height='1' tilewidth='16' tileheight='8' "
        "infinite='1'><tileset firstgid='1' tilewidth='32' tileheight='32'><tile id='0'>"
        "<objectgroup><object width='9' height='9'><ellipse/></object></objectgroup></tile>"
        "</tileset><group offsetx='3'><layer name='a'><data><chunk x='-2' y='0' width='2' "
        "height='1'><tile gid='1'/><tile/></chunk></data></layer><layer width='1' height='1'>"
        "<data encoding='base64' compression='zlib'>eJxjZGBgAAAACAAC</data></layer></group>"
        "<objectgroup><object template='a.tx' rotation='30'/></objectgroup></map>");
    fuzz_seed_text(
        "{\"orientation\":\"orthogonal\",\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,"
        "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":16,\"tileheight\":16,\"tiles\":{\"0\":{"
        "\"objectgroup\":{\"objects\":[{\"width\":4,\"height\":4}]}}},\"tileproperties\":{\"1\":"
        "{\"solid\":true}}}],\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,2147483649,2,0]},"
        "{\"name\":\"walls\",\"objects\":[{\"id\":1,\"polygon\":[{\"x\":0,\"y\":0},{\"x\":9,\"y\":"
        "1}"
        ",{\"x\":3,\"y\":7}]},{\"class\":\"guard\",\"properties\":[{\"name\":\"route\",\"type\":"
        "\"object\",\"value\":1},{\"name\":\"c\",\"type\":\"class\",\"value\":{\"tags\":\"a b\"}}]}"
        "]}]}");
}

FUZZ(tiled, seed_tiled) {
    read_level("a.tmx", false, input, arena);
}

static void seed_obj(void) {
    fuzz_seed_text("o floor\nv 0 0 0\nv 0 0 9\nv 9 1 9\nv 9 0 0\nusemtl a\nf 1 2/1 3 -1\n"
                   "o door:a\ng b\nv 4 0 4\nv 4 0 6\nv 4 2 6\nusemtl glass\nf 5 6 \\\n7\n");
}

FUZZ(obj, seed_obj) {
    read_level("a.obj", true, input, arena);
}

static void seed_gltf(void) {
    static const char json[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,2]}],\"nodes\":[{\"children\":"
        "[1],\"scale\":[9,1,9],\"rotation\":[0,0,0,1]},{\"mesh\":0},{\"name\":\"door\",\"mesh\":0,"
        "\"extras\":{\"tags\":[\"a\"]}}],\"meshes\":[{\"primitives\":[{\"mode\":5,\"indices\":1,"
        "\"attributes\":{\"POSITION\":0}}]}],\"accessors\":[{\"bufferView\":0,\"componentType\":"
        "5126,\"count\":3,\"type\":\"VEC3\"},{\"bufferView\":0,\"byteOffset\":36,\"componentType\":"
        "5121,\"count\":3,\"type\":\"SCALAR\"}],\"bufferViews\":[{\"buffer\":0}],\"buffers\":[{}]}";
    static const float points[] = {0, 0, 0, 0, 0, 1, 1, 0, 0};
    const uint32_t head[] = {0x46546c67, 2, sizeof json + 67, sizeof json - 1, 0x4e4f534a};
    const uint32_t middle[] = {40, 0x004e4942};
    Bytes glb = {0};
    bytes_add(&glb, head, sizeof head);
    bytes_add(&glb, json, sizeof json - 1);
    bytes_add(&glb, middle, sizeof middle);
    bytes_add(&glb, points, sizeof points);
    bytes_add(&glb, "\0\1\2", 4);
    fuzz_seed(bytes_span(&glb));
    bytes_free(&glb);
    fuzz_seed_builtin(".gltf");
}

FUZZ(gltf, seed_gltf) {
    read_level("a.gltf", true, input, arena);
}

static Level *slope_from(Span baked, Bytes *fresh) {
    static const Triangle slope[] = {{{0, 0, 0}, {30, 0, 3}, {30, 30, 3}},
                                     {{0, 0, 0}, {30, 30, 3}, {0, 9, 0}}};
    MeshPlan plan = {slope, COUNT_OF(slope), 0, {0.4f, 1.8f, 0.5f, 45}, .cell_m = 0.4f};
    return mesh_level_new(&plan, baked, fresh, (MeshProgress){0}, NULL);
}

static void seed_bake(void) {
    Bytes baked = {0};
    level_free(slope_from((Span){0}, &baked));
    // Without its closing hash, a varint, which the target puts back.
    for (baked.size--; baked.data[baked.size - 1] & 0x80;)
        baked.size--;
    fuzz_seed(bytes_span(&baked));
    bytes_free(&baked);
}

FUZZ(baked_floor, seed_bake) {
    Bytes baked = {0}, fresh = {0};
    bytes_add(&baked, input.data, input.size);
    bytes_add_varint(&baked, XXH3_64bits(input.data, input.size));
    Level *level = slope_from(bytes_span(&baked), &fresh);
    FUZZ_EXPECT(level);
    walk_about(level, arena);
    level_free(level);
    bytes_free(&baked);
    bytes_free(&fresh);
}
