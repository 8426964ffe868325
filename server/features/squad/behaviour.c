#include "features/squad/behaviour.h"

#include "base/sort.h"
#include "base/text.h"

typedef struct {
    SquadRole role;
    const Doc *when, *score, *count, *at, *look, *done, *failed;
} RoleKeys;

static const Key role_keys[] = {
    KEY(RoleKeys, when, "when", KEY_EXPR, "Whether a member who is free can take it."),
    KEY(RoleKeys, score, "score", KEY_EXPR, "The highest is chosen first."),
    KEY(RoleKeys, count, "count", KEY_EXPR, "The most who take it. By default, all who can."),
    KEY(RoleKeys, role.least, "least", KEY_INT, "With fewer, the step cannot begin.",
        .most = SQUAD_MAX_MEMBERS),
    KEY(RoleKeys, role.order, "order", KEY_NAME,
        "The word that his brain reads as `order`. Without one, the role only checks `least`."),
    KEY(RoleKeys, at, "at", KEY_EXPR,
        "His `order.at`. By default, that of the man whom he is behind, or else the threat or the "
        "goal."),
    KEY(RoleKeys, role.cover, "cover", KEY_NAME,
        "Instead of `at`: a wish, by which he is given cover. One who has none such is passed "
        "over."),
    KEY(RoleKeys, role.spot, "spot", KEY_NAME,
        "In place of `at`: one of his `spots`, whose best he claims."),
    KEY(RoleKeys, role.room, "room", KEY_BOOL,
        "In place of `at`: the next room outwards from the goal, up to the squad's `rooms`."),
    KEY(RoleKeys, role.follows, "follows", KEY_BOOL,
        "Keeps `at` up to date while the order stands."),
    KEY(RoleKeys, role.behind, "behind", KEY_NAME,
        "For `keep_station`: an earlier role of this step, or `previous` for the last man to be "
        "given an order."),
    KEY(RoleKeys, look, "look", KEY_EXPR,
        "For `keep_station`: which way he faces, in degrees from the man ahead."),
    KEY(RoleKeys, done, "done", KEY_EXPR, "He has done his part, though he has not reported."),
    KEY(RoleKeys, failed, "failed", KEY_EXPR, "He has failed, though he has not reported."),
    KEY(RoleKeys, role.stays, "stay", KEY_BOOL,
        "Once `done` holds he keeps his order, until the step ends."),
    KEY(RoleKeys, role.support, "support", KEY_BOOL,
        "The step does not wait for him, and he keeps his order through later steps."),
    {0},
};

typedef struct {
    SquadStep step;
    const Doc *roles, *until;
} StepKeys;

static const Key step_keys[] = {
    KEY(StepKeys, roles, "roles", KEY_NAMED, "Dealt out in this order. A member takes one at most.",
        .keys = role_keys, .required = true),
    KEY(StepKeys, until, "until", KEY_EXPR,
        "Ends the step. By default it ends when all but those in support are done, and fails if "
        "one of them has failed."),
    KEY(StepKeys, step.timeout_s, "timeout", KEY_NUMBER,
        "Seconds after which it has failed; 0 for never.", .most = 1e5),
    KEY(StepKeys, step.optional, "optional", KEY_BOOL,
        "If it fails, or cannot begin, the behaviour goes on to the next step."),
    KEY(StepKeys, step.team_size, "teams", KEY_INT,
        "Splits the squad into teams of this size, each with its own roles. The last takes any who "
        "are left over.",
        .most = SQUAD_MAX_MEMBERS),
    KEY(StepKeys, step.repeats, "repeat", KEY_BOOL,
        "A team that has ended, well or badly, is dealt the roles again, until they cannot be "
        "filled."),
    {0},
};

typedef struct {
    SquadBehaviour behaviour;
    const Doc *steps, *conditions[SQUAD_CONDITIONS];
} BehaviourKeys;

const Key squad_behaviour_keys[] = {
    KEY(BehaviourKeys, conditions[SQUAD_WHEN], "when", KEY_EXPR,
        "It may begin if this holds for any member."),
    KEY(BehaviourKeys, conditions[SQUAD_UNLESS], "unless", KEY_EXPR,
        "But not if this holds for any."),
    KEY(BehaviourKeys, conditions[SQUAD_URGENT], "urgent", KEY_EXPR,
        "If this too holds for any, it is tried before the rest, and with no pause."),
    KEY(BehaviourKeys, conditions[SQUAD_INTERRUPT], "interrupt", KEY_EXPR,
        "It is given up once this holds for any."),
    KEY(BehaviourKeys, behaviour.priority, "priority", KEY_NUMBER,
        "Higher is tried first, and then the first written."),
    KEY(BehaviourKeys, behaviour.timeout_s, "timeout", KEY_NUMBER, "The most seconds that it runs.",
        "30", 0.1, 1e5),
    KEY(BehaviourKeys, behaviour.pause_s, "pause", KEY_NUMBER,
        "Replaces the squad's `pause`, after it.", .most = 3600),
    KEY(BehaviourKeys, behaviour.tell, "tell", KEY_NAME,
        "A message for every member when it ends, unless it is interrupted."),
    KEY(BehaviourKeys, steps, "steps", KEY_NAMED, "Taken in this order.", .keys = step_keys,
        .required = true),
    {0},
};

