#include "base/doc_json.h"
#include "cli/reference/reference.h"
#include "cli/standard.h"

static const Option options[] = {
    {"schema", OPTION_FLAG, NULL, "Print the JSON Schema of world and kind files instead."},
    {0},
};

static int run(const Doc *args) {
    const Defs *defs = cli_load_world_or_standard(args);
    if (!defs)
        return EXIT_BAD_INPUT;
    Catalogue catalogue = catalogue_make(args->arena, defs);
    Bytes text = {0};
    if (doc_bool(doc_get(args, "schema"), false)) {
        doc_to_json_indented(reference_schema(&catalogue), &text);
        bytes_printf(&text, "\n");
    } else {
        reference_markdown(&catalogue, &text);
    }
    cli_print_lines(bytes_text(&text));
    bytes_free(&text);
    defs_release(defs);
    return EXIT_FINE;
}

const Command cmd_reference = {
    .name = "reference",
    .operands = "[WORLD]",
    .summary = "List every YAML key, action, query and blackboard name, as Markdown.",
    .details = "With WORLD, the blackboards are those of that world's kinds.",
    .options = options,
    .loads_world = true,
    .run = run,
};
