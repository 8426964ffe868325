// menace describe: the protocol's schema, for code generators, without a server to ask.
#include "api/schema.h"
#include "cli/cli.h"

static int run(const Doc *args) {
    Error error;
    Schema *schema = schema_new(schema_files, &error);
    if (!schema)
        return cli_fail("%s", error.message);
    Doc *result = doc_new(args->arena, DOC_MAP);
    schema_describe(schema, result);
    cli_print_json(result);
    schema_free(schema);
    return EXIT_FINE;
}

static const Option options[] = {
    {"json", OPTION_FLAG, NULL, "Print one JSON document, as it does anyway."}, {0}};

const Command cmd_describe = {.name = "describe",
                              .operands = "",
                              .summary = "Print the protocol's methods, events and types as JSON.",
                              .details = "It is what a server answers to the `describe` call.",
                              .options = options,
                              .run = run};
