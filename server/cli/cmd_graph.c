#include "base/text.h"
#include "cli/graph/diagram.h"
#include "cli/standard.h"
#include "sim/defs/defs.h"

static const Option options[] = {
    {"format", OPTION_TEXT, "NAME", "dot, for Graphviz, or mermaid.", "dot"},
    {"json", OPTION_FLAG, NULL, "Print the brains' structure instead, by type."},
    {0},
};

static Doc *describe_brains(Arena *arena, const Defs *defs, const Kind *kind) {
    Doc *brains = doc_new(arena, DOC_MAP);
    for (uint32_t i = 0; i < kind->brain_count; i++) {
        const Brain *brain = &kind->brains[i];
        brain->type->describe(brain->def, defs->names, doc_add_map(brains, brain->type->type));
    }
    return brains;
}

static int draw(const Doc *args, const Defs *defs, bool mermaid) {
    Error error;
    const Kind *kind = defs_kind(defs, doc_text(doc_get(args, "KIND"), ""), &error);
    if (!kind)
        return cli_fail("%s%s", error.message,
                        doc_get(args, "WORLD") ? "" : " For a world's own kind, give WORLD too.");
    if (!kind->brain_count)
        return cli_fail("%s has no machines, tree or planner to draw", kind->text);
    const Doc *brains = describe_brains(args->arena, defs, kind);
    if (doc_bool(doc_get(args, "json"), false)) {
        cli_print_json(brains);
        return EXIT_FINE;
    }
    Diagram diagram = {.mermaid = mermaid, .arena = args->arena};
    diagram_begin(&diagram, kind->text);
    DOC_EACH(brain, brains) {
        diagram_brain(&diagram, brain->key, brain);
    }
    diagram_end(&diagram);
    cli_print_lines(bytes_text(&diagram.text));
    bytes_free(&diagram.text);
    return EXIT_FINE;
}

static int run(const Doc *args) {
    const char *format = doc_text(doc_get(args, "format"), "");
    bool mermaid = text_same(format, "mermaid");
    if (!mermaid && !text_same(format, "dot") && !text_same(format, "graphviz"))
        return cli_fail("--format must be dot or mermaid, not '%s'", format);
    const Defs *defs = cli_load_world_or_standard(args);
    if (!defs)
        return EXIT_BAD_INPUT;
    int status = draw(args, defs, mermaid);
    defs_release(defs);
    return status;
}

const Command cmd_graph = {
    .name = "graph",
    .operands = "KIND [WORLD]",
    .summary = "Draw a kind's state machines, tree and planner.",
    .details = "Without WORLD, KIND is a standard kind. For a picture:\n"
               "  menace graph guard | dot -Tsvg >guard.svg",
    .options = options,
    .loads_world = true,
    .run = run,
};
