// A world's `game`: the actions, blackboard entries and names that a game adds.
#include "features/features.h"
#include "features/game/game.h"
#include "load/world/kind_brains.h"
#include "load/world/parts.h"

typedef struct {
    int intent;
    Name animation;
    float seconds, success;
    const char *doc;
    const Doc *params, *effects, *kinds;
} ActionKeys;

static const Key action_keys[] = {
    KEY(ActionKeys, doc, "doc", KEY_TEXT, "What it does.",
        .fallback = "One of the game's own actions."),
    KEY(ActionKeys, params, "params", KEY_NAMED,
        "Each parameter's type: bool, number, symbol, agent or point. The first agent or point is "
        "its target."),
    KEY(ActionKeys, intent, "body", KEY_CHOICE, "The body state that it is streamed as.",
        .choices = (const char *const[]){"go_to", "animate", "use", NULL}, .fallback = "animate"),
    KEY(ActionKeys, animation, "animation", KEY_NAME, "By default, the action's name."),
    KEY(ActionKeys, seconds, "seconds", KEY_NUMBER, "How long its stand-in takes.", .fallback = "1",
        .most = 1e6),
    KEY(ActionKeys, success, "success", KEY_NUMBER, "How often its stand-in succeeds.",
        .fallback = "1", .most = 1),
    KEY(ActionKeys, effects, "effects", KEY_CALLS, "What its stand-in does on success."),
    KEY(ActionKeys, kinds, "kinds", KEY_WORDS,
        "The aspects of the kinds that those effects are for. By default, every kind with a "
        "brain."),
    {0},
};

typedef struct {
    GameDefs defs; // first, as the module reads it
    const Doc *actions, *blackboard, *names;
    LIST(ActionKeys) read;
} GameKeys;

static const Key game_keys[] = {
    KEY(GameKeys, actions, "actions", KEY_NAMED,
        "Actions that the game carries out, each with a stand-in for when no game is there.",
        .keys = action_keys),
    KEY(GameKeys, blackboard, "blackboard", KEY_NAMED,
        "Entries that every kind with a brain has, for the game to `set`.",
        .keys = blackboard_keys),
    KEY(GameKeys, names, "names", KEY_WORDS,
        "Animations, causes, sounds, symbols and messages that the game's calls use, and that no "
        "file sets or sends."),
    KEY(GameKeys, defs.grace_s, "grace", KEY_NUMBER,
        "Seconds for which a client that drops can come back to its agents.", .fallback = "30",
        .most = 1e6),
    KEY(GameKeys, defs.on_drop, "on_drop", KEY_CHOICE,
        "Meanwhile, whether the server walks the bodies that it held, or they wait.",
        .choices = (const char *const[]){"stand_in", "freeze", NULL}, .fallback = "stand_in"),
    {0},
};

static void load_params(WorldLoad *load, ActionDef *action, const Doc *params) {
    static const char *const types[] = {"bool", "number", "symbol", "agent", "point"};
    int count = 0;
    DOC_EACH(entry, params) {
        Error error;
        int type =
            defs_pick(types, COUNT_OF(types), entry->text ? entry->text : "", "type", &error);
        if (type < 0)
            report_error(load->loader->report, entry->where, "%s", error.message);
        else if (count == MIND_MAX_PARAMS)
            report_error(load->loader->report, entry->key_where,
                         "an action may have at most %d parameters", MIND_MAX_PARAMS);
        else
            action->params[count++] =
                (ParamDef){entry->key, (ValueType)(VALUE_BOOL + type), "", ""};
    }
}

static void load_action(WorldLoad *load, GameKeys *game, const Doc *doc) {
    enum { MAX_ACTIONS = 4096 };
    Defs *defs = load->defs;
    for (size_t i = 0; i < defs->actions.count; i++) {
        if (!scope_same_name(defs->actions.items[i]->name, doc->key) && i < MAX_ACTIONS)
            continue;
        report_error(load->loader->report, doc->key_where,
                     i < MAX_ACTIONS ? "there is already an action named '%s'"
                                     : "'%s' is one action too many",
                     doc->key);
        return;
    }
    ActionKeys read = {.animation = names_intern(defs->names, doc->key)};
    keys_read(load->loader, doc, action_keys, "a game's action", &read);
    GameAction *behaviour = ARENA_NEW(&defs->arena, GameAction, 1);
    *behaviour = (GameAction){{.step = game_action_step, .streams_args = true},
                              (Intent)(INTENT_GO_TO + read.intent),
                              read.animation,
                              read.seconds,
                              read.success,
                              (uint32_t)game->read.count};
    ActionDef *action = ARENA_NEW(&defs->arena, ActionDef, 1);
    *action = (ActionDef){.name = doc->key, .doc = read.doc, .lasts = true, .behaviour = behaviour};
    load_params(load, action, read.params);
    LIST_PUSH_IN(&defs->arena, defs->actions, action);
    LIST_PUSH_IN(&defs->arena, game->read, read);
}

static void load_game(WorldLoad *load) {
    Defs *defs = load->defs;
    GameKeys *game = ARENA_NEW(&defs->arena, GameKeys, 1);
    defs->features[FEATURE_game] = game;
    keys_read(load->loader, doc_get(load->world, "game"), game_keys, "`game`", game);
    game->defs.hits = layout_embed(&defs->layout, "game.hits", hold_fields(), 0);
    game->defs.standing_in = layout_add(&defs->layout, (Field){"game.standing_in", FIELD_flag});
    DOC_EACH(word, game->names)
        names_intern(defs->names, word->text);
    DOC_EACH(entry, game->actions)
        load_action(load, game, entry);
}

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    const GameKeys *game = load->defs->features[FEATURE_game];
    if (kind_names_brain(doc))
        blackboard_declare(load, kind, game->blackboard, false);
}

static bool is_for(WorldLoad *load, Kind *kind, const Doc *aspects) {
    bool matches = !aspects;
    DOC_EACH(word, aspects) {
        const char *aspect = names_check_symbol(&kind->scope, "aspect", word->text, word->where);
        matches |= aspect && defs_has_aspect(load->defs, NULL, kind, 0,
                                             names_find(load->defs->names, aspect));
    }
    return matches;
}

static void compile(WorldLoad *load, Kind *kind, const Doc *doc) {
    Defs *defs = load->defs;
    const GameKeys *game = defs->features[FEATURE_game];
    GameKind *own = ARENA_NEW(&defs->arena, GameKind, 1);
    Calls *effects = ARENA_NEW(&defs->arena, Calls, game->read.count);
    *own = (GameKind){layout_embed(&defs->layout,
                                   arena_printf(load->loader->scratch, "game.kind.%s", kind->text),
                                   hold_fields(), 0),
                      effects};
    kind->features[FEATURE_game] = own;
    if (!kind_names_brain(doc))
        return;
    blackboard_compile(load, kind, game->blackboard);
    for (size_t i = 0; i < game->read.count; i++)
        if (is_for(load, kind, game->read.items[i].kinds))
            effects[i] = load_calls(load, kind, game->read.items[i].effects, false);
}

static const Key keys[] = {PART("game", KEY_STRUCT,
                                "What a game adds, and what happens when it drops.",
                                .keys = game_keys),
                           {0}};

const LoadSection game_section = {
    .world_keys = keys, .world = load_game, .declare = declare, .kind = compile};
