#include "tests/unit/sim/stage.h"

#include "load/load.h"
#include "load/yaml.h"
#include "sim/memory.h"

#include <stdio.h>
#include <string.h>

const char *stage_field(void) {
    static char text[2048];
    char *out = text + snprintf(text, sizeof text, "level:\n  rows: |\n");
    for (int row = 0; row < 21; row++) {
        memset(out, ' ', 4);
        memset(out + 4, row == 0 || row == 20 ? '#' : '.', 40);
        out[4] = out[43] = '#';
        out[44] = '\n';
        out += 45;
    }
    *out = 0;
    return text;
}

Stage *stage_new(const char *format, ...) {
    Stage *stage = memory_new(1, sizeof *stage);
    va_list args;
    va_start(args, format);
    Bundle *bundle = bundle_from_text(arena_vprintf(&stage->arena, format, args));
    va_end(args);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    ck_assert_msg(defs, "%s", report.count ? report.notes[0].text.message : "");
    Error error = {{0}};
    stage->world = sim_new(defs, 1, 1, &error);
    ck_assert_msg(stage->world, "%s", error.message);
    stage->events = doc_new(&stage->arena, DOC_LIST);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    return stage;
}

void stage_free(Stage *stage) {
    sim_free(stage->world);
    arena_free(&stage->arena);
    free(stage);
}

static const Doc *parse(Stage *stage, const char *fields) {
    const char *text = arena_printf(&stage->arena, "{%s}", fields);
    Report report = {0};
    const Doc *doc = yaml_read(&stage->arena, (Span){(const uint8_t *)text, strlen(text)}, "args", &report);
    ck_assert_msg(doc, "cannot read %s", text);
    return doc;
}

const Doc *stage_call(Stage *stage, const char *method, const char *format, ...) {
    va_list list;
    va_start(list, format);
    const Doc *args = parse(stage, arena_vprintf(&stage->arena, format, list));
    va_end(list);
    Doc *result = doc_new(&stage->arena, DOC_MAP);
    Error error = {{0}};
    SimResult verdict = strcmp(method, "why") == 0 ? sim_explain(stage->world, args, result, &error)
                        : sim_is_query(method)     ? sim_query(stage->world, method, args, result, &error)
                                                   : sim_submit(stage->world, (SimInput){1, method, args}, result, &error);
    ck_assert_msg(verdict == SIM_OK, "%s: %s", method, error.message);
    return result;
}

void stage_run(Stage *stage, int ticks) {
    while (ticks-- > 0) {
        sim_step(stage->world);
        DOC_EACH(event, sim_events(stage->world))
            doc_add_copy(stage->events, NULL, event);
    }
}

Self stage_agent(Stage *stage, const char *name) {
    Handle agent = world_find_named(stage->world, name);
    ck_assert_msg(agent, "there is no %s", name);
    return world_self(stage->world, handle_slot(agent));
}

Percept stage_percept(Stage *stage, const char *observer, const char *subject) {
    Self self = stage_agent(stage, observer);
    const Percept *percept = memory_find(&self, stage_agent(stage, subject).handle);
    return percept ? *percept : (Percept){0};
}

static int count_matches(const Doc *events, const Doc *wanted) {
    int count = 0;
    DOC_EACH(event, events) {
        bool matches = true;
        DOC_EACH(field, wanted)
            matches = matches && doc_equal(field, doc_get(event, field->key));
        count += matches;
    }
    return count;
}

int stage_count(Stage *stage, const char *fields) {
    return count_matches(stage->events, parse(stage, fields));
}

int stage_until(Stage *stage, const char *fields, int most) {
    const Doc *wanted = parse(stage, fields);
    for (int ticks = 1; ticks <= most; ticks++) {
        stage_run(stage, 1);
        if (count_matches(sim_events(stage->world), wanted))
            return ticks;
    }
    return -1;
}
