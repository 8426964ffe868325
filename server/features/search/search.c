#include "features/search/search.h"

#include "load/section.h"
#include "mind/trace.h"
#include "sim/action/action.h"
#include "sim/perception/beliefs.h"

static const float THERE_M = 0.5f;

static STATE_FIELDS(SearchMap, SEARCH_MAP_STATE, map_fields);
static STATE_FIELDS(Searcher, SEARCHER_STATE, searcher_fields);

static void think(Self *self) {
    const SearchKind *rules = self->kind->features[FEATURE_search];
    Searcher *searcher = searcher_of(&self->beliefs);
    searcher->subject = expr_run(rules->subject, &self->mind).agent;
    const Kind *kind = beliefs_kind(&self->beliefs, searcher->subject);
    if (kind)
        searcher->speed_mps = rules->speed
                                  ? maths_clamp(expr_run(rules->speed, &self->mind).number, 0, 1000)
                                  : kind->body.speed_mps[GAIT_RUN];
}

// NULL unless it is searching.
static const SearchMap *map_of(const Beliefs *self) {
    const Searcher *searcher = searcher_of(self);
    return searcher && searcher->map && searcher->map <= self->pool->count
               ? (const SearchMap *)self->pool->rows + searcher->map - 1
               : NULL;
}

static Vec3 goal_of(const Beliefs *self) {
    return map_of(self) && searcher_of(self)->goal ? searcher_of(self)->at : point_none();
}

static float highest_chance(const SearchMap *map) {
    float most = 0;
    for (uint32_t node = 0; node < map->reached; node++)
        most = maths_max(most, map->chance[node]);
    return most;
}

// The share of what has spread so far that nobody has yet ruled out.
static float share_left(const SearchMap *map) {
    float left = 0, spread = 0;
    for (uint32_t node = 0; map && node < map->reached; node++) {
        left += maths_min(map->chance[node], map->carried[node]);
        spread += map->carried[node];
    }
    return spread > 0 ? left / spread : 0;
}

QUERY(ask_at) {
    return cell_point(goal_of(self));
}

QUERY(ask_left) {
    return cell_number(share_left(map_of(self)));
}

QUERY(ask_chance) {
    const SearchMap *map = map_of(self);
    float here = 0, most = map ? highest_chance(map) : 0;
    for (uint32_t node = 0; map && node < map->reached; node++)
        if (vec3_distance(map->at[node], args[0].point) <= map->spacing_m * 0.75f)
            here = maths_max(here, map->chance[node]);
    return cell_number(most > 0 ? here / most : 0);
}

static const QueryDef queries[] = {
    {"search.next",
     VALUE_POINT,
     {0},
     ask_at,
     "Where its group's search would have it look next; none unless it has lost its subject.",
     .words = "it has somewhere to search|it has nowhere to search|its place to search"},
    {"search.left",
     VALUE_NUMBER,
     {0},
     ask_left,
     "The share of its group's map that has not been ruled out, from 0 to 1.",
     .words = "a share of # is left to search"},
    {"search.likelihood",
     VALUE_NUMBER,
     {VALUE_POINT},
     ask_chance,
     "How likely the subject is to be at a point, from 0 to 1 for the likeliest place.",
     "point",
     .words = "the chance at $1 is #",
     .effort = EFFORT_PATH / 2},
    {0},
};

// Until it has a goal it goes to the sighting. From then on, which the act's phase notes, it stands
// and turns whenever it has none.
static Status search(Self *self, const Value *args) {
    Searcher *searcher = searcher_of(&self->beliefs);
    if (!searcher)
        return action_fail(self, "its kind has no `search`");
    const Percept *sighting = memory_find(&self->beliefs, searcher->subject);
    if (!sighting)
        return action_fail(self, "it has nobody to search for");
    Vec3 goal = goal_of(&self->beliefs);
    bool has_goal = point_is_set(goal);
    self->act->phase &= map_of(&self->beliefs) || !sighting->contacts;
    if (!has_goal &&
        (self->act->phase || vec3_distance(self->pose->at, sighting->at) <= 2 * THERE_M)) {
        body_animate(self, WORD_idle, SIM_FAR, HANDLE_NONE);
        crowd_face(self->walker, self->pose->facing_deg + 90 * self_turn_s(self));
        return STATUS_RUNNING;
    }
    crowd_face_ahead(self->walker);
    Status status = body_go_to(self, &(Walk){.to = has_goal ? goal : sighting->at,
                                             .within_m = THERE_M,
                                             .gait = gait_of(args[0].as.symbol),
                                             .near_enough = true});
    self->act->phase = has_goal || status != STATUS_RUNNING;
    if (has_goal && status != STATUS_RUNNING && vec3_distance(self->pose->at, goal) > 2 * THERE_M)
        searcher->gives_up_at = self->mind.now;
    return STATUS_RUNNING;
}

