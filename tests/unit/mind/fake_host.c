#include "tests/unit/mind/fake_host.h"

#include "load/yaml.h"
#include "tests/unit/unit.h"

static Fake *fake_of(Mind *mind) {
    return (Fake *)mind;
}

#define QUERY(name, member, ...) \
    static Cell ask_##name(Mind *mind, const Cell *args) { \
        (void)mind; \
        (void)args; \
        return (Cell){.member = (__VA_ARGS__)}; \
    }

QUERY(health, number, fake_of(mind)->health)
QUERY(random, number, random_unit(mind->random))
QUERY(count, number, (float)++fake_of(mind)->count)
QUERY(at, point, args[0].agent ? (Vec3){(float)args[0].agent, 0, 0} : point_none())
QUERY(distance, number, vec3_length(args[0].point))
QUERY(visible, truth, args[0].agent % 2 == 1)
QUERY(is, truth, args[0].agent &&args[1].symbol == names_find(mind->names, "player"))
QUERY(level, number, fake_of(mind)->message_level)

static const QueryDef *const queries[] = {
    &(QueryDef){"health", VALUE_NUMBER, {0}, ask_health},
    &(QueryDef){"random", VALUE_NUMBER, {0}, ask_random, .random = true},
    &(QueryDef){"count", VALUE_NUMBER, {0}, ask_count},
    &(QueryDef){"at", VALUE_POINT, {VALUE_AGENT}, ask_at},
    &(QueryDef){"distance", VALUE_NUMBER, {VALUE_POINT}, ask_distance},
    &(QueryDef){"visible", VALUE_BOOL, {VALUE_AGENT}, ask_visible},
    &(QueryDef){"is", VALUE_BOOL, {VALUE_AGENT, VALUE_SYMBOL}, ask_is, .symbols = "aspect"},
    &(QueryDef){"message.level", VALUE_NUMBER, {0}, ask_level},
};

static const ActionDef *const actions[] = {
    &(ActionDef){"note", "", {{"word", VALUE_SYMBOL}}},
    &(ActionDef){"fail", ""},
    &(ActionDef){"walk", "", {{"word", VALUE_SYMBOL, ""}}, true},
    &(ActionDef){"wait", "", {{"seconds", VALUE_NUMBER, "1"}}, true},
    &(ActionDef){
        "go_to", "", {{"to", VALUE_POINT}, {"gait", VALUE_SYMBOL, "walk", "", "gait"}}, true},
    &(ActionDef){"bump", "", .lasts = true},
};

static void record(Fake *fake, const char *sign, const char *word) {
    bytes_printf(&fake->log, "%s%s%s", fake->log.size ? " " : "", sign, word);
}

static Status start(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket) {
    Fake *fake = fake_of(mind);
    for (size_t i = 0; i < MIND_MAX_PARAMS && action->params[i].name; i++)
        fake->args[i] = args[i];
    bool named = action->params[0].name && args[0].type == VALUE_SYMBOL;
    const char *word = named ? names_text(mind->names, args[0].as.symbol) : action->name;
    record(fake, action->lasts ? "+" : "", word);
    if (strcmp(action->name, "fail") == 0 || strcmp(action->name, "bump") == 0)
        return STATUS_FAILURE;
    if (!action->lasts)
        return STATUS_SUCCESS;
    bool timed = strcmp(action->name, "wait") == 0;
    fake->ends_at = timed ? mind->now + maths_round(args[0].as.number * mind->rate_hz) : 0;
    fake->running = word;
    *ticket = ++fake->ticket;
    return fake->status = STATUS_RUNNING;
}

static Status poll(Mind *mind, Ticket ticket) {
    Fake *fake = fake_of(mind);
    if (fake->status == STATUS_RUNNING && fake->ends_at && mind->now >= fake->ends_at)
        fake->status = STATUS_SUCCESS;
    return ticket && ticket == fake->ticket ? fake->status : STATUS_FAILURE;
}

static void halt(Mind *mind, Ticket ticket) {
    if (poll(mind, ticket) != STATUS_RUNNING)
        return;
    record(fake_of(mind), "-", fake_of(mind)->running);
    fake_of(mind)->status = STATUS_FAILURE;
}

