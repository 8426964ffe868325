#include "api/schema.h"
#include "base/doc_json.h"
#include "tests/unit/unit.h"

#include <string.h>

static const char LAMPS[] = "types:\n"
                            "  glow:\n"
                            "    doc: d\n"
                            "    fields:\n"
                            "      level: {type: required float, min: 0, max: 1, doc: d}\n"
                            "methods:\n"
                            "  dim:\n"
                            "    role: game\n"
                            "    agent: required\n"
                            "    doc: d\n"
                            "    args:\n"
                            "      steps: {type: list of glow, longest: 2, doc: d}\n"
                            "      times: {type: int, default: 3, doc: d}\n"
                            "      mode: {type: text, choices: [slow, fast], doc: d}\n"
                            "      extra: map - d\n";

static Span span_of(const char *text) {
    return (Span){(const uint8_t *)text, strlen(text)};
}

static Schema *lamps_and(const char *more, Error *error) {
    EmbeddedFile files[] = {{"added.yaml", span_of(more)}, {"lamps.yaml", span_of(LAMPS)}, {0}};
    return schema_new(files, error);
}

// `expected` is the checked arguments as JSON, or the error.
static void check(const char *json, const char *expected) {
    Arena arena = {0};
    Error error;
    Schema *schema = lamps_and("methods: {dim: {args: {at: point - d}}}", &error);
    ck_assert_msg(schema, "%s", error.message);
    Doc *args = doc_from_json(&arena, span_of(json), "args", &error);
    if (schema_check_args(schema_find(schema, SCHEMA_METHODS, span_of("dim")), args, &error))
        ck_assert_msg(doc_equal(args, doc_from_json(&arena, span_of(expected), "", &error)), "%s",
                      json);
    else
        ck_assert_str_eq(error.message, expected);
    schema_free(schema);
    arena_free(&arena);
}

TEST(the_built_in_schema_compiles) {
    Error error;
    Schema *schema = schema_new(schema_files, &error);
    ck_assert_msg(schema, "%s", error.message);
    ck_assert_int_eq(schema_find(schema, SCHEMA_METHODS, span_of("step"))->role, ROLE_ADMIN);
    schema_free(schema);
}

TEST(arguments_gain_defaults_and_lose_nils) {
    check("{\"id\": 4.0, \"mode\": null}", "{\"id\": 4, \"times\": 3}");
    check("{\"name\": \"a\", \"extra\": [], \"times\": 2, \"at\": [1, 2]}",
          "{\"name\": \"a\", \"extra\": {}, \"times\": 2, \"at\": [1, 2]}");
}

TEST(a_wrong_argument_is_named_with_its_cause) {
    check("{}", "give the agent's `id` or its `name`");
    check("{\"id\": 1, \"name\": \"a\"}", "give the agent's `id` or its `name`, not both");
    check("{\"id\": 1.5}", "`id` must be a whole number, not 1.5");
    check("{\"id\": 1, \"time\": 1}", "`time` is not a known argument; did you mean 'times'?");
    check("{\"id\": 1, \"mode\": \"fats\"}",
          "`mode` must be one of slow, fast; did you mean 'fast'?");
    check("{\"id\": 1, \"steps\": [{\"level\": 1}, {\"level\": 2}]}",
          "`steps[1].level` must be from 0 to 1, not 2");
    check("{\"id\": 1, \"steps\": [{}]}", "`steps[0].level` is required");
    check("{\"id\": 1, \"steps\": [{}, {}, {}]}", "`steps` may be at most 2 long");
    check("{\"id\": 1, \"at\": [1]}", "`at` must be [x, y] or [x, y, z]");
    check("{\"id\": 1, \"at\": [1, \"2\"]}", "`at[1]` must be a number, not text");
    check("{\"id\": 1, \"extra\": 3}", "`extra` must be a map, not a number");
}

TEST(a_mistake_in_the_schema_is_placed) {
    static const char *const cases[][2] = {
        {"events: {e: {doc: d, fields: {a: glwo - d}}}", "1:34: unknown type 'glwo'"},
        {"events: {e: {doc: d, fields: {a: {type: int, doc: one, two}}}}", "unknown key 'two'"},
        {"events: {e: {fields: {a: int - d}}}", "no file gives 'e' a doc"},
        {"methods: {m: {doc: d}}", "'m' needs a good `role`"},
        {"methods: {dim: {doc: d, role: game}}", "'dim' is already declared in added.yaml"},
        {"methods: {dim: {args: {times: text - d}}}", "'times' is already of type int"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_ptr_null(lamps_and(cases[i][0], &error));
        ck_assert_msg(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}
