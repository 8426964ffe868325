// The planner as a brain, with a host whose actions end when a test says so.
#include "base/doc_json.h"
#include "load/brains.h"
#include "load/yaml.h"
#include "mind/expr.h"
#include "tests/unit/unit.h"

typedef struct {
    Mind mind; // first, so that the host can find the rest
    Arena arena;
    Report report;
    Layout layout;
    Scope scope;
    Names *names;
    Brain brain;
    Random random;
    Ticket ticket;
    Status status;
    Doc *events;
    Bytes log; // "+x " for each start of `work: x`, "-" for each halt, and "(x) " for `note: x`
} Rig;

static Status start(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket) {
    Rig *rig = (Rig *)mind;
    bytes_printf(&rig->log, action->lasts ? "+%s " : "(%s) ",
                 names_text(rig->names, args[0].as.symbol));
    if (!action->lasts)
        return STATUS_SUCCESS;
    *ticket = ++rig->ticket;
    return rig->status = STATUS_RUNNING;
}

static Status poll(Mind *mind, Ticket ticket) {
    ck_assert_uint_eq(ticket, ((Rig *)mind)->ticket);
    return ((Rig *)mind)->status;
}

static void halt(Mind *mind, Ticket ticket) {
    if (poll(mind, ticket) == STATUS_RUNNING)
        bytes_printf(&((Rig *)mind)->log, "- ");
}

static const char *failure(Mind *mind) {
    (void)mind;
    return "it was told to";
}

static Doc *emit(Mind *mind, const char *type) {
    ck_assert_str_eq(type, "plan");
    return doc_add_map(((Rig *)mind)->events, NULL);
}

static void decide(Mind *mind, Name doing, Name reason, Name rule) {
    ck_assert(mind && doing && reason && rule);
}

static const MindHost host = {
    .start = start, .poll = poll, .halt = halt, .failure = failure, .emit = emit, .decide = decide};
static const ActionDef work = {"work", "", {{"name", VALUE_SYMBOL}}, true};
static const ActionDef note = {"note", "", {{"name", VALUE_SYMBOL}}, false};
static const ActionDef *const actions[] = {&work, &note};

static Cell roll(Mind *mind, const Cell *args) {
    (void)args;
    return (Cell){.number = random_unit(mind->random)};
}

static const QueryDef dice = {"dice", VALUE_NUMBER, .ask = roll, .random = true};
static const QueryDef *const queries[] = {&dice};

static Rig rig;

// The blackboard has the flags a to d, and the numbers x and y.
static bool load(const char *yaml) {
    rig = (Rig){.names = names_new(), .layout.arena = &rig.arena, .random = 7};
    rig.scope = (Scope){&rig.arena,
                        rig.names,
                        &rig.report,
                        &rig.layout,
                        "test",
                        .queries = queries,
                        .query_count = 1,
                        .actions = actions,
                        .action_count = COUNT_OF(actions)};
    static const char *const slots[] = {"a", "b", "c", "d", "x", "y"};
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        scope_declare(&rig.scope, slots[i], value_empty(i < 4 ? VALUE_BOOL : VALUE_NUMBER), false,
                      (Where){0});
    Loader loader = {NULL, &rig.arena, &rig.arena, rig.names, &rig.report};
    Doc *doc =
        yaml_read(&rig.arena, (Span){(const uint8_t *)yaml, strlen(yaml)}, "k.yaml", &rig.report);
    if (!doc || !planner_load(&loader, &rig.scope, doc, &rig.brain))
        return false;
    rig.events = doc_new(&rig.arena, DOC_LIST);
    rig.mind =
        (Mind){&host,       rig.names, arena_copy(&rig.arena, rig.layout.defaults, rig.layout.size),
               &rig.random, 0,         10};
    return true;
}

static void begin(const char *yaml) {
    ck_assert_msg(load(yaml), "%s", rig.report.count ? rig.report.notes[0].text.message : "");
}

static void end(void) {
    bytes_free(&rig.log);
    report_free(&rig.report);
    names_free(rig.names);
    arena_free(&rig.arena);
}

static void set(const char *script) {
    expr_run(expr_compile_script(&rig.scope, script, (Where){0}), &rig.mind);
}

