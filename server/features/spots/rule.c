#include "features/spots/rule.h"

#include "base/sort.h"
#include "features/spots/judge.h"
#include "mind/expr/parts.h"

typedef struct {
    SpotSource source;
    const Doc *around, *radius, *beyond, *facing;
    const Doc *types[SOURCE_AGENTS + 1];
} SourceKeys;

static const Key source_keys[] = {
    KEY(SourceKeys, around, "around", KEY_EXPR,
        "The centre of a disc, ring or grid, or the start of a path. By default, where it stands."),
    KEY(SourceKeys, radius, "radius", KEY_EXPR,
        "Only points within this many metres of the centre. With no other source, they fill that "
        "disc."),
    KEY(SourceKeys, beyond, "beyond", KEY_EXPR,
        "Only points at least this many metres from the centre."),
    KEY(SourceKeys, types[SOURCE_RING], "ring", KEY_EXPR, "Points on a circle of this radius."),
    KEY(SourceKeys, types[SOURCE_GRID], "grid", KEY_EXPR,
        "Points that fill a square this many metres wide."),
    KEY(SourceKeys, types[SOURCE_PLACES], "places", KEY_EXPR, "The places of this type."),
    KEY(SourceKeys, types[SOURCE_COVER], "cover", KEY_EXPR,
        "The cover points within this many metres."),
    KEY(SourceKeys, types[SOURCE_ROUTE], "route", KEY_EXPR, "Points along the route of this name."),
    KEY(SourceKeys, types[SOURCE_PATH], "path", KEY_EXPR, "Points along the way to this place."),
    KEY(SourceKeys, types[SOURCE_ZONE], "zone", KEY_EXPR,
        "Points that fill the zone of this name."),
    KEY(SourceKeys, types[SOURCE_DOORWAYS], "doorways", KEY_EXPR,
        "The doorways of the area that holds this point."),
    KEY(SourceKeys, types[SOURCE_AGENTS], "agents", KEY_EXPR,
        "Where it believes those with this aspect to be."),
    KEY(SourceKeys, facing, "facing", KEY_EXPR,
        "The direction of a ring's first point, in degrees."),
    KEY(SourceKeys, source.spacing_m, "spacing", KEY_NUMBER,
        "Metres between points. It grows if there would be more than `points`.", "1", 0.1, 1000),
    KEY(SourceKeys, source.points, "points", KEY_INT,
        "The most that a disc, ring, grid, route, path or zone gives.", "200", 1, SPOT_MAX_POINTS),
    {0},
};

typedef struct {
    SpotRule rule;
    const Doc *from, *when, *score, *cost;
} SpotKeys;

const Key spot_keys[] = {
    KEY(SpotKeys, from, "from", KEY_ANY,
        "Where its points come from: one source, or a list of them.", .keys = source_keys,
        .required = true),
    KEY(SpotKeys, when, "when", KEY_ANY,
        "What the point `it` must satisfy: a condition, or a map of named ones."),
    KEY(SpotKeys, score, "score", KEY_ANY,
        "The highest wins: a number, or a map of named ones that are added up. With no `score` or "
        "`cost`, the nearest wins."),
    KEY(SpotKeys, cost, "cost", KEY_ANY,
        "A number, or a map of named ones, that is taken off the score and is never below 0. A "
        "point that is already beaten is spared its dear costs."),
    KEY(SpotKeys, rule.keep, "keep", KEY_NUMBER,
        "A rival must beat the point that it holds by this share of its score, and by at least "
        "this much.",
        "0.25", .most = 1e6),
    KEY(SpotKeys, rule.hold_s, "hold", KEY_NUMBER,
        "Seconds between judgements, while the point that it holds still passes.", "1",
        .most = 1e6),
    KEY(SpotKeys, rule.among, "among", KEY_INT, "Draws at random from this many of the best.", "1",
        1, SPOT_MAX_AMONG),
    KEY(SpotKeys, rule.claims, "claim", KEY_BOOL,
        "Tells its friends of its choice, so that they keep off it."),
    KEY(SpotKeys, rule.apart_m, "apart", KEY_NUMBER,
        "Points this near to a friend's claim, or to one that it is avoiding, are ruled out.",
        "1.5", .most = 1000),
    KEY(SpotKeys, rule.anywhere, "anywhere", KEY_BOOL,
        "Keeps points that no floor or link leads to, and back from."),
    KEY(SpotKeys, rule.budget, "budget", KEY_INT,
        "The steps of work after which it settles for the best so far.", "50000", 1, 1e6),
    {0},
};

static const Expr *optional(Scope *scope, const Doc *doc, ValueType type) {
    return doc ? expr_compile_doc(scope, doc, type) : NULL;
}