static const Expr *optional(Kind *kind, const Doc *doc, ValueType type) {
    return doc ? expr_compile_doc(&kind->scope, doc, type) : NULL;
}

// In its proper spelling.
static Name checked_name(Kind *kind, const Doc *role, const char *key, const char *sort) {
    const Doc *word = doc_get(role, key);
    const char *proper =
        word ? kind->scope.check_symbol(&kind->scope, sort, word->text, word->where) : NULL;
    return proper ? names_intern(kind->scope.names, proper) : NAME_NONE;
}

static void find_leader(WorldLoad *load, const SquadStep *step, SquadRole *role, const Doc *word) {
    Spelling spelling = {word->text};
    role->behind_previous = text_same(word->text, "previous");
    spelling_offer(&spelling, "previous");
    for (size_t i = 0; i < step->roles.count && !role->behind_previous; i++) {
        role->behind = step->roles.items[i].name;
        if (text_same(defs_text(load->defs, role->behind), word->text))
            return;
        spelling_offer(&spelling, defs_text(load->defs, role->behind));
    }
    if (!role->behind_previous)
        report_error(load->loader->report, word->where,
                     "no earlier role of this step is called '%s'%s", word->text,
                     spelling_hint(&spelling));
}

static void add_role(WorldLoad *load, Kind *kind, SquadStep *step, const Doc *doc) {
    RoleKeys keys = {{names_intern(load->defs->names, doc->key), .where = doc->key_where}};
    SquadRole *role = &keys.role;
    if (doc->type == DOC_NIL || !keys_read(load->loader, doc, role_keys, "a role", &keys))
        return;
    if ((keys.at != NULL) + (role->cover != 0) + (role->spot != 0) + role->room > 1)
        report_error(load->loader->report, role->where,
                     "a role may have only one of at, cover, spot and room");
    role->when = optional(kind, keys.when, VALUE_BOOL);
    role->score = optional(kind, keys.score, VALUE_NUMBER);
    role->count = optional(kind, keys.count, VALUE_NUMBER);
    role->at = optional(kind, keys.at, VALUE_POINT);
    role->look = optional(kind, keys.look, VALUE_NUMBER);
    role->done = optional(kind, keys.done, VALUE_BOOL);
    role->failed = optional(kind, keys.failed, VALUE_BOOL);
    role->cover = checked_name(kind, doc, "cover", "wish");
    role->spot = checked_name(kind, doc, "spot", "spot");
    role->topic = names_intern(load->defs->names, arena_printf(load->loader->scratch, "order_%s",
                                                               defs_text(load->defs, role->order)));
    if (role->behind)
        find_leader(load, step, role, doc_get(doc, "behind"));
    LIST_PUSH_IN(&load->defs->arena, step->roles, *role);
}

static void check_count(WorldLoad *load, const Doc *doc, size_t count, int most, const char *what) {
    if (!count || count > (size_t)most)
        report_error(load->loader->report, doc->key_where, "'%s' must have from 1 to %d %s",
                     doc->key, most, what);
}

static void add_step(WorldLoad *load, Kind *kind, SquadBehaviour *behaviour, const Doc *doc) {
    StepKeys keys = {{names_intern(load->defs->names, doc->key), .where = doc->key_where}};
    if (doc->type == DOC_NIL || !keys_read(load->loader, doc, step_keys, "a step", &keys))
        return;
    keys.step.until = optional(kind, keys.until, VALUE_BOOL);
    check_count(load, doc, keys.roles->count, SQUAD_MAX_ROLES, "roles");
    DOC_EACH(role, keys.roles)
        add_role(load, kind, &keys.step, role);
    LIST_PUSH_IN(&load->defs->arena, behaviour->steps, keys.step);
}

static bool is_tried_sooner(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const SquadBehaviour *)a)->priority > ((const SquadBehaviour *)b)->priority;
}

SquadBehaviours squad_load_behaviours(WorldLoad *load, Kind *kind, const Doc *behaviours) {
    SquadBehaviours all = {0};
    DOC_EACH(doc, behaviours) {
        BehaviourKeys keys = {
            {names_intern(load->defs->names, doc->key), .pause_s = -1, .where = doc->key_where}};
        if (doc->type == DOC_NIL ||
            !keys_read(load->loader, doc, squad_behaviour_keys, "a squad behaviour", &keys))
            continue;
        for (int i = 0; i < SQUAD_CONDITIONS; i++)
            keys.behaviour.conditions[i] = optional(kind, keys.conditions[i], VALUE_BOOL);
        check_count(load, doc, keys.steps->count, SQUAD_MAX_STEPS, "steps");
        DOC_EACH(step, keys.steps)
            add_step(load, kind, &keys.behaviour, step);
        LIST_PUSH_IN(&load->defs->arena, all, keys.behaviour);
    }
    if (all.count > SQUAD_MAX_BEHAVIOURS)
        report_error(load->loader->report, behaviours->where,
                     "a squad may have at most %d behaviours", SQUAD_MAX_BEHAVIOURS);
    SORT(all.items, all.count, is_tried_sooner, NULL);
    return all;
}
