#include "tests/unit/sim/trial.h"

#include "load/load.h"
#include "load/yaml.h"
#include "sim/perception/memory.h"

#include <stdio.h>
#include <string.h>

const char *trial_field(void) {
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

Trial *trial_new(const char *format, ...) {
    Trial *trial = memory_new(1, sizeof *trial);
    va_list args;
    va_start(args, format);
    Bundle *bundle = bundle_from_text(arena_vprintf(&trial->arena, format, args));
    va_end(args);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    ck_assert_msg(defs, "%s", report.count ? report.notes[0].text.message : "");
    Error error = {{0}};
    trial->world = sim_new(defs, 1, 1, &error);
    ck_assert_msg(trial->world, "%s", error.message);
    trial->events = doc_new(&trial->arena, DOC_LIST);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    return trial;
}

void trial_free(Trial *trial) {
    sim_free(trial->world);
    arena_free(&trial->arena);
    free(trial);
}

static const Doc *parse(Trial *trial, const char *fields) {
    const char *text = arena_printf(&trial->arena, "{%s}", fields);
    Report report = {0};
    const Doc *doc =
        yaml_read(&trial->arena, (Span){(const uint8_t *)text, strlen(text)}, "args", &report);
    ck_assert_msg(doc, "cannot read %s", text);
    return doc;
}

const Doc *trial_call(Trial *trial, const char *method, const char *format, ...) {
    va_list list;
    va_start(list, format);
    const Doc *args = parse(trial, arena_vprintf(&trial->arena, format, list));
    va_end(list);
    Doc *result = doc_new(&trial->arena, DOC_MAP);
    Error error = {{0}};
    SimResult verdict = strcmp(method, "why") == 0 ? sim_explain(trial->world, args, result, &error)
                        : sim_is_query(method)
                            ? sim_query(trial->world, method, args, result, &error)
                            : sim_submit(trial->world, (SimInput){1, method, args}, result, &error);
    ck_assert_msg(verdict == SIM_OK, "%s: %s", method, error.message);
    return result;
}

void trial_run(Trial *trial, int ticks) {
    while (ticks-- > 0) {
        sim_step(trial->world);
        DOC_EACH(event, sim_events(trial->world))
            doc_add_copy(trial->events, NULL, event);
    }
}

Self trial_agent(Trial *trial, const char *name) {
    Handle agent = world_find_named(trial->world, name);
    ck_assert_msg(agent, "there is no %s", name);
    return world_self(trial->world, handle_slot(agent));
}

Percept trial_percept(Trial *trial, const char *observer, const char *subject) {
    Self self = trial_agent(trial, observer);
    const Percept *percept = memory_find(&self.beliefs, trial_agent(trial, subject).handle);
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

int trial_count(Trial *trial, const char *fields) {
    return count_matches(trial->events, parse(trial, fields));
}

int trial_until(Trial *trial, const char *fields, int most) {
    const Doc *wanted = parse(trial, fields);
    for (int ticks = 1; ticks <= most; ticks++) {
        trial_run(trial, 1);
        if (count_matches(sim_events(trial->world), wanted))
            return ticks;
    }
    return -1;
}