// Thinks for that many tenths of a second, and returns what the host was asked to do.
static const char *think(int times) {
    rig.log.size = 0;
    for (int i = 0; i < times; i++) {
        rig.mind.now++;
        rig.brain.type->think(rig.brain.def, &rig.mind);
    }
    return bytes_text(&rig.log);
}

static const char *finish(Status status) {
    rig.status = status;
    return think(1);
}

static const char *json(const Doc *doc) {
    Bytes text = {0};
    doc_to_json(doc, &text);
    const char *kept = arena_text(&rig.arena, bytes_text(&text));
    bytes_free(&text);
    return kept;
}

static const char *traced_think(void) {
    Doc *trace = rig.mind.trace = doc_new(&rig.arena, DOC_LIST);
    think(1);
    rig.mind.trace = NULL;
    return json(trace);
}

#define ASSERT_HOLDS(text, part) ck_assert_msg(strstr(text, part), "no '%s' in %s", part, text)

static const char DOOR[] = "facts: {open: a, inside: false, near: false}\n"
                           "goals: {enter: {relevance: 1, wants: {inside: true}}}\n"
                           "actions:\n"
                           "  walk: {gives: {near: true}, do: {work: walk}}\n"
                           "  open: {needs: {near: true}, gives: {open: true}, check: not c,\n"
                           "         do: {work: open}, retry: 5, on_failure: {note: stuck}}\n"
                           "  kick: {needs: {near: true}, gives: {open: true}, cost: 2 + x,\n"
                           "         do: {work: kick}}\n"
                           "  go_in: {needs: {open: true, near: true}, gives: {inside: true},\n"
                           "          do: {work: go_in}, while: not d}\n"
                           "fallback: {work: idle}\n";

TEST(a_step_that_someone_else_did_is_skipped) {
    begin(DOOR);
    ck_assert_str_eq(think(3), "+walk ");
    ck_assert_str_eq(
        json(rig.events),
        "[{\"goal\": \"enter\", \"actions\": [\"walk\", \"open\", \"go_in\"], \"cost\": 3}]");
    set("a = true");
    ck_assert_str_eq(think(3), "");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+go_in ");
    ck_assert_uint_eq(rig.events->count, 1);
    end();
}

TEST(a_plan_that_the_world_breaks_is_dropped) {
    begin(DOOR);
    set("a = true");
    think(1);
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+go_in ");
    set("a = false");
    ASSERT_HOLDS(traced_think(), "plan dropped: it counted on open");
    ck_assert_str_eq(bytes_text(&rig.log), "- +walk ");
    ASSERT_HOLDS(json(rig.events->last), "\"previous\": \"broken\", \"during\": \"go_in\"");
    set("c = true");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+walk ");
    ASSERT_HOLDS(json(rig.events->last), "[\"walk\", \"kick\", \"go_in\"]");
    set("a = true");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+go_in ");
    set("d = true");
    ck_assert_str_eq(think(1), "- +walk ");
    end();
}

TEST(a_failed_action_rests_and_then_the_agent_falls_back) {
    begin(DOOR);
    think(1);
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+open ");
    ck_assert_str_eq(finish(STATUS_FAILURE), "(stuck) +walk ");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+kick ");
    ck_assert_str_eq(finish(STATUS_FAILURE), "+idle ");
    ASSERT_HOLDS(traced_think(), "kick ran or failed lately");
    ck_assert_str_eq(think(3), "");
    set("a = true");
    ck_assert_str_eq(think(1), "- +walk ");
    end();
}

TEST(a_cost_can_be_an_expression_and_a_check_is_tried_again) {
    begin(DOOR);
    set("x = -1.5");
    think(1);
    ASSERT_HOLDS(json(rig.events), "[\"walk\", \"kick\", \"go_in\"], \"cost\": 2.5");
    end();
    begin("goals: {g: {relevance: 1, wants: {a: true}}}\n"
          "actions: {act: {gives: {a: true}, check: b, do: {work: act}}}\n");
    ck_assert_str_eq(think(20), "");
    set("b = true");
    ck_assert_str_eq(think(6), "+act ");
    end();
}