static const char *failure(Mind *mind) {
    (void)mind;
    return "the test said so";
}

static Doc *emit(Mind *mind, const char *type) {
    Doc *event = doc_add_map(fake_of(mind)->events, NULL);
    doc_add_text(event, "type", type);
    return event;
}

static void decide(Mind *mind, Name doing, Name reason, Name rule) {
    fake_of(mind)->doing = doing;
    fake_of(mind)->reason = reason;
    fake_of(mind)->rule = rule;
}

static const char *label(Mind *mind, Handle agent, Arena *arena) {
    (void)mind;
    return arena_printf(arena, "agent %u", agent);
}

Fake *fake_new(void) {
    static const MindHost host = {.start = start,
                                  .poll = poll,
                                  .halt = halt,
                                  .failure = failure,
                                  .emit = emit,
                                  .decide = decide,
                                  .label = label};
    Fake *fake = memory_new(1, sizeof(Fake));
    fake->layout.arena = &fake->arena;
    fake->scope = (Scope){.arena = &fake->arena,
                          .names = names_new(),
                          .report = &fake->report,
                          .layout = &fake->layout,
                          .kind = "thing",
                          .queries = queries,
                          .query_count = COUNT_OF(queries),
                          .actions = actions,
                          .action_count = COUNT_OF(actions)};
    fake->mind = (Mind){.host = &host,
                        .names = fake->scope.names,
                        .random = ARENA_NEW(&fake->arena, Random, 1),
                        .now = 1,
                        .rate_hz = FAKE_RATE_HZ};
    fake->events = doc_new(&fake->arena, DOC_LIST);
    fake->health = 100;
    return fake;
}

void fake_free(Fake *fake) {
    names_free(fake->scope.names);
    report_free(&fake->report);
    bytes_free(&fake->log);
    arena_free(&fake->arena);
    free(fake);
}

const Slot *fake_declare(Fake *fake, const char *name, ValueType type) {
    return scope_declare(&fake->scope, name, value_empty(type), false, (Where){0});
}

void fake_begin(Fake *fake) {
    fake->mind.row = arena_alloc(&fake->arena, fake->layout.size + 1);
    if (fake->layout.size)
        memcpy(fake->mind.row, fake->layout.defaults, fake->layout.size);
}

void fake_set(Fake *fake, const char *name, Cell value) {
    slot_write(scope_slot(&fake->scope, name), fake->mind.row, value);
}

Cell fake_get(Fake *fake, const char *name) {
    return slot_read(scope_slot(&fake->scope, name), fake->mind.row);
}

void fake_finish(Fake *fake, Status status) {
    fake->status = status;
}

const char *fake_log(Fake *fake) {
    const char *text = arena_text(&fake->arena, bytes_text(&fake->log));
    fake->log.size = 0;
    return text;
}

const char *fake_report(Fake *fake) {
    const char *text = "";
    for (size_t i = 0; i < fake->report.count; i++)
        text = arena_printf(&fake->arena, "%s%s%s", text, i ? "\n" : "",
                            fake->report.notes[i].text.message);
    report_free(&fake->report);
    fake->report = (Report){0};
    return text;
}

const Doc *fake_yaml(Fake *fake, const char *text) {
    Span bytes = {(const uint8_t *)text, strlen(text)};
    const Doc *doc = yaml_read(&fake->arena, bytes, "test.yaml", &fake->report);
    ck_assert_msg(doc, "%s", fake_report(fake));
    return doc;
}

void fake_trace_start(Fake *fake) {
    fake->mind.trace = doc_new(&fake->arena, DOC_LIST);
}

const char *fake_trace_end(Fake *fake) {
    const char *text = "";
    DOC_EACH(line, fake->mind.trace) {
        text =
            arena_printf(&fake->arena, "%s%s: %s\n", text, doc_text(doc_get(line, "verdict"), ""),
                         doc_text(doc_get(line, "text"), ""));
    }
    fake->mind.trace = NULL;
    return text;
}
