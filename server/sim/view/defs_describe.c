// The definitions as clients see them.
#include "sim/feature.h"
#include "sim/perception/sense_types.h"

static void describe_body(const Defs *defs, const BodyDef *body, Doc *out) {
    static const char *const types[] = {"creature", "thing", "fixture"};
    doc_add_text(out, "type", types[body->type]);
    doc_add_float(out, "radius", body->radius_m);
    doc_add_float(out, "height", body->height_m);
    doc_add_float(out, "health", body->health);
    Doc *speeds = doc_add_map(out, "speeds"), *noise = doc_add_map(out, "noise");
    for (int gait = 0; gait < GAIT_COUNT; gait++) {
        doc_add_float(speeds, defs_text(defs, WORD_sneak + gait), body->speed_mps[gait]);
        doc_add_float(noise, defs_text(defs, WORD_sneak + gait), body->noise_m[gait]);
    }
}

static void describe_sense(const Defs *defs, const Sense *sense, Doc *out) {
    doc_add_text(out, "name", defs_text(defs, sense->name));
    doc_add_text(out, "type", sense->type->name);
    doc_add_float(out, "range", sense->range_m);
    Doc *cones = doc_add_list(out, "cones");
    for (const Cone *cone = sense->cones; cone != sense->cones + sense->cone_count; cone++) {
        Doc *entry = doc_add_map(cones, NULL);
        doc_add_text(entry, "name", cone->name);
        doc_add_float(entry, "angle", cone->angle_deg);
        doc_add_float(entry, "vertical", cone->vertical_deg);
        doc_add_float(entry, "range", cone->range_m);
        doc_add_float(entry, "offset", cone->offset_deg);
        doc_add_float(entry, "gain", cone->gain);
        doc_add_bool(entry, "follows_look", cone->follows_look);
    }
}

static void describe_scenery(const Defs *defs, const Kind *kind, Doc *out) {
    static const char *const gates[] = {NULL, "door", "window"};
    if (kind->obstacle) {
        Doc *obstacle = doc_add_map(out, "obstacle");
        doc_add_bool(obstacle, "feet", kind->obstacle->stops_feet);
        doc_add_bool(obstacle, "sight", kind->obstacle->stops_sight);
        doc_add_bool(obstacle, "sound", kind->obstacle->muffles);
        doc_add_bool(obstacle, "turns", kind->obstacle->turns);
        doc_add_bool(obstacle, "walkable", kind->obstacle->walkable);
        doc_add_text(obstacle, "gate", gates[kind->obstacle->gate]);
    }
    if (kind->lamp)
        defs_add_tags(defs, doc_add_map(out, "light"), "needs", kind->lamp->needs);
    if (kind->smoke_density > 0)
        doc_add_float(doc_add_map(out, "smoke"), "density", kind->smoke_density);
    doc_add_bool(out, "usable", kind->usable != NULL);
}

static void describe_kind(const Defs *defs, const Kind *kind, Doc *out) {
    doc_add_text(out, "faction", kind->faction ? defs->faction_names[kind->faction] : NULL);
    Doc *aspects = doc_add_list(out, "aspects");
    for (uint32_t i = 0; i < kind->aspect_count; i++)
        doc_add_text(aspects, NULL, defs_text(defs, kind->aspects[i]));
    describe_body(defs, &kind->body, doc_add_map(out, "body"));
    Doc *senses = doc_add_list(out, "senses"), *thresholds = doc_add_map(out, "thresholds");
    for (uint32_t i = 0; i < kind->sense_count; i++)
        describe_sense(defs, &kind->senses[i], doc_add_map(senses, NULL));
    doc_add_float(thresholds, "suspicious", kind->memory.suspicious);
    doc_add_float(thresholds, "seen", kind->memory.seen);
    describe_scenery(defs, kind, out);
    static const char *const types[] = {"none", "bool", "number", "symbol", "agent", "point"};
    Doc *blackboard = doc_add_map(out, "blackboard");
    for (size_t i = 0; i < kind->scope.slots.count; i++)
        doc_add_text(blackboard, kind->scope.slots.items[i]->name,
                     types[kind->scope.slots.items[i]->type]);
    Doc *params = doc_add_map(out, "params");
    for (size_t i = 0; i < kind->scope.slots.count; i++) {
        const Slot *slot = kind->scope.slots.items[i];
        if (!slot->parameter || slot->type != VALUE_NUMBER)
            continue;
        Doc *entry = doc_add_map(params, slot->name);
        doc_add_float(entry, "value", slot_read(slot, kind->layout.defaults).number);
        doc_add_text(entry, "file", slot->where.file);
        doc_add_int(entry, "line", slot->where.line);
    }
    Doc *abilities = doc_add_list(out, "abilities"), *brains = doc_add_map(out, "brains");
    for (size_t i = 0; i < kind->abilities.count; i++) {
        const Ability *ability = &kind->abilities.items[i];
        Doc *entry = doc_add_map(abilities, NULL);
        doc_add_text(entry, "name", defs_text(defs, ability->name));
        doc_add_text(entry, "key", ability->key);
        doc_add_text(entry, "doc", ability->doc);
        doc_add_float(entry, "cooldown", ability->cooldown_s);
    }
    for (const Brain *brain = kind->brains; brain != kind->brains + kind->brain_count; brain++)
        brain->type->describe(brain->def, defs->names, doc_add_map(brains, brain->type->type));
}