static const ActionDef actions[] = {
    {"search",
     "Goes from each `search.next` to the next, until it is halted. Fails once it has forgotten "
     "its "
     "subject.",
     {{"gait", VALUE_SYMBOL, "walk", "sneak, walk or run.", "gait"}},
     LASTING(.step = search, .limbs = LIMBS_LEGS)},
    {0},
};

static void inspect(Self *self, Doc *out) {
    const SearchMap *map = map_of(&self->beliefs);
    if (!map)
        return;
    Doc *shown = doc_add_map(out, "search");
    doc_add_float(shown, "cell", map->spacing_m);
    if (point_is_set(goal_of(&self->beliefs)))
        doc_add_point(shown, "at", goal_of(&self->beliefs));
    Doc *points = doc_add_list(shown, "points");
    float most = highest_chance(map);
    for (uint32_t node = 0; most > 0 && node < map->reached; node++) {
        Doc *point = doc_add_list(points, NULL);
        const float numbers[] = {map->at[node].x, map->at[node].y, map->at[node].z,
                                 map->chance[node] / most};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            doc_add_float(point, NULL, numbers[i]);
    }
}

static void explain(Self *self) {
    const SearchMap *map = map_of(&self->beliefs);
    if (!map || !map->count)
        return;
    Mind *mind = &self->mind;
    const SearchKind *rules = self->kind->features[FEATURE_search];
    trace_line(mind, 0, TRACE_NOTE, rules->where,
               "its group lost %s at [%.1f, %.1f], %.1f s ago; %.0f%% of where that one could be "
               "is left, and its own part is %s",
               beliefs_label(&self->beliefs, map->subject, mind->trace->arena), map->at[0].x,
               map->at[0].y, world_age_s(self->world, map->sighted_at), 100 * share_left(map),
               value_words((Value){VALUE_POINT, cell_point(goal_of(&self->beliefs))}, mind,
                           mind->trace->arena));
}

typedef struct {
    SearchKind rules;
    const Doc *subject, *speed;
} SearchKeys;

static const Key search_keys[] = {
    KEY(SearchKeys, subject, "for", KEY_EXPR, "The agent to search for once it is lost, or none.",
        .required = true),
    KEY(SearchKeys, speed, "speed", KEY_EXPR,
        "How fast the subject is taken to move, in metres a second. By default, its kind's run."),
    KEY(SearchKeys, rules.after_s, "after", KEY_NUMBER,
        "Seconds unperceived after which it counts as lost.", "1", 0.1, 1e4),
    KEY(SearchKeys, rules.spacing_m, "spacing", KEY_NUMBER,
        "Metres between the map's points, of which there are at most 768.", "2", 0.5, 50),
    {0},
};

static void read_kind(WorldLoad *load, Kind *kind, const Doc *doc) {
    SearchKeys keys = {0};
    doc = doc_get(doc, "search");
    if (!doc || !keys_read(load->loader, doc, search_keys, "`search`", &keys))
        return;
    keys.rules.subject = expr_compile_doc(&kind->scope, keys.subject, VALUE_AGENT);
    keys.rules.speed = keys.speed ? expr_compile_doc(&kind->scope, keys.speed, VALUE_NUMBER) : NULL;
    keys.rules.offset = layout_embed(&kind->layout, "search", searcher_fields(), FIELD_EXACT);
    keys.rules.where = doc->key_where;
    kind->features[FEATURE_search] = arena_copy(&load->defs->arena, &keys.rules, sizeof keys.rules);
    load->defs->features[FEATURE_search] = kind->features[FEATURE_search]; // some kind searches
}

static void lay_out_maps(WorldLoad *load) {
    load->defs->pool_layout.arena = &load->defs->arena;
    layout_embed(&load->defs->pool_layout, "search", map_fields(), FIELD_EXACT);
}

static const LoadSection search_section = {
    .kind_keys =
        (const Key[]){{"search", KEY_STRUCT,
                       .doc = "It shares with its faction a map of where a lost subject could be.",
                       .keys = search_keys},
                      {0}},
    .world = lay_out_maps,
    .kind = read_kind};

const Feature search_feature = {.name = "search",
                                .keys = &search_section,
                                .actions = actions,
                                .queries = queries,
                                .before_think = search_update,
                                .think = think,
                                .inspect = inspect,
                                .explain = explain};
