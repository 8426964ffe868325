// A kind's `tokens`.
#include "features/tokens/tokens.h"
#include "load/section.h"

typedef struct {
    TokenRule rule;
    const Doc *count, *score, *when, *target, *radius;
} TokenKeys;

static const Key token_keys[] = {
    KEY(TokenKeys, count, "count", KEY_EXPR, "How many may hold it at once, up to 256.", "1"),
    KEY(TokenKeys, target, "target", KEY_EXPR,
        "The agent that it is attached to. Each target has a count of its own, and with none it is "
        "not wanted."),
    KEY(TokenKeys, rule.group, "group", KEY_CHOICE,
        "Who share the count, of the kinds that have a token of this name.", "faction",
        .choices = (const char *const[]){"faction", "kind", "squad", "everyone", NULL}),
    KEY(TokenKeys, when, "when", KEY_EXPR,
        "It waits for the token, and keeps it, only while this holds."),
    KEY(TokenKeys, score, "score", KEY_EXPR,
        "Its place in the queue: the highest of this plus the seconds waited goes first.", "0"),
    KEY(TokenKeys, rule.longest_s, "seconds", KEY_NUMBER, "The longest turn; 0 for no limit.",
        .most = 1e6),
    KEY(TokenKeys, rule.rest_s, "rest", KEY_NUMBER,
        "Seconds after its turn before it queues again.", .most = 1e6),
    KEY(TokenKeys, rule.gap_s, "gap", KEY_NUMBER,
        "Seconds from the start of one turn to that of the next, whoever has them.", .most = 1e6),
    KEY(TokenKeys, radius, "radius", KEY_EXPR,
        "Gives each holder a slot this many metres from the target, spread round it."),
    {0},
};

static const Key tokens_kind_keys[] = {
    {"tokens", KEY_NAMED, .doc = "Turns that it takes with others, for `has_token(NAME)`.",
     .keys = token_keys},
    {0},
};

static STATE_FIELDS(TokenState, TOKEN_STATE, token_fields);

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    doc = doc_get(doc, "tokens");
    if (doc_is(doc, DOC_MAP) && doc->count > KIND_MAX_TOKENS)
        report_error(load->loader->report, doc->where, "a kind may have at most %d tokens",
                     KIND_MAX_TOKENS);
    else if (doc_is(doc, DOC_MAP))
        kind->features[FEATURE_tokens] = ARENA_NEW(&load->defs->arena, TokensKind, 1);
}

static const Expr *optional(Kind *kind, const Doc *doc, ValueType type) {
    return doc ? expr_compile_doc(&kind->scope, doc, type) : NULL;
}

static void read_token(WorldLoad *load, Kind *kind, const Doc *doc) {
    TokenKeys keys = {{names_intern(load->defs->names, doc->key), .where = doc->key_where}};
    if (doc->type == DOC_NIL || !keys_read(load->loader, doc, token_keys, "a token", &keys))
        return;
    if (keys.radius && !keys.target)
        report_error(load->loader->report, keys.radius->where,
                     "'radius' needs a 'target' to stand round");
    TokenRule *rule = &keys.rule;
    rule->count = optional(kind, keys.count, VALUE_NUMBER);
    rule->score = optional(kind, keys.score, VALUE_NUMBER);
    rule->when = optional(kind, keys.when, VALUE_BOOL);
    rule->target = optional(kind, keys.target, VALUE_AGENT);
    rule->radius = optional(kind, keys.radius, VALUE_NUMBER);
    rule->offset =
        layout_embed(&kind->layout, arena_printf(load->loader->scratch, "token.%s", doc->key),
                     token_fields(), 0);
    LIST_PUSH_IN(&load->defs->arena, ((TokensKind *)kind->features[FEATURE_tokens])->rules, *rule);
}

// After the brains, so that `when` can ask which state a machine is in.
static void finish(WorldLoad *load) {
    Kind *kind = load->defs->kinds;
    DOC_EACH(doc, load->loader->kinds) {
        DOC_EACH(entry, kind->features[FEATURE_tokens] ? doc_get(doc, "tokens") : NULL)
            read_token(load, kind, entry);
        kind++;
    }
    uint32_t offset = layout_add(&load->defs->layout, (Field){"tokens.wanted", FIELD_flag});
    load->defs->features[FEATURE_tokens] = arena_copy(&load->defs->arena, &offset, sizeof offset);
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    return strcmp(sort, "token") == 0 && load_add_names(load, kind, "tokens", NULL, names);
}

const LoadSection tokens_section = {
    .kind_keys = tokens_kind_keys, .declare = declare, .finish = finish, .symbols = symbols};