static const char TWO_GOALS[] =
    "facts: {p: false, q: false}\n"
    "goals:\n"
    "  first: {relevance: x, wants: {p: true}, enter: {note: in}, exit: {note: out}}\n"
    "  second: {relevance: y, wants: {q: true}}\n"
    "actions:\n"
    "  do_p: {gives: {p: true}, do: {work: p}}\n"
    "  do_q: {gives: {q: true}, do: {work: q}}\n";

TEST(a_tie_keeps_the_current_goal) {
    begin(TWO_GOALS);
    set("y = 5");
    ck_assert_str_eq(think(1), "+q ");
    set("x = 5");
    ck_assert_str_eq(think(20), "");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+q ");
    ck_assert_uint_eq(rig.events->count, 1);
    set("x = 6");
    ck_assert_str_eq(think(1), "- (in) +p ");
    rig.log.size = 0;
    rig.brain.type->stop(rig.brain.def, &rig.mind, "death");
    ck_assert_str_eq(bytes_text(&rig.log), "- (out) ");
    ck_assert_str_eq(think(5), "");
    end();
}

TEST(goals_do_not_flap) {
    begin(TWO_GOALS);
    set("x = 9; y = 5");
    think(1);
    for (int i = 0; i < 30; i++) {
        set(i % 3 == 2 ? "x = 9" : "x = 0");
        ck_assert_str_eq(think(1), "");
    }
    for (int i = 0; i < 30; i++) {
        set(i / 10 % 2 ? "x = 4.9" : "x = 5.1");
        ck_assert_str_eq(think(1), "");
    }
    set("x = 0");
    ck_assert_str_eq(think(6), "- (out) +q ");
    end();
}

TEST(a_met_goal_neither_starves_another_nor_fights_it) {
    begin("facts: {safe: a, fed: b}\n"
          "goals:\n"
          "  hide: {relevance: 9, wants: {safe: true}}\n"
          "  eat: {relevance: 1, wants: {fed: true}}\n"
          "actions:\n"
          "  hide: {gives: {safe: true}, do: {work: hide}}\n"
          "  forage: {needs: {safe: true}, gives: {fed: true, safe: false}, do: {work: forage}}\n");
    ck_assert_str_eq(think(1), "+hide ");
    set("a = true");
    ck_assert_str_eq(think(1), "- +forage ");
    set("a = false");
    ck_assert_str_eq(think(30), "");
    set("b = true");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+hide ");
    end();
}

TEST(an_action_can_refuse_interruption_and_cool_down) {
    begin("facts: {p: false, q: false}\n"
          "goals: {high: {relevance: x, wants: {p: true}}, low: {relevance: 1, wants: {q: true}}}\n"
          "actions:\n"
          "  do_p: {gives: {p: true}, do: {work: p}, cooldown: 1}\n"
          "  roll: {gives: {q: true}, do: [{work: down}, {work: up}], interruptible: false}\n");
    think(1);
    set("x = 5");
    ASSERT_HOLDS(traced_think(), "which cannot be interrupted");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+up ");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+p ");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+down ");
    think(15);
    finish(STATUS_SUCCESS);
    ck_assert_str_eq(finish(STATUS_SUCCESS), "+p ");
    end();
}

TEST(symbols_blackboard_facts_and_instant_actions) {
    begin("facts: {at: none}\n"
          "goals: {g: {relevance: 1, wants: {a: true, at: door}}}\n"
          "actions:\n"
          "  go: {each: {spot: [desk, door]}, gives: {at: spot}, do: {work: spot}}\n"
          "  take: {needs: {at: desk}, gives: {a: true}, do: {note: taken}}\n");
    ck_assert_str_eq(think(1), "+desk ");
    ASSERT_HOLDS(json(rig.events), "[\"go(desk)\", \"take\", \"go(door)\"]");
    ck_assert_str_eq(finish(STATUS_SUCCESS), "(taken) +door ");
    ck_assert(slot_read(scope_slot(&rig.scope, "a"), rig.mind.row).truth);
    end();
}

TEST(an_instant_plan_runs_once_in_a_think) {
    begin("facts: {p: false}\ngoals: {g: {relevance: 1, wants: {p: true}}}\n"
          "actions: {blink: {gives: {p: true}, do: {note: blink}}}\n");
    ck_assert_str_eq(think(1), "(blink) ");
    end();
}

