// Which of a Tiled map's layers, tiles and objects are wall, glass, low cover or dark.
#include "base/text.h"
#include "import/surfaces.h"
#include "import/tiled.h"

#include <string.h>

// Where several apply, the first of these wins: glass that is also "solid" is glass.
static const Terrain by_rank[] = {TERRAIN_FLOOR, TERRAIN_GLASS, TERRAIN_LOW_COVER, TERRAIN_WALL};

// Words in a layer's name, alone or with an s.
static const char *const usual_layers[TERRAINS][8] = {
    [TERRAIN_FLOOR] = {"bridge"},
    [TERRAIN_WALL] = {"wall", "collision", "collider", "solid", "obstacle", "blocked"},
    [TERRAIN_GLASS] = {"glass"},
    [TERRAIN_LOW_COVER] = {"cover", "lowcover"},
    [TERRAIN_DARK] = {"dark", "darkness"},
};
static const char *const ground_layers[] = {"ground", "floor", "terrain", NULL};

static const char *const usual_properties[TERRAINS][12] = {
    [TERRAIN_FLOOR] = {"bridge"},
    [TERRAIN_WALL] = {"wall", "solid", "collides", "collision", "collidable", "blocked",
                      "walkable=false", "passable=false"},
    [TERRAIN_GLASS] = {"glass"},
    [TERRAIN_LOW_COVER] = {"low_cover"},
    [TERRAIN_DARK] = {"dark"},
};

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

// "OuterWalls2" and "outer_wall" both have the word "wall".
static bool has_word(const char *name, const char *const *words) {
    while (*name) {
        char word[16] = "";
        size_t length = 0;
        for (; is_small(*name) || (is_capital(*name) && !(length && is_small(name[-1]))); name++)
            if (length < sizeof word - 1)
                word[length++] = (char)(*name | 0x20);
        name += !length;
        for (const char *const *usual = words; *usual; usual++) {
            size_t stem = strlen(*usual);
            if (!strncmp(word, *usual, stem) && (!word[stem] || !strcmp(word + stem, "s")))
                return true;
        }
    }
    return false;
}

static bool is_value(const Doc *value, const char *wanted) {
    if (doc_is(value, DOC_TEXT))
        return text_same(value->text, wanted) ||
               (text_same(wanted, "true") && !strcmp(value->text, "1"));
    if (!doc_is(value, DOC_BOOL) && !doc_is_number(value))
        return false;
    if (text_same(wanted, "true") || text_same(wanted, "false"))
        return (value->number != 0) == text_same(wanted, "true");
    char *end;
    return strtod(wanted, &end) == value->number && end > wanted;
}

static bool has_property(const char *rule, const char *class_name, const Doc *properties) {
    const char *equals = strchr(rule, '=');
    if (!equals)
        return text_same(rule, class_name) || is_value(doc_get(properties, rule), "true");
    char name[128] = "";
    size_t length = (size_t)(equals - rule);
    memcpy(name, rule, length < sizeof name ? length : sizeof name - 1);
    return is_value(doc_get(properties, name), equals + 1);
}

static bool by_property(const TiledMap *map, Terrain terrain, const char *class_name,
                        const Doc *properties) {
    const Doc *given = map->job->settings.rules[terrain].properties;
    DOC_EACH(rule, given) {
        if (rule->text && *rule->text && has_property(rule->text, class_name, properties))
            return true;
    }
    for (const char *const *rule = usual_properties[terrain]; !given && *rule; rule++)
        if (has_property(*rule, class_name, properties))
            return true;
    return false;
}

static bool is_listed(const TiledMap *map, Terrain terrain, const char *name) {
    DOC_EACH(listed, map->job->settings.rules[terrain].layers) {
        if (listed->text && text_same(listed->text, name))
            return true;
    }
    return false;
}

static Marks best_of(const bool applies[TERRAINS]) {
    Marks marks = {TERRAINS, applies[TERRAIN_DARK]};
    for (size_t i = COUNT_OF(by_rank); i--;)
        marks.terrain = applies[by_rank[i]] ? by_rank[i] : marks.terrain;
    return marks;
}

Marks tiled_marks(const TiledMap *map, const char *class_name, const Doc *properties) {
    bool applies[TERRAINS];
    for (Terrain terrain = 0; terrain < TERRAINS; terrain++)
        applies[terrain] = by_property(map, terrain, class_name, properties);
    Marks marks = best_of(applies);
    marks.surface = surfaces_number(map->job, doc_text(doc_get(properties, "surface"), NULL));
    return marks;
}

Marks tiled_marks_of_shape(const TiledMap *map, const Doc *shape, Arena *arena) {
    Doc *properties = tiled_class_properties(map, arena, tiled_class(shape));
    tiled_add_properties(map, properties, doc_get(shape, "properties"));
    Marks own = tiled_marks(map, tiled_class(shape), properties);
    if (own.terrain < TERRAINS || own.dark || doc_get(shape, "point"))
        return own;
    bool applies[TERRAINS];
    for (Terrain terrain = 0; terrain < TERRAINS; terrain++)
        applies[terrain] = map->job->settings.rules[terrain].shapes;
    return best_of(applies);
}

Marks tiled_marks_over(Marks first, Marks second) {
    return (Marks){first.terrain < TERRAINS ? first.terrain : second.terrain,
                   first.dark || second.dark, first.surface ? first.surface : second.surface};
}

void tiled_mark_layer(const TiledMap *map, Layer *layer, const Doc *properties) {
    bool listed[TERRAINS], usual[TERRAINS];
    layer->ground |= has_word(layer->name, ground_layers);
    // "Ground cover" is grass.
    for (Terrain terrain = 0; terrain < TERRAINS; terrain++) {
        listed[terrain] = is_listed(map, terrain, layer->name);
        usual[terrain] = !map->job->settings.rules[terrain].layers &&
                         !(terrain == TERRAIN_LOW_COVER && has_word(layer->name, ground_layers)) &&
                         has_word(layer->name, usual_layers[terrain]);
    }
    Marks own = tiled_marks(map, doc_text(doc_get(layer->doc, "class"), ""), properties);
    own = tiled_marks_over(best_of(listed), tiled_marks_over(own, best_of(usual)));
    layer->marks = tiled_marks_over(own, layer->marks);
    layer->ignored |= is_value(doc_get(properties, "ignore"), "true");
}

void tiled_check_rules(const TiledMap *map) {
    for (Terrain terrain = 0; terrain < TERRAINS; terrain++) {
        DOC_EACH(listed, map->job->settings.rules[terrain].layers) {
            Spelling spelling = {listed->text ? listed->text : ""};
            bool found = false;
            for (size_t i = 0; i < map->layers.count; i++) {
                found |= text_same(map->layers.items[i].name, spelling.typed);
                spelling_offer(&spelling, map->layers.items[i].name);
            }
            if (!found)
                report_error(map->report, listed->where, "%s has no layer '%s'%s",
                             map->job->where.file, spelling.typed, spelling_hint(&spelling));
        }
    }
}