static void add_source(WorldLoad *load, Scope *scope, SpotRule *rule, const Doc *doc) {
    static const struct {
        ValueType type;
        const char *symbols;
    } arguments[] = {
        [SOURCE_RING] = {VALUE_NUMBER},
        [SOURCE_GRID] = {VALUE_NUMBER},
        [SOURCE_PLACES] = {VALUE_SYMBOL, "place_type"},
        [SOURCE_COVER] = {VALUE_NUMBER},
        [SOURCE_ROUTE] = {VALUE_SYMBOL, "route"},
        [SOURCE_PATH] = {VALUE_POINT},
        [SOURCE_ZONE] = {VALUE_SYMBOL, "zone"},
        [SOURCE_DOORWAYS] = {VALUE_POINT},
        [SOURCE_AGENTS] = {VALUE_SYMBOL, "aspect"},
    };
    SourceKeys keys = {0};
    if (!keys_read(load->loader, doc, source_keys, "a source of points", &keys))
        return;
    SpotSource *source = &keys.source;
    for (SpotSourceType type = SOURCE_RING; type <= SOURCE_AGENTS; type++) {
        const Doc *given = keys.types[type];
        if (!given)
            continue;
        if (source->type)
            report_error(scope->report, given->key_where,
                         "'%s' is a second source; make `from` a list, with an entry for each",
                         given->key);
        source->type = type;
        source->argument =
            arguments[type].symbols
                ? expr_compile_argument(scope, given, VALUE_SYMBOL, arguments[type].symbols)
                : expr_compile_doc(scope, given, arguments[type].type);
    }
    if (!source->type && !keys.radius)
        report_error(scope->report, doc->where,
                     "`from` needs radius, ring, grid, places, cover, route, path, zone, doorways "
                     "or agents");
    source->around = optional(scope, keys.around, VALUE_POINT);
    source->radius = optional(scope, keys.radius, VALUE_NUMBER);
    source->beyond = optional(scope, keys.beyond, VALUE_NUMBER);
    source->facing = optional(scope, keys.facing, VALUE_NUMBER);
    LIST_PUSH_IN(scope->arena, rule->sources, *source);
}

// Tests are split at each `and`, and scores at each + and -. A cost is clamped whole, so it is not.
static void add_check(Scope *scope, SpotRule *rule, SpotCheckType type, const Doc *doc,
                      const char *label) {
    ExprParts parts = {0};
    if (type != CHECK_COST)
        expr_compile_parts(scope, doc, type == CHECK_TEST ? VALUE_BOOL : VALUE_NUMBER, &parts);
    else
        LIST_PUSH_IN(scope->arena, parts,
                     (ExprPart){expr_compile_doc(scope, doc, VALUE_NUMBER), -1});
    for (const ExprPart *part = parts.items; parts.count--; part++)
        if (part->expr)
            LIST_PUSH_IN(scope->arena, rule->checks,
                         (SpotCheck){type, part->expr, label, part->sign, expr_effort(part->expr)});
}

// `when:` with nothing after it would otherwise pass every point.
static void refuse_blanks(Scope *scope, const Doc *map) {
    DOC_EACH(entry, doc_is(map, DOC_MAP) ? map : NULL)
        if (entry->type == DOC_NIL && entry->text && !*entry->text)
            report_error(scope->report, entry->key_where,
                         "'%s' has no value; give it one, or write null", entry->key);
}

static void add_checks(Scope *scope, SpotRule *rule, SpotCheckType type, const Doc *doc) {
    refuse_blanks(scope, doc);
    if (doc && doc->type != DOC_MAP && doc->type != DOC_LIST)
        add_check(scope, rule, type, doc, NULL);
    DOC_EACH(entry, doc)
        if (entry->type != DOC_NIL)
            add_check(scope, rule, type, entry, entry->key);
}

static bool is_cheaper(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const SpotCheck *)a)->effort < ((const SpotCheck *)b)->effort;
}

static Cell read_it(const void *data, Mind *mind) {
    (void)data;
    return cell_point(mind->judging->it->at);
}

SpotRule spot_rule_load(WorldLoad *load, Kind *kind, const Doc *doc) {
    Scope *scope = &kind->scope;
    SpotKeys keys = {{.name = names_intern(scope->names, doc->key), .where = doc->key_where}};
    SpotRule *rule = &keys.rule;
    if (!keys_read(load->loader, doc, spot_keys, "a spot", &keys) || !keys.from)
        return *rule;
    refuse_blanks(scope, doc);
    if (keys.from->type != DOC_LIST)
        add_source(load, scope, rule, keys.from);
    DOC_EACH(entry, doc_is(keys.from, DOC_LIST) ? keys.from : NULL)
        add_source(load, scope, rule, entry);

    scope_add_reading(scope, (Reading){"it", VALUE_POINT, read_it});
    add_checks(scope, rule, CHECK_TEST, keys.when);
    add_checks(scope, rule, CHECK_SCORE, keys.score);
    add_checks(scope, rule, CHECK_COST, keys.cost);
    if (!keys.score && !keys.cost)
        add_check(scope, rule, CHECK_COST,
                  &(Doc){DOC_TEXT, .text = "distance(it)", .where = rule->where}, NULL);
    scope->readings.count--;

    if (rule->sources.count > SPOT_MAX_SOURCES || rule->checks.count > SPOT_MAX_CHECKS)
        report_error(scope->report, rule->where,
                     "a spot may have at most %d sources, and %d tests and terms", SPOT_MAX_SOURCES,
                     SPOT_MAX_CHECKS);
    SORT(rule->checks.items, rule->checks.count, is_cheaper, NULL);
    for (uint32_t i = 0; i < rule->checks.count; i++) {
        SpotCheck *check = &rule->checks.items[i];
        ExprSlope slope = expr_slope(check->expr);
        check->estimated = (float)slope.sign * (check->type == CHECK_TEST ? 1 : check->sign) < 0 &&
                           strcmp(slope.query->name, "path_length") == 0;
        rule->cheap += check->effort == 0;
        rule->searching += check->effort < EFFORT_PATH;
        rule->scoring = check->type == CHECK_SCORE && !check->estimated ? i + 1 : rule->scoring;
    }
    return *rule;
}
