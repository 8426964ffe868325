#include "cli/cut_off.h"

#include "cli/cli.h"
#include "sim/state/world.h"

enum { MOST_ISLANDS = 32, MOST_PRINTED = 8 };
#define LEAST_M2 2.0f

static const char *const causes[] = {"step", "gap", "ceiling", "narrow", "wall"};

static bool starts(const World *world, const Kind *kind) {
    for (size_t i = 0; i < world->defs->spawns.count; i++)
        if (world->defs->spawns.items[i].birth.kind == kind)
            return kind->body.type == BODY_CREATURE;
    return false;
}

// Lists the kinds that can get from the main island to a point, and returns whether all can.
static bool add_visitors(Doc *list, const World *world, Vec3 to) {
    const Level *level = world->defs->level;
    uint32_t area = 0;
    while (area + 1 < level_area_count(level) &&
           level_island(level, level_area(level, area)->centre) != level_main_island(level))
        area++;
    SpaceSearch *search = space_search_new(world->space);
    bool all = true;
    for (const Kind *kind = world->defs->kinds; kind < world->defs->kinds + world->defs->kind_count;
         kind++) {
        SpaceRoute route = body_route(&kind->body);
        SpacePath path;
        if (!starts(world, kind))
            continue;
        route.from = level_area(level, area)->centre;
        route.to = to;
        route.gates = SPACE_GATE_DOOR | SPACE_GATE_WINDOW;
        space_path(world->space, search, &route, &path);
        if (path.status == SPACE_PATH_FOUND)
            doc_add_text(list, NULL, kind->text);
        else
            all = false;
    }
    space_search_free(search);
    return all && list->count;
}

void cut_off_add(Doc *out, const Level *level, const World *world) {
    LevelIsland islands[MOST_ISLANDS];
    size_t count = level_cut_off(level, islands, MOST_ISLANDS);
    Doc *list = count ? doc_add_list(out, "cut_off") : NULL;
    for (const LevelIsland *island = islands;
         island < islands + count && island->floor_m2 >= LEAST_M2; island++) {
        Doc *visitors = doc_new(out->arena, DOC_LIST);
        if (world && add_visitors(visitors, world, island->at))
            continue;
        Doc *entry = doc_add_map(list, NULL);
        doc_add_float(entry, "floor", island->floor_m2);
        doc_add_point(entry, "at", island->at);
        if (island->near) {
            doc_add_point(entry, "from", island->across);
            doc_add_text(entry, "by", causes[island->cut]);
            doc_add_float(entry, "size", (float)maths_round(100 * island->size_m) / 100);
        }
        if (world)
            doc_add(entry, "reached_by", visitors);
    }
}

static void print_cause(const Doc *entry) {
    const char *by = doc_text(doc_get(entry, "by"), "");
    double size_m = doc_number(doc_get(entry, "size"), 0);
    Vec3 from;
    if (!doc_point(doc_get(entry, "from"), &from)) {
        cli_print("with no other floor near");
        return;
    }
    cli_print("from [%.1f, %.1f, %.1f] by ", from.x, from.y, from.z);
    if (!strcmp(by, "step"))
        cli_print("a step of %.2g m", size_m);
    else if (!strcmp(by, "gap"))
        cli_print("a gap of %.1f m", size_m);
    else if (!strcmp(by, "ceiling"))
        cli_print("a low ceiling, %.1f m high", size_m);
    else
        cli_print("%s", strcmp(by, "wall") ? "a way that is too narrow or too steep"
                                           : "a wall or a floor");
}

void cut_off_print(const Doc *out) {
    int printed = 0;
    DOC_EACH(entry, doc_get(out, "cut_off")) {
        if (printed++ == MOST_PRINTED) {
            cli_print("--json lists more floor that is cut off\n");
            return;
        }
        Vec3 at = {0};
        doc_point(doc_get(entry, "at"), &at);
        cli_print("cut off: %.0f square metres at [%.1f, %.1f, %.1f], ",
                  doc_number(doc_get(entry, "floor"), 0), at.x, at.y, at.z);
        print_cause(entry);
        const Doc *visitors = doc_get(entry, "reached_by");
        DOC_EACH(kind, visitors)
            cli_print("%s%s", kind == visitors->first ? "; reached only by " : ", ", kind->text);
        cli_print("\n");
    }
}