static const char UNARMED[] = "facts: {dead: false, armed: x > 0, walked: false}\n"
                              "goals:\n"
                              "  kill: {relevance: 5 + dice / 10, wants: {dead: true}}\n"
                              "  patrol: {relevance: 1, wants: {walked: true}}\n"
                              "actions:\n"
                              "  shoot: {needs: {armed: true}, gives: {dead: true}}\n"
                              "  bite: {gives: {dead: true}, check: y > 2 + dice}\n"
                              "  walk: {gives: {walked: true}, cost: 3, do: {work: walk}}\n";

TEST(a_trace_names_what_sank_a_goal_and_changes_nothing) {
    begin(UNARMED);
    think(12);
    uint8_t row[512];
    Random random = rig.random;
    size_t size = rig.layout.size;
    ck_assert_uint_le(size, sizeof row);
    memcpy(row, rig.mind.row, size);
    end();
    begin(UNARMED);
    const char *trace = "";
    Doc *shown = doc_new(&rig.arena, DOC_MAP);
    for (int i = 0; i < 12; i++) {
        trace = traced_think();
        rig.brain.type->inspect(rig.brain.def, &rig.mind, shown);
    }
    ck_assert_mem_eq(row, rig.mind.row, size);
    ck_assert_uint_eq(random, rig.random);
    ASSERT_HOLDS(trace, "goal kill, relevance 5");
    ASSERT_HOLDS(trace, "shoot needs armed, which no action gives; the fact is x > 0 (x is 0)");
    ASSERT_HOLDS(trace, "bite fails its check: y > 2 + dice");
    ASSERT_HOLDS(trace, "goal patrol, relevance 1: chosen");
    ASSERT_HOLDS(trace, "1. walk, cost 3");
    ASSERT_HOLDS(json(shown), "\"plan\": [{\"name\": \"walk\", \"cost\": 3}]");
    ASSERT_HOLDS(json(shown), "\"status\": \"no_plan\"");
    end();
}

TEST(there_is_room_for_128_goals_256_actions_and_128_facts) {
    Bytes yaml = {0};
    bytes_printf(&yaml, "facts:\n");
    for (int i = 0; i < 128; i++)
        bytes_printf(&yaml, "  f%d: false\n", i);
    bytes_printf(&yaml, "goals:\n");
    for (int i = 0; i < 128; i++)
        bytes_printf(&yaml, "  g%d: {relevance: %d, wants: {f%d: true}}\n", i, i + 1, i);
    bytes_printf(&yaml, "actions:\n");
    for (int i = 0; i < 256; i++)
        bytes_printf(&yaml,
                     "  a%d: {needs: {f%d: %s}, gives: {f%d: true}, cost: %d, do: {work: w}}\n", i,
                     (i + 120) % 128, i % 128 < 8 ? "false" : "true", i % 128, i < 128 ? 2 : 1);
    begin(bytes_text(&yaml));
    bytes_free(&yaml);
    think(1);
    ASSERT_HOLDS(json(rig.events), "\"goal\": \"g127\", \"actions\": [\"a135\", \"a143\"");
    ASSERT_HOLDS(json(rig.events), "\"a255\"], \"cost\": 16");
    end();
}

TEST(mistakes_in_a_planner_are_placed_and_named) {
    static const char *const cases[][2] = {
        {"facts: {open: a}\ngoals: {g: {relevance: 1, wants: {opne: true}}}",
         "k.yaml:2:35: 'opne' is neither in 'facts' nor a true-or-false or symbol entry of the "
         "blackboard; did you mean 'open'?"},
        {"actions: {x: {gives: {a: desk}}}", "the fact 'a' is true or false, not"},
        {"actions: {x: {gives: {a: true}, cost: -1}}", "a cost cannot be negative"},
        {"actions: {x: {gives: {a: true}, each: {v: 3}}}", "'each' takes one variable"},
        {"goals: {g: {relevance: 1, wants: {a: true}, enter: {work: w}}}", "'work' takes time"},
        {"goals: {g: {relevance: 1, wants: {}}}", "must want at least one fact"},
        {"goals: {g: {relevance: 1, wants: {a: true}}}", "at least one goal and one action"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!load(cases[i][0]));
        ASSERT_HOLDS(rig.report.notes[0].text.message, cases[i][1]);
        end();
    }
}