static void describe_factions(const Defs *defs, Doc *out) {
    for (uint32_t observer = 1; observer < defs->faction_count; observer++) {
        Doc *row = doc_add_map(out, defs->faction_names[observer]);
        for (uint32_t subject = 1; subject < defs->faction_count; subject++) {
            uint8_t relation = defs->relations[observer * defs->faction_count + subject];
            doc_add_text(row, defs->faction_names[subject],
                         defs_text(defs, WORD_neutral + relation));
        }
    }
}

static void describe_markup(const Defs *defs, Doc *out) {
    Doc *places = doc_add_list(out, "places");
    for (size_t i = 0; i < defs->places.count; i++) {
        const Place *place = &defs->places.items[i];
        Doc *entry = doc_add_map(places, NULL);
        doc_add_text(entry, "type", defs_text(defs, place->type));
        doc_add_text(entry, "name", place->name ? defs_text(defs, place->name) : NULL);
        doc_add_point(entry, "at", place->at);
        doc_add_float(entry, "facing", place->facing_deg);
    }
    Doc *routes = doc_add_map(out, "routes"), *zones = doc_add_map(out, "zones");
    for (size_t i = 0; i < defs->routes.count; i++) {
        const Route *route = &defs->routes.items[i];
        Doc *points = doc_add_list(routes, defs_text(defs, route->name));
        for (uint32_t j = 0; j < route->count; j++)
            doc_add_point(points, NULL, route->points[j]);
    }
    for (size_t i = 0; i < defs->zones.count; i++) {
        Doc *corners = doc_add_list(zones, defs_text(defs, defs->zones.items[i].name));
        doc_add_point(corners, NULL, defs->zones.items[i].box.low);
        doc_add_point(corners, NULL, defs->zones.items[i].box.high);
        Polygon outline = defs->zones.items[i].outline;
        for (const Vec2 *at = outline.corners; outline.count--; at++)
            doc_add_point(corners, NULL, (Vec3){at->x, at->y, 0});
    }
}

Doc *defs_describe(const Defs *defs, Arena *arena) {
    Arena scratch = {0};
    Doc *out = doc_new(&scratch, DOC_MAP);
    doc_add_text(out, "name", defs->name);
    doc_add_int(out, "rate", defs->rate);
    Doc *kinds = doc_add_map(out, "kinds");
    for (uint32_t i = 0; i < defs->kind_count; i++)
        describe_kind(defs, &defs->kinds[i], doc_add_map(kinds, defs->kinds[i].text));
    describe_factions(defs, doc_add_map(out, "factions"));
    describe_markup(defs, out);
    doc_add_copy(out, "settings", defs->settings);
    doc_add_copy(out, "warnings", defs->warnings);
    for (int i = 0; i < feature_count; i++)
        if (features[i]->describe)
            features[i]->describe(defs, out);
    // Its keys point into the definitions, which the result may outlive.
    Doc *copy = doc_copy(arena, out);
    arena_free(&scratch);
    Doc *level = doc_add(copy, "level", level_describe(defs->level, arena));
    if (defs->level_file)
        doc_add_text(level, "file", defs->level_file);
    return copy;
}
